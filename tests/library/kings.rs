use std::num::NonZeroU64;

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
#[ignore = "takes minutes"]
fn the_row_for_30_agrees_with_few_kings_and_the_total() {
    let (board, prime) = (full(30, 30), NonZeroU64::new(u64::MAX - 58).unwrap());
    let row = board.king_counts().unwrap();
    assert!((0..=20).all(|k| board.kings(k).unwrap() == row[k]));
    let sum: u128 = row.iter().map(|count| u128::from(count.remainder(prime))).sum();
    let total = Counter::kings().total(&board).unwrap().run().unwrap();
    assert_eq!(sum % u128::from(prime.get()), total.remainder(prime).into());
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
