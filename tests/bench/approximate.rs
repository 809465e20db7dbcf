//! `--approx` beside a plain ladder, and its reach.
//!
//! Halving an error takes four times as long, so the time for one error goes as error² × seconds.

#![expect(clippy::disallowed_methods, reason = "a baseline may use the maths library")]

use std::time::Instant;

use nonattack::{Board, Piece};

use crate::{
    boards::{dense, hall, overlaid},
    processes::Job,
    support::Dice,
};

const PLAIN_SECONDS: f64 = 12.0;

/// The plain ladder's independent climbs, whose spread gives its error.
const CLIMBS: usize = 48;

pub fn run() {
    let mut gains = Vec::new();
    for (work, piece, k, board) in [
        ("100 rooks on a dense 100", Piece::Rook, 100, dense(100)),
        ("100 rooks, 15 in a row of 100", Piece::Rook, 100, overlaid(100, 15)),
        ("200 rooks, 4 in a row of 200", Piece::Rook, 200, overlaid(200, 4)),
        ("70 rooks, 15 in a row of 100", Piece::Rook, 70, overlaid(100, 15)),
        ("1,000 kings in a hall of 100", Piece::King, 1000, hall(100, 100)),
        ("1,500 kings in a hall of 100", Piece::King, 1500, hall(100, 100)),
    ] {
        let (ln, error, seconds) = ours(&format!("{piece} - {k} --threads 1"), &board);
        let (plain_ln, plain_error) = plain_ladder(piece, &board.parse().unwrap(), k);
        let [ours, plain] = [error * error * seconds, plain_error * plain_error * PLAIN_SECONDS];
        let gap = (plain_ln - ln) / plain_error;
        println!(
            "{work:<34} {:>7.2} %  {:>7.2} %  {:>7.0} x  plain ladder, {gap:+.1} of its errors away",
            100.0 * error,
            100.0 * plain_error,
            plain / ours
        );
        gains.push(plain / ours);
    }
    let mean = gains.iter().product::<f64>().powf(1.0 / gains.len() as f64);
    println!("{:<56} {mean:>7.0} x", "their geometric mean");
    for (work, words, board) in [
        ("100 rooks on a dense 100", "rooks - full", dense(100)),
        ("100 rooks, 15 in a row of 100", "rooks - full", overlaid(100, 15)),
        ("1,000 rooks, 5 in a row", "rooks - full", overlaid(1000, 5)),
        ("1,500 kings in a hall of 100", "kings - 1500", hall(100, 100)),
        ("9,000 kings in a hall of 300", "kings - 9000", hall(300, 300)),
    ] {
        let (_, error, seconds) = ours(words, &board);
        println!("{work:<34} {:>7.2} %  in {seconds:.1} s on every core", 100.0 * error);
    }
    for (work, words, board) in [
        ("a draw for 300, 10 in a row", "rooks - full", overlaid(300, 10)),
        ("a draw of 1,500 in a hall of 100", "kings - 1500", hall(100, 100)),
    ] {
        crate::alone(work, &Job::nonattack(&format!("sample {words} --approx --seed 1"), &board));
    }
}

/// The logarithm, its error and the seconds taken, under the default time limit.
fn ours(question: &str, board: &str) -> (f64, f64, f64) {
    let words = format!("{question} --approx --max-memory 1G --format csv");
    let job = Job::nonattack(&words, board).with_simd("avx2");
    let started = Instant::now();
    let output = job.output();
    let mut numbers = output.trim().rsplit(',').map(|number| number.parse().unwrap());
    let error = numbers.next().unwrap();
    (numbers.next().unwrap(), error, started.elapsed().as_secs_f64())
}

/// The mean of the climbs' logarithms, and its standard error.
fn plain_ladder(piece: Piece, board: &Board, k: usize) -> (f64, f64) {
    let (rows, columns) = board.size();
    let every = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let squares = Vec::from_iter(every.filter(|&(row, column)| board.is_usable(row, column)));
    let attacked_from = |&(row, column): &(usize, usize)| {
        let is_attacked = |&at: &usize| {
            let (down, across) = (squares[at].0.abs_diff(row), squares[at].1.abs_diff(column));
            if piece == Piece::King { down.max(across) <= 1 } else { down.min(across) == 0 }
        };
        Vec::from_iter((0..squares.len()).filter(is_attacked))
    };
    let attacks = Vec::from_iter(squares.iter().map(attacked_from));
    let climbs = Vec::from_iter((0..CLIMBS).map(|seed| Walk::new(&attacks, seed as u64).climb(k)));
    let len = CLIMBS as f64;
    let mean = climbs.iter().sum::<f64>() / len;
    let variance = climbs.iter().map(|ln| (ln - mean).powi(2)).sum::<f64>() / (len - 1.0);
    // A climb is right on average as a count, so its logarithm falls short by half its variance.
    (mean + variance / 2.0, (variance / len).sqrt())
}

/// Lifts a random piece, and sets it down on a random free square.
struct Walk<'a> {
    attacks: &'a [Vec<usize>],
    attackers: Vec<u32>,
    pieces: Vec<usize>,
    free: Vec<usize>,
    /// Where each free square is in `free`.
    places: Vec<usize>,
    dice: Dice,
}

impl<'a> Walk<'a> {
    fn new(attacks: &'a [Vec<usize>], seed: u64) -> Self {
        let all = Vec::from_iter(0..attacks.len());
        let (attackers, dice) = (vec![0; all.len()], Dice::new(seed));
        Self { attacks, attackers, pieces: Vec::new(), free: all.clone(), places: all, dice }
    }

    fn set(&mut self) {
        let piece = self.free[self.dice.below(self.free.len())];
        self.pieces.push(piece);
        for &square in &self.attacks[piece] {
            self.attackers[square] += 1;
            if self.attackers[square] == 1 {
                let place = self.places[square];
                self.places[*self.free.last().unwrap()] = place;
                self.free.swap_remove(place);
            }
        }
    }

    fn step(&mut self) {
        if self.pieces.is_empty() {
            return;
        }
        let piece = self.pieces.swap_remove(self.dice.below(self.pieces.len()));
        for &square in &self.attacks[piece] {
            self.attackers[square] -= 1;
            if self.attackers[square] == 0 {
                self.places[square] = self.free.len();
                self.free.push(square);
            }
        }
        self.set();
    }

    /// The logarithm of the count. Most of the time goes to the top levels, which vary the most.
    fn climb(mut self, k: usize) -> f64 {
        let started = Instant::now();
        let mut ln = 0.0;
        for level in 1..=k {
            let until = PLAIN_SECONDS / CLIMBS as f64 * (level as f64 / k as f64).powi(4);
            let (mut free, mut steps) = (0, 0);
            while free == 0 || steps % 16 > 0 || started.elapsed().as_secs_f64() < until {
                self.step();
                free += self.free.len();
                steps += 1;
            }
            ln += (free as f64 / (steps * level) as f64).ln();
            while self.free.is_empty() {
                self.step();
            }
            self.set();
        }
        ln
    }
}
