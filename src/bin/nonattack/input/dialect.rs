//! The ways in which a row is split into cells, and the choice among them.

use std::{mem, ops::ControlFlow};

use crate::input::{
    quoting::{Visitor, delimited, quotation},
    text::is_fence,
};

/// The choice is made on this many lines at each end, and this many characters of each.
const SAMPLE_LINES: usize = 12;
const SAMPLE_WIDTH: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// CSV, in which a cell may be empty.
    Delimited(char),
    /// A row of a Markdown table.
    Piped,
    /// A character for each cell.
    Packed,
    Spaced,
    /// Two spaces or more between cells, which may hold single ones, as pandas prints.
    Aligned,
    /// A label, a space, and then packed cells.
    LabelAndPacked,
    /// The inside of brackets: commas, spaces and line breaks all separate.
    List,
}

impl Dialect {
    /// The dialect that shows the most marks, or failing that the most cells.
    pub fn choose(text: &str, is_mark: &impl Fn(&str) -> bool) -> Self {
        let cut =
            |line: &'_ str| line.char_indices().nth(SAMPLE_WIDTH).map_or(line.len(), |(at, _)| at);
        let mut lines = text
            .lines()
            .filter(|line| line.contains(|it| it != ' ') && !is_fence(line))
            .map(|line| &line[..cut(line)]);
        let mut sample: Vec<&str> = lines.by_ref().take(SAMPLE_LINES).collect();
        sample.extend(lines.rev().take(SAMPLE_LINES));
        let score = |dialect: &Self| {
            let fitting = sample.iter().filter_map(|line| dialect.marks_in(line, is_mark));
            fitting.fold((0, 0), |(all_marks, all_cells), (marks, cells)| {
                (all_marks + marks, all_cells + cells)
            })
        };
        // Of equals, the last wins.
        let delimited = [',', ';', '\t'].map(Self::Delimited);
        let all = [Self::LabelAndPacked, Self::Spaced, Self::Packed].into_iter().chain(delimited);
        let lines_up = |dialect: Self| {
            let lens: Vec<usize> = sample.iter().map(|line| dialect.cells(line).len()).collect();
            let like = |&width: &usize| {
                lens.iter().filter(|&&len| len == width || len + 1 == width).count()
                    + lens.iter().filter(|&&len| len == width).count()
            };
            lens.iter().filter(|&&len| len > 1).map(like).max()
        };
        match all.max_by_key(score).unwrap_or(Self::Packed) {
            Self::Spaced
                if lines_up(Self::Aligned) > lines_up(Self::Spaced)
                    && 2 * score(&Self::Aligned).0 > score(&Self::Spaced).0 =>
            {
                Self::Aligned
            }
            best => best,
        }
    }

    /// Whether a cell can be empty, and so a line can leave off its last cells.
    pub fn has_empty_cells(self) -> bool {
        matches!(self, Self::Delimited(_) | Self::Piped)
    }

    /// The offset and the text of each cell of one row.
    pub fn cells(self, row: &str) -> Vec<(usize, &str)> {
        let mut cells = Vec::new();
        self.split(row, &mut |offset, cell| {
            cells.push((offset, cell));
            ControlFlow::Continue(())
        });
        cells
    }

    /// The marks and the cells in a line, unless the line is unlike a row of this dialect.
    fn marks_in(self, line: &str, is_mark: &impl Fn(&str) -> bool) -> Option<(usize, usize)> {
        let (marks, others): (Vec<&str>, Vec<&str>) =
            self.cells(line).into_iter().map(|(_, cell)| cell).partition(|cell| is_mark(cell));
        let marks = marks.len();
        let cells = marks + others.len();
        let trimmed = line.trim();
        let are_packed = |others: &[&str]| {
            others.iter().all(|other| *other == others[0] && ![" ", "\t", ",", ";"].contains(other))
        };
        let fits = match self {
            Self::Delimited(_) | Self::Piped | Self::Aligned | Self::List => cells > 1,
            // A short name, with empty cells after it.
            Self::Packed
                if line.ends_with('\t') && others.concat().contains(char::is_alphabetic) =>
            {
                false
            }
            Self::Packed => {
                cells > 0
                    && are_packed(&others)
                    && (cells == 1 || !is_mark(trimmed.trim_matches('"')))
            }
            Self::Spaced if others.iter().any(|other| other.ends_with([',', ';'])) => false,
            Self::Spaced if cells == 1 => marks == 1 && !line.contains('\t'),
            Self::Spaced => {
                cells > 1 && (!trimmed.contains('\t') || others.is_empty() && trimmed.contains(' '))
            }
            Self::LabelAndPacked => {
                let (label, row) = trimmed.rsplit_once([' ', '\t'])?;
                let is_row = |text: &str| {
                    text.split_whitespace().flat_map(str::chars).all(|it| is_mark(&it.to_string()))
                };
                cells > 2
                    && !is_mark(row.trim_matches('"'))
                    && !is_mark(label.trim())
                    && !is_row(label)
                    && are_packed(others.get(1..)?)
            }
        };
        fits.then_some((marks, cells))
    }

