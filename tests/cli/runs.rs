use std::{
    fs,
    path::{Path, PathBuf},
    process::Stdio,
    thread,
    time::Duration,
};

use crate::harness::*;

/// A question of each kind of job: points, Glynn's sum, the sieve, and one whole count.
const QUESTIONS: [&str; 5] =
    ["kings 17", "kings 22 --total", "rooks dense-18", "rooks dense-25 full", "rooks 12"];

fn with_boards() -> Folder {
    let folder = Folder::new();
    for side in [18, 25] {
        let row = |r: usize| {
            (0..side)
                .map(
                    move |c| {
                        if (r * r * 7 + c * c * c + r * c * 5 + r) % 29 < 14 { '#' } else { '.' }
                    },
                )
                .chain(['\n'])
        };
        folder.write(&format!("dense-{side}"), (0..side).flat_map(row).collect::<String>());
    }
    folder
}

fn records(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let is_record = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "nonattack")
            && !path.ends_with("format-1.nonattack")
    };
    let mut records: Vec<PathBuf> = paths.filter(is_record).collect();
    records.sort();
    records
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
    }
}

/// The record with its first result changed, under a right checksum.
fn forged(record: &Path) -> String {
    let text = fs::read_to_string(record).unwrap();
    let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    let mut words: Vec<u64> =
        lines[2].split_whitespace().map(|it| u64::from_str_radix(it, 16).unwrap()).collect();
    words[1] ^= 2;
    lines[2] = words.iter().map(|word| format!("{word:x}")).collect::<Vec<_>>().join(" ") + "\n";
    let body = lines[..lines.len() - 1].concat();
    let checksum = body.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{body}checksum {checksum:016x}\n")
}

#[test]
fn the_shards_of_unlike_machines_make_the_whole() {
    let folder = with_boards();
    for question in QUESTIONS {
        for (shard, options, simd) in [
            (1, "--threads 1", "portable"),
            (2, "--threads 3", "avx2"),
            (3, "--max-memory 20M", "avx512"),
        ] {
            let mut command = folder.command(
                BINARY,
                &format!("{question} --checkpoint {shard} --shard {shard}/3 {options}"),
            );
            finish(command.env("NONATTACK_SIMD", simd), "").prints("");
            copy(&folder.0.join(shard.to_string()), &folder.0.join("all"));
        }
        let before = records(&folder.0.join("all"));
        let ran = folder.run(&format!("{question} --checkpoint all"));
        assert!(ran.prints(&folder.run(question).output()).err.contains("resuming"), "{ran:?}");
        assert_eq!(records(&folder.0.join("all")), before);
    }
}

/// Every later release must pass this with the sample as it is.
#[test]
fn a_folder_in_format_1_is_resumed() {
    let folder = with_boards();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/checkpoint-1"),
        &folder.0.join("work"),
    );
    for question in QUESTIONS {
        let ran = folder.run(&format!("{question} --checkpoint work"));
        assert!(
            ran.prints(&folder.run(question).output()).err.starts_with("nonattack: resuming"),
            "{question}: {ran:?}"
        );
    }
}

#[test]
fn a_wrong_record_under_a_right_checksum_is_caught() {
    for question in QUESTIONS {
        let folder = with_boards();
        let words = format!("{question} --checkpoint work");
        folder.run(&words).output();
        let record = &records(&folder.0.join("work"))[0];
        let other = record.with_extension("copy.nonattack");
        fs::write(&other, forged(record)).unwrap();
        for complaint in ["disagree", "fail their check"] {
            let ran = folder.run(&words);
            assert!(
                ran.code == Some(1) && ran.out.is_empty() && ran.err.contains(complaint),
                "{question}: {ran:?}"
            );
            let _gone_the_second_time = fs::remove_file(record);
        }
    }
}

#[test]
fn a_damaged_record_is_reported_once_and_counted_again() {
    let folder = Folder::new();
    let words = "kings 17 --checkpoint work";
    let expected = folder.run(words).output();
    folder.write("work/notes.txt", "mine");
    let records = records(&folder.0.join("work"));
    fs::write(&records[0], "").unwrap();
    fs::write(&records[1], fs::read_to_string(&records[1]).unwrap().replacen("7f", "7e", 1))
        .unwrap();
    assert!(folder.run(words).prints(&expected).err.contains("2 damaged records"));
    assert!(!folder.run(words).prints(&expected).err.contains("damaged"));
    assert_eq!(folder.read("work/notes.txt"), "mine");

    folder.write("work/format-2.nonattack", "").run(words).fails(&["format 2", "newer"]);
}

