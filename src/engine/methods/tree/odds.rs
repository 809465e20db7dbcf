//! The placements that use each square, from one walk forwards and one back.
//!
//! Going back, each state gets the ways to complete it: its *worth* for each number of pieces. A
//! square is used by the ways before it, times the worth after it.

use super::counts::count_bits;
use crate::engine::{
    arithmetic::{Ring, polynomial},
    elimination::{Circuit, Keep, Limits, Size, tables},
    error::Error,
    question::Span,
    run::{Method, OverRings, Progress, RingWork, Rings, simple, too_many},
};

/// The two walks over a circuit, for some numbers of pieces.
pub struct Uses {
    pub circuit: Circuit,
    limits: Limits,
    pub work: RingWork,
}

impl Uses {
    /// `most` pieces fit, and the span is within that.
    pub fn new(circuit: Circuit, span: Span, most: usize) -> Self {
        let limits = Limits::new(span, most);
        let work = Self::work(circuit.size, tables::work(&circuit, limits));
        Self { circuit, limits, work }
    }

    /// From that of a walk forwards, and the ways in all its tables.
    pub fn work(size: Size, (forwards, ways): (RingWork, f64)) -> RingWork {
        RingWork {
            additions: 2.0 * forwards.additions,
            multiplications: 3.0 * forwards.multiplications + forwards.additions / 2.0,
            held: ways + forwards.held,
            results: size.squares as f64,
            seconds: 2.5 * forwards.seconds,
            bytes: size.held() + forwards.bytes + 16.0 * size.states,
        }
    }

    /// The worth of the placements that use each square, and then of them all. `worths` is what one
    /// is worth for each number of pieces in the span.
    pub fn find<R: Ring>(
        &self,
        ring: &R,
        worths: &[R::Value],
        is_banned: impl Fn(usize) -> bool,
        progress: Progress,
    ) -> Result<Vec<R::Value>, Error> {
        let Self { circuit, limits, .. } = self;
        let mut tables =
            tables::forwards(circuit, *limits, ring, Keep::All, &is_banned, progress.part(0.3))?;
        let mut worth_of: Vec<Vec<R::Value>> = vec![Vec::new(); tables.len()];
        worth_of[circuit.steps.len()] = worths.to_vec();
        let mut uses = vec![ring.zero(); circuit.size.squares];
        uses.push(R::run(
            #[inline(always)]
            || dot(ring, worths, 0, &tables[circuit.steps.len()].ways),
        ));

        for step in circuit.steps.iter().rev() {
            let table = tables.pop().unwrap_or_default();
            let worth = worth_of.pop().unwrap_or_default();
            let left = &tables[step.left];
            let right = step.right_table().map(|right| &tables[right]);
            let [mut left_worth, mut right_worth] =
                [Some(left), right].map(|it| vec![ring.zero(); it.map_or(0, |it| it.ways.len())]);
            let mut reversed = Vec::new();
            R::run(
                #[inline(always)]
                || {
                    for state in 0..step.links.states() {
                        let (first, own) = table.place(state, *limits);
                        let worth = &worth[own];
                        for &[a, b] in step.links.of(state).iter().filter(|_| !worth.is_empty()) {
                            let (a_first, a) = left.place(a as usize, *limits);
                            let square = step.square(b as usize);
                            if let Some(right) = right {
                                let (b_first, b) = right.place(b as usize, *limits);
                                let sides = [
                                    (&mut left_worth[a.clone()], &right.ways[b.clone()]),
                                    (&mut right_worth[b], &left.ways[a]),
                                ];
                                for (sums, other) in sides {
                                    reversed.clear();
                                    reversed.extend(other.iter().rev());
                                    let degree =
                                        other.len().cast_signed() - 1 - (first - a_first - b_first);
                                    polynomial::add_product(ring, sums, degree, worth, &reversed);
                                }
                            } else if !square.is_some_and(&is_banned) {
                                let shift = first - a_first - isize::from(b > 0);
                                polynomial::add_shifted(
                                    ring,
                                    &mut left_worth[a.clone()],
                                    -shift,
                                    worth,
                                );
                                if let Some(square) = square {
                                    let used = dot(ring, worth, shift, &left.ways[a]);
                                    uses[square] = ring.add(uses[square], used);
                                }
                            }
                        }
                    }
                },
            );
            worth_of[step.left] = left_worth;
            if let Some(right) = step.right_table() {
                worth_of[right] = right_worth;
            }
            progress.advance(0.7 / circuit.steps.len() as f64)?;
        }
        Ok(uses)
    }
}

/// The sum of each worth times the ways `shift` places further on.
#[inline(always)]
fn dot<R: Ring>(ring: &R, worths: &[R::Value], shift: isize, ways: &[R::Value]) -> R::Value {
    let worths = worths.get((-shift).max(0).cast_unsigned()..).unwrap_or_default();
    let ways = ways.get(shift.max(0).cast_unsigned()..).unwrap_or_default();
    let mut sum = ring.zero();
    for at in 0..worths.len().min(ways.len()) {
        sum = ring.add(sum, ring.multiply(worths[at], ways[at]));
    }
    sum
}

pub fn plan(circuit: Circuit, pieces: usize) -> Box<dyn Method> {
    let most = tables::most_pieces(&circuit);
    let span = Span::only(pieces);
    if pieces > most {
        return too_many();
    }
    let name = format!("{}, forwards and back", circuit.size);
    let bits = count_bits(&circuit, span);
    let uses = Uses::new(circuit, span, most);
    let rings = Rings { bits, modulus: None, work: uses.work };
    simple(name, move |budget| rings.schedule(budget).1, move |run| rings.run(&uses, run))
}

impl OverRings for Uses {
    fn run<R: Ring>(&self, ring: &R, progress: Progress) -> Result<Vec<R::Value>, Error> {
        let mut uses = self.find(ring, &[ring.one()], |_| false, progress)?;
        uses.pop();
        Ok(uses)
    }
}
