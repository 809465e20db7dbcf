//! Proposes boards that have a cell for each square.
//!
//! 1. [`cells`] splits the text into [`words`], in the dialect that [`splitting`] finds.
//! 2. [`alphabets`] says which [`marks`] the board may be written in. Each is one proposal:
//! 3. [`edges`] finds the block of those marks, by the role of each [`line`](mod@line) around it;
//! 4. [`layout`] finds the cells that label it;
//! 5. [`account`] says what that leaves unexplained, and [`trim`] what part might be the board.

mod account;
mod alphabets;
mod cells;
mod edges;
mod layout;
mod line;
mod marks;
mod roles;
mod splitting;
mod trim;
mod words;

use nonattack::Board;

pub use self::marks::{Marks, Meaning};
use self::{
    account::Account,
    cells::Sheet,
    edges::{MarkBlock, NAME_THE_CELLS},
    layout::Layout,
    line::Marked,
};
use super::{
    judge::{Premise, Proposal},
    text::Document,
    tokens::{Area, Dialect, brackets},
};
use crate::{
    board::{Labelled, Reading},
    failure::{Failure, Result},
};

/// The marks are those that the user `named`, and the area that which they have `given`.
pub fn propose(document: Document, named: &Marks, given: Option<&Area>) -> Result<Vec<Proposal>> {
    let text = brackets::without_scalar_types(document.text);
    let mut sheet = Sheet::split(Document { text: &text, ..document }, named)?;
    if sheet.rows.is_empty() && sheet.dialect == Dialect::List {
        let labelled = Labelled::bare(Board::full(0, 0)?);
        return Ok(Proposal::sole(Ok(Reading { labelled, note: None })));
    } else if sheet.rows.is_empty() {
        return Err(Failure::new("there is no board in the file", "check that it was saved"));
    } else if given.is_none() {
        sheet.skip_size_line()?;
    }
    let given = given.map(|area| sheet.as_placed(area)).transpose()?;
    let mut proposals = Vec::new();
    for marks in alphabets::propose(&sheet, named, given.as_ref()) {
        let marked = Marked::new(&sheet, &marks);
        let block = given.clone().map(MarkBlock::sure).or_else(|| edges::find(&marked));
        if let Some(block) = block {
            proposals.push(proposal(&marked, named, &block, given.is_some())?);
        }
    }
    if proposals.is_empty() {
        return Ok(Proposal::sole(Err(account::no_marks(&sheet, named))));
    }
    Ok(proposals)
}

fn proposal(marked: &Marked, named: &Marks, block: &MarkBlock, is_given: bool) -> Result<Proposal> {
    let Marked { sheet, marks, .. } = *marked;
    let layout = Layout::of(marked, block.likeliest(), is_given);
    let account = Account::new(marked, named, &layout)?;
    let reading = account.check(is_given).and_then(|()| layout.reading(marked));
    let variants = match &reading {
        Ok(_) if is_given => Vec::new(),
        Ok(_) => block.doubts(marked, &layout),
        Err(_) if account.refuse_a_commoner_word().is_err() => Vec::new(),
        Err(_) => Vec::from_iter(trim::clean_part(marked, &layout)),
    };
    let cells = sheet.as_numbered(&layout.area);
    let premise = Premise {
        place: sheet.cell(layout.area.rows.start, layout.area.columns.start).0,
        maybe: format!("the board may be {cells}, in {}", marks.listed()),
        cure: NAME_THE_CELLS,
        options: Some(format!("--cells {cells}")),
    };
    Ok(Proposal { reading, likelihood: account.likelihood(), premise: Some(premise), variants })
}
