//! Each method on its own, against the oracles and the others.

use super::*;
use crate::{
    engine::{count::Count, plan::Span, run::Progress},
    support::{self, Dice, random_board, shuffled},
};

fn run(method: &dyn Method) -> Vec<Count> {
    Progress::unwatched(|progress| method.run(progress)).unwrap()
}

/// Every method that applies to a connected board.
fn methods(board: &Board, want: Want) -> Vec<Box<dyn Method>> {
    let (budget, span) = (Budget::default(), want.span(matching::most_rooks(board)));
    let mut methods = vec![
        boxed(Frontier::new(board, want, span).unwrap()),
        boxed(Complement::new(board, want, span, |holes, want| plan(holes, want, &budget))),
    ];
    methods
        .extend(Simd::available().map(|simd| boxed(Glynn::new(board, want, span, simd, &budget))));
    methods.extend(Patterns::new(board, want, span, &budget).map(boxed));
    methods.extend(Dfs::new(board, want).map(boxed));
    methods
}

/// Asks every method for the row, the total and a random span, either way round and shuffled.
fn assert_all_give(board: &Board, row: &[Count], dice: &mut Dice) {
    let last = dice.below(row.len());
    let spans = [Span::up_to(row.len() - 1), Span { first: dice.below(last + 1), last }];
    for want in [Want::Total].into_iter().chain(spans.map(Want::Counts)) {
        let board =
            shuffled(&if dice.chance(0.5) { board.transposed() } else { board.clone() }, dice);
        let expected = want.answer(row[want.span(row.len() - 1).iter()].to_vec());
        for method in methods(&board, want) {
            assert_eq!(run(&*method), expected, "{method} for {want:?} on {board:?}");
        }
    }
}

#[test]
fn every_method_agrees_with_brute_force() {
    let mut dice = Dice::new(20);
    for _ in 0..150 {
        for part in parts::split(&random_board(&mut dice, 7, 6)) {
            let row = support::rooks_by_brute_force(&part.board);
            assert_eq!(part.most, row.len() - 1);
            assert_all_give(&part.board, &row, &mut dice);
        }
    }
}

#[test]
fn every_method_agrees_with_the_subset_oracle() {
    let mut dice = Dice::new(21);
    for _ in 0..60 {
        for part in parts::split(&random_board(&mut dice, 15, 14)) {
            let row = support::rooks_by_subsets(&part.board);
            assert_eq!(part.most, row.len() - 1);
            assert_all_give(&part.board, &row, &mut dice);
        }
    }
}

#[test]
fn long_counts_agree_between_methods() {
    let (mut dice, budget) = (Dice::new(22), Budget::default());
    for (rows, columns) in [(300, 9), (70, 12), (20, 20)] {
        let board = Board::build(rows, columns, |r, c| r % columns == c || dice.chance(0.97));
        for span in [Span::up_to(columns), Span { first: columns, last: columns }] {
            let want = Want::Counts(span);
            let by_holes =
                Complement::new(&board, want, span, |holes, want| plan(holes, want, &budget));
            assert_eq!(run(&Frontier::new(&board, want, span).unwrap()), run(&by_holes));
            assert_eq!(
                run(&Glynn::new(&board, want, span, Simd::widest(), &budget)),
                run(&by_holes)
            );
        }
    }
}

#[test]
fn few_rooks_agree_on_a_wide_band() {
    let mut dice = Dice::new(23);
    let board = Board::build(90, 94, |r, c| {
        (r..r + 5).contains(&c) && (c % 2 == 0 || c == r || dice.chance(0.9))
    });
    let board = &parts::split(&board)[0].board;
    let (span, budget) = (Span::up_to(7), Budget::default());
    let want = Want::Counts(span);
    let frontier = Frontier::search(board, want, span, f64::INFINITY, &budget, &Effort::default());
    assert_eq!(run(&Patterns::new(board, want, span, &budget).unwrap()), run(&frontier.unwrap()));
}
