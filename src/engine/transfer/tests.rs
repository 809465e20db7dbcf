//! The sweep on its own, on frontiers and with vectors that the planner would not choose.

use super::{SweepCounts, sizes::Sizes};
use crate::{
    engine::{
        board::Board,
        count::Count,
        logarithm::log2,
        question::{Budget, Piece, Span, Want},
        testing::{budgets, counts_of, run_within},
    },
    support::{self, Dice, mirrored, random_board},
};

fn sweep(board: &Board, budget: &Budget) -> Vec<Count> {
    let most = Piece::King.bound(board);
    run_within(&SweepCounts::new(board, most, Want::Counts(Span::up_to(most)), None), budget)
}

#[test]
fn every_vector_sweeps_like_the_oracle() {
    let mut dice = Dice::new(10);
    for round in 0..300 {
        let board = random_board(&mut dice, 8, 13);
        let board = if round % 2 == 0 { mirrored(&board) } else { board };
        let expected = support::kings_by_rows(&board);
        for budget in budgets() {
            assert_eq!(sweep(&board, &budget), expected, "{board:?} with {budget:?}");
        }
    }
}

#[test]
fn a_wide_frontier_agrees_with_a_narrow_one() {
    let mut dice = Dice::new(11);
    for width in 12..=26 {
        let board = Board::build(4, width, |_, _| dice.chance(0.85));
        for board in [mirrored(&board), board] {
            let narrow = sweep(&board.transposed(), &budgets().last().unwrap());
            assert_eq!(sweep(&board, &Budget::default()), narrow);
        }
    }
}

#[test]
fn frontiers_of_six_and_seven_stages_agree_with_narrow_ones() {
    let mut dice = Dice::new(14);
    for width in [29, 30, 31] {
        let board = Board::build(3, width, |_, _| dice.chance(0.85));
        let total = Want::Total.answer(sweep(&board.transposed(), &Budget::default()));
        assert_eq!(
            counts_of(&SweepCounts::new(&board, Piece::King.bound(&board), Want::Total, None)),
            total
        );
    }
}

#[test]
fn the_bounds_hold() {
    let mut dice = Dice::new(13);
    for _ in 0..100 {
        let board = random_board(&mut dice, 12, 14);
        let counts = support::kings_by_rows(&board);
        let sizes = Sizes::close(&board, true);
        assert!(counts.len() <= Piece::King.bound(&board) + 1);
        assert!(log2(support::sum(&counts) as f64) <= sizes.total_bits() + 1e-9);
        for (k, count) in counts.iter().enumerate() {
            assert!(log2(count.to_u128().unwrap() as f64) <= sizes.bits(k) + 1e-9);
        }
    }
}
