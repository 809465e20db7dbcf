//! A list that is spoilt gives its own board or a refusal, and never another.

use nonattack::Board;

use super::{groups, pairs};
use crate::commands::check::dice::Dice;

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
        if let Ok(reading) = pairs(text.as_str().into(), None) {
            assert_eq!(reading.labelled.board, board, "{text}");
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
        let read = groups(text.into(), None).ok().map(|it| it.labelled.rows.named().count());
        assert_eq!(read, people, "{text}");
    }
}
