use std::{collections::BTreeSet, iter};

use super::{Ask, Coverage, TABLE, offer_of};
use crate::{
    engine::{
        answers::Shortage,
        board::{Board, Square},
        count::Count,
        counter::Counter,
        family::Planner,
        methods::by_squares::BySquares,
        question::{Budget, Piece, Question, Span, Want},
        run::{Method, Source},
        testing::{ask, budgets, counts_of, run_within, seems_fair, take},
    },
    support::{self, Dice, random_board},
};

/// Small questions that have a placement, and all their placements.
fn cases(seed: u64, side: usize) -> impl Iterator<Item = (Piece, Board, usize, Vec<Vec<Square>>)> {
    let mut dice = Dice::new(seed);
    let case = move || {
        let piece = [Piece::King, Piece::Rook][dice.below(2)];
        let board = random_board(&mut dice, side, side);
        let k = 1 + dice.below(side);
        let board = if dice.chance(0.3) { support::mirrored(&board) } else { board };
        let every = support::placements(&board, k, |a, b| piece.attacks(a, b));
        (piece, board, k, every)
    };
    iter::repeat_with(case).filter(|(.., every)| !every.is_empty())
}

/// It takes many counts for each placement, so it is tried on the smallest cases only.
fn is_last_resort(method: &dyn Method<Box<dyn Source>>) -> bool {
    method.to_string().contains("counts for each piece")
}

#[test]
fn every_list_has_each_placement_once() {
    let mut coverage = Coverage::default();
    let list: Ask<_> = &|it, question, best| it.list(question, best);
    for (piece, board, k, every) in cases(90, 6).take(300) {
        let methods = ask(piece, &board, Want::only(k), |question| {
            let mut methods =
                coverage.offers(question, list, &|it| every.len() < 20 || !is_last_resort(it));
            methods.push(TABLE.list(question));
            methods
        });

        for method in methods {
            let mut listed = take(&method, None);
            listed.sort();
            assert_eq!(listed, every, "{method} for {k} on {board:?}");
        }
    }
    coverage.assert_complete(list);
}

/// These are too large for brute force.
#[test]
fn a_long_list_of_rooks_is_as_long_as_the_count() {
    let mut dice = Dice::new(97);
    for _ in 0..24 {
        let rows = 7 + dice.below(4);
        let columns = 7 + dice.below(4);
        let board = Board::from_fn(rows, columns, |_, _| dice.chance(0.5)).unwrap();
        let k = rows.min(columns) - dice.below(2);
        let listed = take(&ask(Piece::Rook, &board, Want::only(k), |it| TABLE.list(it)), None);
        for rooks in &listed {
            assert_eq!(rooks.len(), k);
            for (at, &rook @ (row, column)) in rooks.iter().enumerate() {
                assert!(board.is_usable(row, column));
                assert!(!rooks[..at].iter().any(|&other| Piece::Rook.attacks(rook, other)));
            }
        }
        let count = support::at(&support::rooks_by_subsets(&board), k);
        assert_eq!(Count::from(listed.len() as u64), count, "{k} on {board:?}");
        assert_eq!(BTreeSet::from_iter(&listed).len(), listed.len(), "{k} on {board:?}");
    }
}

#[test]
fn every_way_of_drawing_is_fair() {
    let mut coverage = Coverage::default();
    let cases = cases(91, 5).filter(|(.., every)| (2..60).contains(&every.len()));
    for (at, (piece, board, k, every)) in cases.take(60).enumerate() {
        let draws = 150 * every.len() as u64;
        let methods = ask(piece, &board, Want::only(k), |question| {
            let draw: Ask<_> = &|it, question, best| it.draws(question, draws, best);
            let mut methods = coverage
                .offers(question, draw, &|it| at < 20 && every.len() < 12 || !is_last_resort(it));
            methods.push(TABLE.draws(question, 1));
            methods
        });

        for method in methods {
            assert!(
                seems_fair(&take(&method, Some(draws)), &every),
                "{method} for {k} on {board:?}"
            );
        }
    }
    let draw: Ask<_> = &|it, question, best| it.draws(question, 1, best);
    let is_quick = |method: &dyn Method<_>| method.estimate(&Budget::default()).seconds < 1.0;
    let touching = |question: &Question| coverage.offers(question, draw, &is_quick);
    for method in ask(Piece::King, &".##.".parse().unwrap(), Want::only(2), touching) {
        assert!(take(&method, Some(1)).is_empty(), "{method}");
    }
    coverage.assert_complete(draw);
}

