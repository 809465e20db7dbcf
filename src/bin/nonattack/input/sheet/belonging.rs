//! **A labelled line belongs to the board.** This gives a role to a line beside the block of marks.
//!
//! ```text
//!        Mon  Tue   Wed   Reason     an empty column is a column if its heading is of a kind
//! Ann  [  x       ]                  with the others, and else it is unclear
//! Bo   [       x  ]
//! Cy                                 a row with a name is a row,
//! Total   1    1                     unless it has a known word or could be the sums
//! ```

use std::collections::HashSet;

use nonattack::Piece;

use super::line::{Line, Marked, Role, Side, has_digit, is_number};
use crate::input::{
    headings::{heads_a_margin, heads_a_section, heads_holes, is_an_answer},
    kinds::Kind,
    marks::{Meaning, is_standard},
    text::spelling::is_address,
    tokens::{Area, Axis},
};

/// More words than this are a sentence.
const LONGEST_NAME: usize = 4;

/// What sets a note apart from a name, unless the names have it too.
const TRAITS: [fn(&str) -> bool; 7] = [
    heads_a_section,
    |text| text.contains(char::is_alphabetic),
    has_digit,
    |text| text.contains([':', '=']),
    |text| text.ends_with(['?', '!']),
    |text| text.starts_with(['*', '(', '[', '#', '-']),
    |text| text.split(' ').count() > LONGEST_NAME,
];

/// A side of the block, and what its lines have in common.
pub struct Neighbours<'a> {
    pub side: Side<'a>,
    /// Of their labels.
    kinds: HashSet<Kind>,
    /// The rows' names, where those head the columns too.
    people: HashSet<&'a str>,
    is_all_labelled: bool,
    is_series: bool,
    /// Which of the [`TRAITS`] their names have.
    traits: [bool; TRAITS.len()],
    /// Whether the rows are written with their empty cells, and whether they have gaps between them.
    are_padded: bool,
    have_gaps: bool,
}

impl<'a> Neighbours<'a> {
    pub fn new(marked: &'a Marked, axis: Axis, block: &Area) -> Self {
        let side = marked.side(axis, block);
        let rows = &marked.sheet.rows;
        let is_rows = axis == Axis::Row;
        let mut typical: Vec<usize> =
            side.own.iter().copied().filter(|&at| !side.is_blank(at)).collect();
        if typical.is_empty() {
            typical.clone_from(&side.own);
        }
        let is_padded = |&at: &usize| (2..rows[at].len).contains(&rows[at].words.len());
        let is_gap = |pair: &[usize]| rows[pair[1]].number > rows[pair[0]].number + 1;
        Self {
            kinds: side.kinds(),
            people: if is_rows { HashSet::new() } else { people_heading(&side, block) },
            is_all_labelled: side.is_all_labelled(),
            is_series: side.is_series(),
            traits: TRAITS.map(|has| typical.iter().filter_map(|&at| side.name(at)).any(has)),
            are_padded: is_rows && typical.iter().any(is_padded),
            have_gaps: is_rows && side.own.windows(2).any(is_gap),
            side,
        }
    }

    /// The role of a line that has no mark which can be seen.
    pub fn role(&self, line: &Line, is_before: bool) -> Role {
        let Self { side, .. } = self;
        let is_row = line.axis == Axis::Row;
        let has_a_known_word =
            line.is_called_a_margin() || is_row && side.name(line.at).is_some_and(heads_a_margin);
        let is_outermost = is_before && (line.is_cornered() || !side.is_named_before(line.at));
        let is_numbering = is_before && line.counts_up();
        match line.texts[..] {
            _ if has_a_known_word || is_row && side.marked.is_prose(line.at) => Role::Margin,
            [] if line.cells.is_empty() && line.is_labelled() => {
                self.of_a_label_alone(line, is_before)
            }
            [] if line.cells.is_empty() => self.of_nothing(line),
            // It has only drawn pieces.
            [] => Role::Board,
            _ if line.texts.iter().all(|text| is_address(text)) => Role::Margin,
            _ if line.label.is_none() && self.is_like_marks(line) && !is_numbering => Role::Board,
            _ if is_outermost => self.of_outermost(line),
            _ if !is_before && line.label.is_some() && side.could_be_sums(line.at) => Role::Margin,
            _ if is_row => self.of_a_row_of_text(line, is_before),
            _ => self.of_a_column_of_text(line, is_before),
        }
    }

