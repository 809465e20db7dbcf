//! Tables with a polynomial for each state: its ways for each number of pieces that can matter.

use std::{mem, ops::Range};

use super::{
    circuit::{Circuit, Keep, Merge},
    shape::{CACHED_WAYS, UNCACHED_COST, walk_seconds},
};
use crate::engine::{
    arithmetic::{Ring, polynomial},
    error::Error,
    question::Span,
    run::{Progress, RingWork},
};

/// So much room to grow is lost in any estimate.
const SMALL_BYTES: usize = 1 << 19;

/// Finding each state's pieces and places takes as long as this many walks with one number.
pub const WALKS_BESIDE_WAYS: f64 = 4.0;

/// The polynomials that one of Karatsuba's products holds on the way.
pub const SCRATCH_POLYNOMIALS: f64 = 8.0;

/// Tables of changing sizes leave gaps in the heap, which make it this much larger.
pub const HEAP_GAPS: f64 = 1.5;

/// A state's pieces and start, with room to grow; and an emptied table.
pub const STATE_BYTES: usize = 24;
const TABLE_BYTES: usize = 80;

/// The fewest and the most pieces that a state can have.
#[derive(Clone, Copy, Default)]
pub struct Reach {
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

pub struct PolynomialTable<T> {
    pub pieces: Vec<Reach>,
    /// Where each state's ways start, and the last end.
    starts: Vec<usize>,
    pub ways: Vec<T>,
}

impl<T> Default for PolynomialTable<T> {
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
    pub fn held(self, Reach { fewest, most }: Reach) -> Range<u32> {
        fewest.max(most.saturating_sub(self.slack))..most.min(self.last) + 1
    }
}

/// The pieces of a right state.
#[inline(always)]
pub fn right_pieces(right: Option<&[Reach]>, state: usize) -> Reach {
    let placed = u32::from(state > 0);
    right.map_or(Reach { fewest: placed, most: placed }, |right| right[state])
}

/// The pieces of each state that a step makes.
pub fn pieces_after(step: &Merge, left: &[Reach], right: Option<&[Reach]>) -> Vec<Reach> {
    step.links.fold(Reach { fewest: u32::MAX, most: 0 }, |sum, a, b| {
        let a = left[a];
        let b = right_pieces(right, b);
        Reach { fewest: sum.fewest.min(a.fewest + b.fewest), most: sum.most.max(a.most + b.most) }
    })
}

/// The pieces of every table's states, or unless all are kept, of the last table's.
pub fn all_pieces(circuit: &Circuit, keep: Keep) -> Vec<Vec<Reach>> {
    let after = |step: &Merge, left: &Vec<Reach>, right: Option<&Vec<Reach>>| {
        Ok(pieces_after(step, left, right.map(Vec::as_slice)))
    };
    circuit.walk(vec![Reach::default()], keep, after).unwrap_or_default()
}

/// The most pieces that fit on the board.
pub fn most_pieces(circuit: &Circuit) -> usize {
    all_pieces(circuit, Keep::Last)[circuit.steps.len()][0].most as usize
}

/// What a table takes, without its ways.
#[derive(Default)]
struct Extent {
    pieces: Vec<Reach>,
    ways: f64,
}

/// What a walk forwards takes, and the ways in all its tables.
pub fn work(circuit: &Circuit, limits: Limits) -> (RingWork, f64) {
    let seconds = walk_seconds(WALKS_BESIDE_WAYS * circuit.size.pairs);
    let mut work = RingWork { seconds, ..RingWork::default() };
    let mut all_ways = 0.0;
    let mut ways_held = 0.0;
    let mut states_held = 0;
    let mut most_states = 0;
    let first = Extent { pieces: vec![Reach::default()], ways: 0.0 };
    let _never_fails = circuit.walk(first, Keep::Last, |step, left, right| {
        let pieces = pieces_after(step, &left.pieces, right.map(|right| &right.pieces[..]));
        let terms = |pieces: &[Reach], state: u32| limits.held(pieces[state as usize]).len();
        let mut ways = 0.0;
        for state in 0..pieces.len() as u32 {
            let own = terms(&pieces, state);
            ways += own as f64;
            for &[a, b] in step.links.of(state as usize) {
                let a = terms(&left.pieces, a);
                match right.map(|right| terms(&right.pieces, b)) {
                    Some(b) => work.multiplications += polynomial::multiplications(a, b, own),
                    None => work.additions += a.min(own) as f64,
                }
            }
        }
        all_ways += ways;
        ways_held += ways;
        states_held += pieces.len();
        let scratch = SCRATCH_POLYNOMIALS * f64::from(pieces[0].most.min(limits.last));
        work.held = work.held.max(ways_held + scratch);
        most_states = most_states.max(states_held);

        for used in right.into_iter().chain((step.left > 0).then_some(left)) {
            ways_held -= used.ways;
            states_held -= used.pieces.len();
        }
        Ok(Extent { pieces, ways })
    });
    if work.held > CACHED_WAYS {
        work.additions *= UNCACHED_COST;
    }
    work.held *= HEAP_GAPS;
    work.bytes = (most_states * STATE_BYTES + circuit.steps.len() * TABLE_BYTES) as f64;
    (work, all_ways)
}

impl<T: Copy> PolynomialTable<T> {
    /// A table whose ways are all `value`.
    pub fn new(pieces: Vec<Reach>, limits: Limits, value: T) -> Result<Self, Error> {
        let mut table = Self::empty(pieces, limits, Vec::new())?;
        table.ways.resize(table.starts[table.pieces.len()], value);
        Ok(table)
    }

