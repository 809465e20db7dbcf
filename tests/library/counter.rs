use std::{ops::ControlFlow, time::Duration};

use nonattack::{Board, Count, Counter, Error};

use crate::support::{Dice, full};

fn dense(side: usize) -> Board {
    let mut dice = Dice::new(50);
    Board::from_fn(side, side, |_, _| dice.chance(0.5)).unwrap()
}

#[test]
fn an_empty_board_has_only_the_empty_placement() {
    let holes = |side| Board::from_fn(side, side, |_, _| false).unwrap();
    for counter in [Counter::kings(), Counter::rooks()] {
        for board in [full(0, 0), full(0, 5), full(70, 0), holes(3), holes(200)] {
            assert_eq!(counter.row(&board).unwrap().run().unwrap(), [Count::from(1)]);
            assert_eq!(counter.total(&board).unwrap().run().unwrap(), 1.into());
            for (k, count) in [(0, 1), (1, 0), (usize::MAX, 0)] {
                assert_eq!(counter.one(&board, k).unwrap().run().unwrap(), count.into());
            }
        }
    }
}

#[test]
fn a_refusal_names_the_budget_that_is_passed() {
    let passed = |counter: Counter, board| match counter.row(board) {
        Err(Error::OverBudget { over_time, over_memory, .. }) => (over_time, over_memory),
        other => panic!("{other:?}"),
    };
    let (square, vast, dense) = (full(28, 28), full(4096, 4096), dense(80));
    assert_eq!(passed(Counter::kings().max_memory(1 << 20), &square), (false, true));
    assert_eq!(passed(Counter::kings().max_time(Duration::from_millis(1)), &square), (true, false));
    assert_eq!(passed(Counter::kings(), &vast), (true, true));
    assert_eq!(passed(Counter::rooks(), &dense), (true, false));
}

#[test]
fn less_memory_and_any_threads_give_the_same_counts() {
    let board = full(17, 18);
    let expected = board.king_counts().unwrap();
    for (threads, bytes) in [(1, 1 << 30), (5, 1 << 30), (0, 300_000)] {
        let plan = Counter::kings().threads(threads).max_memory(bytes).row(&board).unwrap();
        assert!(plan.estimate().memory() <= bytes);
        assert_eq!(plan.run().unwrap(), expected);
    }
}

#[test]
fn progress_rises_from_nothing_to_all() {
    for plan in [
        Counter::kings().row(&full(21, 21)),
        Counter::rooks().row(&dense(21)),
        Counter::rooks().row(&full(3, 3)),
    ] {
        let (plan, mut reports) = (plan.unwrap(), Vec::new());
        let counts = plan.run_with(|done| {
            reports.push(done);
            ControlFlow::Continue(())
        });
        assert_eq!(counts, plan.run());
        assert!(
            reports.is_sorted() && reports[0] == 0.0 && reports.last() == Some(&1.0),
            "{reports:?}"
        );
    }
}

#[test]
fn an_hour_of_work_can_be_cancelled() {
    let mut dice = Dice::new(51);
    let speckled = Board::from_fn(400, 400, |_, _| dice.chance(0.9)).unwrap();
    let (kings, rooks) = (Counter::kings(), Counter::rooks());
    for plan in
        [kings.one(&full(26, 400), 1000), kings.one(&speckled, 18), rooks.one(&dense(42), 42)]
    {
        let stop_once_started =
            |done| if done > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        assert_eq!(plan.unwrap().run_with(stop_once_started), Err(Error::Cancelled));
    }
}

#[test]
fn a_smaller_question_is_planned_as_less_work() {
    let (counter, board) =
        (Counter::kings(), Board::from_fn(26, 26, |r, c| (3 * r + c * c) % 11 > 0).unwrap());
    let row = counter.row(&board).unwrap().estimate().time();
    assert!(10 * counter.total(&board).unwrap().estimate().time() < row);
    assert!(10 * counter.one(&board, 6).unwrap().estimate().time() < row);
}
