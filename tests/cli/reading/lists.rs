use nonattack::Board;

use super::{Outcome, Written, forms::pick};
use crate::support::Dice;

fn list(text: &str, layout: &str) -> Written {
    Written { text: text.into(), options: vec![format!("--layout={layout}")] }
}

const PEOPLE: [&str; 5] = ["Ann", "Bo", "Cy", "Di", "Ed"];
const DAYS: [&str; 4] = ["Mon", "Tue", "Wed", "Thu"];

/// The text of a person's line, from its number, their name and their days.
type Writing = fn(usize, &str, &[&str]) -> String;

#[test]
fn a_spoilt_list_of_pairs_is_read_rightly_or_refused() {
    let writings: [(&str, Writing); 12] = [
        ("", |_, name, days| format!("{name},{}", days.join(","))),
        ("# our rota\n", |_, name, days| {
            format!("{name} {} # so far\n#{name},Fri", days.join(" "))
        }),
        ("| Who | Day |\n|--|--|\n", |_, name, days| format!("| {name} | {} |", days.join(" | "))),
        ("", |_, name, days| format!("{name},\"{}\"", days.join(", "))),
        ("", |_, name, days| format!("{name},{}", days.join(";"))),
        ("", |_, name, days| format!("{name},{}", days.join(" "))),
        ("", |_, name, days| format!("{name}: {}", days.join(", "))),
        ("", |_, name, days| format!("{name} -> {}", days.join(" "))),
        ("", |_, name, days| format!("{name:?}: {days:?},")),
        ("", |_, name, days| format!("{name},{name}@example.org,{}", days.join(","))),
        (",name,day\n", |at, name, days| format!("{at},{name},{}", days.join(","))),
        ("Name,Phone,Days\n", |at, name, days| format!("{name},555{at},{}", days.join(","))),
    ];
    let mut dice = Dice::new(35);
    let mut read = 0;
    for _ in 0..300 {
        // Each day is somebody's only one, so the days come in order.
        let board = Board::from_fn(PEOPLE.len(), DAYS.len(), |row, day| {
            row == day || row == DAYS.len() && (day < 2 || dice.chance(0.5))
        })
        .unwrap();
        let days = |row: usize| {
            Vec::from_iter(
                (0..DAYS.len()).filter(|&day| board.is_usable(row, day)).map(|day| DAYS[day]),
            )
        };
        let (top, write) = writings[dice.below(writings.len())];
        let lines: Vec<String> =
            (0..PEOPLE.len()).map(|row| write(row, PEOPLE[row], &days(row))).collect();
        let text = top.to_owned() + &lines.join("\n");
        if let Outcome::Read(got) = list(&text, "pairs").read() {
            assert_eq!(got, board, "{text}");
            read += 1;
        }
    }
    assert!(read > 50, "{read}");
}

#[test]
fn headers_comments_and_addresses_are_never_people() {
    for (text, people) in [
        ("Person 1,Person 2\nAnn,Bo\nCy,Di\n", Some(4)),
        ("Person 1,Person 2\nPerson 3,Person 4\n", Some(4)),
        ("Name,Partner\nAnn,Bo\n#Cy,Di\nEd # and Flo, later\n", Some(3)),
        ("Secret Santa\nName\nAnn\nBo\n", Some(2)),
        ("\"Roe, C\",Ann (lead)\n\"Roe, D\",#2\n", Some(4)),
        ("ann@example.org\nbo@example.org\n", Some(2)),
        ("Ann,ann@example.org\nBo,bo@example.org\n", None),
        ("First name,Last name\nAnn,Oak\nBo,Elm\n", None),
        ("Household,Members\nOak,Ann\nElm,Bo\n", None),
        ("[[\"Ann\", \"Bo\"],\n [\"Cy\"]]\n", None),
    ] {
        let read = match list(text, "groups").read() {
            Outcome::Read(board) => Some(board.size().0),
            Outcome::Refused(_) => None,
        };
        assert_eq!(read, people, "{text}");
    }
}

#[test]
fn a_first_line_is_right_or_names_its_cure() {
    let mut dice = Dice::new(37);
    let mut sure = 0;
    for _ in 0..500 {
        let (header, mut lines, layout, fields, board);
        let bars: Vec<_> = (0..PEOPLE.len())
            .map(|at| dice.chance(0.3).then(|| (at + 1 + dice.below(4)) % 5))
            .collect();
        if dice.chance(0.5) {
            let has_addresses = dice.chance(0.5);
            let address = |at: usize| {
                if has_addresses { format!("p{at}@example.org") } else { format!("tel {at}") }
            };
            let key = |at: usize| {
                if has_addresses && at.is_multiple_of(2) { address(at) } else { PEOPLE[at].into() }
            };
            let line = |at: usize| {
                [PEOPLE[at].into(), bars[at].map(key).unwrap_or_default(), address(at)].join(",")
            };
            (header, layout, fields) =
                ("Nimi,Ei,Osoite", "roster", Some("--fields=A,B".to_owned()));
            lines = Vec::from_iter((0..PEOPLE.len()).map(line));
            board =
                Board::from_fn(5, 5, |giver, other| giver != other && bars[giver] != Some(other));
        } else {
            let is_usable =
                |row: usize, day: usize| day == row % 4 || day < row && bars[row] == Some(day);
            let squares = (0..5)
                .flat_map(|row| (0..4).map(move |day| (row, day)))
                .filter(|&(row, day)| is_usable(row, day));
            (header, layout, fields) =
                (pick(&mut dice, &["Kuka,Päivä", "Name,Day"]), "pairs", None);
            lines =
                Vec::from_iter(squares.map(|(row, day)| format!("{},{}", PEOPLE[row], DAYS[day])));
            board = Board::from_fn(5, 4, is_usable);
        }
        let has_header = dice.chance(0.5);
        lines.splice(..0, has_header.then(|| header.to_owned()));
        let mut written = list(&lines.join("\n"), layout);
        written.options.extend(fields);
        let cure = if has_header { "--header" } else { "--no-header" };
        sure += usize::from(written.is_right_or_told(&board.unwrap(), cure));
    }
    assert!(sure > 250, "{sure}");
}
