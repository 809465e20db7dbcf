//! What a line at the edge of a block of marks is, and how surely.
//!
//! ```text
//! Rota                                 a title
//! Who    0    1    2    Wed   Notes    numbers the columns, though 0 and 1 are marks
//! Ann  [ 1    1    0 ]  maybe away     a third answer throughout may be a day of the board,
//! Bo   [ 0    1    1 ]  maybe new      and texts that differ are notes
//! Sum    1    2    1                   has marks, so it stays in the block, and is refused
//! ```

use super::line::{Line, Side, distinct, has_digit, is_number};
use crate::input::{
    text::spelling::is_address,
    tokens::{Area, Axis, Dialect},
};

/// More words than this are a sentence.
const LONGEST_NAME: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Board,
    LikelyBoard,
    /// An empty line with no label, past which the board may go on.
    Spacer,
    LikelyMargin,
    /// Labels or notes.
    Margin,
}

/// The role of a block's first line, which has marks, but may number or name the crossing lines.
pub fn of_first(side: &Side, line: &Line) -> Role {
    let is_cornered = line.is_cornered();
    let next = side.line(line.at + 1);
    let is_outermost = || !side.is_named_before(line.at);
    let is_weakly_a_margin = if line.is_numbering() {
        if is_cornered || line.kinds > 1 || next.marks() == 0 && next.kinds > 1 {
            return Role::Margin;
        }
        // A word above numbers differs in kind from them.
        let heads_numbers = next.label.is_some_and(is_number) && !line.label.is_some_and(is_number);
        line.kinds == 1 || line.is_called_a_margin() || heads_numbers
    } else {
        let is_mostly_names = line.kinds > 1 && line.texts.len() >= line.marks();
        let is_varied = line.all_differ() || !line.is_numbers() && distinct(&line.cells) > 4;
        let is_plainly_names = line.kinds > 2 && line.texts.len() > line.marks() || is_cornered;
        if !is_mostly_names || !is_varied {
            return Role::Board;
        } else if is_plainly_names && (!line.is_labelled() || is_outermost()) {
            return Role::Margin;
        }
        true
    };
    // Without an index, pandas writes its numbers above the columns with no label at all.
    let is_csv_header =
        line.axis == Axis::Row && side.marked.sheet.dialect == Dialect::Delimited(',');
    if !(line.is_labelled() || is_csv_header) || !is_outermost() {
        Role::Board
    } else if is_weakly_a_margin && line.is_labelled() {
        Role::LikelyMargin
    } else if line.is_numbering() && line.cells.len() > 1 {
        Role::LikelyBoard
    } else {
        Role::Board
    }
}

/// The role of a line beside a block.
pub fn of_outer(side: &Side, line: &Line, block: &Area) -> Role {
    let marked = side.marked;
    let is_before = line.at < block.lines(line.axis).start;
    let is_prose = line.axis == Axis::Row && marked.is_prose(line.at);
    match line.texts[..] {
        _ if is_prose => Role::Margin,
        [] if line.cells.is_empty() => of_empty(side, line, is_before),
        // It has only drawn pieces, or is a first line that numbers the others.
        [] if line.cells.iter().all(|it| marked.marks.listed_as(it).is_none()) => Role::Board,
        _ if line.marks() > 0 || line.texts.iter().all(|text| is_address(text)) => Role::Margin,
        _ if is_before && (line.is_cornered() || line.is_numbering() && line.kinds > 1) => {
            Role::Margin
        }
        _ if !line.is_full && !marked.has_empty_mark() => doubted_if(is_one_answer(line)),
        _ if line.is_numbers() && marked.marks.all().any(is_number) => {
            of_numbers(side, line, block, is_before)
        }
        _ => of_words(side, line, is_before),
    }
}

/// Where the empty cell is a mark, a line of the board need show no other.
fn of_empty(side: &Side, line: &Line, is_before: bool) -> Role {
    let is_title = || is_before && !side.is_named_before(line.at) && is_one_cell(side, line);
    if !side.marked.has_empty_mark() {
        Role::Margin
    } else if line.is_cornered() {
        Role::Spacer
    } else if line.is_called_a_margin() || is_title() || is_note(side, line) {
        Role::LikelyMargin
    } else {
        Role::LikelyBoard
    }
}

/// Beside marks that are numbers, others may be labels, sums, or weights that are no marks.
fn of_numbers(side: &Side, line: &Line, block: &Area, is_before: bool) -> Role {
    let is_labels = is_before && line.is_labelled() && line.all_differ();
    if side.adds_up(line.at, block.lines(line.axis)) && !is_before
        || is_labels && !side.is_named_before(line.at)
    {
        Role::Margin
    } else if is_before || line.is_labelled() {
        Role::LikelyMargin
    } else {
        Role::LikelyBoard
    }
}

fn of_words(side: &Side, line: &Line, is_before: bool) -> Role {
    let is_row = line.axis == Axis::Row;
    let is_figures = line.is_full && line.texts.iter().all(|text| has_digit(text));
    if is_row && is_figures && !is_before || is_one_cell(side, line) && side.across.len() > 1 {
        Role::Margin
    } else if is_one_answer(line) {
        // Someone may give one odd answer throughout, but everyone's is more likely a fact.
        let is_a_fact = is_figures || line.is_called_a_margin() || !is_row && line.is_labelled();
        if line.is_full && !is_a_fact { Role::LikelyBoard } else { Role::LikelyMargin }
    } else if is_before && (line.is_full || line.kinds > 1) && !side.is_named_before(line.at) {
        Role::Margin
    } else if is_row {
        doubted_if(!(is_before && line.is_full && line.kinds > 1))
    } else {
        doubted_if(line.kinds == 1 || !is_figures && continues_the_series(side, line, is_before))
    }
}

fn doubted_if(is_doubtful: bool) -> Role {
    if is_doubtful { Role::LikelyMargin } else { Role::Margin }
}

/// Whether a line repeats one word, as if it were a mark.
fn is_one_answer(line: &Line) -> bool {
    line.kinds == 1 && line.texts.len() > 1
}

/// Whether a heading is its neighbour's but for the digits, as dates and `Job 7` are.
fn continues_the_series(side: &Side, line: &Line, is_before: bool) -> bool {
    let neighbour = side.line(if is_before { line.at + 1 } else { line.at - 1 });
    let series = |line: &Line| {
        line.label.filter(|it| has_digit(it)).map(|it| it.replace(char::is_numeric, ""))
    };
    series(line).is_some() && series(line) == series(&neighbour)
}

fn is_one_cell(side: &Side, line: &Line) -> bool {
    let sheet = side.marked.sheet;
    line.axis == Axis::Row && sheet.rows[line.at].len == 1 && sheet.width > 1
}

/// Whether a row is one cell that is unlike a label with its empty cells left off: it is set apart,
/// or is a sentence, or the row above shows such cells.
pub fn is_note(side: &Side, line: &Line) -> bool {
    let rows = &side.marked.sheet.rows;
    is_one_cell(side, line) && {
        let (above, own) = (&rows[..line.at], &rows[line.at]);
        let is_apart = above.last().is_some_and(|it| own.number > it.number + 1);
        let is_padded = above.iter().any(|it| (2..it.len).contains(&it.words.len()));
        is_apart || is_padded || own.text.split_whitespace().count() > LONGEST_NAME
    }
}
