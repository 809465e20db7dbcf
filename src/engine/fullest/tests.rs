use super::{
    dominated::without_dominated,
    glance::greedy,
    refill::take_best_patches,
    relaxation::{Relaxation, STEPS, Tables, Way},
    strips::KING,
    *,
};
use crate::{
    engine::{
        board::Board,
        counter::Counter,
        question::{Budget, Piece, Want},
        run::{Progress, Run},
        testing::{ask, budgets},
    },
    support::Dice,
};

fn hall(dice: &mut Dice, rows: usize, columns: usize) -> Board {
    let density = 0.5 + 0.1 * dice.below(6) as f64;
    Board::build(rows, columns, |_, _| dice.chance(density))
}

fn small_hall(dice: &mut Dice) -> Board {
    let [rows, columns] = [24, 19].map(|most| 1 + dice.below(most));
    hall(dice, rows, columns)
}

/// By the length of the row of counts, which uses nothing of this module.
fn most(board: &Board) -> usize {
    board.king_counts().unwrap().len() - 1
}

fn within<T>(budget: &Budget, work: impl FnOnce(Run) -> T) -> T {
    Progress::unwatched(|progress| work(Run::new(budget, progress)))
}

fn assert_legal(board: &Board, kings: &Board) {
    for (row, column) in kings.usable() {
        let later = [
            (row, column + 1),
            (row + 1, column.wrapping_sub(1)),
            (row + 1, column),
            (row + 1, column + 1),
        ];
        assert!(board.is_usable(row, column), "{kings:?} on {board:?}");
        assert!(later.iter().all(|&(row, column)| !kings.is_usable(row, column)), "{kings:?}");
    }
}

#[test]
fn the_range_holds_the_truth_under_any_budget_and_closes_under_a_fair_one() {
    let mut dice = Dice::new(240);
    for seed in 0..120 {
        let board = small_hall(&mut dice);
        let most = most(&board);
        for (seconds, bytes) in [(0.0, 1e9), (1e-3, 1e9), (0.01, 1.0), (0.01, 2e5), (60.0, 1e9)] {
            let goal = Goal { enough: usize::MAX, seconds, is_patient: true, seed };
            let Packed { pieces: kings, at_most, is_exact } =
                within(&Budget { bytes, ..Budget::default() }, |run| search(&board, goal, run))
                    .unwrap();
            assert_legal(&board, &kings);
            assert!((kings.squares()..=at_most).contains(&most), "{board:?}");
            assert!(!is_exact || at_most == most, "{board:?}");
            assert!(seconds < 60.0 || kings.squares() == at_most, "{board:?}");
        }
    }
}

#[test]
#[ignore = "takes seconds without full optimisation"]
fn every_stage_gives_a_bound_and_a_placement_and_all_vectors_agree() {
    let mut dice = Dice::new(241);
    for (round, width) in [4, 5, 8, 4].into_iter().enumerate() {
        let [rows, columns] = [12, 90].map(|most| 1 + dice.below(most));
        let board = hall(&mut dice, rows, columns + 8);
        // Tall, so that neither way is one strip.
        let board =
            board.with_rows((0..rows + 8).map(|row| row % rows).collect::<Vec<_>>().into_iter());
        let most = most(&board) as i64;
        let relaxation = Relaxation::new(&board, width, [Way::Down, Way::Across][round % 2]);
        let bounds_within = |budget: Budget| {
            within(&budget, |run| {
                let tables = &mut Tables::default();
                let mut dual = relaxation.start(&board, tables, run);
                let mut bounds = Vec::new();
                for step in (0..STEPS).step_by(3) {
                    dual.cool(step as f64 / STEPS as f64).unwrap();
                    for solution in [false, true]
                        .map(|is_joined| dual.solutions(is_joined).unwrap())
                        .into_iter()
                        .flatten()
                    {
                        assert_legal(&board, &solution.kings);
                        assert!(solution.bound >= most * KING, "{board:?}");
                        bounds.push(solution.bound);
                    }
                }
                bounds
            })
        };
        let all: Vec<_> = budgets().map(bounds_within).collect();
        assert!(all.iter().all(|bounds| *bounds == all[0]));
    }
}

#[test]
fn no_square_of_a_full_enough_placement_is_ruled_out() {
    let mut dice = Dice::new(242);
    let mut ruled_out = 0;
    for _ in 0..30 {
        let [rows, columns] = [0, 0].map(|_| 11 + dice.below(6));
        let board = hall(&mut dice, rows, columns);
        let kings = most(&board) - dice.below(2);
        let possible = possible_squares(&board, kings);
        assert_eq!(possible.king_counts().unwrap()[kings..], board.king_counts().unwrap()[kings..]);
        ruled_out += board.squares() - possible.squares();
    }
    assert!(ruled_out > 300, "{ruled_out}");
}

#[test]
fn dominated_squares_and_patches_lose_no_king() {
    let mut dice = Dice::new(243);
    for seed in 0..100 {
        let board = small_hall(&mut dice);
        assert_eq!(most(&without_dominated(&board, &|| true)), most(&board), "{board:?}");

        let mut ours = greedy(&board);
        let mut theirs = greedy(&board.transposed()).transposed();
        let before = ours.squares().max(theirs.squares());
        within(&Budget::default(), |run| shake(&board, &mut theirs, seed, run)).unwrap();
        take_best_patches(&mut ours, &theirs);
        assert_legal(&board, &ours);
        assert!(ours.squares() >= before.max(theirs.squares()));
        assert_legal(
            &board,
            &ask(Piece::King, &board, Want::Total, |it| quick_packing(it.board, it.effort, 999)),
        );
    }
}

#[test]
fn threads_change_no_proved_packing() {
    let board = hall(&mut Dice::new(3), 30, 90);
    let on = |threads| Counter::kings().threads(threads).pack(&board, 5).unwrap().run().unwrap();
    let packing = on(1);
    assert_eq!(packing.len(), packing.at_most());
    assert_eq!(on(3).len(), packing.at_most());
}
