//! Reads a list of squares to take off a board, as [`numbers`] or, if it has labels, [`named`].

mod named;
mod numbers;

use nonattack::Board;

use self::named::Directory;
use super::text::Text;
use crate::{
    failure::{Result, counted, quoted},
    labelled::Labelled,
};

/// The board without the holes, and a note if a line was skipped.
pub fn without_holes(labelled: &Labelled, mut file: Text) -> Result<(Board, Option<String>)> {
    let name = file.name().to_owned();
    let (rows, columns) = labelled.board.size();
    let text = file.read_all()?;
    let sides = Directory::of(labelled);
    let mut is_hole = vec![false; rows * columns];
    let mut add = |row: usize, column: usize| is_hole[row * columns + column] = true;

    let by_number = numbers::read(text, (rows, columns), &mut add);
    let has_names = |text: &str| named::mentions_a_name(text, &sides);
    let has_words = |text: &&str| text.contains(char::is_alphabetic);
    let skipped = match by_number {
        Ok(skipped) if !skipped.iter().copied().filter(has_words).any(has_names) => {
            Ok(skipped.into_iter().map(str::to_owned).collect())
        }
        Err(failure)
            if !labelled.has_labels() || text.contains(['(', '[', '{']) && !has_names(text) =>
        {
            Err(failure)
        }
        _ => {
            is_hole.fill(false);
            named::read(text, &sides, |row, column| is_hole[row * columns + column] = true)
        }
    };
    let skipped: Vec<String> = skipped.map_err(|failure| failure.in_file(&name))?;

    let note = skipped.first().map(|first| {
        let holes = counted(is_hole.iter().filter(|&&is_hole| is_hole).count(), "hole");
        format!(
            "read {holes} from {name}, and skipped {}, from {} on",
            counted(skipped.len(), "line"),
            quoted(first)
        )
    });
    let usable =
        |row, column| labelled.board.is_usable(row, column) && !is_hole[row * columns + column];
    Ok((Board::from_fn(rows, columns, usable)?, note))
}
