//! Independent parts multiply.
//!
//! If no piece on one part of a board can attack a piece on another, the board's counting
//! polynomial is the product of theirs. Equal parts are counted once, and a part is asked only for
//! the numbers of pieces that the others can make up to what is wanted. The polynomials are
//! multiplied in a balanced order, equal ones by squaring.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
    convert::Infallible,
};

use super::Planner;
use crate::engine::{
    arithmetic::{Ring, polynomial},
    board::Board,
    count::Count,
    error::Error,
    estimate::Estimate,
    logarithm::log2,
    question::{Budget, Question, Span, Want, choice_bits},
    run::{Jobs, Method, OverRings, Progress, RingWork, Rings, Run, boxed, no_squares},
};

/// The polynomials that are alive in one of Karatsuba's products, in lengths of the result.
const COPIES_HELD: f64 = 12.0;

/// A piece of a board, on which at most `most` pieces fit.
#[derive(PartialEq, Eq, Hash)]
pub struct Part {
    pub board: Board,
    pub most: usize,
}

struct PlannedPart {
    method: Box<dyn Method>,
    /// The numbers of pieces that it is asked for.
    span: Span,
    copies: usize,
}

pub struct Product {
    factors: Vec<PlannedPart>,
    /// The terms of the product that are wanted, where each factor's first is its term 0.
    span: Span,
    rings: Rings,
}

/// Plans each part. The parts must have room for all that is wanted.
pub fn of_parts(
    question: &Question,
    parts: &[Part],
    planner: &'static dyn Planner,
) -> Box<dyn Method> {
    let Question { want, modulus, .. } = *question;
    let plan = |Part { board, most }: &Part, want: Want| {
        planner.counts(&Question { board, most: *most, want, ..*question })
    };
    match parts {
        [] => return no_squares(),
        [only] => return plan(only, want),
        _ => {}
    }
    let most: usize = parts.iter().map(|part| part.most).sum();
    let mut factors = Vec::<PlannedPart>::new();
    let mut planned = HashMap::<&Part, usize>::new();
    for part in parts {
        let at = *planned.entry(part).or_insert_with(|| {
            let want = match want {
                Want::Total => Want::Total,
                Want::Counts(span) => Want::Counts(span.within_part(part.most, most)),
            };
            factors.push(PlannedPart { method: plan(part, want), span: want.span(0), copies: 0 });
            factors.len() - 1
        });
        factors[at].copies += 1;
    }

    let forced: usize = factors.iter().map(|factor| factor.copies * factor.span.first).sum();
    let span = Span { first: want.span(0).first - forced, last: want.span(0).last - forced };
    let mut work = RingWork {
        results: span.len() as f64,
        held: COPIES_HELD * (span.last + 1) as f64,
        ..RingWork::default()
    };
    let lens = factors.iter().map(|factor| (factor.span.len(), factor.copies));
    let Ok(_) = balanced(
        lens,
        |&len| len,
        |&left, &right| {
            work.multiplications += polynomial::multiplications(left, right, span.last + 1);
            Ok::<_, Infallible>((left + right - 1).min(span.last + 1))
        },
    );
    let squares: usize = parts.iter().map(|part| part.board.squares()).sum();
    let bits = choice_bits(squares, want.span(most));
    work.held += factors.iter().map(|factor| factor.span.len() as f64).sum::<f64>();
    boxed(Product { factors, span, rings: Rings { bits, modulus, work } })
}

