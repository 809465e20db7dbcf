use std::num::NonZeroU64;

use nonattack::{Board, Counter};

use crate::support::*;

#[test]
fn small_boards_agree_with_brute_force() {
    let mut dice = Dice::new(70);
    for _ in 0..300 {
        let board = random_board(&mut dice, 7, 7);
        assert_eq!(board.rook_counts().unwrap(), rooks_by_brute_force(&board), "{board:?}");
    }
}

#[test]
fn every_question_agrees_with_the_oracle() {
    let mut dice = Dice::new(71);
    for _ in 0..400 {
        let board = random_board(&mut dice, 17, 13);
        let expected = rooks_by_subsets(&board);
        let board = shuffled(&if dice.chance(0.5) { transposed(&board) } else { board }, &mut dice);
        let k = dice.below(expected.len() + 2);
        assert_eq!(board.rook_counts().unwrap(), expected, "{board:?}");
        assert_eq!(board.rooks(k).unwrap(), at(&expected, k), "{board:?}, {k}");
        assert_eq!(
            Counter::rooks().total(&board).unwrap().run().unwrap().to_u128(),
            Some(sum(&expected))
        );
    }
}

#[test]
fn full_boards_have_the_closed_form() {
    for (m, n) in (0..=24).flat_map(|m| (0..=24).map(move |n| (m, n))) {
        let mut expected = 1_u128;
        for (k, count) in full(m, n).rook_counts().unwrap().iter().enumerate() {
            assert_eq!(count.to_u128(), Some(expected), "{m} x {n}, {k}");
            expected = expected * ((m - k) * (n - k)) as u128 / (k + 1) as u128;
        }
        assert_eq!(expected, 0);
    }
}

#[test]
fn up_to_ten_by_ten_is_always_searched_depth_first() {
    let mut dice = Dice::new(72);
    let counter = Counter::rooks();
    let random: Vec<_> = (0..100).map(|_| random_board(&mut dice, 10, 10)).collect();
    for board in random.iter().chain(&[full(10, 10), full(0, 0)]) {
        let one = counter.one(board, dice.below(12)).unwrap().to_string();
        for plan in [
            one,
            counter.row(board).unwrap().to_string(),
            counter.total(board).unwrap().to_string(),
        ] {
            assert!(plan.starts_with("depth-first search"), "{plan}");
        }
    }
}

#[test]
fn structure_is_found_in_any_order() {
    type Usable = fn(usize, usize) -> bool;
    let boards: [(&str, Usable); 5] = [
        ("frontier", |r, c| r.abs_diff(c) <= 3),
        ("frontier", |r, c| (c + 70 - r) % 70 < 4),
        ("inclusion", |r, c| r.abs_diff(c) > 2),
        ("inclusion", |r, c| r / 5 != c / 5),
        ("product", |r, c| r / 14 == c / 14 && (r * r + 3 * c) % 7 < 4),
    ];
    let mut dice = Dice::new(73);
    for (method, usable) in boards {
        let board = Board::from_fn(70, 70, usable).unwrap();
        let plans = [shuffled(&transposed(&board), &mut dice), board]
            .map(|it| Counter::rooks().row(&it).unwrap());
        assert!(plans.iter().all(|plan| plan.to_string().starts_with(method)), "{plans:?}");
        let [mixed, plain] = plans.each_ref().map(|plan| plan.estimate().time().as_secs_f64());
        assert!(mixed < 2.0 * plain + 3e-3, "{plans:?}");
        assert_eq!(plans[0].run(), plans[1].run());
    }
}