    /// A table with room for its ways, and none yet. Fresh memory is slow, so it takes the `spare`
    /// if that suits, or else more than it needs, to suit the next tables too: a little more, or
    /// three times as much again where small tables are growing.
    fn empty(pieces: Vec<Reach>, limits: Limits, mut spare: Vec<T>) -> Result<Self, Error> {
        let mut table = Self { pieces, starts: vec![0], ways: Vec::new() };
        let mut end = 0;
        table.starts.extend(table.pieces.iter().map(|&pieces| {
            end += limits.held(pieces).len();
            end
        }));
        let room_to_grow = (SMALL_BYTES / size_of::<T>()).clamp(end / 16, 3 * end);
        if (end..=end + room_to_grow.max(end)).contains(&spare.capacity()) {
            spare.clear();
            table.ways = spare;
        } else {
            let has_outgrown = (1..end).contains(&spare.capacity());
            let capacity = end + if has_outgrown { room_to_grow } else { end / 16 };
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
    keep: Keep,
    is_banned: impl Fn(usize) -> bool,
    progress: Progress,
) -> Result<Vec<PolynomialTable<R::Value>>, Error> {
    let first = PolynomialTable::new(vec![Reach::default()], limits, ring.one())?;
    // Polynomials grow along the way, and so does the work.
    let steps = circuit.steps.len() as f64;
    let mut done = 0.0;
    circuit.walk_reusing(first, keep, |step, left, right, mut spare| {
        let pieces = pieces_after(step, &left.pieces, right.map(|right| &right.pieces[..]));
        let mut table = PolynomialTable::empty(pieces, limits, mem::take(&mut spare.ways))?;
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
                        let zeros = (-shift).max(0).cast_unsigned();
                        let skipped = shift.max(0).cast_unsigned();
                        table.ways.resize(place.end.min(place.start + zeros), ring.zero());
                        let terms = left.ways[a].get(skipped..).unwrap_or_default();
                        let room = place.end - table.ways.len();
                        table.ways.extend_from_slice(&terms[..terms.len().min(room)]);
                        pairs = rest;
                    }
                    table.ways.resize(place.end, ring.zero());
                    for &[a, b] in pairs {
                        let (a_first, a) = left.place(a as usize, limits);
                        let sums = &mut table.ways[place.clone()];
                        if let Some(right) = right {
                            let (b_first, b) = right.place(b as usize, limits);
                            let shift = first - a_first - b_first;
                            polynomial::add_product(
                                ring,
                                sums,
                                shift,
                                &left.ways[a],
                                &right.ways[b],
                            );
                        } else if is_allowed(b) {
                            let shift = first - a_first - isize::from(b > 0);
                            polynomial::add_shifted(ring, sums, shift, &left.ways[a]);
                        }
                    }
                }
            },
        );
        done += 1.0;
        progress.advance((2.0 * done - 1.0) / (steps * steps)).map(|()| table)
    })
}
