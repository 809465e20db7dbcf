//! Any board, written in any supported form, reads back equal; and damage never panics.

use nonattack::Board;

use super::{area::Area, marks::Marks};
use crate::{
    commands::check::dice::Dice,
    failure::{Failure, Result},
    labelled::{Labelled, Labels, Reading},
};

/// A board's text, and the options that it needs.
#[derive(Debug)]
struct Written {
    text: String,
    usable: Option<&'static str>,
    blocked: Option<&'static str>,
}

fn read(text: &str, named: Option<&Marks>) -> Result<Reading> {
    super::read(text.into(), named, None).map(|sheet| sheet.reading)
}

impl Written {
    fn read(&self) -> Result<Board> {
        let named = Marks::from_lists(self.usable, self.blocked)?;
        read(&self.text, named.as_ref()).map(|reading| reading.labelled.board)
    }
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

/// A board of at least 2 × 2 with both kinds of square.
fn random_board(dice: &mut Dice) -> Board {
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

fn cells(board: &Board, [usable, blocked]: [&str; 2]) -> Vec<Vec<String>> {
    let row = |row: &str| {
        row.chars().map(|it| if it == '#' { usable } else { blocked }.to_owned()).collect()
    };
    board.to_string().lines().map(row).collect()
}

/// Marks of one character come first, and the empty cell last.
const MARKS: [([&str; 2], Option<&str>, Option<&str>); 14] = [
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
    Written { text: rows.join(pick(dice, &["\n", " \n", "\n\n"])), usable, blocked }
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
    Written { text: format!("{open}{}{close}", rows.join(between_rows)), usable, blocked }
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
    Written { text: rows.join("\n") + pick(dice, &["", "\n"]), usable, blocked }
}

fn written(board: &Board, dice: &mut Dice) -> Written {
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

#[test]
fn every_form_reads_back_equal() {
    let mut dice = Dice::new(30);
    let mut wrong = Vec::new();
    for _ in 0..30_000 {
        let board = random_board(&mut dice);
        let written = written(&board, &mut dice);
        match written.read() {
            Ok(read) if read == board => {}
            other => wrong.push(format!("{written:?} gave {other:?}")),
        }
    }
    wrong.sort_by_key(String::len);
    assert!(
        wrong.is_empty(),
        "{} misread:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(40)].join("\n")
    );
}

#[test]
fn one_typo_among_standard_marks_is_refused_with_its_line() {
    let mut dice = Dice::new(31);
    for _ in 0..10_000 {
        let mut rows = cells(&random_board(&mut dice), pick(&mut dice, &[["#", "."], ["1", "0"]]));
        let row = dice.below(rows.len());
        let column = dice.below(rows[0].len());
        rows[row][column] = pick(&mut dice, &["l", "O", "2", "?"]).into();
        let delimiter = pick(&mut dice, &["", " ", ",", "\t"]);
        let text = rows.iter().map(|row| row.join(delimiter)).collect::<Vec<_>>().join("\n");
        match read(&text, None).map(|reading| reading.labelled) {
            Err(Failure::Problem(problem)) => {
                assert!(
                    problem.to_string().starts_with(&format!("line {},", row + 1)),
                    "{text:?}: {problem}"
                );
            }
            other => panic!("{text:?} gave {other:?}"),
        }
    }
}

#[test]
fn a_damaged_drawing_loses_no_mark_in_silence() {
    let mut dice = Dice::new(32);
    let mut outcomes = [0; 3];
    let debris: Vec<char> = "\n\n\t ,;\"'[]{}()#.01x=`é…|".chars().collect();
    for _ in 0..30_000 {
        let mut written = written(&random_board(&mut dice), &mut dice);
        let mut text: Vec<char> = written.text.chars().collect();
        for _ in 0..1 + dice.below(4) {
            let start = dice.below(text.len() + 1);
            let end = text.len().min(start + pick(&mut dice, &[0, 1, 1, 3, 1000]));
            text.splice(
                start..end,
                (0..dice.below(3)).map(|_| pick(&mut dice, &debris)).collect::<Vec<_>>(),
            );
        }
        written.text = text.into_iter().collect();
        let named = Marks::from_lists(written.usable, written.blocked).unwrap();
        match read(&written.text, named.as_ref()) {
            Ok(reading)
                if reading.note.is_none()
                    && named.is_none()
                    && written.text.contains('#')
                    && !written.text.contains('=') =>
            {
                let marks = |text: &str| text.matches(['#', '.']).collect::<String>();
                assert_eq!(
                    marks(&reading.labelled.board.to_string()),
                    marks(&written.text),
                    "{written:?}"
                );
                outcomes[0] += 1;
            }
            Ok(_) => outcomes[1] += 1,
            Err(Failure::Problem(problem)) => {
                let message = problem.to_string();
                assert!(
                    message.len() < 400
                        && message.contains("; ")
                        && !message.contains(char::is_control),
                    "{message:?}"
                );
                outcomes[2] += 1;
            }
            Err(Failure::ClosedPipe) => unreachable!(),
        }
    }
    assert!(outcomes[0] > 50 && outcomes[2] > 10_000, "{outcomes:?}");
}

#[test]
fn any_poll_reads_back_with_its_labels() {
    let mut dice = Dice::new(33);
    for _ in 0..10_000 {
        let board = random_board(&mut dice);
        let (marks, usable, blocked) =
            pick(&mut dice, &[MARKS[1], MARKS[5], MARKS[9], MARKS[11], MARKS[13]]);
        let (height, width) = board.size();
        let [has_email, has_months, has_notes, has_counts, is_cut] =
            [(); 5].map(|()| dice.chance(0.4));
        let row_label = |row| {
            [format!("Person {row}"), format!("p{row}@example.org")][..1 + usize::from(has_email)]
                .to_vec()
        };
        let corner =
            ["Name", "Email"][..1 + usize::from(has_email)].iter().map(|it| it.to_string());
        let line = |left: Vec<String>, cell: &dyn Fn(usize) -> String| {
            left.into_iter().chain((0..width).map(cell)).collect::<Vec<_>>()
        };
        let blank = || vec![String::new(); 1 + usize::from(has_email)];

        let mut rows = vec![line(corner.collect(), &|column| format!("Day {column}"))];
        rows.extend(
            cells(&board, marks)
                .iter()
                .enumerate()
                .map(|(row, cells)| line(row_label(row), &|column| cells[column].clone())),
        );
        for (at, row) in rows.iter_mut().enumerate().filter(|_| has_notes) {
            row.push(
                if at == 0 { "Notes" } else { pick(&mut dice, &["", "late", "away in May"]) }
                    .into(),
            );
        }
        if has_months {
            rows.insert(0, line(blank(), &|column| ["May", ""][usize::from(column > 0)].into()));
        }
        if has_counts {
            rows.push(line([vec!["Count".into()], blank()[1..].to_vec()].concat(), &|column| {
                format!("{column}:2")
            }));
        }
        let delimiter = pick(&mut dice, &[",", ";", "\t", " | "]);
        let mut lines: Vec<String> = rows.iter().map(|row| row.join(delimiter)).collect();
        if delimiter == " | " {
            lines.insert(1, "--- | ---".into());
            lines.iter_mut().for_each(|line| *line = format!("| {line} |"));
        } else if is_cut {
            lines.iter_mut().for_each(|line| *line = line.trim_end_matches(delimiter).into());
        }
        let text = format!("{}{}", pick(&mut dice, &["", "Club poll\n\n"]), lines.join("\n"));

        let month = if has_months { "May " } else { "" };
        let rows = Labels::new((0..height).map(|row| row_label(row).join(" ")).collect());
        let columns =
            Labels::new((0..width).map(|column| format!("{month}Day {column}")).collect());
        let reading = read(&text, Marks::from_lists(usable, blocked).unwrap().as_ref());
        assert_eq!(
            reading.map(|it| it.labelled).map_err(|it| format!("{it:?}")),
            Ok(Labelled { board, rows, columns }),
            "{text}"
        );
    }
}

/// The reading, or else those with each `--cells` range that its refusal spells out.
fn outcomes(written: &Written) -> Vec<Board> {
    let named = Marks::from_lists(written.usable, written.blocked).unwrap();
    let within =
        |area: Option<&Area>| super::read(written.text.as_str().into(), named.as_ref(), area);
    match within(None) {
        Ok(sheet) => vec![sheet.reading.labelled.board],
        Err(failure) => {
            let message = format!("{failure:?}");
            let ranges = message
                .split("--cells ")
                .skip(1)
                .filter_map(|rest| rest.split([' ', '"']).next()?.parse().ok());
            ranges
                .filter_map(|area: Area| within(Some(&area)).ok())
                .map(|it| it.reading.labelled.board)
                .collect()
        }
    }
}

#[test]
fn a_spoilt_sheet_is_read_rightly_or_refused_with_safe_advice() {
    let mut dice = Dice::new(34);
    let only_empty = (["", "X"], Some(""), None);
    for _ in 0..5_000 {
        let (marks, usable, blocked) =
            pick(&mut dice, &[MARKS[1], MARKS[5], MARKS[11], MARKS[13], only_empty]);
        let height = 5 + dice.below(2);
        let width = 5 + dice.below(2);
        let density = pick(&mut dice, &[0.2, 0.5, 0.8]);
        let is_usable = |row: usize, column: usize| {
            row == column || (row + 1 != column && column + 2 != row && dice.chance(density))
        };
        let board = Board::from_fn(height, width, is_usable).unwrap();
        let mut rows = cells(&board, marks);
        let spoiling = dice.below(3);
        for _ in 0..usize::from(spoiling == 0) * (1 + dice.below(2)) {
            rows[dice.below(height)][dice.below(width)] =
                pick(&mut dice, &["?", "2", "maybe", "2029", "n/a"]).into();
        }
        rows.iter_mut()
            .zip(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"])
            .for_each(|(row, name)| row.insert(0, name.into()));
        let mut lines = vec![["", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"][..=width].join(",")];
        lines.extend(rows.iter().map(|row| row.join(",")));
        match spoiling {
            1 => {
                let line = &mut lines[1 + dice.below(height)];
                *line = line.replace(',', pick(&mut dice, &[";", "\t"]));
            }
            2 => {
                lines.push(pick(&mut dice, &["\nUpdated 2026-01-01", "Ask Ann if in doubt"]).into())
            }
            _ => {}
        }
        let written = Written { text: lines.join("\n"), usable, blocked };
        for outcome in outcomes(&written) {
            assert!(spoiling > 0 && outcome == board, "{written:?} gave {outcome:?}");
        }
    }
}
