//! What a reading of a sheet leaves unexplained. Within the board, every cell must be a mark. Outside
//! it, no mark may be explained away.

use nonattack::Board;

use super::{
    cells::{Row, Sheet, usual_len},
    edges::NAME_THE_CELLS,
    layout::Layout,
    line::{Marked, distinct, is_number},
    marks::{Marks, is_standard},
    words::Word,
};
use crate::{
    failure::{Failure, Place, Result, counted, quoted},
    input::{
        headings::heads_sums,
        text::spelling::{canonical, refuse_lossy},
        tokens::{Axis, DELIMITERS, Dialect, column_name, coordinates::number},
    },
};

pub struct Account<'a> {
    marked: &'a Marked<'a>,
    sheet: &'a Sheet<'a>,
    named: &'a Marks,
    layout: &'a Layout,
    /// The words on the board, and how many of its cells are marks that can be seen, or no marks.
    present: Vec<&'a str>,
    visible_marks: usize,
    unknown_cells: usize,
}

impl<'a> Account<'a> {
    pub fn new(marked: &'a Marked, named: &'a Marks, layout: &'a Layout) -> Result<Self> {
        let (rows, columns) = (layout.rows.len(), layout.columns.len());
        if rows.max(columns) > Board::MAX_SIDE {
            return Err(Failure::too_large(format_args!("a board of {rows} x {columns}")));
        }
        let sheet = marked.sheet;
        let spellings = sheet.words.spellings.iter().map(String::as_str);
        let tally = spellings.zip(sheet.words.tally(layout.words(sheet))).filter(|&(_, it)| it > 0);
        let is_visible = |word: &str| !word.is_empty() && marked.marks.listed_as(word).is_some();
        let visible_marks = tally.clone().filter(|(it, _)| is_visible(it)).map(|(_, it)| it).sum();
        let unknown = tally.clone().filter(|(it, _)| marked.marks.meaning(it).is_none());
        let unknown_cells = unknown.map(|(_, times)| times).sum();
        let present = tally.map(|(word, _)| word).collect();
        Ok(Self { marked, sheet, named, layout, present, visible_marks, unknown_cells })
    }

    /// Each mark speaks for a reading. Other cells halve that at most, since a few may be slips.
    pub fn likelihood(&self) -> usize {
        2 * self.visible_marks - self.unknown_cells.min(self.visible_marks)
    }

    /// If the area `is_given`, what lies outside it needs no account.
    pub fn check(&self, is_given: bool) -> Result<()> {
        if self.present.is_empty() {
            return Err(Failure::new(
                "every cell of the board is empty",
                "give a board with marks",
            ));
        } else if !is_given {
            self.refuse_a_commoner_word()?;
            self.refuse_squares_by_name()?;
        }
        self.refuse_absent_marks()?;
        self.refuse_ragged_rows()?;
        self.refuse_unknown_marks()?;
        self.marked.marks.all().try_for_each(refuse_lossy)?;
        self.refuse_spaces_as_marks()?;
        if is_given {
            return Ok(());
        }
        self.refuse_rows_in_other_dialects()?;
        self.refuse_sums()?;
        refuse_coordinates(self.sheet, self.layout)
    }

    /// A guess at the marks is wrong if another word outnumbers them: that is the mark, and any ones
    /// and zeros are its sums.
    pub fn refuse_a_commoner_word(&self) -> Result<()> {
        let guessed = self.named.open_sides().len();
        let Some((word, times)) = self.marked.commonest_text().filter(|_| guessed > 0) else {
            return Ok(());
        };
        let spelling = self.sheet.words.spelling(word);
        let is_past_the_labels = || self.marked.texts_past(1).any(|it| it == word);
        let is_like_a_mark = times >= self.visible_marks.max(if guessed == 2 { 2 } else { 3 })
            && (!is_number(spelling)
                || guessed == 2 && is_standard(spelling) && is_past_the_labels())
            && (guessed == 2 || self.sheet.is_spread(word));
        if is_like_a_mark { Err(unexplained_mark(self.sheet, word)) } else { Ok(()) }
    }

    /// Where just the empty cell is named, more labels and notes than squares are squares.
    fn refuse_squares_by_name(&self) -> Result<()> {
        let Layout { rows, columns, .. } = self.layout;
        let squares = rows.len() * columns.len();
        let is_open = self.named.open_sides().len() == 1 && self.named.all().all(str::is_empty);
        let Some(word) = is_open.then(|| self.marked.texts_past(1).nth(squares + 1)).flatten()
        else {
            return Ok(());
        };
        let (place, found) = self.sheet.first(word);
        let what = format!("{} could be a label, or one of many marks", quoted(found));
        Err(Failure::new(what, format!("{NAME_THE_CELLS}, and what they mean with --rest"))
            .at(place))
    }

    fn refuse_absent_marks(&self) -> Result<()> {
        let absent = self.named.all().find(|mark| !mark.is_empty() && !self.present.contains(mark));
        match absent.zip(self.layout.words(self.sheet).find(|word| !word.is_empty())) {
            Some((absent, word)) => Err(absent_mark(self.sheet, absent, word)),
            None => Ok(()),
        }
    }

