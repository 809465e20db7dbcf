//! The total modulo any number: one pass at x = 1, which only adds.

use std::num::NonZeroU64;

use crate::engine::{
    arithmetic::Modulo,
    board::Board,
    estimate::Estimate,
    run::{Method, Run, simple},
    simd::Simd,
    transfer::{KingFrontier, SweptRows, Weights},
};

pub fn plan(board: &Board, modulus: NonZeroU64) -> Box<dyn Method> {
    let swept = SweptRows::new(board);
    let SweptRows { width, is_symmetric, .. } = swept;
    let rows = swept.rows.len();
    let (crossed, copies) = if is_symmetric { (rows / 2 + 1, 1 - rows % 2) } else { (rows, 0) };
    // A value is a quarter of this vector, and about as slow to add.
    let vector = swept.cost(crossed as f64, copies, Simd::Avx2);
    let cost = Estimate { bytes: vector.bytes / 4.0, seconds: 0.9 * vector.seconds };
    let work = move |run: Run| {
        let stages = swept.stages::<Modulo>()?;
        let weights = Weights::new(Modulo(modulus), None, width);
        let room = &mut (KingFrontier::new(&stages), Vec::new());
        Ok(vec![swept.pass(room, &weights, is_symmetric, run.progress)?.into()])
    };
    let name = format!("one transfer-matrix sweep, {width} wide, modulo {modulus}");
    simple(name, move |_| cost, work)
}
