//! Each method on its own, against the oracles and the others.

use super::{
    bound::{self, Sizes},
    strip::Strip,
    sweep::{ModularTotal, Sweep},
    windows::Windows,
};
use crate::{
    engine::{
        arithmetic::logarithm::log2,
        board::Board,
        claims::Piece,
        count::Count,
        plan::{Budget, Span, Want},
        run::boxed,
        testing::{budgets, circuit_of, counts_of, random_modulus, reduced, run_within},
        tree::Elimination,
    },
    support::{self, Dice, mirrored, random_board},
};

fn sweep(board: &Board, budget: &Budget) -> Vec<Count> {
    let most = bound::most_kings(board);
    run_within(&Sweep::new(board, most, Want::Counts(Span::up_to(most)), None), budget)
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
            counts_of(&Sweep::new(&board, bound::most_kings(&board), Want::Total, None)),
            total
        );
    }
}

#[test]
fn every_method_answers_any_question_with_any_modulus() {
    let mut dice = Dice::new(15);
    for _ in 0..250 {
        let board = random_board(&mut dice, 40, 7);
        let most = bound::most_kings(&board);
        let modulus = random_modulus(&mut dice);
        let row = sweep(&board, &Budget::default());
        let last = dice.below(row.len());
        let spans = [Span::up_to(most), Span { first: dice.below(last + 1), last }];
        for want in spans.map(Want::Counts).into_iter().chain([Want::Total]).filter(|_| most > 0) {
            let span = want.span(most);
            let expected = want.answer(row[span.first..row.len().min(span.last + 1)].to_vec());
            let mut methods = vec![
                Elimination::plan(circuit_of(Piece::King, &board), want, modulus),
                boxed(Sweep::new(&board, most, want, modulus)),
            ];
            methods.extend(
                modulus
                    .filter(|_| matches!(want, Want::Total))
                    .map(|it| boxed(ModularTotal::new(&board, it))),
            );
            for method in methods {
                let counts = run_within(&*method, &Budget::default());
                assert_eq!(
                    reduced(&counts, modulus),
                    reduced(&expected, modulus),
                    "{method} for {want:?} on {board:?}"
                );
                assert!(
                    !want.is_whole_row(most) || counts.len() == row.len(),
                    "{method} on {board:?}"
                );
            }
        }
    }
}

#[test]
fn the_closed_form_for_a_strip_agrees_with_the_sweep() {
    let mut dice = Dice::new(16);
    for (lines, columns) in (1..40).chain([200, 301]).flat_map(|it| [(1, it), (2, it)]) {
        let board = Board::build(columns, lines, |_, _| true);
        let row = sweep(&board, &Budget::default());
        let most = row.len() - 1;
        let last = dice.below(row.len());
        let spans = [Span::up_to(most), Span { first: dice.below(last + 1), last }];
        for want in spans.map(Want::Counts).into_iter().chain([Want::Total]) {
            let expected = want.answer(row[want.span(most).iter()].to_vec());
            for board in [&board, &board.transposed()] {
                assert_eq!(counts_of(&Strip::new(board, most, want).unwrap()), expected);
            }
        }
    }
    for board in ["###\n###\n###", "###\n#.#"] {
        assert!(Strip::new(&board.parse().unwrap(), 2, Want::Total).is_none());
    }
}

#[test]
fn windows_agree_with_the_sweep() {
    let mut dice = Dice::new(12);
    let mut tried = 0;
    for round in 0..120 {
        let board = random_board(&mut dice, 24, 11);
        let board =
            if round % 4 == 0 { Board::build(board.size().0, 11, |_, _| true) } else { board };
        let span = Span::up_to(dice.below(8));
        if let Some(windows) = Windows::new(&board, &board.transposed(), span) {
            let mut expected = sweep(&board, &Budget::default());
            expected.truncate(span.len());
            assert_eq!(counts_of(&windows), expected, "{board:?}");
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
        let sizes = Sizes::close(&board, true);
        assert!(counts.len() <= bound::most_kings(&board) + 1);
        assert!(log2(support::sum(&counts) as f64) <= sizes.total_bits() + 1e-9);
        for (k, count) in counts.iter().enumerate() {
            assert!(log2(count.to_u128().unwrap() as f64) <= sizes.bits(k) + 1e-9);
        }
    }
}
