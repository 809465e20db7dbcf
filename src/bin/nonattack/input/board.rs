//! Reads a board file, in the form that it is said to have.

use std::collections::HashSet;

use super::{
    graph,
    judge::{self, Proposal, Ruling},
    lists::{self, ListOptions},
    market,
    sheet::{self, Marks},
    text::{Document, Text, spelling::folded},
    tokens::Area,
};
use crate::{
    board::{Labelled, Labels},
    failure::{Failure, Result, quoted},
};

/// The proposer of a kind of list.
pub type ListProposer = fn(Document, &ListOptions) -> Result<Vec<Proposal>>;

/// The values of `--layout`, and which list each is unless it is a grid.
pub const LAYOUTS: &[(&str, Option<ListProposer>)] = &[
    ("grid", None),
    ("pairs", Some(lists::pairs)),
    ("groups", Some(lists::groups)),
    ("roster", Some(lists::roster)),
    ("squares", Some(lists::squares)),
];

/// How a file lays out its board, and what the user has said about it.
pub enum Form {
    Grid { marks: Marks, area: Option<Area> },
    List { layout: ListProposer, options: ListOptions },
}

/// The board has a note if anything was taken for a label, skipped, dropped or joined.
pub fn read_board(mut file: Text, form: &Form) -> Result<Ruling> {
    let name = file.name().to_owned();
    let document = file.read_all()?;
    let Ruling { mut reading, warnings } = propose(document, form)
        .and_then(judge::decide)
        .map_err(|failure| document.blame_encoding(failure).in_file(&name))?;
    if let Some(note) = &mut reading.note {
        let Labelled { rows, columns, .. } = &reading.labelled;
        for (side, labels) in [("row", rows), ("column", columns)] {
            if let Some(name) = repeated(labels) {
                *note += &format!("; the {side} {} comes twice, and counts as two", quoted(name));
            }
        }
        if document.garbled_line().is_some() {
            *note += "; for its names to be shown rightly, save the file as UTF-8";
        }
    }
    let warnings = warnings.into_iter().map(|warning| warning.in_file(&name)).collect();
    Ok(Ruling { reading, warnings })
}

fn propose(document: Document, form: &Form) -> Result<Vec<Proposal>> {
    graph::refuse(document.text)?;
    match (form, market::has_banner(document.text)) {
        (Form::Grid { marks, area: None }, true) if marks.is_empty() || marks.is_only_zero() => {
            Ok(Proposal::sole(market::read(document.text, marks.is_only_zero())))
        }
        (_, true) => Err(Failure::new(
            "this is a Matrix Market file, which says what its entries mean",
            "leave out --layout, --cells and --usable; only --blocked 0 applies",
        )),
        (Form::List { layout, options }, _) => layout(document, options),
        (Form::Grid { marks, area }, _) => {
            let mut proposals = sheet::propose(document, marks, area.as_ref())?;
            for proposal in proposals.iter_mut().filter(|it| it.reading.is_err()) {
                proposal.variants.splice(..0, lists::may_be_squares(document));
            }
            Ok(proposals)
        }
    }
}

fn repeated(labels: &Labels) -> Option<&str> {
    let mut seen = HashSet::new();
    labels.named().map(|(_, name)| name).find(|name| !seen.insert(folded(name)))
}