    /// Empty cells may be left off the end of a line, but no mark may lie past the header's.
    fn refuse_ragged_rows(&self) -> Result<()> {
        let Layout { rows, area, headers, .. } = self.layout;
        let all = &self.sheet.rows;
        let usual = usual_len(&all[area.rows.clone()], |row| usize::from(!row.is_empty()));
        let header = headers.iter().map(|&row| all[row].len).max();
        let within = |len: usize| len.min(area.columns.end);
        let is_ragged = |row: &&Row| match self.sheet.dialect.has_empty_cells() {
            true => header.is_some_and(|width| within(row.words.len()) > width.max(usual)),
            false => within(row.len) != within(usual),
        };
        let Some(row) = rows.iter().map(|&at| &all[at]).find(is_ragged) else { return Ok(()) };
        let (text, cells) = (quoted(row.text.trim()), counted(row.len, "cell"));
        let what = format!("the row {text} has {cells}, but the board's rows have {usual}");
        let cure = format!("make the rows equally long, or {NAME_THE_CELLS}");
        Err(Failure::new(what, cure).at(self.sheet.document.place(row.text).whole_line()))
    }

    fn refuse_unknown_marks(&self) -> Result<()> {
        let Marked { sheet, marks, .. } = *self.marked;
        let has_any = self.unknown_cells > 0;
        let is_unknown =
            |&(row, at): &(usize, usize)| self.marked.meaning(sheet.rows[row].word(at)).is_none();
        let Some((row, column)) = has_any.then(|| self.layout.cells().find(is_unknown)).flatten()
        else {
            return Ok(());
        };
        let (place, found) = sheet.cell(row, column);
        let cell = format!("cell {}{}", column_name(column), sheet.rows[row].number + 1);
        let holds = format!("{cell} holds {}, but the marks are {}", quoted(found), marks.listed());
        let (what, cure) = match found {
            "" => (
                format!("{cell} is empty, a missing value beside {}", marks.listed()),
                "fill it in, or add the empty cell to --usable or --blocked with a comma at the end",
            ),
            "..." | "…" | ".." => {
                (format!("{holds}: the matrix was shortened"), "save all of it")
            }
            _ if is_number(found) => (format!("{holds}, not weights or sums"), "correct it"),
            _ => (holds, "correct it, or list every mark in --usable or --blocked, with commas"),
        };
        let cure = format!(
            "{cure}; or name the board with --cells, and what other cells mean with --rest"
        );
        Err(Failure::new(what, cure).at(place))
    }

    /// Space is never a mark, so a board that seems to be drawn with it is refused.
    fn refuse_spaces_as_marks(&self) -> Result<()> {
        let Sheet { rows, dialect, document, width, .. } = self.sheet;
        let is_named = self.named.open_sides().len() < 2;
        let is_drawing =
            self.present.len() == 1 && (is_named || self.present == ["#"] || self.present == ["."]);
        let is_blank = |line: &str| line.trim() == "\"\"" || *width == 1 && line.trim().is_empty();
        if is_drawing
            && is_named
            && self.layout.columns.len() == 1
            && let Some(at) = document.text.lines().position(is_blank)
        {
            let what = "in a board of one column, this could be an empty cell or just space";
            return Err(
                Failure::new(what, "remove it, or give it a mark").at(Place::line(at as u64 + 1))
            );
        }
        let spacing = |row: usize| rows[row].text.trim_end().chars().map(char::is_whitespace);
        let is_unlike = |&&[above, row]: &&[usize; 2]| match dialect {
            Dialect::Packed if rows[above].indent() != rows[row].indent() => true,
            Dialect::Packed | Dialect::Spaced => {
                let is_bare = self.layout.area.columns.len() == rows[above].len;
                is_drawing && is_bare && !spacing(above).eq(spacing(row))
            }
            _ => false,
        };
        let mut pairs = self.layout.rows.windows(2).filter_map(<[usize]>::first_chunk);
        let Some(&[_, row]) = pairs.find(is_unlike) else { return Ok(()) };
        let what = "this row is indented or spaced unlike the one above, and space is never a mark";
        let cure = "line the rows up, and give every square a mark such as # or .";
        Err(Failure::new(what, cure).at(self.sheet.cell(row, 0).0))
    }

