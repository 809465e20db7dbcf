//! The chains against exact answers. They have time to spare and stop at a goal, so the seeds decide.

mod phases;
mod safeguards;
mod toy;

use std::iter;

use super::*;
use crate::{
    engine::{
        answers::Approximation,
        arithmetic::Random,
        board::Board,
        count::Count,
        counter::Counter,
        error::Error,
        logarithm::ln,
        question::{Budget, Piece, Want},
        run::{Method, Progress, Run, SourceMethod, boxed},
        testing::{budgets, run_within, seems_fair, take},
    },
    support::{self, Dice, full},
};

fn task(piece: Piece, board: &Board, goal: f64, seed: u64) -> Task {
    Task { piece, board: board.clone(), seconds: 600.0, goal, seed }
}

/// The placements of the most rooks are the tilings of a square by dominoes.
fn dominoes(side: usize) -> Board {
    let square = |at: usize, shade: usize| {
        let row = 2 * at / side;
        (row, 2 * at % side + (row + shade) % 2)
    };
    Board::build(side * side / 2, side * side / 2, |dark, light| {
        let (dark, light) = (square(dark, 0), square(light, 1));
        dark.0.abs_diff(light.0) + dark.1.abs_diff(light.1) == 1
    })
}

/// A board of each kind that some exact method is for.
fn families() -> Vec<(Piece, Board)> {
    let mut dice = Dice::new(30);
    let kings = [
        full(10, 10),
        full(3, 60),
        Board::build(12, 16, |_, _| dice.chance(0.8)),
        Board::build(16, 16, |_, _| dice.chance(0.35)),
        Board::build(12, 12, |row, column| ((row + column) % 2 == 0) != dice.chance(0.1)),
        Board::build(30, 30, |row, column| row.abs_diff(column) < 3),
        Board::build(14, 14, |row, column| row % 5 < 4 && column % 5 < 4),
    ];
    let rooks = [
        Board::build(14, 14, |_, _| dice.chance(0.5)),
        Board::build(30, 10, |_, _| dice.chance(0.4)),
        Board::build(28, 28, |row, column| row == column || dice.chance(0.07)),
        Board::build(24, 24, |row, column| row.abs_diff(column) <= 2),
        Board::build(20, 20, |row, column| column <= row + 2),
        Board::build(24, 24, |row, column| (24 + column - row) % 24 > 1),
        Board::build(20, 20, |row, column| row / 5 == column / 5),
        Board::build(16, 16, |row, column| row == column || row * column == 0),
        dominoes(8),
    ];
    iter::repeat(Piece::King).zip(kings).chain(iter::repeat(Piece::Rook).zip(rooks)).collect()
}

fn try_to_run<T>(method: &dyn Method<T>) -> Result<T, Error> {
    Progress::unwatched(|progress| method.run(Run::new(&Budget::default(), progress)))
}

fn within<T>(seconds: f64, work: impl FnOnce(&clock::Deadline) -> T) -> T {
    Progress::unwatched(|progress| work(&clock::Deadline::new(seconds, progress)))
}

fn exact_row(piece: Piece, board: &Board) -> Vec<Count> {
    Counter::of(piece).row(board).unwrap().run().unwrap()
}

/// How far off an answer is, in its own errors.
fn deviation(found: Logarithm, truth: &Count) -> f64 {
    (found.value - truth.ln()).abs() / (found.error + 1e-9)
}

/// Of 200 honest answers, fewer than 90% are within two errors once in 1,000.
#[track_caller]
fn assert_honest(deviations: &[f64]) {
    let share_within = |errors: f64| {
        deviations.iter().filter(|&&it| it <= errors).count() as f64 / deviations.len() as f64
    };
    assert!(share_within(2.0) >= 0.9, "too tight: {}", share_within(2.0));
    assert!(share_within(0.5) <= 0.6, "too wide: {}", share_within(0.5));
    assert_eq!(share_within(5.0), 1.0);
}

