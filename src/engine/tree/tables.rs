//! Tables with a polynomial for each state: its ways for each number of pieces that can matter.

use std::{mem, ops::Range};

use super::{
    circuit::{Circuit, Step},
    shape::{CACHED_WAYS, PAIR_SECONDS, UNCACHED_COST},
};
use crate::engine::{
    arithmetic::{Ring, polynomial},
    error::Error,
    plan::Span,
    run::{Progress, RingWork},
};

/// So much room to grow is lost in any estimate.
const SMALL_BYTES: usize = 1 << 19;

/// The fewest and the most pieces that a state can have.
#[derive(Clone, Copy, Default)]
pub struct Pieces {
    pub fewest: u32,
    pub most: u32,
}

/// Which numbers of pieces can lead to a count that is wanted.
#[derive(Clone, Copy)]
pub struct Limits {
    pub last: u32,
    /// How far the least wanted is below the most that fit. No state may fall further below its own
    /// most, since the rest of the board cannot make up for it.
    pub slack: u32,
}

pub struct Table<T> {
    pub pieces: Vec<Pieces>,
    /// Where each state's ways start, and the last end.
    starts: Vec<usize>,
    pub ways: Vec<T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { pieces: Vec::new(), starts: Vec::new(), ways: Vec::new() }
    }
}

impl Limits {
    pub fn new(span: Span, most: usize) -> Self {
        Self { last: span.last as u32, slack: (most - span.first) as u32 }
    }

    /// The numbers of pieces for which a state holds its ways.
    #[inline(always)]
    pub fn held(self, Pieces { fewest, most }: Pieces) -> Range<u32> {
        fewest.max(most.saturating_sub(self.slack))..most.min(self.last) + 1
    }
}

/// The pieces of a right state.
#[inline(always)]
pub fn right_pieces(right: Option<&[Pieces]>, state: usize) -> Pieces {
    right.map_or(Pieces { fewest: u32::from(state > 0), most: u32::from(state > 0) }, |right| {
        right[state]
    })
}

/// The pieces of each state that a step makes.
pub fn pieces_after(step: &Step, left: &[Pieces], right: Option<&[Pieces]>) -> Vec<Pieces> {
    step.links.fold(Pieces { fewest: u32::MAX, most: 0 }, |sum, a, b| {
        let a = left[a];
        let b = right_pieces(right, b);
        Pieces { fewest: sum.fewest.min(a.fewest + b.fewest), most: sum.most.max(a.most + b.most) }
    })
}

/// The pieces of every table's states, or unless all are kept, of the last table's.
pub fn all_pieces(circuit: &Circuit, keeps_all: bool) -> Vec<Vec<Pieces>> {
    let after = |step: &Step, left: &Vec<Pieces>, right: Option<&Vec<Pieces>>| {
        Ok(pieces_after(step, left, right.map(Vec::as_slice)))
    };
    circuit.walk(vec![Pieces::default()], keeps_all, after).unwrap_or_default()
}

/// The most pieces that fit on the board.
pub fn most_pieces(circuit: &Circuit) -> usize {
    all_pieces(circuit, false)[circuit.steps.len()][0].most as usize
}

/// What a walk forwards takes, and the ways in all its tables.
pub fn work(circuit: &Circuit, limits: Limits) -> (RingWork, f64) {
    let mut work = RingWork { seconds: 4.0 * circuit.pairs * PAIR_SECONDS, ..RingWork::default() };
    let mut held = 0.0;
    let mut all = 0.0;
    let mut states = 0.0;
    let mut most_states = 0.0_f64;
    let size =
        |pieces: &[Pieces]| pieces.iter().map(|&it| limits.held(it).len() as f64).sum::<f64>();
    let _never_fails =
        circuit.walk((vec![Pieces::default()], 0.0), false, |step, (left, left_size), right| {
            let pieces = pieces_after(step, left, right.map(|(right, _)| &right[..]));
            for (state, &own) in pieces.iter().enumerate() {
                for &[a, b] in step.links.of(state) {
                    let [own, a] = [own, left[a as usize]].map(|it| limits.held(it).len());
                    match right {
                        Some((right, _)) => {
                            work.multiplications += polynomial::multiplications(
                                a,
                                limits.held(right[b as usize]).len(),
                                own,
                            )
                        }
                        None => work.additions += a.min(own) as f64,
                    }
                }
            }
            let own = size(&pieces);
            held = held + own;
            all = all + own;
            states = states + pieces.len() as f64;
            work.held = work.held.max(held + 8.0 * f64::from(pieces[0].most.min(limits.last)));
            most_states = most_states.max(states);
            held -= left_size + right.map_or(0.0, |(_, size)| *size);
            states -= (left.len() * usize::from(step.left > 0)
                + right.map_or(0, |(right, _)| right.len())) as f64;
            Ok((pieces, own))
        });
    if work.held > CACHED_WAYS {
        work.additions *= UNCACHED_COST;
    }
    // Tables of changing sizes leave gaps in the heap.
    (
        RingWork {
            held: 1.5 * work.held,
            bytes: 24.0 * most_states + 80.0 * circuit.steps.len() as f64,
            ..work
        },
        all,
    )
}

