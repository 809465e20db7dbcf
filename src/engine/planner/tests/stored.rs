//! Stored work outlives the planner's costs.

use std::{env, fs, path::Path, process, sync::Arc};

use super::{TABLE, offer_of};
use crate::{
    engine::{
        board::Board,
        checkpoint::{Shard, ShardNumber, Stored},
        family::{Family, Planner},
        methods::{
            kings::Sweep,
            rooks::{Glynn, Sieve},
            tree::Tree,
        },
        question::{Budget, Piece, Question, Want},
        run::Method,
        testing::{ask, counts_of, run_within},
    },
    support::{Dice, full},
};

fn stored(
    folder: &Path,
    piece: Piece,
    board: &Board,
    want: Want,
    plan: &dyn Fn(&Question) -> Box<dyn Method>,
) -> Arc<Stored> {
    Arc::new(ask(piece, board, want, |question| Stored::new(folder, question, plan)).unwrap())
}

fn only_by(family: &dyn Family) -> impl Fn(&Question) -> Box<dyn Method> {
    move |question| {
        offer_of(family, question, &|it, question, best| it.counts(question, best)).unwrap()
    }
}

#[test]
fn a_count_goes_on_by_the_method_that_began_it_though_another_is_cheaper() {
    let folder = env::temp_dir().join(format!("nonattack-begun-{}", process::id()));
    let budget = Budget { is_stored: true, ..Budget::default() };
    let mut dice = Dice::new(27);
    let dense = Board::build(24, 23, |_, _| dice.chance(0.5));
    let band = Board::build(26, 25, |row, column| row.abs_diff(column) < 4);
    let cheapest = |question: &Question| TABLE.counts(question);
    for (family, piece, board, k, shards) in [
        (&Glynn as &dyn Family, Piece::Rook, &dense, 23, 2),
        (&Sieve, Piece::Rook, &band, 25, 2),
        (&Sweep, Piece::King, &full(18, 18), 4, 1),
        (&Sweep, Piece::King, &full(19, 18), 4, 3),
        (&Tree, Piece::King, &full(9, 9), 4, 1),
    ] {
        let want = Want::only(k);
        let fresh = ask(piece, board, want, cheapest);
        let begun = stored(&folder, piece, board, want, &only_by(family));
        assert!(!begun.describe().starts_with(&fresh.to_string()), "{fresh} is the cheapest");
        run_within(&Shard { stored: begun, number: ShardNumber { index: 0, shards } }, &budget);

        let resumed = stored(&folder, piece, board, want, &cheapest);
        assert!(
            !resumed.done(ShardNumber::WHOLE, &budget).is_zero(),
            "the stored jobs were passed over for {fresh}"
        );
        assert_eq!(run_within(&resumed, &budget), counts_of(&*fresh));
    }

    // The total has one job in common with any count of kings, which is no reason for a sweep.
    let board = full(22, 22);
    run_within(&stored(&folder, Piece::King, &board, Want::Total, &cheapest), &budget);
    let three = stored(&folder, Piece::King, &board, Want::only(3), &cheapest);
    assert!(three.describe().contains("windows"));
    fs::remove_dir_all(folder).unwrap();
}
