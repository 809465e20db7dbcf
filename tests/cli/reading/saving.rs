//! Rows of cells as spreadsheets and people save them.

use super::forms::pick;
use crate::support::Dice;

/// With any separator, line end and way of quoting.
pub fn saved(rows: &[Vec<String>], dice: &mut Dice) -> String {
    let separator = pick(dice, &[",", ";", "\t"]);
    let line_end = pick(dice, &["\n", "\r\n"]);
    let quotes_all = dice.chance(0.3);
    let field = |cell: &String| match quotes_all
        || cell.contains(separator)
        || cell.contains(['"', '\n'])
    {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().map(field)).join(separator) + line_end;
    pick(dice, &["", "", "\u{feff}"]).to_owned() + &rows.iter().map(line).collect::<String>()
}

/// Free text, which has separators, marks, quotes and line breaks of its own.
pub fn remark(dice: &mut Dice) -> String {
    let remarks = [
        "",
        "maps, tea\nclay, jam\nink, gin",
        "pens; ink",
        "see [1] (or 0)",
        "says \"no\", mostly",
        "1,0,1\n0,1,0",
        "a | b\n--- | ---",
        "# 1 on the list",
    ];
    pick(dice, &remarks).into()
}

pub fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    (1..items.len()).for_each(|at| items.swap(at, dice.below(at + 1)));
}
