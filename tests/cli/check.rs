use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use crate::harness::*;

pub static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solution.exe");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/solution.rs");
    finish(Command::new("rustc").args(["-O", "--edition=2024", source, "-o"]).arg(&program), "")
        .prints("");
    program
});

/// Checks the solution with a fault, and returns the report and the input that was saved.
#[track_caller]
fn check(piece: &str, fault: &str, options: &str, verdict: &str) -> (String, String) {
    let folder = Folder::new();
    let mut command = folder.command(BINARY, &format!("check {piece} {options} --save saved --"));
    let ran = finish(command.arg(&*SOLUTION).args([piece, fault]), "");
    let passes = verdict == "Accepted";
    assert_eq!(
        (ran.out.lines().next(), ran.code),
        (Some(verdict), Some(i32::from(!passes))),
        "{ran:?}"
    );
    assert_eq!(folder.0.join("saved").exists(), !passes);
    (ran.out, if passes { String::new() } else { folder.read("saved") })
}

#[test]
fn right_solutions_are_accepted() {
    let (report, _) = check("kings", "none", "--time-limit 60", "Accepted");
    assert!(
        ["395 inputs", "slowest", "Memory was not measured", "%I64d"]
            .iter()
            .all(|it| report.contains(it)),
        "{report}"
    );
    check("rooks", "none", "--time-limit 60", "Accepted");
    check("rooks", "four-columns", "--max-n 4", "Accepted");
    check("kings", "chatty", "--max-n 2 --time-limit 60", "Accepted");
}

#[test]
fn the_smallest_failing_kings_input_is_found() {
    let (report, saved) = check("kings", "int", "--time-limit 60", "Wrong answer");
    assert_eq!(saved, "9 9\n");
    assert!(
        ["26 of the 395", "6655170642", "-1934763950", "32 bits"]
            .iter()
            .all(|it| report.contains(it)),
        "{report}"
    );

    let (report, saved) = check("kings", "off-by-one", "--max-n 2", "Wrong answer");
    assert!(
        saved == "1 0\n" && report.contains("7 of the 7") && !report.contains("cause"),
        "{report}"
    );

    let (report, saved) = check("kings", "crash", "--max-n 4", "Runtime error");
    assert!(
        saved == "3 0\n" && report.contains("10 of the 34") && report.contains("stderr"),
        "{report}"
    );
    assert_eq!(check("kings", "flood", "--max-n 2", "Output limit exceeded").1, "2 0\n");
}

#[test]
#[ignore = "waits for seconds"]
fn a_time_out_counts_only_if_it_happens_again_alone() {
    let (report, saved) = check("kings", "hang", "--time-limit 1", "Time limit exceeded");
    assert!(saved == "2 0\n" && report.contains("before a time-out"), "{report}");
    assert!(
        check("kings", "slow-once", "--time-limit 1 --max-n 3", "Accepted").0.contains("17 inputs")
    );
}

#[test]
fn a_failing_rooks_file_is_shrunk() {
    const TWO_CASES: &str = "1 1\n#\n1 1\n#\n-1 -1\n";
    for (fault, verdict, names_a_cause) in [
        ("no-reset", "Wrong answer", true),
        ("first-only", "Wrong answer", false),
        ("no-newline", "Presentation error", false),
    ] {
        let (report, saved) = check("rooks", fault, "", verdict);
        assert_eq!(
            (saved.as_str(), report.contains("not reset")),
            (TWO_CASES, names_a_cause),
            "{report}"
        );
    }
    for (fault, side) in [("never-skips", 2), ("four-columns", 5)] {
        let (report, saved) = check("rooks", fault, "", "Wrong answer");
        assert!(saved.starts_with(&format!("{side} 1\n")), "{report}");
        assert_eq!((saved.lines().count(), saved.matches('#').count()), (side + 2, side));
    }
}

#[test]
fn a_cause_is_named_only_if_the_evidence_shows_it() {
    for (piece, fault, options, cause) in [
        ("kings", "one-diagonal", "--max-n 5", Some("diagonal")),
        ("kings", "k-is-0", "--max-n 4", Some("k = 0")),
        ("kings", "k-is-0", "--max-n 2", None),
        ("kings", "quarter", "--max-n 5", Some("even n")),
        ("kings", "modulus", "--max-n 9", Some("modulo")),
        ("kings", "even-only", "--max-n 7", None),
        ("rooks", "stale-row", "--max-n 5", Some("one row too many")),
        ("rooks", "never-skips", "--max-n 5", Some("first k rows")),
        ("rooks", "ignores-k", "--max-n 5", Some("whatever k is")),
        ("rooks", "ordered", "--max-n 5", Some("every order")),
        ("rooks", "swapped", "--max-n 5", Some("dots")),
        ("rooks", "short", "", Some("16 bits")),
        ("rooks", "first-only", "--max-n 5", Some("only the first")),
        ("rooks", "halves-the-last", "--max-n 5", Some("passes alone")),
        ("rooks", "four-columns", "--max-n 5", None),
    ] {
        let (report, _) =
            check(piece, fault, &format!("{options} --time-limit 60"), "Wrong answer");
        let named = report.split_once("Likely cause: ").map(|(_, named)| named);
        assert!(
            named.is_some() == cause.is_some() && report.contains(cause.unwrap_or("")),
            "{report}"
        );
    }
}

