//! `nonattack cases`: its files are legal and right, and no slip passes them.

use std::{fs, path::Path};

use crate::{check::SOLUTION, harness::*};

/// Each test's input and output.
fn written(words: &str) -> Vec<[String; 2]> {
    let folder = Folder::new();
    folder.run(&format!("cases {words} .")).prints("");
    let test = |number| ["in", "out"].map(|end| folder.read(&format!("{number:03}.{end}")));
    (1..=folder.files() / 2).map(test).collect()
}

fn passes(piece: &str, fault: &str, [input, output]: &[String; 2]) -> bool {
    let ran = finish(std::process::Command::new(&*SOLUTION).args([piece, fault]), input);
    ran.code == Some(0) && ran.out.lines().map(str::trim_end).eq(output.lines())
}

/// The last few of each piece are not in the table of slips.
#[test]
fn a_right_solution_passes_and_each_slip_fails() {
    for (piece, faults) in [
        ("kings", "int nine few-kings one-diagonal k-is-0 n-is-1 quarter modulus float even-only"),
        (
            "rooks",
            "no-reset stale-row never-skips ignores-k ordered swapped short first-only four-columns seven-rows",
        ),
    ] {
        let tests = written(piece);
        assert!(
            (10..=40).contains(&tests.len()) && tests.iter().all(|it| passes(piece, "none", it))
        );
        for fault in faults.split(' ') {
            assert!(!tests.iter().all(|test| passes(piece, fault, test)), "{fault}");
        }
    }
}

#[test]
fn the_sample_is_first_and_a_seed_fixes_the_rest() {
    for (piece, sample) in [("kings", "3 2\n"), ("rooks", crate::judge::POJ_SAMPLE)] {
        let [usual, again, five, six] =
            ["", "", "--seed 5", "--seed 6"].map(|it| written(&format!("{piece} {it}")));
        assert!(usual == again && five != six && usual != five);
        assert!([usual, five].iter().all(|tests| tests[0][0] == sample));
    }
}

#[test]
fn every_slip_is_caught_unless_n_is_too_small() {
    for seed in 0..4 {
        for piece in ["kings", "rooks"] {
            let said = Folder::new().run(&format!("cases {piece} new/tests --seed {seed}")).err;
            assert!(said.matches("; ").count() == 7 && !said.contains("too small"), "{said}");
        }
    }
    let said = Folder::new().run("cases kings tests --max-n 8").err;
    assert!(said.contains("too small to be sure of these: a 32-bit count"), "{said}");
    for max_n in 1..=9 {
        let sides = written(&format!("kings --max-n {max_n}"))
            .into_iter()
            .map(|[input, _]| input.as_bytes()[0] - b'0');
        assert_eq!(sides.max(), Some(max_n));
    }
}

#[test]
fn a_folder_is_filled_whole_or_left_as_it_is() {
    let folder = Folder::new();
    folder.write(".mine", "kept").run("cases kings .").fails(&["not empty"]);
    folder.run("cases kings .mine").fails(&["cannot write"]);
    folder.run("cases kings new --format csv").fails(&["plain"]);
    #[cfg(unix)]
    folder.shell("ulimit -f 1; nonattack cases rooks new/tests").fails(&["cannot write"]);
    assert_eq!((folder.files(), folder.read(".mine").as_str()), (1, "kept"));
}

fn files_in(folder: &Path) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_kattis_package_validates_its_inputs_and_has_submissions_that_differ() {
    for (piece, illegal) in [
        ("kings", ["8 1\n", "2 5\n", "03 2\n"]),
        ("rooks", ["1 2\n#\n-1 -1\n", "2 1\n##\n..\n-1 -1\n", "1 1\n#\n"]),
    ] {
        let folder = Folder::new();
        folder.run(&format!("cases {piece} . --format kattis --max-n 7")).prints("");
        assert!(folder.read("problem_statement/problem.en.tex").contains("n \\le 7$"));
        let textbook = folder.read("submissions/accepted/textbook.cpp");
        let wrong = files_in(&folder.0.join("submissions/wrong_answer"));
        assert!(
            wrong.len() >= 3
                && wrong.iter().all(|it| !fs::read_to_string(it).unwrap().ends_with(&textbook))
        );
        if has("python3") {
            let validate = |input: &str| {
                finish(&mut folder.command("python3", "input_validators/validate.py"), input).code
            };
            for name in ["data/sample/001.in", "data/secret/008.in"] {
                assert_eq!(validate(&folder.read(name)), Some(42));
            }
            assert_eq!(illegal.map(validate), [Some(43); 3]);
        }
    }
}
