//! Each method on its own, against the oracles and the others.

use super::{
    complement::Complement,
    dfs::Dfs,
    frontier::Frontier,
    glynn::Glynn,
    matching::{self, Matching},
    parts,
    patterns::Patterns,
    planner::plan,
    sieve::Sieve,
};
use crate::{
    engine::{
        board::Board,
        claims::Piece,
        count::Count,
        plan::{Budget, Effort, Modulus, Span, Want},
        run::{Method, boxed},
        testing::{budgets, circuit_of, counts_of, random_modulus, reduced, run_within},
        tree::Elimination,
    },
    support::{self, Dice, random_board, shuffled},
};

fn by_holes(board: &Board, want: Want, span: Span, modulus: Modulus) -> Complement {
    Complement::new(board, want, span, modulus, |holes, want, modulus| {
        plan(holes, want, modulus, &Budget::default())
    })
}

/// Every method that applies to a connected board.
fn methods(board: &Board, want: Want, modulus: Modulus) -> Vec<Box<dyn Method>> {
    let span = want.span(Matching::largest(board).rooks());
    let mut methods = vec![
        boxed(Frontier::new(board, want, span, modulus).unwrap()),
        boxed(by_holes(board, want, span, modulus)),
        boxed(Glynn::new(board, want, span, modulus)),
        Elimination::plan(circuit_of(Piece::Rook, board), want, modulus),
    ];
    methods.extend(Sieve::new(board, span.first).filter(|_| span.len() == 1).map(boxed));
    methods.extend(Patterns::new(board, want, span).map(boxed));
    methods.extend(Dfs::new(board, want).map(boxed));
    methods
}

/// Asks every method for the row, the total, a span and one count, either way round and shuffled.
fn assert_all_give(board: &Board, row: &[Count], dice: &mut Dice) {
    let last = dice.below(row.len());
    let modulus = random_modulus(dice);
    let spans = [
        Span::up_to(row.len() - 1),
        Span { first: dice.below(last + 1), last },
        Span { first: last, last },
    ];
    for want in [Want::Total].into_iter().chain(spans.map(Want::Counts)) {
        let board =
            shuffled(&if dice.chance(0.5) { board.transposed() } else { board.clone() }, dice);
        let expected =
            reduced(&want.answer(row[want.span(row.len() - 1).iter()].to_vec()), modulus);
        let budget = budgets().take(1 + dice.below(3)).last().unwrap();
        for method in methods(&board, want, modulus) {
            assert_eq!(
                reduced(&run_within(&*method, &budget), modulus),
                expected,
                "{method} for {want:?} on {board:?}"
            );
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
    let mut dice = Dice::new(22);
    for (rows, columns) in [(300, 9), (70, 12), (64, 13), (45, 14), (20, 20)] {
        let board = Board::build(rows, columns, |r, c| r % columns == c || dice.chance(0.97));
        for span in [Span::up_to(columns), Span { first: columns, last: columns }] {
            let want = Want::Counts(span);
            let expected = counts_of(&by_holes(&board, want, span, None));
            assert_eq!(counts_of(&Frontier::new(&board, want, span, None).unwrap()), expected);
            for budget in budgets() {
                assert_eq!(run_within(&Glynn::new(&board, want, span, None), &budget), expected);
                let sieve = Sieve::new(&board, columns).filter(|_| span.len() == 1);
                assert!(
                    sieve.is_none_or(|sieve| run_within(&sieve.refined(), &budget) == expected)
                );
            }
        }
    }
}

#[test]
fn sums_of_many_blocks_in_a_job_agree() {
    let mut dice = Dice::new(24);
    let span = Span { first: 25, last: 25 };
    let board = Board::build(25, 25, |_, _| dice.chance(0.5));
    let signed = Glynn::new(&board, Want::Counts(span), span, None);
    assert_eq!(counts_of(&signed), counts_of(&Sieve::new(&board, 25).unwrap()));
}

#[test]
fn long_counts_are_reduced_along_the_way() {
    let mut dice = Dice::new(25);
    let band = Board::build(130, 140, |r, c| (r..r + 5).contains(&c) || r == 129 && c > 129);
    for board in [band.holes(), band] {
        let want = Want::Counts(Span::up_to(130));
        let span = Span::up_to(130);
        let exact = counts_of(&*plan(&board, want, None, &Budget::default()));
        for modulus in (0..6).map(|_| random_modulus(&mut dice)) {
            let method = if board.squares() > 5000 {
                boxed(by_holes(&board, want, span, modulus))
            } else {
                boxed(Frontier::new(&board, want, span, modulus).unwrap())
            };
            assert_eq!(reduced(&counts_of(&*method), modulus), reduced(&exact, modulus));
        }
    }
}

#[test]
fn the_essential_squares_are_those_of_the_largest_placements() {
    let mut dice = Dice::new(26);
    for _ in 0..400 {
        let board = random_board(&mut dice, 9, 9).keeping(|_| dice.chance(0.6));
        let most = |board: &Board| Matching::largest(board).rooks();
        let is_used = |square| {
            most(&board.keeping(|other| !Piece::Rook.attacks(square, other))) + 1 == most(&board)
        };
        assert_eq!(matching::essential(&board), board.keeping(is_used), "{board:?}");
    }
}

#[test]
fn few_rooks_agree_on_a_wide_band() {
    let mut dice = Dice::new(23);
    let board = Board::build(90, 94, |r, c| {
        (r..r + 5).contains(&c) && (c % 2 == 0 || c == r || dice.chance(0.9))
    });
    let board = &parts::split(&board)[0].board;
    let span = Span::up_to(7);
    let budget = Budget::default();
    let want = Want::Counts(span);
    let frontier =
        Frontier::search(board, want, span, None, f64::INFINITY, &budget, &Effort::default());
    assert_eq!(
        counts_of(&Patterns::new(board, want, span).unwrap()),
        counts_of(&frontier.unwrap())
    );
}
