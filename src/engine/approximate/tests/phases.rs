//! Odds and draws against the symmetries of a board, which need no exact count.

use super::*;
use crate::engine::{approximate::start::Start, board::Square};

/// A square of staggered seats, stood on its corner. Its mirror image in the diagonal exchanges the
/// odd rows with the even ones.
fn is_in_diamond(side: usize, (row, column): Square) -> bool {
    let from_centre = row.abs_diff(side - 1) + column.abs_diff(side - 1);
    (row + column + side) % 2 == 1 && from_centre < side
}

fn diamond(side: usize) -> Board {
    Board::build(2 * side - 1, 2 * side - 1, |row, column| is_in_diamond(side, (row, column)))
}

/// The widest gap between a square's share and its mirror image's, in their errors.
fn asymmetry(board: &Board, shares: &SquareShares) -> f64 {
    let gap = |(row, column): Square| {
        let [one, other] =
            [row * board.size().1 + column, column * board.size().1 + row].map(|at| shares[at]);
        (one.0 - other.0).abs() / (one.1 + other.1)
    };
    board.usable().map(gap).fold(0.0, f64::max)
}

/// 1 if most of the pieces are in odd rows, and -1 if most are in even ones.
fn phase(squares: &[Square]) -> i64 {
    squares.iter().map(|&(row, _)| [-1, 1][row % 2]).sum::<i64>().signum()
}

#[track_caller]
fn assert_even_handed(sides: impl Iterator<Item = i64>) {
    let (len, sum) = sides.fold((0, 0), |(len, sum), side| (len + side * side, sum + side));
    assert!(len >= 100 && sum * sum <= 12 * len, "{sum} of {len}");
}

fn squares_of(chain: &dyn chain::Chain) -> Vec<Square> {
    let mut squares = Vec::new();
    chain.visit_pieces(&mut |square| squares.push(square));
    squares
}

#[test]
fn odds_and_draws_are_refused_where_the_phases_stay_apart() {
    let task = Task { seconds: 0.3, ..task(Piece::King, &diamond(24), 0.0, 1) };
    let odds = try_to_run(&ChainOdds { task: task.clone(), k: 270 }).map(drop);
    let draws = try_to_run(&ChainDraws { task, k: 270, draws: 1 }).map(drop);
    assert!([odds, draws].iter().all(|it| matches!(it, Err(Error::Unsure { .. }))));
}

#[test]
fn odds_and_draws_are_symmetric_where_the_phases_mix() {
    let (board, k) = (diamond(12), 56);
    let odds = ChainOdds { task: task(Piece::King, &board, 0.04, 1), k };
    assert!(asymmetry(&board, &try_to_run(&odds).unwrap().unwrap()) < 4.0);
    assert_even_handed(
        take(&draws(Piece::King, &board, k, 128), Some(128)).iter().map(|it| phase(it)),
    );
}

#[test]
fn the_dense_starts_hold_both_phases() {
    let start = Start::new(&task(Piece::King, &diamond(24), 0.0, 1), Some(255), &Budget::default());
    let phases = Vec::from_iter(start.holding(255).into_iter().map(|it| phase(&squares_of(it))));
    assert!(phases.contains(&1) && phases.contains(&-1), "{phases:?}");
}

#[test]
fn no_order_of_updates_favours_a_phase() {
    let start = Start::new(&task(Piece::King, &diamond(24), 0.0, 1), Some(270), &Budget::default());
    let setting =
        within(600.0, |deadline| start.densest().fork(0).tune(270, &mut deadline.clock()));
    assert_even_handed((0..200).map(|seed| {
        let mut quenched = start.densest().fork(seed);
        quenched.clear();
        quenched.enter(*setting.as_ref().unwrap());
        quenched.sweep(1, &mut []);
        phase(&squares_of(&*quenched))
    }));
}

/// The dominoes mix at any fugacity, and sweeps alone would leave the diamond in one phase.
#[test]
fn a_small_island_with_phases_is_no_reason_to_refuse() {
    let board = Board::build(50, 50, |row, column| {
        let (near, far) = (row.min(column), row.max(column));
        is_in_diamond(10, (row, column)) || far > 20 && far % 3 < 2 && near % 2 == 0 && near < 18
    });
    let k = exact_row(Piece::King, &board).len() - 4;
    let task = Task { seconds: 20.0, ..task(Piece::King, &board, 0.05, 1) };
    let shares = try_to_run(&ChainOdds { task, k }).unwrap().unwrap();
    assert!(asymmetry(&board, &shares) < 4.0);
    let exact = Counter::kings().odds(&board, k).unwrap().run().unwrap();
    for (row, column) in board.usable() {
        let (share, error) = shares[row * 50 + column];
        assert!((share - exact.share(row, column)).abs() < 5.0 * error, "{row}, {column}");
    }
}

/// Two rows are twins, so which of them has the earlier column is a fair coin.
#[test]
fn a_step_of_rooks_reaches_a_small_part_of_the_board() {
    let (people, mut dice) = (200, Dice::new(34));
    let board =
        Board::build(people + 2, people + 2, |row, column| match (row < people, column < people) {
            (true, true) => row == column || dice.chance(0.04),
            (is_row_of_many, is_column_of_many) => is_row_of_many == is_column_of_many,
        });
    let toss = |squares: &[Square]| if squares[people].1 == people { 1 } else { -1 };
    for k in [people + 2, people + 1] {
        let start = Start::new(&task(Piece::Rook, &board, 0.0, 1), Some(k), &Budget::default());
        let mut chain = start.densest().fork(1);
        let has_first = |squares: Vec<Square>| squares.contains(&(people, people));
        let tosses = within(600.0, |deadline| {
            let mut step = |_| {
                chain.step(k as u32, &mut deadline.clock()).map(|_| has_first(squares_of(&*chain)))
            };
            Vec::from_iter((0..400).map(|at| step(at).unwrap()))
        });
        assert!(tosses.windows(2).filter(|pair| pair[0] != pair[1]).count() > 40, "{k}");
    }
    let drawn = take(&draws(Piece::Rook, &board, people + 2, 200), Some(200));
    assert_even_handed(drawn.iter().map(|it| toss(it)));
    assert_even_handed(
        drawn.iter().zip(&drawn[ensemble::CHAINS..]).map(|(last, next)| toss(last) * toss(next)),
    );
}