    fn of_nothing(&self, line: &Line) -> Role {
        let marked = self.side.marked;
        let is_a_title = line.axis == Axis::Row && marked.sheet.rows[line.at].words.len() == 1;
        // Holes at the edge of a hall change no answer.
        let is_harmless = marked.options.piece == Piece::King
            && marked.marks.meaning("") == Some(Meaning::Blocked);
        if self.is_all_labelled && !is_a_title {
            Role::Spacer
        } else if is_a_title || !marked.has_empty_mark() {
            Role::Margin
        } else if is_harmless {
            Role::Board
        } else {
            Role::Unclear
        }
    }

    /// One sign that it is no line of the board makes a doubt, and two settle it.
    fn of_a_label_alone(&self, line: &Line, is_before: bool) -> Role {
        let is_unlike_the_others = !self.is_of_a_kind(line);
        let signs = match line.axis {
            Axis::Column => usize::from(is_unlike_the_others),
            Axis::Row => {
                let may_be_a_title =
                    is_before && !self.side.is_named_before(line.at) && is_unlike_the_others;
                self.signs_of_a_note(line)
                    + usize::from(self.is_apart(line, is_before))
                    + usize::from(may_be_a_title)
            }
        };
        match signs {
            0 => Role::Board,
            1 => unclear_if(self.side.marked.has_empty_mark()),
            _ => Role::Margin,
        }
    }

    /// A first line of text names the crossing lines, unless it could be answers.
    fn of_outermost(&self, line: &Line) -> Role {
        let marked = self.side.marked;
        let is_a_phrase = matches!(line.texts[..], [text] if text.contains(' '));
        let is_a_title = line.axis == Axis::Row && (self.is_one_cell(line) || is_a_phrase);
        let is_a_side_open = marked.options.marks.open_sides().len() == 1;
        let could_be_answers = match line.texts[..] {
            _ if self.is_like_marks(line) => !line.all_differ() || line.cells.len() == 1,
            [text] => {
                !line.is_full && marked.has_empty_mark() || is_an_answer(text) && is_a_side_open
            }
            _ => line.is_one_answer(),
        };
        unclear_if(could_be_answers && !line.is_cornered() && !is_a_title)
    }

    fn of_a_row_of_text(&self, line: &Line, is_before: bool) -> Role {
        let could_be_a_row = line.is_full || self.side.marked.has_empty_mark();
        let is_a_remark = matches!(line.texts[..], [text] if text.contains(' ') || !could_be_a_row);
        let signs = self.signs_of_a_note(line)
            + usize::from(self.is_apart(line, is_before))
            + usize::from(!could_be_a_row);
        match line.label {
            _ if is_before && self.is_a_lower_header(line) || self.is_one_cell(line) => {
                Role::Margin
            }
            Some("") => unclear_if(line.is_one_answer() && !has_digit(line.texts[0])),
            None => unclear_if(!(is_a_remark || is_before && line.words > 1)),
            Some(_) if signs == 0 && line.words == 1 && !is_before && !is_figures(line) => {
                Role::Board
            }
            Some(_) => unclear_if(signs < 2),
        }
    }

    /// Such as the times below a row of dates.
    fn is_a_lower_header(&self, line: &Line) -> bool {
        let has_a_known_word =
            line.label.is_some_and(heads_holes) && !line.texts.iter().any(|it| is_an_answer(it));
        let is_of_the_calendar =
            || line.texts.iter().all(|text| Kind::of(text).is_of_the_calendar());
        line.is_full
            && !self.is_like_marks(line)
            && (has_a_known_word || line.is_names() || is_of_the_calendar())
    }

