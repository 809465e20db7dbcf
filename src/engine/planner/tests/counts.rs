use super::{Ask, Coverage, TABLE, offer_of};
use crate::{
    engine::{
        board::Board,
        count::Count,
        family::{Family, Planner},
        matching::Matching,
        methods::{
            kings::{Strip, Sweep, Windows},
            rooks::{Complement, Frontier, Glynn, Patterns, Sieve, parts_for},
            tree::Tree,
        },
        question::{Budget, Modulus, Piece, Question, Span, Want},
        run::Method,
        testing::{ask, budgets, counts_of, random_modulus, reduced, run_within},
    },
    support::{self, Dice, full, random_board, shuffled},
};

const ROW: Want = Want::ROW;
const COUNT: Ask<Vec<Count>> = &|it, question, best| it.counts(question, best);

/// Asks as the planner asks its families. A board of rooks must be one part.
fn ask_part<T>(
    piece: Piece,
    board: &Board,
    want: Want,
    modulus: Modulus,
    plan: impl FnOnce(&Question) -> T,
) -> T {
    ask(piece, board, want, |question| {
        let most =
            if piece == Piece::Rook { Matching::largest(board).rooks() } else { question.most };
        plan(&Question { most, want: want.within(most).unwrap(), modulus, ..*question })
    })
}

fn by(
    family: &dyn Family,
    piece: Piece,
    board: &Board,
    want: Want,
    modulus: Modulus,
) -> Option<Box<dyn Method>> {
    ask_part(piece, board, want, modulus, |question| offer_of(family, question, COUNT))
}

fn counts_by(family: &dyn Family, piece: Piece, board: &Board, want: Want) -> Vec<Count> {
    counts_of(&*by(family, piece, board, want, None).unwrap())
}

fn rook_parts(board: &Board) -> Vec<Board> {
    parts_for(board, Want::Total).unwrap().0.into_iter().map(|part| part.board).collect()
}

/// Asks every family for the row, the total, a span and one count, either way round and, for rooks,
/// shuffled.
fn assert_all_give(
    piece: Piece,
    board: &Board,
    row: &[Count],
    dice: &mut Dice,
    coverage: &mut Coverage,
) {
    let last = dice.below(row.len());
    let modulus = random_modulus(dice);
    let some = Want::Counts(Span { first: dice.below(last + 1), last });

    for want in [Want::Total, ROW, some, Want::only(last)] {
        let board = if dice.chance(0.5) { board.transposed() } else { board.clone() };
        let board = if piece == Piece::Rook { shuffled(&board, dice) } else { board };
        let span = want.within(row.len() - 1).unwrap().span(row.len() - 1);
        let expected = reduced(&want.answer(row[span.iter()].to_vec()), modulus);
        let budget = budgets().take(1 + dice.below(3)).last().unwrap();
        let is_row = want.is_whole_row(usize::MAX);
        let offers = |question: &Question| coverage.offers(question, COUNT, &|_| true);
        for method in ask_part(piece, &board, want, modulus, offers) {
            let counts = run_within(&*method, &budget);
            assert_eq!(reduced(&counts, modulus), expected, "{method} for {want:?} on {board:?}");
            assert!(!is_row || counts.len() == row.len(), "{method} on {board:?}");
        }
    }
}

#[test]
fn every_family_agrees_with_brute_force() {
    let mut dice = Dice::new(20);
    let coverage = &mut Coverage::default();
    for _ in 0..150 {
        let board = random_board(&mut dice, 7, 6);
        let sparse = Board::build(8, 8, |_, _| dice.chance(0.2));
        for part in [rook_parts(&board), rook_parts(&sparse)].concat() {
            let row = support::rooks_by_brute_force(&part);
            assert_eq!(Matching::largest(&part).rooks(), row.len() - 1);
            assert_all_give(Piece::Rook, &part, &row, &mut dice, coverage);
        }
        if board.squares() > 0 {
            assert_all_give(
                Piece::King,
                &board,
                &support::kings_by_brute_force(&board),
                &mut dice,
                coverage,
            );
        }
    }
    let tall = &rook_parts(&full(11, 2))[0];
    assert_all_give(Piece::Rook, tall, &support::rooks_by_subsets(tall), &mut dice, coverage);
    coverage.assert_complete(COUNT);
}

#[test]
fn every_family_of_rooks_agrees_with_the_subset_oracle() {
    let mut dice = Dice::new(21);
    for _ in 0..60 {
        for part in rook_parts(&random_board(&mut dice, 15, 14)) {
            let row = support::rooks_by_subsets(&part);
            assert_eq!(Matching::largest(&part).rooks(), row.len() - 1);
            assert_all_give(Piece::Rook, &part, &row, &mut dice, &mut Coverage::default());
        }
    }
}

#[test]
#[ignore = "takes seconds without full optimisation"]
fn every_family_of_kings_agrees_with_the_sweep_on_long_boards() {
    let mut dice = Dice::new(15);
    for _ in 0..250 {
        let board = random_board(&mut dice, 40, 7);
        if board.squares() > 0 {
            let row = counts_by(&Sweep, Piece::King, &board, ROW);
            assert_all_give(Piece::King, &board, &row, &mut dice, &mut Coverage::default());
        }
    }
}

