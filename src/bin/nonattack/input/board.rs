//! Reads a board file, in the form that it is said to have.

use super::{
    lists, market,
    sheet::{self, Area, Marks},
    text::Text,
};
use crate::{
    failure::{Failure, Result},
    labelled::Labelled,
};

/// How a file lays out its board.
pub enum Form {
    /// A cell for each square, with the marks and the area that the user named, if any.
    Grid {
        marks: Option<Marks>,
        area: Option<Area>,
    },
    Pairs,
    Groups,
}

/// The board, and a note if anything was taken for a label, skipped, dropped or joined.
pub fn read_board(mut file: Text, form: &Form) -> Result<(Labelled, Option<String>)> {
    let name = file.name().to_owned();
    let text = file.read_all()?;
    match form {
        Form::Grid { marks: None, area: None } if market::has_banner(text) => {
            market::read(text).map(|board| (Labelled::bare(board), None))
        }
        _ if market::has_banner(text) => Err(Failure::new(
            format!("{name} is a Matrix Market file, which says what its entries mean"),
            "leave out --layout, --cells, --usable and --blocked",
        )),
        Form::Grid { marks, area } => {
            sheet::read(text, marks.as_ref(), area.as_ref()).map(|it| (it.labelled, it.note))
        }
        Form::Pairs => lists::pairs(text),
        Form::Groups => lists::groups(text),
    }
    .map_err(|failure| failure.in_file(&name))
}
