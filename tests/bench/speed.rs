//! `cargo bench`: the program beside plain baselines, as ratios from one run.
//!
//! Whole processes are timed, in alternation, and each figure is the median of its rounds. The
//! baselines are this same program, run with `baseline NAME`, and must print the same answers.

mod baselines;
mod processes;
#[path = "../support/mod.rs"]
mod support;

use std::{env, process::Command, time::Instant};

use nonattack::Board;

use self::{
    processes::{Job, scratch},
    support::{Dice, full, shuffled},
};

const SECONDS_A_RACE: f64 = 15.0;

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    if let [first, name] = &args[..]
        && first == "baseline"
    {
        baselines::run(name);
    } else if args.iter().any(|arg| arg == "--bench") {
        println!("{:<34} {:>10} {:>10} {:>9}  baseline", "work", "ours", "baseline", "speed-up");
        judge_input();
        kings();
        rooks();
    }
}

fn compare(work: &str, ours: &Job, baseline: &Job, name: &str, rounds: usize) {
    let times: Vec<[f64; 2]> = (0..rounds).map(|_| [ours.seconds(), baseline.seconds()]).collect();
    let median = |of: fn([f64; 2]) -> f64| {
        let mut values: Vec<f64> = times.iter().copied().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[rounds / 2]
    };
    let (ours, theirs) = (1e3 * median(|[ours, _]| ours), 1e3 * median(|[_, theirs]| theirs));
    let ratio = median(|[ours, theirs]| theirs / ours);
    println!("{work:<34} {ours:>7.1} ms {theirs:>7.1} ms {ratio:>7.2} x  {name}");
}

/// Compares with a baseline that does the same work.
fn race(work: &str, words: &str, input: &str, baseline: &str) {
    let (ours, theirs) = (Job::nonattack(words, input), Job::baseline(baseline, input));
    let started = Instant::now();
    assert_eq!(ours.output(), theirs.output(), "{work}");
    let rounds = (SECONDS_A_RACE / started.elapsed().as_secs_f64()) as usize;
    compare(work, &ours, &theirs, baseline, rounds.min(50) | 1);
}

fn memory(work: &str, job: &Job) {
    let peak =
        job.peak_mib().map_or("not measured here".to_owned(), |mib| format!("{mib:>6.1} MiB"));
    println!("{work:<34} {peak}");
}

fn judge_input() {
    let (source, empty) = (scratch("empty.rs", "fn main() {}"), scratch("empty.exe", ""));
    assert!(
        Command::new("rustc")
            .arg("-O")
            .arg(source)
            .arg("-o")
            .arg(&empty)
            .status()
            .unwrap()
            .success()
    );
    compare(
        "one lookup",
        &Job::nonattack("kings 10 25", ""),
        &Job::new(empty, "", ""),
        "an empty program",
        1001,
    );

    let mut dice = Dice::new(223);
    let query = |_| {
        let n = 1 + dice.below(10);
        format!("{n} {}\n", dice.below(n * n + 1))
    };
    let queries: String = (0..1_000_000).map(query).collect();
    let words = "word count";
    compare(
        "a million lookups",
        &Job::nonattack("kings", &queries),
        &Job::baseline(words, &queries),
        words,
        15,
    );
    if Command::new("wc").arg("--version").output().is_ok() {
        let wc = Job::new("env".into(), "LC_ALL=C wc -w", &queries);
        compare("a million lookups", &Job::nonattack("kings", &queries), &wc, "wc -w", 15);
    }
    memory("ten million lookups", &Job::nonattack("kings", &queries.repeat(10)));

    let case =
        |case: usize| format!("8 {}\n{}\n", 1 + case % 8, square(8, |_, _| dice.chance(0.75)));
    race(
        "4,000 rook boards of 8 x 8",
        "rooks",
        &(0..4000).map(case).collect::<String>(),
        "textbook DFS",
    );
}

fn kings() {
    for side in [13, 22] {
        race(
            &format!("kings, {side} x {side}"),
            "kings -",
            &full(side, side).to_string(),
            "plain sweep",
        );
    }
    memory("kings, 24 x 24, under 256M", &Job::nonattack("kings 24 --max-memory 256M", ""));
    let row = Job::nonattack("kings 24", "");
    for (work, words) in [
        ("kings, 24 x 24, the total", "kings 24 --total"),
        ("20 kings on 4096 x 4096", "kings 4096 20"),
    ] {
        compare(work, &Job::nonattack(words, ""), &row, "every k on 24 x 24", 3);
    }
}

fn rooks() {
    let mut dice = Dice::new(1321);
    let [dense_16, dense_24, dense_28] =
        [16, 24, 28].map(|side| square(side, |_, _| dice.chance(0.5)).to_string());
    race("rooks, dense 16 x 16", "rooks -", &dense_16, "plain row DP");
    race("rooks, dense 24 x 24", "rooks -", &dense_24, "subset DP");
    memory("rooks, dense 24 x 24", &Job::nonattack("rooks -", &dense_24));
    race("28 rooks on a dense 28 x 28", "rooks - full", &dense_28, "Ryser's permanent");

    let sparse = square(30, |row, column| row == column || dice.chance(0.07));
    race("rooks, sparse 30 x 30", "rooks -", &sparse.to_string(), "plain row DP");
    let band = square(60, |row, column| row.abs_diff(column) <= 4);
    race("rooks, a band of 60", "rooks -", &band.to_string(), "plain row DP");

    let every_k = |board: &Board| Job::nonattack("rooks -", &board.to_string());
    compare(
        "rooks, the band shuffled",
        &every_k(&shuffled(&band, &mut dice)),
        &every_k(&band),
        "the band",
        51,
    );
    for (work, board) in [
        ("rooks, 100 menages", square(100, |row, column| (100 + column - row) % 100 > 1)),
        ("rooks, 200 derangements", square(200, |row, column| row != column)),
        ("rooks, a staircase of 2,000", square(2000, |row, column| column <= row)),
    ] {
        println!("{work:<34} {:>7.1} ms", 1e3 * every_k(&board).seconds());
    }
}

fn square(side: usize, usable: impl FnMut(usize, usize) -> bool) -> Board {
    Board::from_fn(side, side, usable).unwrap()
}
