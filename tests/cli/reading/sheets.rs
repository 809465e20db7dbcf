use nonattack::Board;

use super::{Outcome, Written, forms::*};
use crate::support::Dice;

const DEBRIS: [char; 18] =
    ['\n', '\t', ' ', ',', ';', '"', '\'', '[', ']', '(', '#', '0', 'x', '=', '`', 'é', '…', '|'];

#[test]
fn every_form_reads_back_equal() {
    let mut dice = Dice::new(30);
    let mut sure = 0;
    for _ in 0..750 {
        let board = random_board(&mut dice);
        let written = written(&board, &mut dice);
        match written.read() {
            Outcome::Read(read) if read == board => sure += 1,
            Outcome::Refused(said) if said.contains("--cells") || said.contains("semicolon") => {}
            other => panic!("{written:?} gave {other:?}"),
        }
    }
    assert!(sure > 675, "{sure}");
}

#[test]
fn one_typo_among_standard_marks_is_refused_with_its_line() {
    let mut dice = Dice::new(31);
    for _ in 0..400 {
        let mut rows = cells(&random_board(&mut dice), pick(&mut dice, &[["#", "."], ["1", "0"]]));
        let row = dice.below(rows.len());
        let column = dice.below(rows[0].len());
        rows[row][column] = pick(&mut dice, &["l", "O", "2", "?"]).into();
        let delimiter = pick(&mut dice, &["", " ", ",", "\t"]);
        let text = rows.iter().map(|row| row.join(delimiter)).collect::<Vec<_>>().join("\n");
        Written { text, options: vec![] }.run("rooks - 0").fails(&[&format!("line {}", row + 1)]);
    }
}

/// Whatever else happens to a drawing, each of its marks is on the board, or is said to be skipped.
#[test]
fn a_damaged_drawing_loses_no_mark_in_silence() {
    let mut dice = Dice::new(32);
    let [mut read, mut refused] = [0; 2];
    for _ in 0..750 {
        let board = random_board(&mut dice);
        let delimiter = pick(&mut dice, &["", " ", ",", ";", "\t"]);
        let rows = cells(&board, ["#", "."]).into_iter().map(|row| row.join(delimiter) + "\n");
        let mut text: Vec<char> = rows.collect::<String>().chars().collect();
        for _ in 0..1 + dice.below(2) {
            let marks = Vec::from_iter((0..text.len()).filter(|&at| "#.".contains(text[at])));
            let line_ends = Vec::from_iter((0..text.len()).filter(|&at| text[at] == '\n'));
            match dice.below(8) {
                0 => _ = text.remove(dice.below(text.len())),
                1 => text.insert(dice.below(text.len()), pick(&mut dice, &DEBRIS)),
                2..5 => text[pick(&mut dice, &marks)] = pick(&mut dice, &['#', '.']),
                _ => text.insert(
                    pick(&mut dice, &line_ends),
                    pick(&mut dice, &['\n', ' ', '\r', '\u{200b}']),
                ),
            }
        }
        let written = Written { text: text.into_iter().collect(), options: vec![] };
        match written.read() {
            Outcome::Read(board) => {
                let marks = |text: &str| text.matches(['#', '.']).collect::<String>();
                let is_whole = marks(&board.to_string()) == marks(&written.text);
                assert!(is_whole || !written.run("rooks - 0").err.is_empty(), "{written:?}");
                read += usize::from(is_whole);
            }
            Outcome::Refused(message) => {
                let is_text = !message.trim_end().contains(char::is_control);
                assert!(message.len() < 450 && message.contains("; ") && is_text, "{message:?}");
                refused += 1;
            }
        }
    }
    assert!(read > 450 && refused > 100, "{read} {refused}");
}

#[test]
fn any_poll_reads_back_with_its_labels() {
    let mut dice = Dice::new(33);
    for _ in 0..300 {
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
        let rows: Vec<_> = (0..height).map(|row| row_label(row).join(" ")).collect();
        let columns: Vec<_> = (0..width).map(|column| format!("{month}Day {column}")).collect();
        let written = Written { text, options: options(usable, blocked) };
        let odds = written.run("odds rooks - 1 --format json").output();
        let squares: String = odds
            .lines()
            .filter(|line| line.starts_with("  ["))
            .flat_map(|line| line.matches(['0', '1']))
            .collect();
        assert_eq!(
            squares.replace('1', "#").replace('0', "."),
            board.to_string().replace('\n', ""),
            "{written:?}"
        );
        assert!(
            odds.contains(&format!("\"rows\": {rows:?}, \"columns\": {columns:?}")),
            "{written:?}"
        );
    }
}

/// A board with a square and a hole in every line.
fn mixed_board(dice: &mut Dice) -> Board {
    let [height, width] = [(); 2].map(|()| 4 + dice.below(3));
    Board::from_fn(height, width, |row, column| match (row + column) % 3 {
        2 => dice.chance(0.5),
        kind => kind == 0,
    })
    .unwrap()
}