#[test]
fn a_flipped_version_is_damage() {
    let folder = Folder::new();
    let words = "kings 17 --checkpoint work";
    let expected = folder.run(words).output();
    let record = &records(&folder.0.join("work"))[0];
    fs::write(
        record,
        fs::read_to_string(record).unwrap().replacen("checkpoint 1", "checkpoint 3", 1),
    )
    .unwrap();
    assert!(folder.run(words).prints(&expected).err.contains("1 damaged record"));
}

#[test]
fn a_finished_folder_is_only_read_and_an_estimate_makes_none() {
    let folder = Folder::new();
    folder.run("kings 17 --checkpoint work --estimate").output();
    assert_eq!(folder.files(), 0);

    let expected = folder.run("kings 17 --checkpoint work").output();
    let modified = || fs::metadata(folder.0.join("work")).unwrap().modified().unwrap();
    let before = modified();
    assert!(
        folder
            .run("kings 17 --checkpoint work")
            .prints(&expected)
            .err
            .contains("every job is done")
    );
    assert_eq!(modified(), before);
}

#[test]
fn a_refusal_says_when_the_checkpoint_is_its_cause() {
    let folder = Folder::new();
    folder.write("dense-25", with_boards().read("dense-25"));
    folder.run("rooks dense-25 full --max-memory 1M").output();
    folder
        .run("rooks dense-25 full --max-memory 1M --checkpoint work")
        .fails(&["without --checkpoint"]);
    folder.run("kings 30 --max-memory 1K --checkpoint work").fails(&["--max-memory"]);
    assert!(!folder.run("kings 30 --max-memory 1K --checkpoint work").err.contains("without"));
}

#[test]
#[ignore = "waits for seconds"]
fn a_killed_count_keeps_what_it_had_done() {
    let folder = Folder::new();
    let words = "table --max-n 22 --format bfile";
    let stored = format!("{words} --checkpoint work --threads 1");
    let mut child = folder.command(BINARY, &stored).stdout(Stdio::null()).spawn().unwrap();
    while records(&folder.0.join("work")).len() < 40 && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let ran = folder.run(&stored);
    assert!(
        ran.prints(&folder.run(words).output()).err.contains("resuming")
            && !ran.err.contains("damaged"),
        "{ran:?}"
    );
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_is_an_error_and_keeps_the_rest() {
    let folder = with_boards();
    folder.run("kings 17 --checkpoint work --shard 1/2").prints("");
    let before = records(&folder.0.join("work"));
    // The limit lets the folder's marker through, and not a long record.
    folder
        .shell("ulimit -f 1; nonattack rooks 60 --checkpoint work")
        .fails(&["cannot keep checkpoints", "kept"]);
    assert_eq!(fs::read_dir(folder.0.join("work")).unwrap().count(), before.len() + 1);
}

#[test]
fn an_estimate_is_given_past_the_budgets_and_a_shard_has_its_own() {
    let seconds = |words: &str| -> f64 {
        let json = Folder::new().run(&format!("{words} --estimate --format json")).output();
        json.split("\"seconds\": ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap()
    };
    assert!(
        seconds("kings 8") < 0.01
            && seconds("kings 44") > 86_400.0
            && seconds("table --max-n 30") > seconds("kings 30")
    );
    let share = seconds("kings 32 --threads 1 --checkpoint work --shard 2/10")
        / seconds("kings 32 --threads 1");
    assert!((0.09..0.12).contains(&share), "{share}");

    let folder = Folder::new();
    folder.run("kings 24 --checkpoint work --threads 1 --max-time 0.2").fails(&["--max-time"]);
    folder.run("kings 24 --checkpoint work --threads 1 --max-time 0.2 --shard 1/100").prints("");
}

#[test]
fn an_estimate_covers_the_memory_that_reading_takes() {
    let bytes = |text: String| -> f64 {
        let words = "rooks board 1 --estimate --format json";
        let json = Folder::new().write("board", text).run(words).output();
        let rest = json.split("\"bytes\": ").nth(1).unwrap();
        rest.split(|it: char| !it.is_ascii_digit()).next().unwrap().parse().unwrap()
    };
    let line = "#.".repeat(2000) + "\n";
    assert!(bytes(line.repeat(4000)) > 16e6 && bytes(line.repeat(2)) < 16e6);
}

#[test]
fn options_that_cannot_work_are_refused() {
    let folder = Folder::new();
    for (words, expected) in [
        ("kings 30 --shard 1/4", "--checkpoint"),
        ("kings 30 --checkpoint work --shard 5/4", "5/4"),
        ("kings 30 --checkpoint file/work", "file/work"),
        ("kings --estimate", "judge input"),
        ("table --checkpoint work --shard 1/2 -o table", "-o"),
    ] {
        folder.write("file", "").run(words).fails(&[expected]);
    }
}
