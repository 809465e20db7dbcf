use nonattack::{Board, Count, Counter};

use crate::support::*;

#[test]
fn small_boards_agree_with_brute_force() {
    let mut dice = Dice::new(60);
    for _ in 0..200 {
        let board = random_board(&mut dice, 5, 6);
        assert_eq!(board.king_counts().unwrap(), kings_by_brute_force(&board), "{board:?}");
    }
}

#[test]
fn every_question_agrees_with_the_oracle() {
    let mut dice = Dice::new(61);
    for _ in 0..150 {
        let board = random_board(&mut dice, 13, 10);
        let expected = kings_by_rows(&board);
        let board = if dice.chance(0.5) { transposed(&board) } else { board };
        let k = dice.below(expected.len() + 2);
        assert_eq!(board.king_counts().unwrap(), expected, "{board:?}");
        assert_eq!(board.kings(k).unwrap(), at(&expected, k), "{board:?}, {k}");
        assert_eq!(
            Counter::kings().total(&board).unwrap().run().unwrap().to_u128(),
            Some(sum(&expected))
        );
    }
}

#[test]
fn few_kings_agree_with_the_whole_row() {
    let mut dice = Dice::new(62);
    let speckled = Board::from_fn(19, 17, |_, _| dice.chance(0.9)).unwrap();
    for board in [full(19, 20), full(3, 200), speckled] {
        let row = board.king_counts().unwrap();
        for (k, count) in row.into_iter().enumerate().take(15) {
            assert_eq!(board.kings(k).unwrap(), count, "{board:?}, {k}");
        }
    }
}

#[test]
fn two_kings_on_a_huge_board_are_any_pair_but_neighbours() {
    for (m, n) in [(4096, 4096), (1, 4096), (1000, 77)] {
        let neighbours = m * (n - 1) + n * (m - 1) + 2 * (m - 1) * (n - 1);
        assert_eq!(
            full(m, n).kings(2).unwrap(),
            ((m * n * (m * n - 1) / 2 - neighbours) as u64).into()
        );
        assert_eq!(full(m, n).kings(m.div_ceil(2) * n.div_ceil(2) + 1).unwrap(), 0.into());
    }
}

#[test]
fn islands_too_far_apart_for_one_sweep_multiply() {
    let mut dice = Dice::new(63);
    for _ in 0..20 {
        let islands: Vec<_> = (0..4).map(|_| random_board(&mut dice, 5, 5)).collect();
        let placed = |gap: usize, side| {
            let usable = |r: usize, c: usize| {
                r / gap < 2
                    && c / gap < 2
                    && islands[r / gap * 2 + c / gap].is_usable(r % gap, c % gap)
            };
            Board::from_fn(side, side, usable).unwrap()
        };
        let (expected, far): (Vec<Count>, _) = (kings_by_rows(&placed(6, 11)), placed(70, 100));
        let k = dice.below(expected.len() + 2);
        assert_eq!(far.king_counts().unwrap(), expected);
        assert_eq!(far.kings(k).unwrap(), at(&expected, k));
        assert_eq!(
            Counter::kings().total(&far).unwrap().run().unwrap().to_u128(),
            Some(sum(&expected))
        );
    }
}

#[test]
fn thin_boards_are_counted_whatever_their_extent() {
    let comb = |teeth: usize, len| {
        Board::from_fn(len, 2 * teeth - 1, |r, c| r == 0 || c % 2 == 0).unwrap()
    };
    assert_eq!(comb(4, 9).king_counts().unwrap(), kings_by_rows(&comb(4, 9)));
    let row = comb(40, 79).king_counts().unwrap();
    assert_eq!((row.len(), &row[40 * 40]), (40 * 40 + 1, &1.into()));

    let diagonal = Board::from_fn(500, 500, |r, c| r == c).unwrap();
    assert_eq!(diagonal.king_counts().unwrap(), full(1, 500).king_counts().unwrap());

    let ring = Board::from_fn(90, 90, |r, c| r.min(c).min(89 - r).min(89 - c) < 4).unwrap();
    let row = ring.king_counts().unwrap();
    assert!((0..5).all(|k| row[k] == ring.kings(k).unwrap()) && row.len() == 45 * 45 - 41 * 41 + 1);
}

#[test]
fn lone_squares_give_the_binomials() {
    let row =
        Board::from_fn(60, 60, |r, c| r % 2 == 0 && c % 2 == 0).unwrap().king_counts().unwrap();
    assert!(row.len() == 901 && row.iter().eq(row.iter().rev()));
    assert_eq!(row[3], (900 * 899 * 898 / 6).into());
}
