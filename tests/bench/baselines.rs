//! What a capable programmer would write first: one thread, exact, and no tuning.

use std::{
    collections::HashMap,
    io::{self, BufRead},
};

pub fn run(name: &str) {
    if name == "word count" {
        return println!("{}", count_words());
    }
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut words: &[&str] = &input.split_whitespace().collect::<Vec<_>>();
    match name {
        "textbook DFS" => {
            while let [n, k, rest @ ..] = words {
                let rows;
                (rows, words) = rest.split_at(n.parse().unwrap());
                println!("{}", textbook_dfs(rows, &mut [false; 8], k.parse().unwrap()));
            }
        }
        "plain sweep" => print_row(plain_sweep(words).iter().map(decimal)),
        "plain row DP" => print_row(row_dp(&masks(words)).iter().map(decimal)),
        "subset DP" => print_row(subset_dp(&masks(words)).iter().map(u128::to_string)),
        "Ryser's permanent" => println!("{}", ryser(&masks(words))),
        _ => panic!("no baseline is called {name}"),
    }
}

fn print_row(counts: impl Iterator<Item = String>) {
    counts
        .take_while(|count| count != "0")
        .enumerate()
        .for_each(|(k, count)| println!("{k} {count}"));
}

fn masks(rows: &[&str]) -> Vec<u64> {
    rows.iter().map(|row| row.match_indices('#').map(|(column, _)| 1 << column).sum()).collect()
}

fn count_words() -> usize {
    let mut stdin = io::stdin().lock();
    let mut words = 0;
    let mut in_word = false;
    while let chunk @ [_, ..] = stdin.fill_buf().unwrap() {
        for byte in chunk {
            let was_in_word = std::mem::replace(&mut in_word, !byte.is_ascii_whitespace());
            words += usize::from(in_word && !was_in_word);
        }
        let len = chunk.len();
        stdin.consume(len);
    }
    words
}

fn textbook_dfs(rows: &[&str], taken: &mut [bool; 8], rooks: usize) -> u64 {
    let Some((row, rest)) = rows.split_first().filter(|_| rooks > 0) else {
        return u64::from(rooks == 0);
    };
    let mut ways = textbook_dfs(rest, taken, rooks);
    for (column, cell) in row.bytes().enumerate() {
        if cell == b'#' && !taken[column] {
            taken[column] = true;
            ways += textbook_dfs(rest, taken, rooks - 1);
            taken[column] = false;
        }
    }
    ways
}

/// 72 decimal digits, 18 to a word, least first.
type Wide = [u64; 4];
const BASE: u64 = 10_u64.pow(18);

fn add(sums: &mut [Wide], terms: &[Wide]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        let mut carry = 0;
        for (sum, term) in sum.iter_mut().zip(term) {
            *sum += term + carry;
            carry = u64::from(*sum >= BASE);
            *sum -= carry * BASE;
        }
    }
}

fn decimal(number: &Wide) -> String {
    let digits: String = number.iter().rev().map(|word| format!("{word:018}")).collect();
    format!("{:0>1}", digits.trim_start_matches('0'))
}

/// A polynomial for each state, whose successors each add some pieces.
fn dp(steps: usize, successors: impl Fn(usize, u64) -> Vec<(u64, usize)>) -> Vec<Wide> {
    let mut ways = HashMap::from([(0, vec![[1, 0, 0, 0]])]);
    for step in 0..steps {
        for (state, counts) in std::mem::take(&mut ways) {
            for (next, added) in successors(step, state) {
                let sums = ways.entry(next).or_default();
                sums.resize(sums.len().max(counts.len() + added), [0; 4]);
                add(&mut sums[added..], &counts);
            }
        }
    }
    ways.remove(&0).unwrap()
}

/// Kings square by square. A state is the set of squares ahead that are attacked.
fn plain_sweep(rows: &[&str]) -> Vec<Wide> {
    let width = rows[0].len();
    let squares = rows.concat().into_bytes();
    dp(squares.len(), |at, attacked| {
        let left = u64::from(at % width > 0);
        let right = u64::from((at + 1) % width > 0);
        let attacks = right << 1 | (left | 2 | right << 2) << (width - 1);
        let on_board = (1 << (squares.len() - at).min(63)) - 1;
        let king = (squares[at] == b'#' && attacked & 1 == 0)
            .then_some(((attacked | attacks & on_board) >> 1, 1));
        [(attacked >> 1, 0)].into_iter().chain(king).collect()
    })
}

/// Rooks row by row, in the order given. A state is the set of taken columns that a later row has.
fn row_dp(rows: &[u64]) -> Vec<Wide> {
    let later: Vec<u64> =
        (1..=rows.len()).map(|at| rows[at..].iter().fold(0, |all, row| all | row)).collect();
    dp(rows.len(), |at, taken| {
        let free =
            (0..64).map(|column| 1 << column).filter(|column| rows[at] & !taken & column != 0);
        free.map(|column| ((taken | column) & later[at], 1))
            .chain([(taken & later[at], 0)])
            .collect()
    })
}

/// Rooks on a square board, with a count for every set of taken columns.
fn subset_dp(rows: &[u64]) -> Vec<u128> {
    let mut ways = vec![0_u128; 1 << rows.len()];
    ways[0] = 1;
    for &row in rows {
        for taken in (0..ways.len()).rev() {
            let mut choices = row as usize & taken;
            while choices != 0 {
                ways[taken] += ways[taken ^ 1 << choices.trailing_zeros()];
                choices &= choices - 1;
            }
        }
    }
    let mut counts = vec![0; rows.len() + 1];
    ways.iter().enumerate().for_each(|(taken, ways)| counts[taken.count_ones() as usize] += ways);
    counts
}

/// The permanent in Gray-code order. Terms may wrap, since the sum fits.
fn ryser(rows: &[u64]) -> i128 {
    let mut sums = vec![0_i64; rows.len()];
    let mut total = 0_i128;
    for step in 1_u64..1 << rows.len() {
        let column = step.trailing_zeros();
        let chosen = step ^ step >> 1;
        let change = if chosen >> column & 1 == 1 { 1 } else { -1 };
        sums.iter_mut()
            .zip(rows)
            .for_each(|(sum, row)| *sum += change * (row >> column & 1) as i64);
        let groups = sums.chunks(12).map(|sums| i128::from(sums.iter().product::<i64>()));
        let sign = if (rows.len() as u64 + step).is_multiple_of(2) { 1 } else { -1 };
        total = total.wrapping_add(groups.fold(sign, i128::wrapping_mul));
    }
    total
}