/// Giving each row in turn one of the columns that still lead somewhere is how balls are drawn.
#[test]
fn a_draw_made_ball_by_ball_is_seen_to_be_unfair() {
    let board = "##..\n###.\n.###\n..##".parse().unwrap();
    let mut dice = Dice::new(92);
    let every = support::placements(&board, 4, |a, b| Piece::Rook.attacks(a, b));
    let draw = |_| {
        let mut open = every.clone();
        for row in 0..4 {
            let columns = Vec::from_iter(open.iter().map(|it| it[row]).collect::<BTreeSet<_>>());
            let square = columns[dice.below(columns.len())];
            open.retain(|it| it[row] == square);
        }
        open.remove(0)
    };
    assert!(!seems_fair(&Vec::from_iter((0..150 * every.len()).map(draw)), &every));
}

fn ways_to_odds(
    piece: Piece,
    board: &Board,
    k: usize,
    coverage: &mut Coverage,
) -> Vec<Box<dyn Method>> {
    ask(piece, board, Want::only(k), |question| {
        let mut methods =
            coverage.offers(question, &|it, question, best| it.odds(question, best), &|_| true);
        methods.push(TABLE.odds(question));
        methods
    })
}

#[test]
fn all_odds_agree_with_brute_force() {
    let mut coverage = Coverage::default();
    for (piece, board, k, every) in cases(93, 6).take(300) {
        let uses =
            |square| Count::from(every.iter().filter(|it| it.contains(&square)).count() as u64);
        let methods = ways_to_odds(piece, &board, k, &mut coverage);

        for method in methods {
            assert_eq!(
                run_within(&*method, &Budget::default()),
                Vec::from_iter(board.usable().map(uses)),
                "{method} for {k} on {board:?}"
            );
        }
    }
    coverage.assert_complete(&|it, question, best| it.odds(question, best));
}

#[test]
fn long_odds_agree_between_families() {
    let mut dice = Dice::new(94);
    for (piece, rows, columns, k) in [
        (Piece::King, 40, 6, 30),
        (Piece::King, 5, 61, 50),
        (Piece::Rook, 13, 13, 13),
        (Piece::Rook, 13, 12, 7),
        (Piece::Rook, 9, 45, 9),
    ] {
        let board = Board::build(rows, columns, |_, _| dice.chance(0.8));
        let by_squares = ask(piece, &board, Want::only(k), |it| {
            offer_of(&BySquares, it, &|it, question, best| it.odds(question, best))
        })
        .unwrap();
        let expected = run_within(&*by_squares, &Budget::default());
        assert!(expected.iter().any(|uses| !uses.is_zero()));
        for method in ways_to_odds(piece, &board, k, &mut Coverage::default())
            .iter()
            .filter(|it| it.to_string() != by_squares.to_string())
        {
            budgets().for_each(|budget| {
                assert_eq!(run_within(&**method, &budget), expected, "{method}")
            });
        }
    }
}

#[test]
fn a_shortage_names_the_most_that_fit_and_a_group_that_shows_it() {
    let mut dice = Dice::new(95);
    for round in 0..400 {
        let piece = [Piece::King, Piece::Rook][round % 2];
        let board = random_board(&mut dice, 6, 6);
        let most =
            counts_of(&*ask(piece, &board, Want::Counts(Span::up_to(36)), |it| TABLE.counts(it)))
                .len()
                - 1;
        let counter = Counter::of(piece);
        assert_eq!(counter.shortage(&board, most), None);
        let Shortage { most: found, is_exact, rows, columns, .. } =
            counter.shortage(&board, most + 1).unwrap();
        assert_eq!((found, is_exact), (most, true));
        if piece == Piece::Rook && most < board.size().0.min(board.size().1) {
            let (board, group, choices) = if rows.len() > columns.len() {
                (board, rows, columns)
            } else {
                (board.transposed(), columns, rows)
            };
            let reached: BTreeSet<usize> = board
                .usable()
                .filter(|(row, _)| group.contains(row))
                .map(|(_, column)| column)
                .collect();
            assert!(
                reached.iter().eq(&choices)
                    && choices.len() + 1 == group.len()
                    && board.size().0 <= board.size().1
            );
        }
    }
}
