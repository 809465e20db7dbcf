//! Finds the dialect of a sheet: the one that shows the most marks, or failing that the most cells.

use crate::input::{
    marks::Marks,
    text::spelling::is_number,
    tokens::{DELIMITERS, Dialect, Markup, brackets, unquoted, whole_lines},
};

/// The sample is this many lines at each end, and this many characters of each: enough to pass any
/// titles and labels, and nothing beside the time to split the whole.
const SAMPLE_LINES: usize = 12;
const SAMPLE_WIDTH: usize = 200;

/// With where the brackets start, if it is a matrix.
pub fn dialect(text: &str, marks: &Marks) -> (Dialect, Option<usize>) {
    let is_entry = |cell: &str| marks.shows(cell) || is_number(cell) || cell.chars().count() == 1;
    let has_bracket_marks = ["[", "{", "("].iter().any(|bracket| marks.shows(bracket));
    match (Markup::dialect(text), brackets::start(text, &is_entry)) {
        (Some(declared), _) => (declared, None),
        (None, Some(start)) if !has_bracket_marks => (Dialect::List, Some(start)),
        _ => (best_for(&sample(text), marks), None),
    }
}

/// Whether some lists hold strings that are whole rows, and not marks.
pub fn are_packed_strings(lists: &[&str], marks: &Marks) -> bool {
    let mut cells = lists.iter().flat_map(|list| Dialect::List.cells(list));
    lists.iter().all(|list| list.trim_start().starts_with(['"', '\'']))
        && !cells.clone().any(|cell| marks.shows(cell))
        && cells.any(|cell| Dialect::Packed.cells(cell).iter().any(|it| marks.shows(it)))
}

fn best_for(sample: &[&str], marks: &Marks) -> Dialect {
    let shown = |dialect: Dialect| {
        let lines = sample.iter().filter_map(|line| shown_in(line, dialect, marks));
        lines.fold((0, 0), |(marks, cells), line| (marks + line.0, cells + line.1))
    };
    let loose = [Dialect::LabelAndPacked, Dialect::Spaced, Dialect::Packed];
    // Of equals, the last wins.
    let all = loose.into_iter().chain(DELIMITERS.map(Dialect::Delimited));
    let best = all.max_by_key(|&dialect| shown(dialect)).unwrap_or(Dialect::Packed);
    let has_spaces_in_cells = best == Dialect::Spaced
        && evenness(sample, Dialect::Aligned) > evenness(sample, best)
        && 2 * shown(Dialect::Aligned).0 > shown(best).0;
    if has_spaces_in_cells { Dialect::Aligned } else { best }
}

fn sample<'a>(text: &'a str) -> Vec<&'a str> {
    let lines = whole_lines(text).filter(|it| it.contains(|it| it != ' ') && !Markup::is_fence(it));
    let middle = SAMPLE_LINES..lines.clone().count().saturating_sub(SAMPLE_LINES);
    let cut = |it: &'a str| it.char_indices().nth(SAMPLE_WIDTH).map_or(it, |(at, _)| &it[..at]);
    lines.enumerate().filter(|(at, _)| !middle.contains(at)).map(|(_, line)| cut(line)).collect()
}

/// How well the lines agree on a width. One that is a cell short, as a header may be, counts half.
fn evenness(sample: &[&str], dialect: Dialect) -> Option<usize> {
    let lens: Vec<usize> = sample.iter().map(|line| dialect.cells(line).len()).collect();
    let lines_of = |width: usize| lens.iter().filter(|&&len| len == width).count();
    lens.iter().filter(|&&len| len > 1).map(|&len| 2 * lines_of(len) + lines_of(len - 1)).max()
}

/// The marks and the cells of a line, unless it is unlike a row of this dialect.
fn shown_in(line: &str, dialect: Dialect, named: &Marks) -> Option<(usize, usize)> {
    let is_mark = |cell: &str| named.shows(cell.trim_matches('"'));
    let mut others = dialect.cells(line);
    let cells = others.len();
    others.retain(|cell| !is_mark(cell));
    let row = line.trim();
    // A packed row has no separator, and but one mark that was not named.
    let are_packed = |others: &[&str]| {
        let is_alike = |other: &&str| *other == others[0] || named.rest.is_some();
        others.iter().all(is_alike) && !others.concat().contains([' ', '\t', ',', ';'])
    };
    let is_row = match dialect {
        Dialect::Packed => {
            let is_a_name = line.ends_with('\t') && others.concat().contains(char::is_alphabetic);
            let is_one_mark = cells > 1 && is_mark(unquoted(row).unwrap_or(row));
            are_packed(&others) && !is_a_name && !is_one_mark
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
    is_row.then_some((cells - others.len(), cells))
}