#[test]
fn a_pattern_of_failures_is_a_cause_only_if_most_of_it_fails() {
    let report = |fault, options, verdict| {
        check("kings", fault, &format!("{options} --time-limit 60"), verdict).0
    };
    assert!(report("n-is-1", "--max-n 4", "Runtime error").contains("only at n = 1,"));
    assert!(!report("n-is-1", "--max-n 2", "Runtime error").contains("cause"));
    assert!(report("few-kings", "--max-n 7", "Runtime error").contains("too few kings"));
    let [nine, one_answer] =
        [report("nine", "", "Runtime error"), report("one-answer", "", "Wrong answer")];
    assert!(nine.contains("sized for n up to 9") && !one_answer.contains("cause"));
    assert!([nine, one_answer].iter().all(|it| it.contains("P1896") && it.contains("--max-n 9")));
}

#[test]
#[cfg(unix)]
fn a_right_answer_that_comes_late_is_said_to() {
    let ran = Folder::new()
        .shell("nonattack check kings --max-n 1 --time-limit 0.2 -- sh -c 'echo 1; sleep 9'");
    assert!(
        ran.out.starts_with("Time limit") && ran.out.contains("right, but it came late"),
        "{ran:?}"
    );
}

/// The solution would write a file if it ran on while the check is suspended.
#[test]
#[cfg(unix)]
fn ctrl_z_leaves_no_solution_running() {
    let folder = Folder::new();
    folder
        .write("solution", "[ -e resumed ] || { touch started; sleep 0.7; touch ran-on; }; echo 1");
    let script = "set -m; nonattack check kings --max-n 1 --time-limit 60 -- sh solution & \
        until [ -e started ]; do sleep 0.02; done; kill -TSTP $!; sleep 1; ls; touch resumed; bg >&2; wait";
    let ran = folder.write("script", script).shell("bash script");
    assert!(ran.out.starts_with("script\nsolution\nstarted\nAccepted"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_program_is_run_though_the_signal_of_its_end_is_ignored() {
    let check = "nonattack check kings --max-n 2 -- nonattack kings";
    let ran = Folder::new().shell(&format!("bash -c \"trap '' CHLD; exec {check}\""));
    assert!(ran.output().starts_with("Accepted"));
}

#[test]
fn a_program_that_cannot_start_is_a_usage_error() {
    let folder = Folder::new();
    folder.write("mine", "").write("mine.cpp", "").write("mine.py", "");
    for (words, hint) in [
        ("kings -- ./absent", "./absent"),
        ("kings -- mine", "./mine"),
        ("kings -- mine.cpp", "compile"),
        ("rooks -- ./mine.py", "python3"),
        ("kings", "no program"),
        ("queens -- ./mine", "kings or rooks"),
        ("kings --time-limit 0 -- ./mine", "--time-limit"),
        ("kings --save nowhere/saved -- ./mine", "cannot write"),
    ] {
        folder.run(&format!("check {words}")).fails(&[hint]);
    }
}

/// The children hold a pipe open, so `sort` ends only when the last of them has.
#[test]
#[cfg(unix)]
#[ignore = "waits for seconds"]
fn no_child_outlives_a_time_out_or_an_interrupt() {
    let folder = Folder::new();
    let program = "sh -c '(echo started; sleep 30; echo survived) >&3 & wait'";
    let timed_out = format!("nonattack check kings --time-limit 0.5 -- {program} >/dev/null");
    let interrupted =
        format!("nonattack check kings --time-limit 60 -- {program} & sleep 1; kill $!");
    for line in [timed_out, interrupted] {
        folder.shell(&format!("({line}) 3>&1 | sort -u")).prints("started\n");
    }
}

#[test]
#[cfg(unix)]
fn the_report_comes_early_and_says_what_was_left_out() {
    let folder = Folder::new();
    let ran = folder.shell("nonattack check kings --max-n 1 --save - -- echo 7");
    assert!(
        ran.out.starts_with("Wrong answer\n")
            && ran.out.ends_with("\n1 0\n")
            && folder.files() == 0,
        "{ran:?}"
    );

    let ran = folder.shell("nonattack check rooks --max-n 12 -- echo 7");
    assert!(ran.err.contains("stops at n = 8"), "{ran:?}");

    // Later inputs wait for the verdict to be read, so they can end only if it comes first.
    folder
        .write("slow", "read n k; while [ $n = 2 ] && [ ! -e seen ]; do sleep 0.05; done; echo 7");
    folder.shell("nonattack check kings --max-n 2 --time-limit 20 -- sh slow | (read verdict; touch seen; tail -n 1)").prints("It fails on 7 of the 7 inputs.\n");

    folder.write("late", "mkdir once 2>/dev/null && sleep 1.1; nonattack rooks");
    assert!(
        folder
            .shell("nonattack check rooks --max-n 1 --time-limit 30 -- sh late")
            .output()
            .contains("POJ's own limit")
    );
}

#[test]
#[cfg(unix)]
#[ignore = "waits for seconds"]
fn a_run_that_passes_its_limit_while_the_check_is_suspended_fails() {
    let check = "nonattack check kings --max-n 1 --time-limit 0.6 -- sh -c 'sleep 1; echo 1'";
    let ran = Folder::new()
        .shell(&format!("{check} & sleep 0.3; kill -STOP $!; sleep 1.2; kill -CONT $!; wait"));
    assert!(ran.out.starts_with("Time limit exceeded\n"), "{ran:?}");
}
