//! Finds the board in a sheet: below any titles and a header, and right of a column of labels.

use std::collections::{BTreeMap, HashSet};

use super::{
    dialect::Dialect,
    labels::{self, Labels},
    marks::Legend,
    rows::{MAX_TITLES, Row, Sheet, Word},
};

#[derive(Clone, Copy)]
pub struct Header {
    pub row: usize,
    /// 1 if it has no cell above the labels, as R and pandas print it.
    pub shift: usize,
}

impl Header {
    pub fn word(self, sheet: &Sheet, column: usize) -> Word {
        column.checked_sub(self.shift).map_or(Word::EMPTY, |at| sheet.rows[self.row].word(at))
    }
}

pub struct Grid {
    /// The number of cells in most rows, a label included.
    pub width: usize,
    pub header: Option<Header>,
    pub label_column: Option<usize>,
    pub first_row: usize,
}

impl Grid {
    pub fn find(sheet: &Sheet, legend: &Legend) -> Self {
        let marks_in = |row: &Row| row.filled().filter(|&word| legend.is_mark(word)).count();
        let mut widths: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
        for row in &sheet.rows {
            let (rows_of_marks, rows) = widths.entry(row.len).or_default();
            *rows_of_marks += usize::from(2 * marks_in(row) >= row.filled().count().max(1));
            *rows += 1;
        }
        let width =
            widths.into_iter().max_by_key(|&(_, votes)| votes).map_or(0, |(width, _)| width);
        Finder { sheet, legend, width }.grid()
    }

    pub fn first_column(&self) -> usize {
        self.label_column.map_or(0, |labels| labels + 1)
    }
}

struct Finder<'a> {
    sheet: &'a Sheet<'a>,
    legend: &'a Legend,
    width: usize,
}

impl Finder<'_> {
    fn grid(&self) -> Grid {
        let filled = (0..self.sheet.rows.len()).filter(|&row| !self.sheet.rows[row].is_empty());
        let leading: Vec<usize> = filled.take(MAX_TITLES).collect();
        let titles = leading.iter().take_while(|&&row| self.may_be_title(row)).count();

        let candidates = &leading[..leading.len().min(titles + 1)];
        let mut headed = candidates.iter().filter_map(|&row| self.under_header(row));
        if let Some(first) = headed.next() {
            // A title can have as many words as the header below it.
            let is_loose = self.sheet.dialect == Dialect::Spaced
                || first.header.is_some_and(|it| it.shift > 0);
            return headed.next().filter(|_| is_loose).unwrap_or(first);
        }

        // With no header, a title may turn out to be the label of a row.
        let below = |titles: &[usize]| titles.last().map_or(0, |row| row + 1);
        let mut titles = &leading[..titles];
        let has_no_mark = |&column: &usize| {
            !self.sheet.rows.iter().any(|row| self.legend.is_mark(row.word(column)))
        };
        let labels = self.labels_from(below(titles), Labels::Yes);
        if let Some(column) = labels.or(self.labels_from(0, Labels::Yes).filter(has_no_mark)) {
            titles = &titles
                [..titles.iter().take_while(|&&row| !self.may_be_labelled(row, column)).count()];
        }
        // A board is not all title.
        let first_row = Some(below(titles)).filter(|&row| row < self.sheet.rows.len()).unwrap_or(0);
        let label_column = self.labels_from(first_row, Labels::Yes);
        Grid { width: self.width, header: None, label_column, first_row }
    }

    fn may_be_title(&self, at: usize) -> bool {
        let row = &self.sheet.rows[at];
        let others: Vec<Word> = row.filled().filter(|&word| !self.legend.is_mark(word)).collect();
        let kinds = others.iter().collect::<HashSet<_>>().len();
        let marks = row.filled().count() - others.len();
        let fits = row.len == self.width;
        let mut spellings = others.iter().map(|&word| self.sheet.spelling(word));
        if self.sheet.dialect == Dialect::Packed {
            let has_space = spellings.any(|word| word == " ");
            return marks == 0 && !fits
                || kinds > 1 && (marks == 0 || has_space || !fits && marks < 3 * others.len());
        }
        let has_a_word = spellings
            .any(|word| word.contains(char::is_alphabetic) && !self.legend.may_be_typo(word));
        match (fits, marks) {
            (true, 0) => has_a_word && (kinds > 1 || others.len() == 1),
            (true, _) => false,
            (false, 0) => true,
            (false, _) => has_a_word && marks <= others.len(),
        }
    }

    /// Whether a row could be one of the board's, if this column holds labels.
    fn may_be_labelled(&self, at: usize, column: usize) -> bool {
        let row = &self.sheet.rows[at];
        let is_bare_label = row.len > 1 && row.filled().eq([row.word(column)]);
        let has_cells = row.len == self.width && row.filled().count() > 1;
        is_bare_label && self.legend.empty_is_mark
            || has_cells
            || row.filled().any(|word| self.legend.is_mark(word))
    }

    /// The first column with anything in it, if from this row down it is labels, this surely.
    fn labels_from(&self, first_row: usize, sure: Labels) -> Option<usize> {
        let column =
            self.sheet.used_columns(first_row).next().filter(|column| column + 1 < self.width)?;
        let rows = self.sheet.rows[first_row..].iter().filter(|row| !row.is_empty());
        let words: Vec<Word> =
            rows.clone().map(|row| row.word(column)).filter(|word| !word.is_empty()).collect();
        let are_labels = self.sheet.dialect != Dialect::Packed
            && 2 * words.len() > rows.count()
            && labels::judge(&words, self.sheet, self.legend) >= sure;
        are_labels.then_some(column)
    }

    /// The grid below a row, if that row is a header.
    fn under_header(&self, at: usize) -> Option<Grid> {
        let (sheet, row, first_row) = (self.sheet, &self.sheet.rows[at], at + 1);
        if matches!(sheet.dialect, Dialect::Packed | Dialect::LabelAndPacked)
            || first_row == sheet.rows.len()
        {
            return None;
        }
        let has_text = row.filled().any(|word| !self.legend.is_mark(word));
        let is_indented = sheet.indent(at) > sheet.indent(first_row);
        let is_short = row.len + 1 == self.width && (has_text || is_indented);
        let header = Header { row: at, shift: usize::from(is_short) };
        if !is_short && !(row.words.len()..=row.len).contains(&self.width) {
            return None;
        }

        let under_empty_corner = |&column: &usize| header.word(sheet, column).is_empty();
        // A line of words that merely comes out one short is weak evidence of a corner.
        let least = if is_short && !is_indented { Labels::Yes } else { Labels::Maybe };
        let cornered = self.labels_from(first_row, least).filter(under_empty_corner);
        let label_column = cornered.or_else(|| self.labels_from(first_row, Labels::Yes));
        let columns = label_column.map_or(0, |column| column + 1)..self.width;
        let names: Vec<Word> = columns
            .clone()
            .map(|column| header.word(sheet, column))
            .filter(|word| !word.is_empty())
            .collect();

        let used = sheet.used_columns(first_row).filter(|column| columns.contains(column));
        let covers = 2 * used.clone().filter(under_empty_corner).count() < used.count().max(1);
        let is_headed = label_column.is_some() || !is_short && names.len() >= columns.len().min(2);
        let sure = if cornered.is_some() { Labels::Maybe } else { Labels::Yes };
        (covers && is_headed && labels::judge(&names, sheet, self.legend) >= sure).then_some(Grid {
            width: self.width,
            header: Some(header),
            label_column,
            first_row,
        })
    }
}