/// The product of some powers, taking the two least factors each time. `None` if there are none.
fn balanced<T: Clone, E>(
    powers: impl Iterator<Item = (T, usize)>,
    size: impl Fn(&T) -> usize,
    mut multiply: impl FnMut(&T, &T) -> Result<T, E>,
) -> Result<Option<T>, E> {
    let mut factors: Vec<Option<T>> = Vec::new();
    for (base, exponent) in powers {
        let mut power = base.clone();
        for bit in (0..exponent.ilog2()).rev() {
            power = multiply(&power, &power)?;
            if exponent >> bit & 1 == 1 {
                power = multiply(&power, &base)?;
            }
        }
        factors.push(Some(power));
    }
    let sizes = factors.iter().flatten().map(&size);
    let mut by_size = BinaryHeap::from_iter(sizes.zip(0_usize..).map(Reverse));
    loop {
        let mut take_least = || by_size.pop().and_then(|Reverse((_, at))| factors[at].take());
        let (least, next) = (take_least(), take_least());
        let Some((least, next)) = least.as_ref().zip(next) else { return Ok(least) };
        let product = multiply(least, &next)?;
        by_size.push(Reverse((size(&product), factors.len())));
        factors.push(Some(product));
    }
}

impl Method for Product {
    fn estimate(&self, budget: &Budget) -> Estimate {
        let counting = self.factors.iter().map(|factor| factor.method.estimate(budget));
        let terms: usize = self.factors.iter().map(|factor| factor.span.len()).sum();
        let kept = terms as f64
            * (Count::OVERHEAD_BYTES + self.rings.bits / 8.0 / self.factors.len().max(1) as f64);
        counting.fold(self.rings.schedule(budget).1, Estimate::then).plus(0.0, kept)
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let whole = self.estimate(run.budget).seconds;
        let count = |PlannedPart { method, .. }: &PlannedPart| {
            method.run(run.part(method.estimate(run.budget).seconds / whole))
        };
        let counts: Vec<Vec<Count>> = self.factors.iter().map(count).collect::<Result<_, _>>()?;
        if counts.iter().any(Vec::is_empty) {
            return Ok(Vec::new());
        }
        // No term passes the product of the factors' sums.
        let bits = |(counts, factor): (&Vec<Count>, &PlannedPart)| {
            let sum = &Want::Total.answer(counts.clone())[0];
            factor.copies as f64
                * sum.to_u128().map_or(sum.bits() as f64, |sum| log2(sum.max(1) as f64))
        };
        let bits = self.rings.bits.min(counts.iter().zip(&self.factors).map(bits).sum());
        let share = self.rings.schedule(run.budget).1.seconds / whole;
        Rings { bits, ..self.rings }.run(&Multiplication { product: self, counts }, run.part(share))
    }

    fn divided(&self) -> Vec<&dyn Jobs> {
        self.factors.iter().flat_map(|factor| factor.method.divided()).collect()
    }

    fn describe(&self) -> String {
        let seconds = |factor: &&PlannedPart| factor.method.estimate(&Budget::default()).seconds;
        let hardest = self.factors.iter().max_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        let parts: usize = self.factors.iter().map(|factor| factor.copies).sum();
        let hardest = hardest.map(|it| it.method.describe()).unwrap_or_default();
        format!("product of {parts} independent parts, the hardest by {hardest}")
    }
}

struct Multiplication<'a> {
    product: &'a Product,
    counts: Vec<Vec<Count>>,
}

impl OverRings for Multiplication<'_> {
    fn run<R: Ring>(&self, ring: &R, progress: Progress) -> Result<Vec<R::Value>, Error> {
        let Product { factors, span, rings } = self.product;
        let in_ring = |(counts, factor): (&Vec<Count>, &PlannedPart)| {
            (counts.iter().map(|count| ring.of(count)).collect::<Vec<_>>(), factor.copies)
        };
        let product =
            balanced(self.counts.iter().zip(factors).map(in_ring), Vec::len, |left, right| {
                let mut product =
                    vec![ring.zero(); (left.len() + right.len() - 1).min(span.last + 1)];
                R::run(
                    #[inline(always)]
                    || polynomial::add_product(ring, &mut product, 0, left, right),
                );
                let work = polynomial::multiplications(left.len(), right.len(), span.last + 1);
                progress.advance(work / rings.work.multiplications).map(|()| product)
            })?;
        Ok(product.unwrap_or_else(|| vec![ring.one()]).into_iter().skip(span.first).collect())
    }
}