    /// Visits the cells of the row that starts `text`, and returns its length. It ends with its
    /// line, unless the break is in quotes; a list is the whole text.
    pub fn split<'a>(self, text: &'a str, visit: &mut impl Visitor<'a>) -> usize {
        let line = &text[..text.find('\n').unwrap_or(text.len())];
        let start = line.len() - line.trim_start().len();
        let _stopped = match self {
            Self::Delimited(delimiter) => return delimited(text, delimiter, visit),
            Self::List => {
                let _stopped = separated(text, &[' ', '\t', '\n', ','], visit);
                return text.len();
            }
            Self::Spaced => separated(line, &[' ', '\t'], visit),
            Self::Aligned => pieces(line, 0, "  ")
                .filter(|(_, cell)| !cell.is_empty())
                .try_for_each(|(at, cell)| visit(at, cell)),
            Self::Piped => {
                let inside = line.trim_end().strip_suffix('|').unwrap_or(line);
                let start = start + usize::from(line[start..].starts_with('|'));
                pieces(inside, start.min(inside.len()), "|")
                    .try_for_each(|(at, cell)| visit(at, cell))
            }
            Self::Packed => packed(line, start, visit),
            Self::LabelAndPacked => {
                match line.trim_end().rfind([' ', '\t']).filter(|&gap| gap > start) {
                    Some(gap) if visit(start, line[..gap].trim()).is_continue() => {
                        packed(line, gap + 1, visit)
                    }
                    _ => visit(start, line.trim()),
                }
            }
        };
        line.len()
    }
}

/// The offset and the trimmed text of each piece of a line, from `start` on.
fn pieces<'a>(
    line: &'a str,
    start: usize,
    separator: &'a str,
) -> impl Iterator<Item = (usize, &'a str)> {
    line[start..].split(separator).scan(start, move |next, piece| {
        let at = mem::replace(next, *next + piece.len() + separator.len());
        Some((at + piece.len() - piece.trim_start().len(), piece.trim()))
    })
}

/// Whether a line is the rule under the header of a Markdown table.
pub fn is_table_rule(line: &str) -> bool {
    let is_dashes =
        |cell: &str| cell.contains('-') && cell.trim_matches(':').trim_matches('-').is_empty();
    line.contains('|') && line.trim().trim_matches('|').split('|').map(str::trim).all(is_dashes)
}

fn packed<'a>(line: &'a str, start: usize, visit: &mut impl Visitor<'a>) -> ControlFlow<()> {
    let row = line[start..].trim_end();
    let (start, row) = match quotation(row, '"') {
        Some(inside) if inside.len() + 2 == row.len() => (start + 1, inside),
        _ => (start, row),
    };
    row.char_indices().try_for_each(|(at, cell)| visit(start + at, &row[at..at + cell.len_utf8()]))
}

/// Splits at runs of separators. Two commas in one run have an empty cell between them.
fn separated<'a>(
    text: &'a str,
    separators: &[char],
    visit: &mut impl Visitor<'a>,
) -> ControlFlow<()> {
    let mut rest = text;
    loop {
        let cell = rest.trim_start_matches(separators);
        let gap = &rest[..rest.len() - cell.len()];
        let start = text.len() - cell.len();
        for (at, _) in gap.match_indices(',').skip(usize::from(rest.len() < text.len())) {
            visit(start - gap.len() + at, "")?;
        }
        if cell.is_empty() {
            return ControlFlow::Continue(());
        }
        let (word, len) = match quotation(cell, '"').or_else(|| quotation(cell, '\'')) {
            Some(inside) => (inside.trim(), inside.len() + 2),
            None => {
                let len = cell.find(separators).unwrap_or(cell.len());
                (&cell[..len], len)
            }
        };
        visit(start, word)?;
        rest = &cell[len..];
    }
}