    fn of_a_column_of_text(&self, line: &Line, is_before: bool) -> Role {
        let marked = self.side.marked;
        if self.is_of_a_kind(line) && !(is_before && line.is_names()) {
            return Role::Board;
        }
        let could_be_a_column = line.is_full || marked.has_empty_mark();
        let stands_out = self.is_series && (is_before || !line.is_full);
        unclear_if(match line.words {
            _ if self.is_like_marks(line) => could_be_a_column && !line.counts_up(),
            1 if is_an_answer(line.texts[0]) => could_be_a_column || line.is_one_answer(),
            1 => could_be_a_column && !stands_out && !is_figures(line),
            _ if marked.options.marks.are_unseen() => !line.texts.iter().any(|it| it.contains(' ')),
            _ => line.texts.iter().all(|it| is_an_answer(it)),
        })
    }

    pub fn is_of_a_kind(&self, line: &Line) -> bool {
        let label = line.label.filter(|label| !label.is_empty());
        label.is_some_and(|label| {
            self.people.contains(label) || self.kinds.contains(&Kind::of(label))
        })
    }

    /// Beside marks that are numbers, other numbers may be weights. A mark in brackets is one too.
    fn is_like_marks(&self, line: &Line) -> bool {
        let marks = self.side.marked.marks;
        let has_numbers = marks.all().any(is_number);
        let is_like_one = |text: &&str| {
            let inside = text.trim_matches(['[', ']', '(', ')', '{', '}']);
            has_numbers && is_number(inside)
                || is_standard(inside)
                    && (!is_number(inside) || marks.all().any(is_standard))
                    && !line.counts_up()
                || !inside.is_empty() && marks.listed_as(inside).is_some()
        };
        line.texts.iter().all(is_like_one)
    }

    fn is_one_cell(&self, line: &Line) -> bool {
        let sheet = self.side.marked.sheet;
        line.axis == Axis::Row && sheet.rows[line.at].len == 1 && self.side.across.last() > Some(&0)
    }

    /// In how many ways a row is unlike the others: in its name, and in leaving off its empty cells.
    pub fn signs_of_a_note(&self, line: &Line) -> usize {
        let name = self.side.name(line.at).unwrap_or_default();
        let is_odd = TRAITS.iter().zip(self.traits).any(|(has, is_usual)| has(name) && !is_usual);
        let is_cut_short =
            self.is_one_cell(line) && (self.are_padded || !self.side.marked.has_empty_mark());
        usize::from(is_odd) + usize::from(is_cut_short)
    }

    /// Whether an empty line lies between a row and the board, as none does within it.
    fn is_apart(&self, line: &Line, is_before: bool) -> bool {
        let rows = &self.side.marked.sheet.rows;
        let inner = &rows[if is_before { line.at + 1 } else { line.at - 1 }];
        !self.have_gaps && (inner.is_empty() || inner.number.abs_diff(rows[line.at].number) > 1)
    }
}

fn unclear_if(could_be_the_boards: bool) -> Role {
    if could_be_the_boards { Role::Unclear } else { Role::Margin }
}

fn is_figures(line: &Line) -> bool {
    line.is_full && line.texts.iter().all(|text| has_digit(text) && !is_standard(text))
}

fn people_heading<'a>(columns: &Side<'a>, block: &Area) -> HashSet<&'a str> {
    let rows = columns.marked.side(Axis::Row, block);
    let people: HashSet<&str> = rows.own.iter().filter_map(|&at| rows.name(at)).collect();
    let mut headings = columns.own.iter().filter_map(|&at| columns.label(at));
    if headings.any(|heading| people.contains(heading)) { people } else { HashSet::new() }
}
