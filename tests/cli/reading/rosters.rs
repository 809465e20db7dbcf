//! Rosters as forms and offices keep them.

use nonattack::Board;

use super::{
    Outcome, Written,
    forms::pick,
    saving::{remark, saved},
};
use crate::support::Dice;

const FIRST: [&str; 7] = ["Aino", "Eero", "Ilona", "Juho", "Kaisa", "Lauri", "Nan"];
const LAST: [&str; 3] = ["Niemi", "O'Neil", "van der Berg"];
const HOMES: [[&str; 3]; 3] = [
    ["Elm", "Birch", "Rowan"],
    ["4 Mill Lane, Perth", "9 Kirk Street, Perth", "2 Bank Row, Troon"],
    ["4 Mill Lane\nPerth", "9 Kirk Street\nPerth", "2 Bank Row\nTroon"],
];

#[test]
fn a_roster_is_read_rightly_however_it_is_kept() {
    let mut dice = Dice::new(40);
    let mut read = 0;
    for _ in 0..500 {
        let people = 4 + dice.below(4);
        let homes = pick(&mut dice, &HOMES);
        let someone = |dice: &mut Dice, among: usize| dice.chance(0.6).then(|| dice.below(among));
        let home = Vec::from_iter((0..people).map(|_| someone(&mut dice, homes.len())));
        let not_to = Vec::from_iter((0..people).map(|_| someone(&mut dice, people)));
        let not_by = Vec::from_iter((0..people).map(|_| someone(&mut dice, people)));
        let board = Board::from_fn(people, people, |giver, other| {
            let live_together = home[giver].is_some() && home[giver] == home[other];
            giver != other
                && !live_together
                && not_to[giver] != Some(other)
                && not_by[other] != Some(giver)
        });

        let nobody = pick(&mut dice, &["", "none", "N/A", "NaN", "-"]);
        let has_surnames = dice.chance(0.5);
        let name = |person: usize| match has_surnames {
            true => format!("{} {}", FIRST[person], LAST[person % LAST.len()]),
            false => FIRST[person].to_owned(),
        };
        let mut rows = Vec::from_iter((0..people).map(|person| {
            vec![
                FIRST[person].to_owned(),
                LAST[person % LAST.len()].to_owned(),
                home[person].map_or(nobody, |it| homes[it]).to_owned(),
                not_to[person].map_or(nobody.to_owned(), name),
                not_by[person].map_or(nobody.to_owned(), name),
                remark(&mut dice),
            ]
        }));
        let has_header = dice.chance(0.7);
        let header = ["Etunimi", "Sukunimi", "Koti", "Ei kenelle", "Ei keneltä", "Toiveet"];
        rows.splice(..0, has_header.then(|| header.map(String::from).to_vec()));
        let fields = if has_header {
            ["Etunimi+Sukunimi,Koti,Ei kenelle", "Ei keneltä"]
        } else {
            ["A+B,C,D", "E"]
        };
        let mut options = vec!["--layout=roster".to_owned(), format!("--fields={}", fields[0])];
        options.push(format!("--not-by={}", fields[1]));
        options.extend((!has_header).then(|| "--no-header".to_owned()));
        let written = Written { text: saved(&rows, &mut dice), options };
        match written.read() {
            Outcome::Read(got) => assert_eq!(got, board.unwrap(), "{written:?}"),
            Outcome::Refused(said) => {
                assert!(said.contains("sep="), "{written:?}: {said}");
                continue;
            }
        }
        read += 1;
    }
    assert!(read > 480, "{read}");
}
