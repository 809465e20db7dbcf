use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use nonattack::Board;

use crate::{
    harness::*,
    support::{Dice, at, rooks_by_subsets},
};

pub const POJ_SAMPLE: &str = "2 1\n#.\n.#\n4 4\n...#\n..#.\n.#..\n#...\n-1 -1\n";

#[test]
fn many_kings_queries_in_any_layout() {
    let mut dice = Dice::new(80);
    let mut input = String::new();
    let mut expected = String::new();
    for _ in 0..60_000 {
        let n = dice.below(11);
        let k = dice.below(130);
        let [gap, end] = [[" ", " ", "\t", "\n", " \n\n"], ["\n", "\n", "\r\n", " \n", "\n\n"]]
            .map(|it| it[dice.below(5)]);
        input += &format!("{n}{gap}{k}{end}");
        expected += &format!("{}\n", nonattack::kings(n, k).unwrap() % 1_000_003);
    }
    pipe(&input, "kings --mod 1000003").prints(&expected);
    let line = format!("line {},", input.lines().count() + 1);
    pipe(input + "x\n", "kings --mod 1000003").fails_after(&expected, &[&line]);
}

#[test]
fn kings_queries_past_the_table() {
    pipe("11 2\n3 2\n11 2\n1000 1\n3 99999999999999999999999\n11 2", "kings")
        .prints("6840\n16\n6840\n1000000\n0\n6840\n");
    pipe("", "kings").prints("");
}

#[test]
fn bad_kings_queries() {
    for (input, answers, words) in [
        ("3 2\n3 -1\n", "16\n", &["line 2, column 3", "negative"][..]),
        ("3\n", "", &["line 1", "partner"]),
        ("3 1\n9\n4 4\n79\n", "9\n", &["line 2", "partner"]),
        ("1 0 1\n", "", &["line 1, column 5", "kings -"]),
        ("3 2.5\n", "", &["line 1", "'.5'"]),
        ("4097 1\n", "", &["line 1", "4096"]),
        ("3 2\n100 900\n", "16\n", &["line 2", "--max-time"]),
        ("3 2\x1a\n4 4\n", "16\n", &["line 2", "\\u{1a}"]),
    ] {
        pipe(input, "kings").fails_after(answers, words);
    }
}

#[test]
fn random_rook_cases_in_any_layout() {
    let mut dice = Dice::new(81);
    let mut input = String::new();
    let mut expected = String::new();
    for _ in 0..600 {
        let n = dice.below(14);
        let density = dice.below(11) as f64 / 10.0;
        let board = Board::from_fn(n, n, |_, _| dice.chance(density)).unwrap();
        let k = dice.below(n + 2);
        let rows = board.to_string();
        let rows = match dice.below(5) {
            0 => rows.replace('\n', ""),
            1 => rows.replace('\n', " "),
            2 => rows.replace('#', "# ").replace('.', ". "),
            3 => {
                rows.lines().map(|row| format!("\n  {}\r\n", row.replacen("...", "…", 1))).collect()
            }
            _ => format!("\n{rows}\n"),
        };
        input += &format!(" {n} {k}{rows}");
        expected += &format!("{}\n", at(&rooks_by_subsets(&board), k));
    }
    pipe(&input, "rooks").prints(&expected);
    pipe(input + " -1 -1\nnot read", "rooks").prints(&expected);
}

#[test]
fn clean_small_cases_keep_the_modulus_and_the_count_of_lines() {
    let mut dice = Dice::new(83);
    let mut input = String::new();
    let mut expected = String::new();
    for _ in 0..3000 {
        let n = 1 + dice.below(9);
        let board = Board::from_fn(n, n, |_, _| dice.chance(0.7)).unwrap();
        let k = dice.below(10);
        input += &format!("{n} {k}\n{}\n", board.to_string().trim_end());
        let count = at(&rooks_by_subsets(&board), k).to_string().parse::<u64>().unwrap();
        expected += &format!("{}\n", count % 1000);
    }
    let line = format!("line {},", input.lines().count() + 3);
    pipe(input + "2 1\n##\n#?\n", "rooks --mod 1000").fails_after(&expected, &[&line, "'?'"]);
}