impl<T: Copy> Table<T> {
    /// A table whose ways are all `value`.
    pub fn new(pieces: Vec<Pieces>, limits: Limits, value: T) -> Result<Self, Error> {
        let mut table = Self::empty(pieces, limits, Vec::new())?;
        table.ways.resize(table.starts[table.pieces.len()], value);
        Ok(table)
    }

    /// A table with room for its ways, and none yet. Fresh memory is slow, so it takes the `spare`
    /// if that suits, or else more than it needs, to suit the next tables too: a little more, or
    /// half as much again where small tables are growing.
    fn empty(pieces: Vec<Pieces>, limits: Limits, mut spare: Vec<T>) -> Result<Self, Error> {
        let mut table = Self { pieces, starts: vec![0], ways: Vec::new() };
        let mut end = 0;
        table.starts.extend(table.pieces.iter().map(|&pieces| {
            end += limits.held(pieces).len();
            end
        }));
        if (end..=2 * end).contains(&spare.capacity()) {
            spare.clear();
            table.ways = spare;
        } else {
            let has_outgrown = (1..end).contains(&spare.capacity());
            let small = if has_outgrown { SMALL_BYTES / size_of::<T>() } else { 0 };
            let capacity = end + small.clamp(end / 16, end / 2);
            drop(spare);
            table.ways.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
        }
        Ok(table)
    }

    /// The number of pieces of a state's first way, and where its ways are.
    #[inline(always)]
    pub fn place(&self, state: usize, limits: Limits) -> (isize, Range<usize>) {
        (limits.held(self.pieces[state]).start as isize, self.starts[state]..self.starts[state + 1])
    }
}

/// Walks forwards, and returns the tables as [`Circuit::walk`] does. Some squares may be banned.
pub fn forwards<R: Ring>(
    circuit: &Circuit,
    limits: Limits,
    ring: &R,
    keeps_all: bool,
    is_banned: impl Fn(usize) -> bool,
    progress: Progress,
) -> Result<Vec<Table<R::Value>>, Error> {
    let first = Table::new(vec![Pieces::default()], limits, ring.one())?;
    // Polynomials grow along the way, and so does the work.
    let steps = circuit.steps.len() as f64;
    let mut done = 0.0;
    circuit.walk_reusing(first, keeps_all, |step, left, right, mut spare| {
        let pieces = pieces_after(step, &left.pieces, right.map(|right| &right.pieces[..]));
        let mut table = Table::empty(pieces, limits, mem::take(&mut spare.ways))?;
        R::run(
            #[inline(always)]
            || {
                for state in 0..step.links.states() {
                    let (first, place) = table.place(state, limits);
                    let mut pairs = step.links.of(state);
                    // The first term is copied, where that can be done, and not added to zeros.
                    let is_allowed = |b: u32| !step.square(b as usize).is_some_and(&is_banned);
                    if let (None, [[a, b], rest @ ..]) = (right, pairs)
                        && is_allowed(*b)
                    {
                        let (a_first, a) = left.place(*a as usize, limits);
                        let shift = first - a_first - isize::from(*b > 0);
                        table.ways.resize(
                            place.end.min(place.start + (-shift).max(0).cast_unsigned()),
                            ring.zero(),
                        );
                        let terms =
                            left.ways[a].get(shift.max(0).cast_unsigned()..).unwrap_or_default();
                        table.ways.extend_from_slice(
                            &terms[..terms.len().min(place.end - table.ways.len())],
                        );
                        pairs = rest;
                    }
                    table.ways.resize(place.end, ring.zero());
                    for &[a, b] in pairs {
                        let (a_first, a) = left.place(a as usize, limits);
                        let sums = &mut table.ways[place.clone()];
                        if let Some(right) = right {
                            let (b_first, b) = right.place(b as usize, limits);
                            polynomial::add_product(
                                ring,
                                sums,
                                first - a_first - b_first,
                                &left.ways[a],
                                &right.ways[b],
                            );
                        } else if is_allowed(b) {
                            let shift = first - a_first - isize::from(b > 0);
                            polynomial::for_overlap(
                                sums,
                                shift,
                                &left.ways[a],
                                #[inline(always)]
                                |sum, ways| ring.add(sum, ways),
                            );
                        }
                    }
                }
            },
        );
        done += 1.0;
        progress.advance((2.0 * done - 1.0) / (steps * steps)).map(|()| table)
    })
}
