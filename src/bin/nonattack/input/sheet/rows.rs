//! Cuts a text into the rows of a sheet.

use nonattack::Board;

use super::{
    cells::{Row, Sheet},
    splitting,
    words::{EMPTY, Words},
};
use crate::{
    failure::{Failure, Result, quoted},
    input::{
        form::Form,
        text::Document,
        tokens::{Dialect, MAX_CELLS, Markup, brackets},
    },
};

/// Room for titles and notes, beyond the largest board.
const MAX_TITLES: usize = 100;

/// A spreadsheet may pad a board with empty rows, up to its own limit.
const MAX_ROWS: usize = 1 << 20;

pub fn split<'a>(document: Document<'a>, form: &'a Form) -> Result<Sheet<'a>> {
    let (text, marks) = (document.text, form.marks.or_any_standard());
    let declared = Markup::dialect(text);
    let is_entry =
        |cell: &str| marks.shows(cell) || cell.parse::<f64>().is_ok() || cell.chars().count() == 1;
    let may_be_a_matrix = declared.is_none() && !["[", "{", "("].iter().any(|it| marks.shows(it));
    let matrix = brackets::start(text, &is_entry).filter(|_| may_be_a_matrix);
    let dialect = declared.or(matrix.map(|_| Dialect::List));
    let mut sheet = Sheet {
        document,
        form,
        dialect: dialect.unwrap_or_else(|| splitting::dialect(text, &marks)),
        rows: Vec::new(),
        words: Words::in_text(text),
        skipped: Vec::new(),
        first_row: 0,
        filled_rows: 0,
        filled_columns: Vec::new(),
        usual_len: 0,
        is_double_spaced: false,
        marks: marks.clone(),
    };
    match matrix {
        Some(start) => sheet.add_matrix(start)?,
        None => sheet.add_lines()?,
    }
    sheet.mark(marks);
    sheet.square_up()?;
    Ok(sheet)
}

impl<'a> Sheet<'a> {
    fn add_lines(&mut self) -> Result<()> {
        let (mut rest, mut fences) = (self.document.text, 0);
        while let Some(line) = rest.lines().next() {
            let is_space = |it: char| it.is_whitespace() && self.dialect != Dialect::Delimited(it);
            let (cells, len) = self.dialect.split(rest);
            match Markup::of(line) {
                Some(Markup::Rule) if self.dialect == Dialect::Piped && self.first_row == 0 => {
                    self.first_row = self.rows.len();
                }
                Some(Markup::Separator(_)) if self.filled_rows + self.skipped.len() == 0 => {
                    self.skipped.push(line)
                }
                // A third fence would open a second block, which is no part of the same board.
                Some(Markup::Fence) if fences < 2 => self.skip(line).map(|()| fences += 1)?,
                _ if line.chars().all(is_space) => self.skip(line)?,
                _ => self.add_row(&rest[..len], &cells)?,
            }
            rest = rest.get(len + 1..).unwrap_or_default();
        }
        Ok(())
    }

    fn add_matrix(&mut self, start: usize) -> Result<()> {
        let text = self.document.text;
        let (above, lead) = text[..start].rsplit_once('\n').unwrap_or(("", &text[..start]));
        above.split('\n').filter(|_| lead.len() < start).try_for_each(|line| self.skip(line))?;
        self.skipped.extend(Some(lead.trim()).filter(|it| !it.is_empty() && !it.ends_with('(')));
        self.first_row = self.rows.len();
        let mut rows = Vec::new();
        let end = brackets::rows(text, start, &mut |row| {
            rows.extend((!row.trim().is_empty() && rows.len() <= MAX_ROWS).then_some(row));
        })?;
        // Strings may be whole rows, and not marks.
        let strings = rows.clone().into_iter().flat_map(|row| Dialect::List.cells(row));
        let has_marks = |it: &str| Dialect::Packed.cells(it).iter().any(|it| self.marks.shows(it));
        let are_strings = rows.iter().all(|row| row.trim_start().starts_with(['"', '\'']));
        if are_strings
            && strings.clone().any(has_marks)
            && !strings.clone().any(|it| self.marks.shows(it))
        {
            (self.dialect, rows) = (Dialect::Packed, strings.take(MAX_ROWS).collect());
        }
        rows.into_iter().try_for_each(|row| self.add_row(row, &self.dialect.cells(row)))?;
        let trailer = text[end..].trim().trim_end_matches(['`', '~']);
        if brackets::is_trailer(trailer) {
            return Ok(());
        }
        Err(self.document.refusal(
            trailer,
            format!("{} follows the matrix", quoted(trailer)),
            "remove it",
        ))
    }

    fn skip(&mut self, line: &'a str) -> Result<()> {
        self.skipped.extend(Some(line.trim()).filter(|text| !text.is_empty()));
        self.add_row(&line[..0], &[])
    }

