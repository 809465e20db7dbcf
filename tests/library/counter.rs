use std::{
    num::NonZeroU64,
    ops::ControlFlow,
    panic::{self, AssertUnwindSafe},
    sync::mpsc,
    thread,
    time::Duration,
};

use nonattack::{Board, Count, Counter, Error, Plan};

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
    let square = full(28, 28);
    let vast = full(4096, 4096);
    let dense = dense(80);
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
fn progress_rises_in_step_with_the_work() {
    let kings = Counter::kings().threads(1);
    let rooks = Counter::rooks().threads(1);
    let band = |side| Board::from_fn(side, side, |r, c| r.abs_diff(c) < 6).unwrap();
    let sized: [&dyn Fn(usize) -> _; 3] = [
        &|more| kings.row(&full(20 + more, 20 + more)),
        &|more| rooks.row(&dense(22 + more)),
        &|more| kings.row(&band(120 + 40 * more)),
    ];
    for plan_of_size in sized {
        // However quick the machine, some size lasts for several reports.
        let reports = (0..)
            .map(|more| reports_of(plan_of_size(more).unwrap()))
            .find(|it| it.len() >= 5)
            .unwrap();
        let [0.0, first, .., last, 1.0] = reports[..] else { panic!("{reports:?}") };
        assert!(first < 0.9 && last > 0.3, "{reports:?}");
    }
}

fn reports_of(plan: Plan<Vec<Count>>) -> Vec<f64> {
    let mut reports = Vec::new();
    let counts = plan.run_with(|done| {
        reports.push(done);
        ControlFlow::Continue(())
    });
    assert!(counts.is_ok() && reports.is_sorted(), "{plan}: {reports:?}");
    reports
}

#[test]
fn a_callback_that_panics_does_not_wait_for_the_count() {
    let plan = Counter::kings().threads(2).one(&full(26, 400), 1000).unwrap();
    assert!(plan.estimate().time() > Duration::from_secs(120));
    let (sender, ended) = mpsc::channel();
    thread::spawn(move || {
        let panic_once_started =
            |done| if done > 0.0 { panic!("on purpose") } else { ControlFlow::Continue(()) };
        sender.send(panic::catch_unwind(AssertUnwindSafe(|| plan.run_with(panic_once_started))))
    });
    let outcome = ended.recv_timeout(Duration::from_secs(60)).expect("the count was left running");
    assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"on purpose"));
}

#[test]
fn counts_modulo_any_number_are_the_exact_ones_reduced() {
    let mut dice = Dice::new(52);
    let speckled = Board::from_fn(60, 9, |_, _| dice.chance(0.8)).unwrap();
    let menage = Board::from_fn(150, 150, |r, c| (150 + c - r) % 150 > 1).unwrap();
    for (counter, board) in [
        (Counter::kings(), full(8, 70)),
        (Counter::kings(), speckled),
        (Counter::rooks(), menage),
        (Counter::rooks(), dense(16)),
    ] {
        let answers = |counter: &Counter| {
            let [total, one] = [counter.total(&board), counter.one(&board, 14)]
                .map(|plan| plan.unwrap().run().unwrap());
            [counter.row(&board).unwrap().run().unwrap(), vec![total, one]].concat()
        };
        let exact = answers(&counter);
        for modulus in
            [1, 2, 67, 998_244_353, 1 << 32, u64::MAX].map(|it| NonZeroU64::new(it).unwrap())
        {
            let reduced: Vec<Count> =
                exact.iter().map(|count| count.remainder(modulus).into()).collect();
            assert_eq!(answers(&counter.clone().modulo(modulus)), reduced, "modulo {modulus}");
        }
    }
}

#[test]
#[ignore = "takes seconds without full optimisation"]
fn an_hour_of_work_can_be_cancelled() {
    let mut dice = Dice::new(51);
    let speckled = Board::from_fn(400, 400, |_, _| dice.chance(0.9)).unwrap();
    let kings = Counter::kings();
    let rooks = Counter::rooks();
    for plan in
        [kings.one(&full(26, 400), 1000), kings.one(&speckled, 18), rooks.one(&dense(42), 42)]
    {
        let stop_once_started =
            |done| if done > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        assert_eq!(plan.unwrap().run_with(stop_once_started), Err(Error::Cancelled));
    }
}

#[test]
fn an_approximation_can_be_cancelled() {
    let counter = Counter::kings().max_time(Duration::from_secs(3600)).approximate(1);
    let stop_once_started =
        |done| if done > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let board = full(60, 60);
    let count = counter.one(&board, 500).unwrap().run_with(stop_once_started);
    let odds = counter.odds(&board, 500).unwrap().run_with(stop_once_started);
    assert_eq!((count.err(), odds.err()), (Some(Error::Cancelled), Some(Error::Cancelled)));
}

#[test]
fn a_smaller_question_is_planned_as_less_work() {
    let counter = Counter::kings();
    let board = Board::from_fn(26, 26, |r, c| (3 * r + c * c) % 11 > 0).unwrap();
    let row = counter.row(&board).unwrap().estimate().time();
    assert!(10 * counter.total(&board).unwrap().estimate().time() < row);
    assert!(10 * counter.one(&board, 6).unwrap().estimate().time() < row);
}