    /// A row with another separator hides its marks in a label, or in a line that is skipped.
    fn refuse_rows_in_other_dialects(&self) -> Result<()> {
        let Marked { sheet, marks, .. } = *self.marked;
        let Layout { rows, columns, area, .. } = self.layout;
        let is_mark =
            |cell: &&str| marks.meaning(&canonical(cell.trim().trim_matches('"'))).is_some();
        let marks_in = |text: &str, between: &[char]| text.split(between).filter(is_mark).count();
        let hides_a_row = |&row: &usize| {
            let text = sheet.rows[row].text;
            let words = text
                .split([' ', '\t', ',', ';', '|', '&', '"', '[', ']'])
                .filter(|it| !it.is_empty());
            let is_packed = |word: &str| {
                word.len() >= columns.len() && Dialect::Packed.cells(word).iter().all(is_mark)
            };
            let weight = |word: &str| {
                if is_mark(&word) { 1 } else { word.len() * usize::from(is_packed(word)) }
            };
            let shown: usize = words.clone().map(weight).sum();
            let prose =
                words.filter(|it| weight(it) == 0 && it.contains(char::is_alphanumeric)).count();
            let mut others =
                DELIMITERS.into_iter().filter(|&it| sheet.dialect != Dialect::Delimited(it));
            shown > prose && shown >= columns.len().clamp(2, 3)
                || others.any(|it| text.contains(it) && marks_in(text, &[it]) >= columns.len())
        };
        let longest = rows.iter().map(|&row| sheet.rows[row].len).fold(0, usize::max);
        let hides_in_a_label = |&row: &usize| {
            let is_hiding = |label: &str| {
                let tail = label.split_once(DELIMITERS).map(|(_, tail)| tail);
                !sheet.document.is_in_quotes(label)
                    && tail.is_some_and(|it| marks_in(it, &DELIMITERS) > 0)
            };
            sheet.rows[row].len < longest.max(area.columns.end)
                && (sheet.rows[row].len == 1 && area.columns.start > 0 && hides_a_row(&row)
                    || sheet.written(row).into_iter().take(area.columns.start).any(is_hiding))
        };
        let skipped = self.layout.skipped_rows(sheet).filter(|&row| row >= sheet.first_row);
        let mut hiding =
            skipped.filter(hides_a_row).chain(rows.iter().copied().filter(hides_in_a_label));
        let Some(row) = hiding.next() else { return Ok(()) };
        let text = quoted(sheet.rows[row].text.trim());
        let what =
            format!("{text} looks like a row of the board, but is not separated as the others are");
        Err(Failure::new(what, format!("correct it, or {NAME_THE_CELLS}")).at(sheet.cell(row, 0).0))
    }

    /// Ones and zeros in a last line that is called their sum are no likelier marks than sums.
    fn refuse_sums(&self) -> Result<()> {
        let area = &self.layout.area;
        let is_sums = |axis: Axis| {
            let last = self.marked.side(axis, area).line(area.lines(axis).end - 1);
            let has_digits = last.cells.iter().any(|cell| ["0", "1"].contains(cell));
            area.lines(axis).len() > 1 && has_digits && last.label.is_some_and(heads_sums)
        };
        if !Axis::BOTH.into_iter().any(is_sums) {
            return Ok(());
        }
        let (place, _) = self.sheet.cell(area.rows.end - 1, area.columns.end - 1);
        Err(Failure::new("the last row or column could be sums", NAME_THE_CELLS).at(place))
    }
}

/// Refuses one column of values, each after two numbers or two names that recur.
pub fn refuse_coordinates(sheet: &Sheet, layout: &Layout) -> Result<()> {
    let Layout { rows, columns, label_columns, .. } = layout;
    let recurs = |&&column: &&usize| {
        let labels: Vec<&str> =
            rows.iter().map(|&row| sheet.spelling(Axis::Row, row, column)).collect();
        distinct(&labels) < labels.len()
    };
    let is_numbers = |&&row: &&usize| {
        let cells = label_columns.iter().map(|&column| sheet.spelling(Axis::Row, row, column));
        let words = cells.flat_map(|cell| cell.split([' ', ',', '(', ')', '[', ']']));
        let mut words = words.filter(|word| !word.is_empty());
        words.clone().count() >= 2 && words.all(|word| number(word).is_some())
    };
    let are_squares = || {
        label_columns.iter().filter(recurs).count() >= 2
            || 2 * rows.iter().filter(is_numbers).count() > rows.len()
    };
    if columns.len() != 1 || !are_squares() {
        return Ok(());
    }
    let what = "each line seems to name one square, and not a row";
    Err(Failure::new(what, format!("correct it, or {NAME_THE_CELLS}")).at(sheet.cell(rows[0], 0).0))
}

/// Why a sheet has no board in any marks.
pub fn no_marks(sheet: &Sheet, named: &Marks) -> Failure {
    match (Marked::new(sheet, named).commonest_text(), named.all().find(|it| !it.is_empty())) {
        (Some((word, _)), Some(absent)) => absent_mark(sheet, absent, word),
        (Some((word, _)), None) => unexplained_mark(sheet, word),
        (None, _) => {
            Failure::new("every cell is empty", "say what that means with --usable or --blocked")
        }
    }
}

/// A named mark that is not there was probably mistyped, and its squares would change sides.
fn absent_mark(sheet: &Sheet, absent: &str, instead: Word) -> Failure {
    let (place, found) = sheet.first(instead);
    let what =
        format!("the board has {} here, and the mark {} nowhere", quoted(found), quoted(absent));
    Failure::new(what, "name only marks that it has, as whole cells").at(place)
}

fn unexplained_mark(sheet: &Sheet, word: Word) -> Failure {
    let (place, found) = sheet.first(word);
    let cure = "say what the marks mean with --usable or --blocked, and where they are with --cells; \
                for lines of names, say whether they are pairs, groups or a roster with --layout";
    Failure::new(format!("the mark {} could mean usable or blocked", quoted(found)), cure).at(place)
}
