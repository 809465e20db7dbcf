//! Finds the dialect of a sheet: the one that shows the most marks, or failing that the most cells.

use std::collections::VecDeque;

use crate::input::{
    marks::Marks,
    tokens::{DELIMITERS, Dialect, Markup, unquoted, whole_lines},
};

/// The sample is this many lines at each end, and this many characters of each: enough to pass any
/// titles and labels, and nothing beside the time to split the whole.
const SAMPLE_LINES: usize = 12;
const SAMPLE_WIDTH: usize = 200;

/// The marks that a dialect shows, and then the cells.
type Shown = (usize, usize);

pub fn dialect(text: &str, named: &Marks) -> Dialect {
    let sample = sample(text);
    let shown = |dialect: Dialect| {
        let lines = sample.iter().filter_map(|line| shown_in(line, dialect, named));
        lines.fold((0, 0), |(marks, cells), line| (marks + line.0, cells + line.1))
    };
    let loose = [Dialect::LabelAndPacked, Dialect::Spaced, Dialect::Packed];
    // Of equals, the last wins.
    let all = loose.into_iter().chain(DELIMITERS.map(Dialect::Delimited));
    let best = all.max_by_key(|&dialect| shown(dialect)).unwrap_or(Dialect::Packed);
    let has_spaces_in_cells = best == Dialect::Spaced
        && evenness(&sample, Dialect::Aligned) > evenness(&sample, best)
        && 2 * shown(Dialect::Aligned).0 > shown(best).0;
    if has_spaces_in_cells { Dialect::Aligned } else { best }
}

fn sample<'a>(text: &'a str) -> Vec<&'a str> {
    let mut lines =
        whole_lines(text).filter(|line| line.contains(|it| it != ' ') && !Markup::is_fence(line));
    let first: Vec<&str> = lines.by_ref().take(SAMPLE_LINES).collect();
    let mut last = VecDeque::new();
    for line in lines {
        last.truncate(SAMPLE_LINES - 1);
        last.push_front(line);
    }
    let cut =
        |line: &'a str| line.char_indices().nth(SAMPLE_WIDTH).map_or(line, |(at, _)| &line[..at]);
    first.into_iter().chain(last).map(cut).collect()
}

/// How well the lines agree on a width. One that is a cell short, as a header may be, counts half.
fn evenness(sample: &[&str], dialect: Dialect) -> Option<usize> {
    let lens: Vec<usize> = sample.iter().map(|line| dialect.cells(line).len()).collect();
    let agreement = |&width: &usize| -> usize {
        lens.iter().map(|&len| 2 * usize::from(len == width) + usize::from(len + 1 == width)).sum()
    };
    lens.iter().filter(|&&len| len > 1).map(agreement).max()
}

/// `None` if the line is unlike a row of this dialect.
fn shown_in(line: &str, dialect: Dialect, named: &Marks) -> Option<Shown> {
    let is_mark = |cell: &str| named.shows(cell.trim_matches('"'));
    let (marks, others): (Vec<&str>, Vec<&str>) =
        dialect.cells(line).into_iter().partition(|cell| is_mark(cell));
    let cells = marks.len() + others.len();
    let row = line.trim();
    // A packed row has no separator, and but one mark that was not named.
    let are_packed = |others: &[&str]| {
        let is_alike = |other: &&str| *other == others[0] || named.rest.is_some();
        others.iter().all(is_alike) && !others.concat().contains([' ', '\t', ',', ';'])
    };
    let is_row = match dialect {
        Dialect::Packed => {
            let is_name_before_empty_cells =
                line.ends_with('\t') && others.concat().contains(char::is_alphabetic);
            let is_one_mark = cells > 1 && is_mark(unquoted(row).unwrap_or(row));
            are_packed(&others) && !is_name_before_empty_cells && !is_one_mark
        }
        Dialect::LabelAndPacked => {
            let (label, squares) = row.rsplit_once([' ', '\t'])?;
            let mut letters = label.split_whitespace().flat_map(|it| Dialect::Packed.cells(it));
            let is_label = !is_mark(label.trim()) && !letters.all(is_mark);
            cells > 2 && is_label && !is_mark(squares) && are_packed(others.get(1..)?)
        }
        Dialect::Spaced if others.iter().any(|other| other.ends_with([',', ';'])) => false,
        Dialect::Spaced if cells == 1 => others.is_empty() && !line.contains('\t'),
        Dialect::Spaced => !row.contains('\t') || others.is_empty() && row.contains(' '),
        _ => cells > 1,
    };
    is_row.then_some((marks.len(), cells))
}