/// Its words are in no language that the reader knows.
fn labelled(board: &Board, marks: [&str; 2]) -> Vec<Vec<String>> {
    let mut rows = cells(board, marks);
    rows.insert(
        0,
        ["ma", "ti", "ke", "to", "pe", "la"][..board.size().1]
            .iter()
            .map(|&it| it.into())
            .collect(),
    );
    let labels = ["Nimi", "Aino", "Eero", "Ilona", "Juho", "Kaisa", "Lauri"];
    rows.iter_mut().zip(labels).for_each(|(row, label)| row.insert(0, label.into()));
    rows
}

#[test]
fn a_sheet_with_margins_is_right_or_names_its_cure() {
    let mut dice = Dice::new(36);
    let mut doubted = 0;
    for _ in 0..600 {
        let board = mixed_board(&mut dice);
        let (height, width) = board.size();
        let (marks, usable, blocked) =
            pick(&mut dice, &[MARKS[1], MARKS[8], MARKS[9], MARKS[11], MARKS[13]]);
        let mut rows = labelled(&board, marks);
        let [has_addresses, has_notes, has_sums, has_title] = [(); 4].map(|()| dice.chance(0.3));
        let filled = pick(&mut dice, &[0.0, 0.5, 1.0]);
        for (at, row) in rows.iter_mut().enumerate() {
            let mut cell = |heading: &str, text: String| match at {
                0 => heading.to_owned(),
                _ if dice.chance(filled) => text,
                _ => String::new(),
            };
            row.splice(1..1, has_addresses.then(|| cell("Osoite", format!("p{at}@example.org"))));
            row.extend(has_notes.then(|| cell("Syy", ["uusi", "poissa nyt"][at % 2].into())));
        }
        let left = 1 + usize::from(has_addresses);
        if has_sums {
            let sum = |column| (0..height).filter(|&row| board.is_usable(row, column)).count();
            let sums = (0..width).map(|column| sum(column).to_string());
            rows.push(["Vapaana", ""][..left].iter().map(|&it| it.into()).chain(sums).collect());
        }
        rows.splice(..0, has_title.then(|| vec!["Kevään vuorot".into()]));
        let delimiter = pick(&mut dice, &[",", ";", "\t"]);
        let text = rows.iter().map(|row| row.join(delimiter) + "\n").collect();
        let top = 2 + usize::from(has_title);
        let letter = |column: usize| char::from(b'A' + column as u8);
        let cure = format!(
            "--cells={}{top}:{}{}",
            letter(left),
            letter(left + width - 1),
            top + height - 1
        );
        let written = Written { text, options: options(usable, blocked) };
        let is_sure = written.is_right_or_told(&board, &cure);
        let is_plain = !has_sums && (filled == 1.0 || !has_addresses && !has_notes);
        assert!(is_sure || !is_plain, "{written:?}");
        doubted += usize::from(!is_sure);
    }
    assert!((100..220).contains(&doubted), "{doubted}");
}

#[test]
fn a_spoilt_sheet_is_refused_and_its_advice_loses_nothing() {
    let mut dice = Dice::new(34);
    let only_empty = (["", "X"], Some(""), None);
    let mut followed = 0;
    for _ in 0..600 {
        let (marks, usable, blocked) =
            pick(&mut dice, &[MARKS[1], MARKS[5], MARKS[11], MARKS[13], only_empty]);
        let board = mixed_board(&mut dice);
        let (height, width) = board.size();
        let mut rows = labelled(&board, marks);
        let row = dice.below(height);
        let spoiling = dice.below(3);
        match spoiling {
            0 => {
                rows[1 + row][1 + (2 + 2 * row) % 3] =
                    pick(&mut dice, &["?", "2", "maybe", "2029", "n/a"]).into()
            }
            1 => rows[1 + row] = vec![rows[1 + row].join(pick(&mut dice, &[";", "\t"]))],
            _ => rows.push(
                ["Ohje", "a", "f", "b", "c", "d", "e"][..=width]
                    .iter()
                    .map(|&it| it.into())
                    .collect(),
            ),
        }
        let text = rows.iter().map(|row| row.join(",") + "\n").collect();
        let written = Written { text, options: options(usable, blocked) };
        let Outcome::Refused(message) = written.read() else { panic!("{written:?} was read") };
        let advice =
            message.split_once("give --cells ").and_then(|(_, it)| it.split([';', '\n']).next());
        let then = advice.map(|cells| written.with(&format!("--cells={cells}")).read());
        if spoiling == 2 && usable != Some("") {
            assert_eq!(then, Some(Outcome::Read(board)), "{written:?}: {message}");
            followed += 1;
        } else {
            assert!(!matches!(then, Some(Outcome::Read(_))), "{written:?}: {message}");
        }
    }
    assert!(followed > 100, "{followed}");
}
