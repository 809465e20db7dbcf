//! Cuts a text into the rows of a sheet.

use nonattack::Board;

use super::{
    cells::{Row, Sheet},
    splitting,
    words::{EMPTY, Words},
};
use crate::{
    failure::{Failure, Result},
    input::{
        form::Form,
        text::Document,
        tokens::{Dialect, MAX_CELLS, Markup, brackets},
    },
};

/// Room for the largest board, double spaced, and for a page of titles and notes. Empty rows
/// past these are a spreadsheet's padding.
const MAX_ROWS: usize = 2 * Board::MAX_SIDE + 100;

pub fn split<'a>(document: Document<'a>, form: &'a Form) -> Result<Sheet<'a>> {
    let (dialect, matrix) = splitting::dialect(document.text, &form.marks);
    let mut sheet = Sheet {
        document,
        form,
        dialect,
        rows: Vec::new(),
        words: Words::in_text(document.text),
        skipped: Vec::new(),
        first_row: 0,
        filled_columns: Vec::new(),
        usual_len: 0,
        is_double_spaced: false,
        marks: form.marks.clone(),
    };
    match matrix {
        Some(start) => sheet.add_matrix(start)?,
        None => sheet.add_lines()?,
    }
    sheet.mark(form.marks.clone());
    sheet.square_up().map(|()| sheet)
}

impl<'a> Sheet<'a> {
    fn add_lines(&mut self) -> Result<()> {
        let mut rest = self.document.text;
        while let Some(line) = rest.lines().next() {
            let is_space = |it: char| it.is_whitespace() && self.dialect != Dialect::Delimited(it);
            let (cells, len) = self.dialect.split(rest);
            let is_header = self.dialect == Dialect::Piped && self.first_row == 0;
            let fences = || self.skipped.iter().filter(|line| Markup::is_fence(line)).count();
            match Markup::of(line) {
                Some(Markup::Rule) if is_header => self.first_row = self.rows.len(),
                Some(Markup::Separator(_)) if rest == self.document.text => self.skipped.push(line),
                // A third fence would open a second block, which is no part of the same board.
                Some(Markup::Fence) if fences() < 2 => self.skip(line)?,
                _ if line.chars().all(is_space) => self.skip(line)?,
                _ => self.add_row(&rest[..len], &cells)?,
            }
            rest = rest.get(len + 1..).unwrap_or_default();
        }
        Ok(())
    }

    fn add_matrix(&mut self, start: usize) -> Result<()> {
        let text = self.document.text;
        text[..start].split('\n').try_for_each(|line| self.skip(line))?;
        self.rows.pop();
        self.first_row = self.rows.len();
        let mut rows = Vec::new();
        let end = brackets::rows(text, start, &mut |row| {
            rows.extend((!row.trim().is_empty() && rows.len() <= MAX_ROWS).then_some(row));
        })?;
        if splitting::are_packed_strings(&rows, &self.marks) {
            self.dialect = Dialect::Packed;
            rows = rows.iter().flat_map(|row| Dialect::List.cells(row)).take(MAX_CELLS).collect();
        }
        rows.into_iter().try_for_each(|row| self.add_row(row, &self.dialect.cells(row)))?;
        match text[end..].trim().trim_end_matches(['`', '~']) {
            trailer if brackets::is_trailer(trailer) => Ok(()),
            other => Err(self.document.refusal(other, "follows the matrix", "remove it")),
        }
    }

    fn skip(&mut self, line: &'a str) -> Result<()> {
        self.skipped.extend(Some(line.trim()).filter(|text| !text.is_empty()));
        self.skipped.truncate(MAX_ROWS);
        self.add_row(&line[..0], &[])
    }

