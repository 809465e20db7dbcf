//! Each method on its own, against the oracles and the others.

use super::*;
use crate::{
    engine::{arithmetic::logarithm::log2, count::Count, plan::Span, run::Progress},
    support::{self, Dice, mirrored, random_board},
};

fn run(method: &dyn Method) -> Vec<Count> {
    support::trimmed(Progress::unwatched(|progress| method.run(progress)).unwrap())
}

fn sweep(board: &Board, simd: Simd) -> Vec<Count> {
    let most = bound::most_kings(board);
    run(&Sweep::new(board, most, Want::Counts(Span::up_to(most)), simd, &Budget::default()))
}

#[test]
fn every_vector_sweeps_like_the_oracle() {
    let mut dice = Dice::new(10);
    for round in 0..300 {
        let board = random_board(&mut dice, 8, 13);
        let board = if round % 2 == 0 { mirrored(&board) } else { board };
        let expected = support::kings_by_rows(&board);
        for simd in Simd::available() {
            assert_eq!(sweep(&board, simd), expected, "{board:?} with {simd}");
        }
    }
}

#[test]
fn a_wide_frontier_agrees_with_a_narrow_one() {
    let mut dice = Dice::new(11);
    for width in 12..=26 {
        let board = Board::build(4, width, |_, _| dice.chance(0.85));
        for board in [mirrored(&board), board] {
            assert_eq!(sweep(&board, Simd::widest()), sweep(&board.transposed(), Simd::PORTABLE));
        }
    }
}

#[test]
fn windows_agree_with_the_sweep() {
    let (mut dice, mut tried) = (Dice::new(12), 0);
    for round in 0..120 {
        let board = random_board(&mut dice, 24, 11);
        let board =
            if round % 4 == 0 { Board::build(board.size().0, 11, |_, _| true) } else { board };
        let span = Span::up_to(dice.below(8));
        if let Some(windows) = Windows::new(&board, &board.transposed(), span, &Budget::default()) {
            let mut expected = sweep(&board, Simd::widest());
            expected.truncate(span.len());
            assert_eq!(run(&windows), expected, "{board:?}");
            tried += 1;
        }
    }
    assert!(tried > 60);
}

#[test]
fn the_bounds_hold() {
    let mut dice = Dice::new(13);
    for _ in 0..100 {
        let board = random_board(&mut dice, 12, 14);
        let counts = support::kings_by_rows(&board);
        let total = support::sum(&counts);
        assert!(counts.len() <= bound::most_kings(&board) + 1);
        assert!(log2(total as f64) <= bound::bits_by_strips(&board) + 1e-9);
    }
}
