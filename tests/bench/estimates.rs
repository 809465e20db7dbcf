//! Estimates beside measurements, and the cost of each kind of step that follows from them.

use std::time::Instant;

use crate::{
    boards::{dense, hall, square},
    processes::Job,
};

const COSTS: &str = include_str!("../../src/engine/cost.rs");
const SIMD: [&str; 3] = ["portable", "avx2", "avx512"];

/// What it is, its arguments, and its board.
type Work = (&'static str, &'static str, String);

/// For each cost, some work whose time is nearly all in that kind of step.
fn works() -> [(&'static str, Vec<Work>); 7] {
    let none = String::new;
    let comb = square(150, |row, column| row < 2 || column % 4 < 2).to_string();
    let band = |side, reach| square(side, |row, column| row.abs_diff(column) <= reach).to_string();
    // It has too many rows for histograms.
    let tall = String::from_iter(dense(64).lines().map(|row| row[..21].to_owned() + "\n"));
    let menage = square(2000, |row, column| (2000 + column - row) % 2000 > 1).to_string();
    [
        ("BYTE", vec![("kings, the total on 32 x 32", "kings 32 --total", none())]),
        (
            "WORD",
            vec![
                ("rooks, 4096 x 4096", "rooks 4096", none()),
                ("rooks, a band of 300", "rooks -", band(300, 6)),
                ("7 rooks on a dense 300", "rooks - 7", dense(300)),
            ],
        ),
        (
            "PRODUCT",
            vec![
                ("kings, a comb of 150", "kings -", comb),
                ("rooks, 2,000 menages", "rooks -", menage),
                ("odds, rooks on a dense 30", "odds rooks - full", dense(30)),
            ],
        ),
        (
            "BRANCH",
            vec![
                ("60 rooks on a wide band", "rooks - full", band(60, 11)),
                ("draws on a dense 100", "sample rooks - full --draws 300 --seed 1", dense(100)),
            ],
        ),
        (
            "LOOKUP",
            vec![
                ("6 kings on a hall of 300", "kings - 6", hall(300, 300)),
                ("max-2 kings on a hall of 37", "kings - max-2", hall(37, 37)),
            ],
        ),
        (
            "VECTOR",
            vec![
                ("kings, 26 x 26", "kings 26", none()),
                ("36 rooks on a dense 36", "rooks - full", dense(36)),
            ],
        ),
        ("VECTOR_PRODUCT", vec![("rooks, dense 64 x 21", "rooks -", tall)]),
    ]
}

#[expect(clippy::disallowed_methods, reason = "no plan depends on this mean")]
pub fn run() {
    for (name, works) in works() {
        let costs = costs(name);
        let sets = if costs.len() == 1 { &SIMD[1..2] } else { &SIMD };
        let measured = |(&simd, cost): (&&'static str, f64)| {
            let ratios: f64 = works.iter().map(|work| took_over_estimate(work, simd)).product();
            format!("{:.1e}", cost * ratios.powf(1.0 / works.len() as f64))
        };
        let measured: Vec<String> = sets.iter().zip(costs).map(measured).collect();
        println!("    {name} = {}", measured.join(", "));
    }
}

/// The figures that the program was built with.
fn costs(name: &str) -> Vec<f64> {
    let line = COSTS.lines().find(|line| line.starts_with(&format!("const {name}:"))).unwrap();
    let (_, figures) = line.split_once('=').unwrap();
    figures.split([' ', '[', ']', ',', ';']).filter_map(|figure| figure.parse().ok()).collect()
}

fn took_over_estimate((work, words, board): &Work, simd: &'static str) -> f64 {
    let job = |words: &str| Job::nonattack(words, board).with_simd(simd);
    let said = job(&format!("{words} --estimate --format json")).output();
    let number = |key: &str| -> f64 {
        let (_, after) = said.split_once(&format!("\"{key}\": ")).unwrap();
        after.split([',', '}']).next().unwrap().parse().unwrap()
    };
    let job = job(words);
    let started = Instant::now();
    let peak = job.peak_mib().unwrap_or(f64::NAN);
    let took = started.elapsed().as_secs_f64();
    let seconds = number("seconds");
    let mib = number("bytes") / 1_048_576.0;
    let ratio = seconds / took;
    print!("{work:<34} {took:>8.2} s {seconds:>8.2} s {ratio:>7.2} x");
    println!("  the estimate, {simd}; {peak:.0} of {mib:.0} MiB");
    took / seconds
}
