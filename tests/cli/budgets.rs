//! Planning is small, and a budget of memory holds for the whole process.

#![cfg(target_os = "linux")]

use std::{fs, process::Stdio, thread, time::Duration};

use nonattack::Board;

use crate::{harness::*, support::Dice};

fn hall(rows: usize, columns: usize, density: f64) -> String {
    let mut dice = Dice::new(rows as u64);
    Board::from_fn(rows, columns, |_, _| dice.chance(density)).unwrap().to_string()
}

/// The peak of resident memory, as it was last seen before the command ended well.
fn peak_mib(folder: &Folder, words: &str) -> u64 {
    let mut command = folder.command(BINARY, words);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        peak = kib.map_or(peak, |kib| kib.parse::<u64>().unwrap() >> 10);
        thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success(), "{words}");
    peak
}

#[test]
fn planning_makes_no_large_circuit() {
    let folder = Folder::new();
    folder.write("wide", hall(26, 26, 0.8)).write("ragged", hall(44, 44, 0.6));
    for question in ["kings wide 120", "odds kings wide 120", "sample kings ragged 320"] {
        let peak = peak_mib(&folder, &format!("{question} --estimate"));
        assert!(peak <= 64, "{question}: {peak} MiB");
    }
}

#[test]
fn searches_and_long_plans_keep_within_the_budget() {
    let folder = Folder::new();
    folder.write("hall", hall(600, 600, 0.8));
    for question in [
        "most kings hall --max-time 1s --threads 16",
        "place kings 1600 --format csv",
        "place kings 1600 600000 --format json",
    ] {
        let peak = peak_mib(&folder, &format!("{question} --max-memory 16M"));
        assert!(peak <= 16, "{question}: {peak} MiB");
    }
}

#[test]
fn planning_keeps_within_a_small_budget() {
    let folder = Folder::new();
    folder.write("ragged", hall(200, 200, 0.45));
    let peak = peak_mib(&folder, "kings ragged --total --max-memory 20M --estimate");
    assert!(peak <= 20, "{peak} MiB");
}

#[test]
fn a_refusal_shows_the_share_that_its_estimate_leaves_out() {
    let refusals =
        (8..40).map(|mib| run(&format!("kings 24 --max-memory {mib}M --max-time 0.001s")));
    let shares = refusals.filter(|refusal| refusal.err.contains("its board take 5"));
    assert!((1..=6).contains(&shares.count()));
}

#[test]
fn work_that_is_admitted_by_its_own_estimate_ends_with_its_answer() {
    let folder = Folder::new();
    folder.write("crowded", hall(30, 30, 0.8)).write("plain", hall(20, 20, 0.8));
    for question in ["kings crowded max-1", "sample kings plain 70 --seed 1"] {
        let question = format!("{question} --threads 1");
        let estimate = folder.run(&format!("{question} --estimate --format json")).output();
        let bytes = estimate.rsplit(' ').next().unwrap().trim_end_matches(['}', '\n']);
        let peak = peak_mib(&folder, &format!("{question} --max-memory {bytes}"));
        assert!(peak << 20 <= bytes.parse().unwrap(), "{question}: {peak} MiB for {estimate}");
    }
}

#[test]
#[cfg(target_env = "gnu")]
fn the_unwinder_is_linked_in_and_not_loaded() {
    let program = String::from_utf8_lossy(&fs::read(BINARY).unwrap()).into_owned();
    assert!(program.contains("libc.so") && !program.contains("libgcc_s.so"));
}
