//! Seat maps and tickets, with aisles, margins and notes.

use nonattack::Board;

use super::{
    Outcome, Written,
    forms::{options, pick},
    saving::{remark, saved, shuffle},
};
use crate::support::Dice;

/// A hall whose first row and column are whole, and which has no other empty line than its aisles.
fn hall(dice: &mut Dice) -> Board {
    let (height, width) = (4 + dice.below(4), 4 + dice.below(6));
    let gangway = dice.chance(0.5).then(|| 1 + dice.below(height - 2));
    let aisles = [(); 2].map(|()| dice.chance(0.7).then(|| 1 + dice.below(width - 2)));
    Board::from_fn(height, width, |row, column| {
        let is_seat = row.min(column) == 0 || dice.chance(0.8);
        is_seat && gangway != Some(row) && !aisles.contains(&Some(column))
    })
    .unwrap()
}

/// A seat map, and the board that rooks see in it.
fn seat_map(hall: &Board, [seat, hole]: [&str; 2], dice: &mut Dice) -> (Vec<Vec<String>>, Board) {
    let (height, width) = hall.size();
    let rows = Vec::from_iter((0..height).filter(|&row| hall.is_usable(row, 0)));
    let columns = Vec::from_iter((0..width).filter(|&column| hall.is_usable(0, column)));
    let has_notes = dice.chance(0.4);
    let number =
        |column| columns.binary_search(&column).map_or(String::new(), |it| (it + 1).to_string());
    let mut map = vec![Vec::from_iter([String::new()].into_iter().chain((0..width).map(number)))];
    map[0].extend(has_notes.then(|| "Notes".to_owned()));
    for row in 0..height {
        let Ok(place) = rows.binary_search(&row) else {
            map.push(vec![String::new(); map[0].len()]);
            continue;
        };
        let cell = |column| match hall.is_usable(row, column) {
            true => seat,
            false if columns.contains(&column) => hole,
            false => "",
        };
        let letter = &"ABCDEFGH"[place..=place];
        map.push([letter].into_iter().chain((0..width).map(cell)).map(String::from).collect());
        map[1 + row].extend(has_notes.then(|| remark(dice)));
    }
    map.splice(..0, dice.chance(0.3).then(|| vec!["[Draft] Main hall".to_owned()]));
    let joined =
        Board::from_fn(rows.len(), columns.len(), |r, c| hall.is_usable(rows[r], columns[c]));
    (map, joined.unwrap())
}

#[test]
fn a_seat_map_keeps_its_aisles_for_kings_and_drops_them_for_rooks() {
    let mut dice = Dice::new(38);
    let mut read = 0;
    for _ in 0..400 {
        let hall = hall(&mut dice);
        let (marks, usable, blocked) = pick(
            &mut dice,
            &[
                (["free", ""], Some("free"), None),
                (["1", ""], Some("1"), None),
                (["", "x"], None, Some("x")),
                (["free", "pillar"], Some("free"), Some("pillar,")),
                (["yes", "no"], Some("yes"), None),
            ],
        );
        let (map, joined) = seat_map(&hall, marks, &mut dice);
        let written = Written { text: saved(&map, &mut dice), options: options(usable, blocked) };
        for (piece, board) in [("kings", &hall), ("rooks", &joined)] {
            match written.read_for(piece) {
                Outcome::Read(got) => assert_eq!(&got, board, "{piece} {written:?}"),
                Outcome::Refused(said) => {
                    let is_fair = marks[0].is_empty() || piece == "kings" && said.contains("aisle");
                    assert!(is_fair || said.contains("nowhere"), "{written:?}: {said}");
                    continue;
                }
            }
            read += 1;
        }
    }
    assert!(read > 680, "{read}");
}

#[test]
fn tickets_in_any_order_make_the_hall() {
    let mut dice = Dice::new(39);
    for _ in 0..200 {
        let hall = hall(&mut dice);
        let (height, width) = hall.size();
        let first_seat = pick(&mut dice, &[0, 1, 98]);
        let mut lines = Vec::new();
        for (row, column) in (0..height).flat_map(|row| (0..width).map(move |it| (row, it))) {
            let mark = if hall.is_usable(row, column) { "Free" } else { "broken" };
            if mark == "Free" || dice.chance(0.3) {
                let [letter, mark] = [&"ABCDEFGH"[row..=row], mark].map(String::from);
                lines.push(vec![
                    mark,
                    letter,
                    (first_seat + column).to_string(),
                    remark(&mut dice),
                ]);
            }
        }
        shuffle(&mut lines, &mut dice);
        lines.insert(0, ["Tila", "Rivi", "Paikka", "Muuta"].map(String::from).to_vec());
        let options = ["--layout=marks", "--fields=Rivi,Paikka,Tila", "--usable=free"];
        let written =
            Written { text: saved(&lines, &mut dice), options: options.map(String::from).to_vec() };
        assert_eq!(written.read_for("kings"), Outcome::Read(hall), "{written:?}");
    }
}
