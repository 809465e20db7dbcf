//! The choice among the families.

use super::super::{Stages, TABLE, Table};
use crate::{
    engine::{
        arithmetic::Random,
        board::Board,
        error::Error,
        estimate::Estimate,
        family::Planner,
        question::{Budget, Piece, Question, Want},
        run::{Method, Progress, Run},
        testing::{ask, counts_of},
    },
    support::{Dice, full, random_board},
};

fn shuffled(stages: Stages, random: &mut Random) -> Stages {
    let [shortcuts, formulas, trials, short_searches, long_searches, reductions] = stages
        .in_order()
        .map(|own| &*Vec::from_iter(random.order(own.len()).into_iter().map(|at| own[at])).leak());
    Stages { shortcuts, formulas, trials, short_searches, long_searches, reductions }
}

fn described<T>(method: &dyn Method<T>) -> (String, Estimate) {
    (method.to_string(), method.estimate(&Budget::default()))
}

/// The plan for each kind of question, each made with all of its effort.
fn plans(table: &'static Table, piece: Piece, board: &Board, k: usize) -> [(String, Estimate); 6] {
    let one = Want::only(k);
    [
        ask(piece, board, Want::ROW, |it| described(&*table.counts(it))),
        ask(piece, board, Want::Total, |it| described(&*table.counts(it))),
        ask(piece, board, one, |it| described(&*table.counts(it))),
        ask(piece, board, one, |it| described(&*table.odds(it))),
        ask(piece, board, one, |it| described(&*table.draws(it, 100))),
        ask(piece, board, one, |it| described(&*table.list(it))),
    ]
}

#[test]
fn a_shuffled_table_gives_the_same_plans() {
    let mut dice = Dice::new(28);
    let mut random = Random::new(28);
    for round in 0..60 {
        let piece = [Piece::King, Piece::Rook][round % 2];
        let board =
            if round < 4 { full(2 + 5 * round, 17) } else { random_board(&mut dice, 20, 20) };
        let most = piece.bound(&board);
        let fewer = if dice.chance(0.5) { most } else { most / 4 };
        let k = most - dice.below(1 + fewer);
        let kings = shuffled(TABLE.kings, &mut random);
        let rooks = shuffled(TABLE.rooks, &mut random);
        let other = Box::leak(Box::new(Table { kings, rooks }));
        assert_eq!(plans(other, piece, &board, k), plans(&TABLE, piece, &board, k), "{board:?}");
    }
}

#[test]
fn rooks_up_to_10_by_10_are_always_searched_depth_first() {
    let mut dice = Dice::new(29);
    for _ in 0..200 {
        let board = random_board(&mut dice, 10, 10);
        for want in [Want::ROW, Want::Total, Want::only(dice.below(12))] {
            let name = ask(Piece::Rook, &board, want, |it| TABLE.counts(it).to_string());
            assert!(name.starts_with("depth-first"), "{name} on {board:?}");
        }
    }
}

#[test]
fn a_rival_that_nothing_can_beat_still_gets_a_plan() {
    let mut dice = Dice::new(27);
    let wide = Board::build(30, 30, |_, _| dice.chance(0.8));
    ask(Piece::King, &wide, Want::only(205), |question| {
        let question = &Question { rival_seconds: 0.0, ..*question };
        let budget = question.budget;
        let estimates = [
            TABLE.counts(question).estimate(budget),
            TABLE.odds(question).estimate(budget),
            TABLE.draws(question, 1).estimate(budget),
            TABLE.list(question).estimate(budget),
        ];
        assert!(estimates.iter().all(|estimate| estimate.seconds > 0.0), "{estimates:?}");
    });

    let board = Board::build(12, 12, |_, _| dice.chance(0.8));
    let want = Want::only(30);
    let expected = counts_of(&*ask(Piece::King, &board, want, |it| TABLE.counts(it)));
    assert!(!expected.is_empty());
    ask(Piece::King, &board, want, |question| {
        let question = &Question { rival_seconds: 0.0, ..*question };
        assert_eq!(counts_of(&*TABLE.counts(question)), expected);

        // No family finds the odds of rooks worth planning, so this plan loses to any, and refuses.
        let question = Question { piece: Piece::Rook, most: 12, want: Want::only(9), ..*question };
        let beaten = TABLE.odds(&question);
        assert_eq!(beaten.estimate(question.budget).seconds, f64::INFINITY, "{beaten}");
        let run = |progress: Progress| beaten.run(Run::new(question.budget, progress));
        assert!(matches!(Progress::unwatched(run), Err(Error::OverBudget { .. })));
    });
}