#[test]
fn the_sample_as_it_is_saved_and_pasted() {
    let wide = |it: char| if it > ' ' { char::from_u32(it as u32 + 0xFEE0).unwrap() } else { it };
    let forms: [Vec<u8>; 8] = [
        POJ_SAMPLE.replace('\n', "").into(),
        format!("\u{feff}{}\x1a", POJ_SAMPLE.replace('\n', "\r\n")).into(),
        POJ_SAMPLE.replace('\n', "\r").into(),
        format!("\u{feff}{POJ_SAMPLE}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("\u{feff}{POJ_SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        POJ_SAMPLE.replace(' ', "\u{a0}").replace('-', "\u{2212}").into(),
        POJ_SAMPLE.chars().map(wide).collect::<String>().into(),
        POJ_SAMPLE.replace("...", "…").replace("..", "…").replace('\n', " ").into(),
    ];
    for form in forms {
        pipe(&form, "rooks").prints("2\n1\n");
        Folder::new().write("in", form).run("rooks in").prints("2\n1\n");
    }
}

#[test]
fn bad_rook_cases() {
    for (input, answers, words) in [
        ("1 1\n#\n2 1\n#\n.#\n", "1\n", &["line 4", "1 cell"][..]),
        ("2 1\n#.#\n.#\n", "", &["line 2", "rows of 2"]),
        ("3 1 ## #### ###", "", &["line 1", "rows of 3"]),
        ("3 1\n###\n###\n", "", &["line 1", "2 of the 3 rows"]),
        ("2 1\n##\n-1 -1\n", "", &["line 3", "1 of the 2 rows"]),
        ("2 1\n#?\n.#\n", "", &["line 2, column 2", "'?'"]),
        ("7 1\n…#…\n", "", &["line 2", "more than one way"]),
        ("4000000000 1\n#\n", "", &["line 1", "4096"]),
        ("-1 5\n", "", &["line 1", "negative"]),
        ("2\n", "", &["line 1", "ends"]),
        ("##\n##\n", "", &["line 1", "rooks -"]),
    ] {
        pipe(input, "rooks").fails_after(answers, words);
    }
}

#[test]
fn damage_is_refused_with_its_line_after_the_answers_before_it() {
    let mut dice = Dice::new(82);
    // Each sample, its answers, and the last line of each of its cases.
    let samples = [
        ("rooks", POJ_SAMPLE, &["2\n", "1\n"][..], &[3, 8][..]),
        ("kings", "3 2\n4\n4\n1 1\n", &["16\n", "79\n", "1\n"], &[1, 3, 4]),
    ];
    for (piece, sample, answers, last_lines) in samples {
        for (at, _) in sample.match_indices(|it: char| !it.is_whitespace()) {
            let mut bytes = sample.as_bytes().to_vec();
            let line = 1 + sample[..at].matches('\n').count();
            bytes[at] = [b'?', b'x', b'O', b'\x07', b'_'][dice.below(5)];
            let answered =
                answers[..last_lines.iter().filter(|&&last| last < line).count()].concat();
            pipe(&bytes, piece).fails_after(&answered, &[&format!("nonattack: line {line},")]);
        }
    }
}

#[test]
fn every_k_on_one_board_is_answered_from_its_row() {
    let row = crate::support::full(18, 18).king_counts().unwrap();
    let ks = || (0..90).map(|step| step * 37 % 90);
    let [queries, answers] = [
        ks().map(|k| format!("18 {k}\n")).collect::<String>(),
        ks().map(|k| format!("{}\n", at(&row, k))).collect(),
    ];
    pipe(queries.repeat(2), "kings").prints(&answers.repeat(2));
}

#[test]
fn each_answer_comes_before_the_next_question() {
    for (piece, question, answer) in
        [("kings", "3 2\n", "16"), ("kings", "4\r4\r", "79"), ("rooks", "2 1\n#.\n.#\n", "2")]
    {
        let mut child = Command::new(BINARY)
            .arg(piece)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            child.stdin.as_ref().unwrap().write_all(question.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_is_silent_and_a_full_disk_is_not() {
    let folder = Folder::new();
    assert_eq!(
        folder.shell("yes 3 2 2>/dev/null | nonattack kings | head -1").prints("16\n").err,
        ""
    );
    folder.shell("nonattack kings 3 2 >/dev/full").fails(&["cannot write", "space"]);
    folder.shell("echo 3 2 | nonattack kings >/dev/full").fails(&["cannot write"]);
}

#[test]
fn a_line_that_comes_again_is_answered_again_only_if_it_is_a_whole_query() {
    let input = "3\t2\n 4 4\n\n3\n1\n \n2 1\n3\n2\n04 4 \n".repeat(4);
    pipe(input, "kings").prints(&"16\n79\n9\n4\n16\n79\n".repeat(4));
}
