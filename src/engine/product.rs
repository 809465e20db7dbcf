//! Independent parts multiply.
//!
//! If no piece on one part of a board can attack a piece on another, the board's counting
//! polynomial is the product of theirs. Equal parts are counted once, and a part is asked only for
//! the numbers of pieces that the others can make up to what is wanted.

use std::{collections::HashMap, fmt};

use crate::engine::{
    arithmetic::logarithm::log2_binomial,
    board::Board,
    count::Count,
    error::Error,
    plan::{Estimate, Span, Want},
    run::{Method, Progress},
};

const TERM_SECONDS: f64 = 1.5e-8;
const LIMB_PRODUCT_SECONDS: f64 = 1e-9;

/// A piece of a board, on which at most `most` pieces fit.
#[derive(PartialEq, Eq, Hash)]
pub struct Part {
    pub board: Board,
    pub most: usize,
}

struct Factor {
    method: Box<dyn Method>,
    /// The number of pieces that its first count is for.
    first: usize,
    copies: usize,
}

pub struct Product {
    factors: Vec<Factor>,
    span: Span,
    multiplying: Estimate,
    estimate: Estimate,
}

impl Product {
    /// Plans each part with `plan`. The parts must have room for all that is wanted.
    pub fn new(
        parts: &[Part],
        want: Want,
        mut plan: impl FnMut(&Part, Want) -> Box<dyn Method>,
    ) -> Self {
        let most: usize = parts.iter().map(|part| part.most).sum();
        let want_of = |part: &Part| match want {
            Want::Total => Want::Total,
            Want::Counts(span) => Want::Counts(Span {
                first: span.first.saturating_sub(most - part.most),
                last: span.last.min(part.most),
            }),
        };
        let span = want.span(0);
        let multiplying = cost_of_multiplying(parts, want, want_of);
        let (mut factors, mut estimate) = (Vec::<Factor>::new(), multiplying);
        let mut planned: HashMap<&Part, usize> = HashMap::new();
        for part in parts {
            let at = *planned.entry(part).or_insert_with(|| {
                let want = want_of(part);
                let method = plan(part, want);
                estimate = estimate.then(method.estimate());
                factors.push(Factor { method, first: want.span(0).first, copies: 0 });
                factors.len() - 1
            });
            factors[at].copies += 1;
        }
        Self { factors, span, multiplying, estimate }
    }
}

fn cost_of_multiplying(parts: &[Part], want: Want, want_of: impl Fn(&Part) -> Want) -> Estimate {
    let limbs = |squares: usize, most: usize| {
        1.0 + log2_binomial(squares, want.span(most).last.min(most).min(squares / 2)) / 64.0
    };
    let (mut squares, mut most, mut terms, mut seconds) = (0, 0, 1, 0.0);
    for part in parts {
        let (own_squares, own_terms) = (part.board.squares(), want_of(part).len());
        let limb_products = limbs(squares, most) * limbs(own_squares, part.most);
        seconds +=
            (terms * own_terms) as f64 * (TERM_SECONDS + limb_products * LIMB_PRODUCT_SECONDS);
        (squares, most) = (squares + own_squares, most + part.most);
        terms = (terms + own_terms - 1).min(want.span(0).last + 1);
    }
    Estimate { seconds, bytes: 2.0 * terms as f64 * 8.0 * (4.0 + limbs(squares, most)) }
}

impl Method for Product {
    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn run(&self, progress: Progress) -> Result<Vec<Count>, Error> {
        let share = |cost: Estimate| cost.seconds / self.estimate.seconds;
        let parts: usize = self.factors.iter().map(|factor| factor.copies).sum();
        let (mut product, mut first) = (vec![Count::from(1)], 0);
        for factor in &self.factors {
            let counts = factor.method.run(progress.part(share(factor.method.estimate())))?;
            for _ in 0..factor.copies {
                first += factor.first;
                product = multiply(&product, &counts, self.span.last + 1 - first);
                progress.advance(share(self.multiplying) / parts as f64)?;
            }
        }
        Ok(product.split_off(self.span.first - first))
    }
}

/// The product of two polynomials, up to its first `terms` coefficients.
fn multiply(left: &[Count], right: &[Count], terms: usize) -> Vec<Count> {
    let mut product = vec![Count::ZERO; terms.min(left.len() + right.len() - 1)];
    for (degree, coefficient) in right.iter().enumerate() {
        for (sum, other) in product.iter_mut().skip(degree).zip(left) {
            sum.add_product(coefficient, other);
        }
    }
    product
}

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |factor: &&Factor| factor.method.estimate().seconds;
        let hardest = self.factors.iter().max_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        match (hardest, self.factors.iter().map(|factor| factor.copies).sum::<usize>()) {
            (None, _) => f.write_str("no search: no usable square"),
            (Some(only), 1) => only.method.fmt(f),
            (Some(hardest), parts) => {
                write!(f, "product of {parts} independent parts, the hardest by {}", hardest.method)
            }
        }
    }
}