#[test]
fn nineteen_counts_in_twenty_are_within_two_errors() {
    let mut deviations = Vec::new();
    for (piece, board) in families() {
        let row = exact_row(piece, &board);
        let most = row.len() - 1;
        let crowded = if piece == Piece::Rook { most } else { most * 6 / 7 };
        let total = row.iter().fold(Count::from(0), |sum, count| sum + count);
        let questions = [
            (Want::only(most / 2), &row[most / 2]),
            (Want::only(crowded), &row[crowded]),
            (Want::Total, &total),
        ];
        for (want, truth) in questions.into_iter().cycle().take(12) {
            let task = task(piece, &board, 0.05, deviations.len() as u64);
            let found = run_within(&LadderCounts { task, want }, &Budget::default())[0];
            assert!(found.error <= 0.05, "{want:?} on {board:?}");
            deviations.push(deviation(found, truth));
        }
    }
    assert_honest(&deviations);
}

#[test]
fn a_row_is_right_at_every_k() {
    for (piece, board) in [(Piece::King, full(7, 8)), (Piece::Rook, dominoes(6))] {
        let method = LadderCounts { task: task(piece, &board, 0.05, 1), want: Want::ROW };
        let (found, row) = (run_within(&method, &Budget::default()), exact_row(piece, &board));
        assert_eq!(found.len(), row.len());
        assert!(found.into_iter().zip(&row).all(|(found, truth)| deviation(found, truth) < 4.0));
    }
}

/// Whatever the clock leaves time for, a tight and wrong answer must not come of it. With time
/// enough, a board that mixes is answered.
#[test]
fn a_slow_chain_is_never_falsely_sure_and_answers_in_the_end() {
    let published: Board = include_str!("../../../../tests/data/crowded/15-0.txt").parse().unwrap();
    let band = Board::build(90, 90, |row, column| row.abs_diff(column) <= 1);
    for (piece, board, short, mixes) in [
        (Piece::King, full(13, 31), 1, false),
        (Piece::King, full(12, 30), 0, false),
        (Piece::King, published, 0, true),
        (Piece::Rook, band, 0, true),
        (Piece::Rook, dominoes(12), 0, true),
    ] {
        let row = exact_row(piece, &board);
        let k = row.len() - 1 - short;
        let times = [0.003, 0.01, 0.05].map(|seconds| (seconds, false));
        for (seed, (seconds, is_enough)) in
            (0..).zip(times.into_iter().chain(mixes.then_some((600.0, true))))
        {
            let task =
                Task { seconds, ..task(piece, &board, if is_enough { 0.3 } else { 0.0 }, seed) };
            match try_to_run(&LadderCounts { task, want: Want::only(k) }) {
                Ok(found) => assert!(deviation(found[0], &row[k]) < 6.0, "{found:?} on {board:?}"),
                Err(error) => {
                    assert!(!is_enough && matches!(error, Error::Unsure { .. }), "{error}")
                }
            }
        }
    }
}

#[test]
fn nineteen_shares_in_twenty_are_within_two_errors() {
    let mut deviations = Vec::new();
    for (seed, (piece, board)) in (0..).zip(families()) {
        let most = exact_row(piece, &board).len() - 1;
        let k = if piece == Piece::Rook { most - seed as usize % 2 } else { most * 2 / 3 };
        let exact = Counter::of(piece).odds(&board, k).unwrap().run().unwrap();
        let method = ChainOdds { task: task(piece, &board, 0.04, seed), k };
        let found = run_within(&method, &Budget::default()).unwrap();
        for (row, column) in board.usable() {
            let (share, error) = found[row * board.size().1 + column];
            deviations.push((share - exact.share(row, column)).abs() / (error + 1e-9));
        }
    }
    assert_honest(&deviations);
}

fn draws(piece: Piece, board: &Board, k: usize, draws: u64) -> SourceMethod {
    boxed(ChainDraws { task: task(piece, board, 0.0, 1), k, draws })
}

#[test]
fn draws_are_fair() {
    let mut dice = Dice::new(31);
    for piece in [Piece::King, Piece::Rook].into_iter().cycle().take(24) {
        let board = Board::build(3 + dice.below(3), 4, |_, _| dice.chance(0.6));
        let k = (exact_row(piece, &board).len() - 1).saturating_sub(dice.below(2)).max(1);
        let every = support::placements(&board, k, |a, b| piece.attacks(a, b));
        let len = 40 * every.len() as u64;
        let drawn = take(&draws(piece, &board, k, len), Some(len));
        assert!(seems_fair(&drawn, &every), "{k} {piece} on {board:?}");
    }
}

