//! `cargo bench`: the program beside plain baselines, as ratios from one run.
//!
//! Whole processes are timed, in alternation, and each figure is the median of its rounds. The
//! baselines are this same program, run with `baseline NAME`, and must print the same answers.
//! `cargo bench -- PART...` runs only some of the parts that `main` lists.

mod approximate;
mod baselines;
mod boards;
mod estimates;
mod processes;
#[path = "../support/mod.rs"]
mod support;

use std::{env, process::Command, time::Instant};

use nonattack::Board;

use self::{
    boards::{dense, hall, sparse, square},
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
        let parts: [(&str, fn()); 11] = [
            ("judge", judge_input),
            ("kings", kings),
            ("crowded", crowded),
            ("halls", halls),
            ("rooks", rooks),
            ("placements", placements),
            ("approx", approximate::run),
            ("planning", planning),
            ("vectors", vectors),
            ("estimates", estimates::run),
            ("peers", peers),
        ];
        for (name, part) in
            parts.iter().filter(|(name, _)| args.len() == 1 || args.iter().any(|arg| arg == name))
        {
            println!("\n{name:<34} {:>10} {:>10} {:>9}", "ours", "the other", "ratio");
            part();
        }
    }
}

fn compare(work: &str, ours: &Job, baseline: &Job, name: &str, rounds: usize) {
    let times: Vec<[f64; 2]> = (0..rounds).map(|_| [ours.seconds(), baseline.seconds()]).collect();
    let median = |of: fn([f64; 2]) -> f64| {
        let mut values: Vec<f64> = times.iter().copied().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[rounds / 2]
    };
    let ours = 1e3 * median(|[ours, _]| ours);
    let theirs = 1e3 * median(|[_, theirs]| theirs);
    let ratio = median(|[ours, theirs]| theirs / ours);
    println!("{work:<34} {ours:>7.1} ms {theirs:>7.1} ms {ratio:>7.2} x  {name}");
}

/// Compares with a baseline that does the same work.
fn race(work: &str, words: &str, input: &str, baseline: &str) {
    let ours = Job::nonattack(words, input);
    let theirs = Job::baseline(baseline, input);
    let started = Instant::now();
    assert_eq!(ours.output(), theirs.output(), "{work}");
    let rounds = (SECONDS_A_RACE / started.elapsed().as_secs_f64()) as usize;
    compare(work, &ours, &theirs, baseline, rounds.min(50) | 1);
}

fn alone(work: &str, job: &Job) {
    println!("{work:<34} {:>7.1} ms", 1e3 * job.seconds());
}

fn memory(work: &str, job: &Job) {
    let peak =
        job.peak_mib().map_or("not measured here".to_owned(), |mib| format!("{mib:>6.1} MiB"));
    println!("{work:<34} {peak}");
}

