//! What only the inside of the command can show.

use std::io::Cursor;

use crate::{
    input::{Form, Marks, Meaning, SUSPICIONS, Text, read_board},
    problems::Dice,
};

/// A sheet of marks, some of whose lines and cells are labels, notes, sums or nothing.
fn awkward_sheet(dice: &mut Dice, marks: [&str; 2]) -> String {
    let labels = ["", "Name", "Ann", "Bo", "Mon", "Tue", "Total", "Notes", "1", "2", "0", "Job 3"];
    let (height, width) = (2 + dice.below(4), 2 + dice.below(4));
    let [has_header, has_labels, has_sums] = [0.7, 0.7, 0.2].map(|chance| dice.chance(chance));
    let mut text = String::from(["", "", "Rota\n"][dice.below(3)]);
    for row in 0..height {
        let is_empty = dice.chance(0.1);
        let cells = (0..width).map(|column| {
            let is_label = row == 0 && has_header || column == 0 && has_labels;
            match is_label || row + 1 == height && has_sums || dice.chance(0.02) {
                true => labels[dice.below(labels.len())],
                false if is_empty => "",
                false => marks[dice.below(2)],
            }
        });
        text += &(Vec::from_iter(cells).join(",") + "\n");
    }
    text
}

#[test]
fn with_no_suspicion_every_sheet_that_was_answered_gives_the_same_board() {
    let dice = &mut Dice::new(35);
    let [mut answered, mut only_suspected] = [0; 2];
    for round in 0..6000 {
        let (pair, named) =
            [(["1", "0"], None), (["x", ""], Some("x")), (["y", "n"], Some("y"))][round % 3];
        let (text, is_for_kings) = (awkward_sheet(dice, pair), round % 2 == 0);
        let mut marks = Marks::default();
        named.into_iter().for_each(|it| marks.name(it, Meaning::Usable).unwrap());
        let [with, without] = [SUSPICIONS, &[]].map(|suspicions| {
            let form = Form { is_for_kings, marks: marks.clone(), ..Form::default() };
            let file = Text::new(String::new(), Cursor::new(text.clone()), 0);
            let reading = read_board(file, &form, suspicions);
            reading.ok().map(|it| (it.labelled, it.note))
        });
        assert!(with.is_none() || with == without, "{text}");
        answered += usize::from(with.is_some());
        only_suspected += usize::from(with.is_none() && without.is_some());
    }
    assert!(answered > 1000 && only_suspected > 300, "{answered} and {only_suspected}");
}
