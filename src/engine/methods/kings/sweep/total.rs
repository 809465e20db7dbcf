//! The total modulo any number: one pass at x = 1, which only adds.

use std::{fmt, num::NonZeroU64};

use crate::engine::{
    arithmetic::Modulo,
    board::Board,
    count::Count,
    error::Error,
    estimate::Estimate,
    question::Budget,
    run::{Method, Run},
    simd::Simd,
    transfer::{
        frontier::{KingFrontier, Weights},
        pass::SweptRows,
    },
};

pub struct ModularTotal {
    swept: SweptRows,
    ring: Modulo,
}

impl ModularTotal {
    pub fn new(board: &Board, modulus: NonZeroU64) -> Self {
        Self { swept: SweptRows::new(board), ring: Modulo(modulus) }
    }
}

impl Method for ModularTotal {
    fn estimate(&self, _: &Budget) -> Estimate {
        let SweptRows { rows, is_symmetric, .. } = &self.swept;
        let (rows, copies) =
            if *is_symmetric { (rows.len() / 2 + 1, 1 - rows.len() % 2) } else { (rows.len(), 0) };
        // A value is a quarter of this vector, and about as slow to add.
        let vector = self.swept.cost(rows as f64, copies, Simd::Avx2);
        Estimate { bytes: vector.bytes / 4.0, seconds: 0.9 * vector.seconds }
    }

    fn run(&self, run: Run) -> Result<Vec<Count>, Error> {
        let stages = self.swept.stages::<Modulo>()?;
        let weights = Weights::new(self.ring, None, self.swept.width);
        let room = &mut (KingFrontier::new(&stages), Vec::new());
        Ok(vec![self.swept.pass(room, &weights, self.swept.is_symmetric, run.progress)?.into()])
    }
}

impl fmt::Display for ModularTotal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one transfer-matrix sweep, {} wide, modulo {}", self.swept.width, self.ring.0)
    }
}