    fn add_row(&mut self, text: &'a str, cells: &[&'a str]) -> Result<()> {
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let words = cells[..filled].iter().map(|cell| self.words.of(cell)).collect();
        self.rows.push(Row { text, len: cells.len(), words });
        self.filled_rows += usize::from(filled > 0);
        let is_too_tall =
            self.rows.len() > MAX_ROWS || self.filled_rows > Board::MAX_SIDE + MAX_TITLES;
        if cells.len() <= MAX_CELLS && !is_too_tall {
            return Ok(());
        }
        let failure = Failure::too_large("the board").at(self.document.place(text).whole_line());
        Err(failure.or_else("If each line is one square, give --layout marks"))
    }

    /// Deals with the lines that are not as long as a row, and measures what is left.
    fn square_up(&mut self) -> Result<()> {
        while self.rows.pop_if(|row| row.len == 0).is_some() {}
        // Rows of marks outvote all the others together.
        let mut votes = vec![0; MAX_CELLS + 1];
        for row in self.rows.iter().filter(|row| row.len > 0) {
            let is_of_marks =
                2 * self.words.among(&row.words).filter(|it| it.is_anchor).count() >= row.len;
            votes[row.len] += if is_of_marks { self.rows.len() } else { 1 };
        }
        self.usual_len = (0..votes.len()).max_by_key(|&len| votes[len]).unwrap_or(0);
        self.shift_short_header();
        if self.form.area.is_none() && self.dialect != Dialect::List {
            self.skip_size_line()?;
        }
        if self.form.area.is_none() && !self.can_have_empty_marks() {
            self.join_prose();
        }
        self.filled_columns = vec![false; self.rows.iter().map(|row| row.len).fold(0, usize::max)];
        for row in &self.rows {
            let columns = self.filled_columns.iter_mut().zip(&row.words);
            columns.for_each(|(is_filled, &word)| *is_filled |= word != EMPTY);
        }
        let is_long =
            self.filled_rows > 2 || self.document.text.trim_end_matches(' ').ends_with("\n\n");
        self.is_double_spaced =
            is_long && self.rows.windows(2).all(|it| it[0].len.min(it[1].len) == 0);
        Ok(())
    }

    /// Moves right a header that has no cell above the labels, as R and pandas print it: the last
    /// line that is one cell short, above any of full length.
    fn shift_short_header(&mut self) {
        let (width, is_delimited) = (self.usual_len, self.dialect.has_empty_cells());
        let texts = |row: &Row| self.words.among(&row.words).filter(|it| it.is_text()).count();
        let is_body = |row: &Row| row.len == width && (is_delimited || texts(row) < width);
        let (above, body) = self.rows.split_at(self.rows.iter().position(is_body).unwrap_or(0));
        let Some(at) = above.iter().rposition(|row| row.len > 0 && row.len + 1 == width) else {
            return;
        };
        let (row, has_a_label) = (&above[at], self.word(above.len(), 0).is_text());
        let is_header = match self.dialect {
            Dialect::Spaced | Dialect::Aligned => {
                row.indent() > body[0].indent()
                    || has_a_label && above[at..].iter().all(|it| it.len < width)
            }
            Dialect::Delimited(_) => {
                row.len > 1
                    && texts(row) == row.len
                    && body.iter().any(|it| it.words.len() == width)
                    && texts(&body[0]) + 1 < body[0].words.len() + usize::from(has_a_label)
            }
            _ => false,
        };
        if is_header {
            self.rows[at].words.insert(0, EMPTY);
            self.rows[at].len = width;
        }
    }

    /// Passes over a first line that gives the size of the rest, as in contest input.
    fn skip_size_line(&mut self) -> Result<()> {
        let mut rows = self.rows.iter_mut().filter(|row| row.len > 0);
        let (Some(first), height @ 1..) = (rows.next(), rows.count()) else { return Ok(()) };
        let size = [height, self.usual_len].map(|side| side.to_string());
        let line =
            Vec::from_iter(first.text.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty()));
        let is_sparse_row = first.len > first.words.len() && line.contains(&"1");
        if line != size && line != size[..1] || is_sparse_row {
            return Ok(());
        } else if first.len == self.usual_len && first.len == line.len() && first.text.contains('1')
        {
            let what = "this line could be the board's size or its first row";
            return Err(self.document.refusal(first.text, what, "say which with --cells"));
        }
        self.skipped.push(first.text);
        (first.len, first.words) = (0, Vec::new());
        Ok(())
    }

    /// Where no cell can be empty, a line is one cell if it is not as long as a row, and is words.
    /// Above the rows it may have as many marks too, as `Week 1` does.
    fn join_prose(&mut self) {
        let mut is_above = true;
        for row in self.rows.iter_mut().filter(|row| row.len > 0) {
            let texts = Vec::from_iter(self.words.among(&row.words).filter(|it| it.is_text()));
            let has_words = texts
                .iter()
                .any(|it| it.written.chars().count() > 1 || it.written != texts[0].written);
            is_above &= row.len != self.usual_len;
            let is_prose =
                texts.len() == row.len || is_above && has_words && 2 * texts.len() >= row.len;
            if is_prose && row.len != self.usual_len {
                (row.len, row.words) = (1, vec![self.words.of(row.text.trim())]);
            }
        }
    }
}