fn compiled(name: &str, source: &str) -> Job {
    let source = scratch(&format!("{name}.rs"), source);
    let program = scratch(&format!("{name}.exe"), "");
    assert!(
        Command::new("rustc")
            .arg("-O")
            .arg(source)
            .arg("-o")
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    Job::new(program, "", "")
}

fn judge_input() {
    let lookup = Job::nonattack("kings 10 25", "");
    let empty = compiled("empty", "fn main() {}");
    compare("one lookup", &lookup, &empty, "an empty program", 1001);
    let maths =
        compiled("maths", "fn main() { std::hint::black_box(std::hint::black_box(3_f64).ln()); }");
    compare("an empty program", &empty, &maths, "one that loads the maths library", 1001);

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

    for (cases, side) in [(4000, 8), (200_000, 4)] {
        let case = |case: usize| {
            format!("{side} {}\n{}\n", 1 + case % side, square(side, |_, _| dice.chance(0.75)))
        };
        let input: String = (0..cases).map(case).collect();
        race(&format!("{cases} rook boards of {side} x {side}"), "rooks", &input, "textbook DFS");
    }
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
    let queries: String = (0..122).map(|k| format!("22 {k}\n")).collect();
    compare(
        "122 queries on 22 x 22",
        &Job::nonattack("kings", &queries),
        &Job::nonattack("kings 22", ""),
        "its row",
        3,
    );
    let exact = Job::nonattack("kings 16x4096 --total", "");
    compare(
        "16 x 4096, the total modulo 2^32",
        &Job::nonattack("kings 16x4096 --total --mod 2^32", ""),
        &exact,
        "the exact total",
        3,
    );
    for (work, board) in [
        ("kings, a ring of 100", square(100, |row, column| row % 99 == 0 || column % 99 == 0)),
        ("kings, a diagonal band of 200", square(200, |row, column| row.abs_diff(column) < 3)),
        ("kings, 10,000 lone squares", square(200, |row, column| row % 2 == 0 && column % 2 == 0)),
        ("kings, 1 x 4096", full(1, 4096)),
    ] {
        alone(work, &Job::nonattack("kings -", &board.to_string()));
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

fn crowded() {
    let board = include_str!("../data/crowded/31-1.txt");
    let job = Job::nonattack("kings - max-1", board);
    alone("max-1 kings on a published 31", &job);
    memory("max-1 kings on a published 31", &job);
}

fn halls() {
    let published = Job::nonattack("most kings -", include_str!("../data/crowded/51-80-5.txt"));
    assert_eq!(published.output(), "611\n");
    alone("the most kings on a published 51", &published);
    for (rows, columns) in [(80, 80), (150, 200), (1000, 1000), (4096, 4096)] {
        let range = Job::nonattack("most kings - --max-memory 1G", &hall(rows, columns)).output();
        print!("{:<34} {range}", format!("the most kings on {rows} x {columns}"));
    }
}

fn rooks() {
    let mut dice = Dice::new(1321);
    let [dense_16, dense_24, dense_28] = [16, 24, 28].map(dense);
    race("rooks, dense 16 x 16", "rooks -", &dense_16, "plain row DP");
    race("rooks, dense 24 x 24", "rooks -", &dense_24, "subset DP");
    memory("rooks, dense 24 x 24", &Job::nonattack("rooks -", &dense_24));
    alone("rooks, dense 28 x 28", &Job::nonattack("rooks -", &dense_28));
    alone("rooks, dense 32 x 32", &Job::nonattack("rooks -", &dense(32)));
    race("28 rooks on a dense 28 x 28", "rooks - full", &dense_28, "Ryser's permanent");

    race("rooks, sparse 30 x 30", "rooks -", &sparse(), "plain row DP");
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
        ("rooks, a hub of 1,000", square(1000, |row, column| row == column || row * column == 0)),
        ("rooks, 200 derangements", square(200, |row, column| row != column)),
        ("rooks, a staircase of 2,000", square(2000, |row, column| column <= row)),
    ] {
        alone(work, &every_k(&board));
    }
}

fn placements() {
    let band = square(60, |row, column| row.abs_diff(column) <= 4).to_string();
    for (work, words, board) in [
        ("odds, kings on 20 x 20", "kings 20 60", ""),
        ("odds, rooks on a band of 60", "rooks - 60", &band),
        ("odds, rooks on a dense 24", "rooks - 24", &dense(24)),
    ] {
        compare(
            work,
            &Job::nonattack(&format!("odds {words}"), board),
            &Job::nonattack(words, board),
            "the count",
            5,
        );
    }
    alone(
        "a draw on a dense 100 x 100",
        &Job::nonattack("sample rooks - full --seed 1", &dense(100)),
    );
    alone("all 281,571 of 16 kings on 8 x 8", &Job::nonattack("list kings 8 16", ""));
}

/// The slowest and the largest planning of a count, odds, a draw and a list.
fn planning() {
    let mut dice = Dice::new(29);
    let chequered = square(30, |row, column| ((row + column) % 2 == 0) != dice.chance(0.15));
    let thin = square(90, |row, column| row == column || dice.chance(0.04));
    for (work, piece, k, board) in [
        ("a hall of 36 x 36", "kings", 150, hall(36, 36)),
        ("a hall of 44 x 60", "kings", 300, hall(44, 60)),
        ("a hall of 100 x 100", "kings", 1500, hall(100, 100)),
        ("a noisy chequerboard", "kings", 24, chequered.to_string()),
        ("a sparse 90 x 90", "rooks", 80, thin.to_string()),
        ("a dense 100 x 100", "rooks", 100, dense(100)),
    ] {
        let jobs = ["", "odds", "sample", "list"]
            .map(|it| Job::nonattack(&format!("{it} {piece} - {k} --estimate"), &board));
        let millis = 1e3 * jobs.iter().map(Job::seconds).fold(0.0, f64::max);
        let mib = jobs.iter().filter_map(Job::peak_mib).fold(0.0, f64::max);
        println!("{work:<34} {millis:>7.1} ms {mib:>6.1} MiB");
    }
}

/// A set that the machine lacks stands for the widest that it has.
fn vectors() {
    for (work, words, board) in [
        ("kings, 22 x 22", "kings 22", String::new()),
        ("rooks, dense 22 x 22", "rooks -", dense(22)),
        ("30 rooks on a dense 30 x 30", "rooks - full", dense(30)),
    ] {
        let portable = Job::nonattack(words, &board).with_simd("portable");
        for simd in ["avx2", "avx512"] {
            let job = Job::nonattack(words, &board).with_simd(simd);
            assert_eq!(job.output(), portable.output());
            compare(work, &job, &portable, &format!("portable, beside {simd}"), 3);
        }
    }
}

/// Our whole process against other tools' computation alone, if `PEERS_PYTHON` has them.
fn peers() {
    let Some(python) = env::var_os("PEERS_PYTHON") else {
        return println!("skipped: PEERS_PYTHON is not set");
    };
    let script = scratch("peers.py", include_str!("peers.py"));
    for (work, peer, words, board) in [
        ("kings, 13 x 13", "graphillion-kings", "kings -", full(13, 13).to_string()),
        ("rooks, sparse 30 x 30", "graphillion-rooks", "rooks -", sparse()),
        (
            "10,000 draws of 25 rooks on it",
            "graphillion-draws",
            "sample rooks - 25 --draws 10000 --seed 1 --format json",
            sparse(),
        ),
        ("the most kings on 41 x 41", "highs", "most kings -", hall(41, 41)),
        ("rooks, dense 16 x 16", "sage", "rooks -", dense(16)),
        ("28 rooks on a dense 28 x 28", "flint", "rooks - full", dense(28)),
    ] {
        let theirs: f64 =
            Job::new(python.clone().into(), &format!("{} {peer}", script.display()), &board)
                .output()
                .trim()
                .parse()
                .unwrap();
        let mut ours = [(); 5].map(|()| Job::nonattack(words, &board).seconds());
        ours.sort_by(f64::total_cmp);
        println!(
            "{work:<34} {:>7.1} ms {:>7.0} ms {:>7.0} x  {peer}",
            1e3 * ours[2],
            1e3 * theirs,
            theirs / ours[2]
        );
    }
}
