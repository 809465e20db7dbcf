//! The sets of marks that a board may be written in, when the user has not named both sides.

use super::{
    cells::Sheet,
    edges::{self, Edge},
    layout::Layout,
    line::{Marked, has_digit},
    marks::{Marks, is_standard},
    roles::Role,
    words::Word,
};
use crate::input::tokens::Area;

pub fn propose(sheet: &Sheet, named: &Marks, given: Option<&Area>) -> Vec<Marks> {
    match named.open_sides()[..] {
        [_, _] => {
            let spellings = sheet.words.spellings.iter();
            let times = given.map(|area| sheet.words.tally(sheet.words_in(area)));
            let is_there = |&(at, _): &(usize, &String)| times.as_ref().is_none_or(|it| it[at] > 0);
            let words: Vec<(usize, &String)> = spellings.enumerate().filter(is_there).collect();
            let occurs = |marks: &Marks| words.iter().any(|(_, it)| marks.listed_as(it).is_some());
            named.with_standard_pairs().filter(occurs).collect()
        }
        [_] if named.rest.is_none() => {
            other_marks(sheet, named, given).iter().map(|it| named.completed(&[it])).collect()
        }
        _ => vec![named.clone()],
    }
}

/// What the one other mark may be. It is sure if it lies among the named ones. Otherwise it is the
/// empty cell, which stands for none if that is named too, or a word beside them.
fn other_marks(sheet: &Sheet, named: &Marks, given: Option<&Area>) -> Vec<String> {
    let marked = Marked::new(sheet, named);
    let can_be_empty = sheet.can_have_empty_marks();
    let is_unnamed =
        |word: &Word| marked.meaning(*word).is_none() && (can_be_empty || !word.is_empty());
    let spelled = |word: Word| sheet.words.spelling(word).to_owned();
    let commonest_in = |area: &Area| {
        let layout = Layout::of(&marked, area.clone(), false);
        let (word, _) = sheet.words.commonest(layout.words(sheet).filter(is_unnamed))?;
        Some(vec![spelled(word)])
    };
    if let Some(area) = given {
        return commonest_in(area).unwrap_or(vec![String::new()]);
    }
    let with_empty = named.completed(&[""]);
    let with_empty = Marked::new(sheet, &with_empty);
    let block = edges::find(&with_empty);
    let shows_none = named.all().all(str::is_empty);
    let commonest = marked.commonest_text();
    let spread =
        commonest.map(|(word, _)| word).filter(|&it| block.is_none() || sheet.is_spread(it));
    let (Some(block), false) = (block, shows_none && spread.is_some()) else {
        return Vec::from_iter(spread.filter(|_| shows_none).map(spelled));
    };
    commonest_in(&block.core).unwrap_or_else(|| {
        let beside = block.edges.iter().filter(|edge| may_be_the_other(&marked, edge));
        let mut words: Vec<String> = beside.map(|edge| edge.line.texts[0].to_owned()).collect();
        let repeated = commonest.filter(|&(_, times)| times > 1).map(|(word, _)| word);
        let anywhere = if shows_none { repeated.or(lone_text(sheet)) } else { spread };
        words.extend(
            anywhere.map(spelled).filter(|it| !is_wordy(it) && (is_standard(it) || !has_digit(it))),
        );
        words.push(String::new());
        words.sort_unstable();
        words.dedup();
        words
    })
}

/// The last word past the first column in a row that is half empty, as a header is not.
fn lone_text(sheet: &Sheet) -> Option<Word> {
    sheet.rows.iter().rev().find_map(|row| {
        let mut texts = row.words.iter().skip(1).copied().filter(|word| !word.is_empty());
        let is_sparse = 2 * texts.clone().count() < row.len;
        texts.rfind(|&word| is_sparse && !is_wordy(sheet.words.spelling(word)))
    })
}

fn is_wordy(text: &str) -> bool {
    text.contains([' ', '@', ':'])
}

/// Whether a line beside the named marks is of one word, which is more like a mark than a label.
fn may_be_the_other(marked: &Marked, Edge { line, role }: &Edge) -> bool {
    let sheet = marked.sheet;
    let (1, Some(&text)) = (line.kinds, line.texts.first()) else { return false };
    let words = sheet.rows.iter().flat_map(|row| &row.words);
    let recurs = words.filter(|&&it| sheet.words.spelling(it) == text).nth(1).is_some();
    let is_figure = has_digit(text) && !is_standard(text) && line.label.is_some();
    let is_heading = *role == Role::Margin && line.is_cornered() || line.is_called_a_margin();
    (line.is_full || marked.has_empty_mark())
        && !is_figure
        && !is_heading
        && (recurs || *role != Role::Margin && !is_wordy(text))
}