#[test]
fn a_long_staircase_has_the_stirling_numbers() {
    let n = 300;
    let prime = 1_000_000_007;
    let mut stirling = vec![0_u64; n + 2];
    stirling[0] = 1;
    for _ in 0..=n {
        for blocks in (0..stirling.len()).rev() {
            let fewer = blocks.checked_sub(1).map_or(0, |fewer| stirling[fewer]);
            stirling[blocks] = (blocks as u64 * stirling[blocks] + fewer) % prime;
        }
    }
    let counts = shuffled(&Board::from_fn(n, n, |r, c| c <= r).unwrap(), &mut Dice::new(74))
        .rook_counts()
        .unwrap();
    let residues = counts.iter().map(|count| count.remainder(NonZeroU64::new(prime).unwrap()));
    assert!(residues.eq(stirling[1..].iter().rev().copied()));
}

#[test]
fn few_rooks_and_too_many_are_counted_on_a_hopeless_board() {
    let mut dice = Dice::new(75);
    // The first two rows have one column between them.
    let board =
        Board::from_fn(90, 90, |r, c| if r < 2 { c == 0 } else { dice.chance(0.5) }).unwrap();
    assert!(board.rook_counts().is_err());
    assert_eq!(board.rooks(90).unwrap(), 0.into());
    assert_eq!(board.rooks(6).unwrap(), shuffled(&transposed(&board), &mut dice).rooks(6).unwrap());

    let pairs = |squares: usize| (squares * squares.saturating_sub(1) / 2) as u64;
    let in_rows = |board: &Board| {
        board.to_string().lines().map(|row| pairs(row.matches('#').count())).sum::<u64>()
    };
    let apart = pairs(board.to_string().matches('#').count())
        - in_rows(&board)
        - in_rows(&transposed(&board));
    assert_eq!(board.rooks(2).unwrap(), apart.into());
}

#[test]
fn hubs_and_squares_that_no_full_placement_uses_cost_nothing() {
    let hub = Board::from_fn(300, 300, |r, c| r == c || r * c == 0).unwrap();
    assert_eq!(hub.rooks(300).unwrap(), 300.into());

    let mut dice = Dice::new(76);
    let triangular =
        Board::from_fn(96, 96, |r, c| r == c || r / 6 <= c / 6 && dice.chance(0.5)).unwrap();
    let block = |at: usize| {
        Board::from_fn(6, 6, |r, c| triangular.is_usable(6 * at + r, 6 * at + c)).unwrap()
    };
    let product: u128 =
        (0..16).map(|at| rooks_by_brute_force(&block(at))[6].to_u128().unwrap()).product();
    assert_eq!(shuffled(&triangular, &mut dice).rooks(96).unwrap().to_u128(), Some(product));
}

#[test]
fn a_dense_board_that_is_too_wide_is_refused_with_its_estimate() {
    let mut dice = Dice::new(77);
    let board = Board::from_fn(70, 70, |_, _| dice.chance(0.5)).unwrap();
    let refusal = Counter::rooks().max_time(std::time::Duration::MAX).one(&board, 70);
    assert!(
        matches!(refusal, Err(nonattack::Error::OverBudget { over_time: true, .. })),
        "{refusal:?}"
    );
}

#[test]
fn hit_numbers_agree_with_brute_force() {
    let mut dice = Dice::new(202);
    for _ in 0..100 {
        let board = random_board(&mut dice, 6, 5);
        let (rows, columns) = board.size();
        let mut hits = vec![0_u64; 7];
        for rooks in
            placements(&full(rows, columns), rows.min(columns), |a, b| a.0 == b.0 || a.1 == b.1)
        {
            hits[rooks.iter().filter(|&&(row, column)| board.is_usable(row, column)).count()] += 1;
        }
        hits.truncate(hits.iter().rposition(|&it| it > 0).unwrap() + 1);
        for modulus in [0, 1, 6, u64::MAX].map(NonZeroU64::new) {
            let counter = modulus.map_or(Counter::rooks(), |it| Counter::rooks().modulo(it));
            let expected = hits.iter().map(|&count| modulus.map_or(count, |it| count % it).into());
            assert_eq!(
                counter.hits(&board).unwrap().run().unwrap(),
                Vec::from_iter(expected),
                "{board:?}"
            );
        }
    }
}