    fn add_row(&mut self, text: &'a str, cells: &[&'a str]) -> Result<()> {
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if cells.len() > MAX_CELLS || filled > 0 && self.rows.len() == MAX_ROWS {
            let failure = Failure::too_large("the board").at(self.document.line_of(text));
            return Err(failure.or_else("If each line is one square, give --layout marks"));
        }
        let words = cells[..filled].iter().map(|cell| self.words.of(cell)).collect();
        self.rows.push(Row { text, len: cells.len(), words });
        self.rows.truncate(MAX_ROWS);
        Ok(())
    }

    /// Deals with the lines that are not as long as a row, and measures what is left.
    fn square_up(&mut self) -> Result<()> {
        while self.rows.pop_if(|row| row.len == 0).is_some() {}
        // A row of marks outvotes one other line, such as a title, but not two.
        let mut votes = vec![0; 1 + self.rows.iter().map(|row| row.len).fold(0, usize::max)];
        for row in self.rows.iter().filter(|row| row.len > 0) {
            let marks = self.words.among(&row.words).filter(|word| word.is_anchor).count();
            votes[row.len] += if 2 * marks >= row.len { 3 } else { 2 };
        }
        self.usual_len = (0..votes.len()).max_by_key(|&len| votes[len]).unwrap_or(0);
        if let Some(header) = self.short_header() {
            self.rows[header].words.insert(0, EMPTY);
            self.rows[header].len += 1;
        }
        if self.form.area.is_none() && self.dialect != Dialect::List {
            self.skip_size_line()?;
            self.join_prose();
        }
        self.filled_columns = vec![false; self.rows.iter().map(|row| row.len).fold(0, usize::max)];
        for row in &self.rows {
            let columns = self.filled_columns.iter_mut().zip(&row.words);
            columns.for_each(|(is_filled, &word)| *is_filled |= word != EMPTY);
        }
        let body = &self.rows[self.rows.iter().position(|row| row.words.len() > 1).unwrap_or(0)..];
        let is_long = body.iter().filter(|row| row.len > 0).count() > 2;
        self.is_double_spaced = is_long && body.windows(2).all(|it| it[0].len.min(it[1].len) == 0);
        Ok(())
    }

    /// A header that has no cell above the labels, as R and pandas print it. It is one cell short,
    /// and is indented, or else is above every full row and ends in no mark.
    fn short_header(&self) -> Option<usize> {
        let width = self.usual_len;
        let texts = |row: &Row, from: usize| {
            self.words.among(&row.words).skip(from).filter(|word| word.is_text()).count()
        };
        let body =
            self.rows.iter().position(|row| row.len == width && texts(row, 1) + 1 < width)?;
        let is_on_top = self.rows[..body].iter().all(|row| row.len < width);
        let is_filled = self.rows[body..].iter().any(|row| row.words.len() == width);
        let has_labels = is_on_top && self.word(body, 0).is_text();
        self.rows[..body].iter().rposition(|row| match self.dialect {
            _ if row.len == 0 || row.len + 1 != width => false,
            Dialect::Spaced | Dialect::Aligned if row.indent() > self.rows[body].indent() => true,
            Dialect::Spaced | Dialect::Aligned => has_labels && texts(row, width - 2) == 1,
            Dialect::Delimited(_) => is_on_top && is_filled && texts(row, 0) == row.len.max(2),
            _ => false,
        })
    }

    /// Passes over a first line that gives the size of the rest, as in contest input.
    fn skip_size_line(&mut self) -> Result<()> {
        let mut rows = self.rows.iter_mut().filter(|row| row.len > 0);
        let (Some(first), height @ 1..) = (rows.next(), rows.count()) else { return Ok(()) };
        let size = [height, self.usual_len].map(|side| side.to_string());
        let line = Dialect::List.cells(first.text.trim_end_matches([',', ';']));
        let is_marks = !self.words.among(&first.words).any(|word| word.is_text());
        if line != size && line != size[..1] {
            return Ok(());
        } else if is_marks && first.len == self.usual_len {
            let what = "could be the board's size or its first row";
            return Err(self.document.refusal(first.text, what, "say which with --cells"));
        }
        self.skipped.push(first.text);
        *first = Row { text: &first.text[..0], len: 0, words: Vec::new() };
        Ok(())
    }

    /// Where no cell can be empty, a line is one cell if it is not as long as a row, and is words.
    /// Above the rows it may have as many marks too, as `Week 1` does.
    fn join_prose(&mut self) {
        let mut is_above = true;
        for row in self.rows.iter_mut().filter(|_| !self.dialect.has_empty_cells()) {
            let texts = self.words.among(&row.words).filter(|word| word.is_text());
            let texts: Vec<&str> = texts.map(|word| word.written).collect();
            let has_words = texts.iter().any(|&text| text != texts[0] || text.chars().count() > 1);
            is_above &= row.len != self.usual_len;
            let fewest_texts = if is_above && has_words { row.len.div_ceil(2) } else { row.len };
            if texts.len() >= fewest_texts.max(1) && row.len != self.usual_len {
                (row.len, row.words) = (1, vec![self.words.of(row.text.trim())]);
            }
        }
    }
}
