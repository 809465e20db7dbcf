use super::*;
use crate::{
    engine::{
        board::Board,
        count::Count,
        counter::Counter,
        error::Error,
        methods::kings::Sweep,
        planner::TABLE,
        question::{Budget, Piece, Span},
        run::{Progress, Run},
        testing::{ask, counts_of, run_within},
    },
    support::{self, Dice},
};

fn counts_by(family: &dyn Family, board: &Board, span: Span) -> Option<Box<dyn Method>> {
    ask(Piece::King, board, Want::Counts(span), |question| {
        let mut best = Choice::new(&TABLE, question);
        family.counts(question, &mut best);
        best.finish()
    })
}

fn row_by_sweep(board: &Board) -> Vec<Count> {
    counts_of(&*counts_by(&Sweep, board, Span::up_to(Piece::King.bound(board))).unwrap())
}

fn with_holes(dice: &mut Dice, rows: usize, columns: usize) -> Board {
    let density = 0.5 + 0.1 * dice.below(6) as f64;
    Board::build(rows, columns, |row, column| row + column == 0 || dice.chance(density))
}

#[test]
fn counts_near_the_most_agree_with_the_plain_sweep() {
    let mut dice = Dice::new(190);
    let mut narrowed = 0;
    for _ in 0..60 {
        let rows = 1 + dice.below(16);
        let columns = 1 + dice.below(14);
        let board = with_holes(&mut dice, rows, columns);
        let row = row_by_sweep(&board);
        let most = row.len() - 1;
        assert!(Prices::new(&board).bound() >= most);
        let span = Span { first: most.saturating_sub(dice.below(3)), last: most };
        assert_eq!(
            counts_of(&*counts_by(&Priced, &board, span).unwrap()),
            row[span.iter()],
            "{board:?}"
        );
        if let Some(method) = counts_by(&Narrowed, &board, span) {
            assert_eq!(counts_of(&*method), row[span.iter()], "{board:?}");
            narrowed += 1;
        }
    }
    assert!(narrowed >= 5, "{narrowed}");
}

#[test]
fn counts_that_outgrow_their_words_are_made_again() {
    for (columns, least_bits) in [(301, 128), (601, 256)] {
        let board = support::full(2, columns);
        let row = row_by_sweep(&board);
        let span = Span { first: row.len() - 3, last: row.len() - 1 };
        assert!(row[span.last].bits() > least_bits);
        assert_eq!(counts_of(&*counts_by(&Priced, &board, span).unwrap()), row[span.iter()]);
    }
}

#[test]
fn the_widest_board_fills_a_key() {
    let lattice = |row: usize, column: usize| row % 2 == 1 && column % 2 == 1;
    let is_loose = |row: usize, column: usize| row == 31 && (column == 0 || column == 60);
    let board =
        Board::build(64, MAX_WIDTH, |row, column| lattice(row, column) || is_loose(row, column));
    let counts = counts_of(&*counts_by(&Priced, &board, Span::only(32 * 31)).unwrap());
    assert_eq!(counts, [Count::from(2)]);
}

#[test]
fn threads_change_nothing() {
    let board = support::full(20, 20);
    let method = counts_by(&Priced, &board, Span { first: 99, last: 100 }).unwrap();
    let on = |threads| {
        run_within(
            &*method,
            &Budget { threads, machine: Some((8, Budget::default().simd())), ..Budget::default() },
        )
    };
    assert_eq!(on(1), on(3));
    // OEIS A018807.
    assert_eq!(on(2)[1].to_string(), "26568150968269086211");
}

#[test]
fn states_that_outgrow_the_memory_budget_are_an_error() {
    let method = counts_by(&Priced, &support::full(20, 20), Span::only(98)).unwrap();
    let budget = Budget { bytes: 1e6, ..Budget::default() };
    let outcome = Progress::unwatched(|progress| method.run(Run::new(&budget, progress)));
    assert!(matches!(outcome, Err(Error::OverBudget { is_outgrown: true, .. })));
    let estimate = method.estimate(&budget);
    assert!(
        outcome.unwrap_err().to_string().contains(&format!("outgrew its estimate of {estimate}"))
    );
}

#[test]
#[ignore = "takes seconds without full optimisation"]
fn a_board_wider_than_a_key_is_narrowed() {
    let board = Board::build(71, 71, |row, column| (row, column) != (1, 1));
    let odds = Counter::kings().odds(&board, 36 * 36).unwrap().run().unwrap();
    assert_eq!(
        [odds.count(), odds.using(70, 70), odds.using(70, 69)],
        [&1.into(), &1.into(), &0.into()]
    );
}
