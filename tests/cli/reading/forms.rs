//! Seeded boards, written in each form that is read.

use nonattack::Board;

use super::Written;
use crate::support::Dice;

pub fn options(usable: Option<&str>, blocked: Option<&str>) -> Vec<String> {
    let usable = usable.map(|marks| format!("--usable={marks}"));
    usable.into_iter().chain(blocked.map(|marks| format!("--blocked={marks}"))).collect()
}

pub fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

/// A board of at least 2 × 2 with both kinds of square.
pub fn random_board(dice: &mut Dice) -> Board {
    loop {
        let rows = 2 + dice.below(7);
        let columns = 2 + dice.below(7);
        let density = pick(dice, &[0.1, 0.5, 0.9]);
        let board = Board::from_fn(rows, columns, |_, _| dice.chance(density)).unwrap();
        if board.to_string().contains('#') && board.to_string().contains('.') {
            return board;
        }
    }
}

pub fn cells(board: &Board, [usable, blocked]: [&str; 2]) -> Vec<Vec<String>> {
    let row = |row: &str| {
        row.chars().map(|it| if it == '#' { usable } else { blocked }.to_owned()).collect()
    };
    board.to_string().lines().map(row).collect()
}

/// Marks of one character come first, and the empty cell last.
pub const MARKS: [([&str; 2], Option<&str>, Option<&str>); 14] = [
    (["#", "."], None, None),
    (["1", "0"], None, None),
    ([".", "#"], None, Some("#")),
    (["0", "1"], None, Some("1")),
    (["o", "-"], Some("O"), None),
    (["Y", "N"], Some("y"), Some("n")),
    (["1.0", "0.0"], None, None),
    (["1.000e+00", "0.000e+00"], None, None),
    (["TRUE", "false"], None, None),
    (["yes", "no"], Some("Yes"), None),
    (["✓", "busy"], None, Some("busy")),
    (["", "X"], None, Some("x")),
    (["1", ""], Some("1"), None),
    (["yes", ""], Some("yes"), None),
];

fn packed(board: &Board, dice: &mut Dice) -> Written {
    let (marks, usable, blocked) = pick(dice, &MARKS[..6]);
    let indent = pick(dice, &["", "  ", "\t"]);
    let rows: Vec<_> =
        cells(board, marks).iter().map(|row| format!("{indent}{}", row.concat())).collect();
    Written {
        text: rows.join(pick(dice, &["\n", " \n", "\n\n"])),
        options: options(usable, blocked),
    }
}

fn nested(board: &Board, dice: &mut Dice) -> Written {
    let (marks, usable, blocked) = pick(dice, &[MARKS[1], MARKS[3], MARKS[6], MARKS[8]]);
    let [open, between_cells, between_rows, close] = pick(
        dice,
        &[
            ["[[", ", ", "], [", "]]"],
            ["[[", " ", "]\n [", "]]"],
            ["array([[", ", ", "],\n       [", "]], dtype=int8)"],
            ["Out[3]= {{", ",", "},{", "}}"],
            ["[", " ", "]\n[", "]"],
            ["m = [\n  [\n    ", ",\n    ", "\n  ],\n  [\n    ", ",\n  ],\n]"],
            ["((", ", ", "), (", "))"],
            ["[", " ", "; ", "];"],
        ],
    );
    let rows: Vec<_> = cells(board, marks).iter().map(|row| row.join(between_cells)).collect();
    Written {
        text: format!("{open}{}{close}", rows.join(between_rows)),
        options: options(usable, blocked),
    }
}

fn table(board: &Board, dice: &mut Dice) -> Written {
    let delimiter = pick(dice, &[" ", "   ", "\t", ",", ", ", ";"]);
    let is_spaced = delimiter.trim_matches(' ').is_empty();
    let (marks, usable, blocked) = pick(dice, &MARKS[..if is_spaced { 11 } else { 14 }]);
    let has_empty_mark = marks.contains(&"");
    let mut rows = cells(board, marks);

    let has_header = dice.chance(0.5);
    let has_labels = dice.chance(0.5);
    let is_numbered = has_header && has_labels && dice.chance(0.3);
    if has_header {
        let name = |at| if is_numbered { format!("{at}") } else { format!("Job{at}") };
        rows.insert(0, (0..board.size().1).map(name).collect());
    }
    if has_labels {
        let names = ["Ann", "\"Roe, B\"", "Cy", "Zoë", "\"D \"\"Dee\"\"\"", "Ed", "Flo", "Guy"];
        let corner = if is_numbered { "" } else { pick(dice, &["", "Name"]) };
        let corner = has_header.then(|| corner.to_owned());
        let labels =
            (0..).map(|at| if is_numbered { format!("{at}") } else { names[at].to_owned() });
        rows.iter_mut()
            .zip(corner.into_iter().chain(labels))
            .for_each(|(row, label)| row.insert(0, label));
    }
    if !is_spaced && (has_header || !has_empty_mark) && dice.chance(0.3) {
        let at = dice.below(rows[0].len() + 1);
        rows.iter_mut().for_each(|row| row.insert(at, String::new()));
    }
    if !is_spaced && (has_labels || !has_empty_mark) && dice.chance(0.3) {
        rows.insert(dice.below(rows.len() + 1), vec![String::new(); rows[0].len()]);
    }
    if !is_spaced && (has_header || !has_empty_mark) && dice.chance(0.2) {
        let mut title = vec![String::new(); rows[0].len()];
        title[0] = "Who does what".into();
        rows.insert(0, title);
    }
    if !is_spaced && dice.chance(0.2) {
        rows.iter_mut()
            .flatten()
            .filter(|cell| !cell.starts_with('"'))
            .for_each(|cell| *cell = format!("\"{cell}\""));
    }
    let rows: Vec<_> = rows.iter().map(|row| row.join(delimiter)).collect();
    Written { text: rows.join("\n") + pick(dice, &["", "\n"]), options: options(usable, blocked) }
}

pub fn written(board: &Board, dice: &mut Dice) -> Written {
    let mut written = [packed, nested, table, table][dice.below(4)](board, dice);
    if dice.chance(0.2) {
        written.text = format!("```text\n{}\n```\n", written.text);
    }
    if dice.chance(0.2) {
        written
            .text
            .insert_str(0, pick(dice, &["Week 12 rota\n", "Assignments\n\n", "Draft (May)\n"]));
    }
    written
}