/// On the last two boards the chains mix slowly.
#[test]
fn the_next_draw_of_a_chain_is_independent_of_its_last() {
    for (piece, board, k, len) in [
        (Piece::Rook, full(3, 3), 3, 2000),
        (Piece::King, full(3, 3), 3, 2000),
        (Piece::King, "###.\n##.#\n#.##\n..#.\n####".parse().unwrap(), 6, 200),
        (Piece::Rook, Board::build(40, 40, |row, column| (40 + column - row) % 40 < 2), 40, 640),
    ] {
        let placements = exact_row(piece, &board)[k].to_u64().unwrap() as f64;
        for seed in 0..3 {
            let method = boxed(ChainDraws { task: task(piece, &board, 0.0, seed), k, draws: len });
            let drawn = take(&method, Some(len));
            // The chains draw in turn.
            let later = &drawn[ensemble::CHAINS..];
            let repeats = drawn.iter().zip(later).filter(|(last, next)| last == next).count();
            let expected = later.len() as f64 / placements;
            assert!((repeats as f64 - expected).abs() < 3.5 * expected.sqrt(), "{board:?}");
        }
    }
}

/// To stop at the first placement of k kings on the way up is to favour those that are easy to reach.
#[test]
fn a_chain_that_stops_on_arrival_is_seen_to_be_unfair() {
    let (board, k) = (full(3, 4), 3);
    let start = start::Start::new(&task(Piece::King, &board, 0.0, 1), Some(k), &Budget::default());
    let drawn = Progress::unwatched(|progress| {
        let deadline = clock::Deadline::new(f64::MAX, progress);
        let clock = &mut deadline.clock();
        let setting = start.densest().fork(0).tune(k, clock).unwrap();
        let draw = |seed| {
            let (mut chain, mut squares) = (start.densest().fork(seed), Vec::new());
            chain.clear();
            chain.canonical_step(k, setting, clock).unwrap();
            chain.visit_pieces(&mut |square| squares.push(square));
            squares.sort_unstable();
            squares
        };
        Vec::from_iter((0..20_000).map(draw))
    });
    assert!(!seems_fair(&drawn, &support::placements(&board, k, |a, b| Piece::King.attacks(a, b))));
}

#[test]
fn a_seed_gives_the_same_draws_on_any_machine() {
    let mut dice = Dice::new(32);
    for (piece, k) in [(Piece::King, 400), (Piece::Rook, 70), (Piece::Rook, 50)] {
        let board = Board::build(70, 70, |_, _| dice.chance(0.8));
        let drawn_within = |(threads, budget): (usize, Budget)| {
            let budget = Budget { machine: Some((threads, budget.simd())), ..budget };
            let mut source = run_within(&*draws(piece, &board, k, 3), &budget);
            let random = &mut Random::new(0);
            let next = |progress: Progress| source.next(random, Run::new(&budget, progress));
            Progress::unwatched(next).unwrap().unwrap()
        };
        let drawn = Vec::from_iter((1..).zip(budgets()).map(drawn_within));
        assert!(drawn.iter().all(|it| it.len() == k && *it == drawn[0]), "{piece}");
    }
}

#[test]
fn a_count_displays_only_the_digits_that_mean_something() {
    let shown =
        |count: f64, error| Approximation(Logarithm { value: ln(count), error }).to_string();
    assert_eq!(shown(6.5432e127, 0.002), "6.54e127 ± 0.2%");
    assert_eq!(shown(6.5432e127, 0.00121), "6.543e127 ± 0.13%");
    assert_eq!(shown(9.9999e20, 0.03), "1.0e21 ± 3%");
    assert_eq!(shown(123.4, 0.001), "123 ± 0.10%");
    assert_eq!(shown(2_326_320.0, 0.0), "2326320 ± 0%");
    assert_eq!(Approximation::ZERO.to_string(), "0 ± 0%");
}