#[test]
fn a_tree_that_is_priced_from_its_outline_has_room_for_its_circuit() {
    let mut dice = Dice::new(17);
    for round in 0..60 {
        let piece = [Piece::King, Piece::Rook][round % 2];
        let board = Board::build(14, 14, |row, column| {
            row == column || dice.chance([0.7, 0.15][round % 2])
        });
        let [made, outlined] = [0.0, f64::INFINITY].map(|held| {
            ask_part(piece, &board, ROW, None, |question| {
                question.effort.hold(held);
                offer_of(&Tree, question, COUNT).unwrap()
            })
        });
        let bytes = outlined.estimate(&Budget::default()).bytes;
        let budget = Budget { bytes, threads: 1, ..Budget::default() };
        assert_eq!(run_within(&*outlined, &budget), run_within(&*made, &Budget::default()));
    }
}

#[test]
fn the_closed_form_for_a_strip_agrees_with_the_sweep() {
    let mut dice = Dice::new(16);
    for (lines, columns) in (1..40).chain([200, 301]).flat_map(|it| [(1, it), (2, it)]) {
        let board = full(columns, lines);
        let row = counts_by(&Sweep, Piece::King, &board, ROW);
        let most = row.len() - 1;
        let last = dice.below(row.len());
        let spans = [Span::up_to(most), Span { first: dice.below(last + 1), last }];
        for want in spans.map(Want::Counts).into_iter().chain([Want::Total]) {
            let expected = want.answer(row[want.span(most).iter()].to_vec());
            for board in [&board, &board.transposed()] {
                assert_eq!(counts_by(&Strip, Piece::King, board, want), expected);
            }
        }
    }
    for board in ["###\n###\n###", "###\n#.#"] {
        assert!(by(&Strip, Piece::King, &board.parse().unwrap(), Want::Total, None).is_none());
    }
}

#[test]
fn windows_agree_with_the_sweep() {
    let mut dice = Dice::new(12);
    let mut tried = 0;
    for round in 0..120 {
        let board = random_board(&mut dice, 24, 11);
        let board = if round % 4 == 0 { full(board.size().0, 11) } else { board };
        let want = Want::Counts(Span::up_to(dice.below(8)));
        if board.squares() > 0
            && let Some(windows) = by(&Windows, Piece::King, &board, want, None)
        {
            assert_eq!(
                counts_of(&*windows),
                counts_by(&Sweep, Piece::King, &board, want),
                "{board:?}"
            );
            tried += 1;
        }
    }
    assert!(tried > 60);
}

#[test]
fn long_counts_of_rooks_agree_between_families() {
    let mut dice = Dice::new(22);
    for (rows, columns) in [(300, 9), (70, 12), (64, 13), (45, 14), (20, 20)] {
        let board = Board::build(rows, columns, |r, c| r % columns == c || dice.chance(0.97));
        for want in [ROW, Want::only(columns)] {
            let expected = counts_by(&Complement, Piece::Rook, &board, want);
            assert_eq!(counts_by(&Frontier, Piece::Rook, &board, want), expected);
            let sums =
                [&Glynn as &dyn Family, &Sieve].map(|it| by(it, Piece::Rook, &board, want, None));
            assert!(sums[0].is_some());
            for method in sums.iter().flatten() {
                budgets().for_each(|budget| assert_eq!(run_within(&**method, &budget), expected));
            }
        }
    }
}

#[test]
fn sums_of_many_blocks_in_a_job_agree() {
    let mut dice = Dice::new(24);
    let board = Board::build(25, 25, |_, _| dice.chance(0.5));
    let count = |family| counts_by(family, Piece::Rook, &board, Want::only(25));
    assert_eq!(count(&Glynn), count(&Sieve));
}

#[test]
fn long_counts_are_reduced_along_the_way() {
    let mut dice = Dice::new(25);
    let band = Board::build(130, 140, |r, c| (r..r + 5).contains(&c) || r == 129 && c > 129);
    for (family, board) in [(&Complement as &dyn Family, band.holes()), (&Frontier, band)] {
        let exact =
            run_within(&*ask(Piece::Rook, &board, ROW, |it| TABLE.counts(it)), &Budget::default());
        for modulus in (0..6).map(|_| random_modulus(&mut dice)) {
            let method = by(family, Piece::Rook, &board, ROW, modulus).unwrap();
            assert_eq!(reduced(&counts_of(&*method), modulus), reduced(&exact, modulus));
        }
    }
}

#[test]
fn few_rooks_agree_on_a_wide_band() {
    let mut dice = Dice::new(23);
    let board = Board::build(90, 94, |r, c| {
        (r..r + 5).contains(&c) && (c % 2 == 0 || c == r || dice.chance(0.9))
    });
    let board = &rook_parts(&board)[0];
    let count = |family| counts_by(family, Piece::Rook, board, Want::Counts(Span::up_to(7)));
    assert_eq!(count(&Patterns), count(&Frontier));
}
