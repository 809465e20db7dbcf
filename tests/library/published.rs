//! Published values, and rows of our own. Each file in `tests/data` credits its source.

use std::fs;

use nonattack::{Board, Counter};

use crate::support::full;

/// Each record's leading numbers, and its count.
fn records<const N: usize>(name: &str) -> Vec<([usize; N], String)> {
    let text = fs::read_to_string(format!("{}/tests/data/{name}.tsv", env!("CARGO_MANIFEST_DIR")))
        .unwrap();
    let record = |line: &str| {
        let fields: Vec<_> = line.split('\t').collect();
        (std::array::from_fn(|at| fields[at].parse().unwrap()), fields[N].to_owned())
    };
    let records: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).map(record).collect();
    assert!(records.len() > 10, "{name}");
    records
}

#[test]
fn kings_on_squares() {
    for name in ["kings_rows_A193580", "kings_fixed_k", "kings_max_A018807"] {
        for ([n, k], count) in records(name) {
            assert_eq!(full(n, n).kings(k).unwrap().to_string(), count, "{name}: {n} {k}");
            assert!(
                nonattack::kings(n, k).is_none_or(|cell| cell.to_string() == count),
                "{name}: {n} {k}"
            );
        }
    }
}

#[test]
fn the_most_kings_among_holes() {
    let read = |name: &str| {
        fs::read_to_string(format!("{}/tests/data/crowded/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let answers = read("answers.tsv");
    let records = Vec::from_iter(answers.lines().filter(|line| !line.starts_with('#')));
    assert_eq!(records.len(), 5);
    for record in records {
        let fields = Vec::from_iter(record.split('\t'));
        let board: Board = read(&format!("{}.txt", fields[0])).parse().unwrap();
        let most = Counter::kings().most(&board).unwrap().run().unwrap();
        assert_eq!(most.to_string(), fields[1]);
        for (k, rounded) in [most, most - 1].into_iter().zip(&fields[2..]) {
            let ratio = board.kings(k).unwrap().to_f64() / rounded.parse::<f64>().unwrap();
            assert!((ratio - 1.0).abs() < 1e-12, "{k} on {}", fields[0]);
        }
    }
}

/// The sum of some decimal numbers, modulo a prime.
fn residue<'a>(numbers: impl Iterator<Item = &'a String>) -> u128 {
    const PRIME: u128 = (1 << 89) - 1;
    numbers
        .map(|digits| {
            digits.bytes().fold(0, |high, digit| (10 * high + u128::from(digit - b'0')) % PRIME)
        })
        .sum::<u128>()
        % PRIME
}

#[test]
#[ignore = "takes a minute"]
fn the_record_rows_agree_with_few_kings_and_the_totals() {
    let cells = records::<2>("kings_rows_29_to_32");
    for n in 29..=32 {
        let (board, row): (_, Vec<_>) = (
            full(n, n),
            cells.iter().filter(|([side, _], _)| *side == n).map(|(_, count)| count).collect(),
        );
        assert!((0..=20).all(|k| board.kings(k).unwrap().to_string() == *row[k]), "{n}");
        let total = Counter::kings().total(&board).unwrap().run().unwrap().to_string();
        assert_eq!(residue(row.into_iter()), residue([&total].into_iter()), "{n}");
    }
}

#[test]
fn kings_on_rectangles() {
    for ([m, n, k], count) in records("kings_rect_by_k") {
        assert_eq!(full(m, n).kings(k).unwrap().to_string(), count, "{m} x {n}, {k}");
    }
}

#[test]
fn king_totals() {
    for ([n], total) in records("kings_totals_A063443") {
        assert_eq!(Counter::kings().total(&full(n, n)).unwrap().run().unwrap().to_string(), total);
    }
}

#[test]
fn rooks_on_famous_boards() {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let check = |name, usable: fn(usize, usize, usize) -> bool| {
        for ([n, k], count) in records(name) {
            let board = Board::from_fn(n, n, |row, column| usable(n, row + 1, column + 1)).unwrap();
            assert_eq!(board.rooks(k).unwrap().to_string(), count, "{name}: {n} {k}");
        }
    };
    check("rooks_full_A144084", |_, _, _| true);
    check("rooks_derangements_A000166", |_, i, j| i != j);
    check("rooks_menage_A000179", |n, i, j| (n + j - i) % n > 1);
    check("rooks_staircase_A008278", |_, i, j| j <= i);
    check("rooks_coprime_A005326", |_, i, j| gcd(i, j) == 1);
}
