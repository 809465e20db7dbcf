//! The marks that a board is written in, when the user has not named both sides.

use super::{
    GridOptions,
    bounds::Bounds,
    cells::Sheet,
    doubts::NAME_THE_CELLS,
    layout::Layout,
    line::{Line, Marked, is_number},
    words::Word,
};
use crate::{
    failure::{Failure, Result, quoted},
    input::{
        headings::is_an_answer,
        marks::{Marks, absent_mark, is_standard},
        tokens::{Area, Axis},
    },
};

pub fn choose(sheet: &Sheet, options: &GridOptions, given: Option<&Area>) -> Result<Marks> {
    let named = &options.marks;
    match named.open_sides()[..] {
        [_, _] => standard_pair(sheet, options, given),
        [_] if named.rest.is_none() => {
            let other = other_mark(sheet, options, given).unwrap_or(Word::EMPTY);
            Ok(named.completed(&[sheet.words.spelling(other)]))
        }
        _ => Ok(named.clone()),
    }
}

/// The pair that accounts for the most cells, where a sheet has several.
fn standard_pair(sheet: &Sheet, options: &GridOptions, given: Option<&Area>) -> Result<Marks> {
    let occurs = |marks: &Marks| {
        let is_listed = |word: &str| marks.listed_as(word).is_some();
        match given {
            Some(area) => sheet.words_in(area).any(|word| is_listed(sheet.words.spelling(word))),
            None => sheet.words.spellings.iter().any(|word| is_listed(word)),
        }
    };
    let mut pairs: Vec<Marks> = options.marks.with_standard_pairs().filter(occurs).collect();
    if pairs.len() > 1 {
        // Other cells halve the worth of the marks at most, since a few may be slips.
        pairs.sort_by_cached_key(|marks| {
            let marked = Marked::new(sheet, marks, options);
            let Some(Bounds { area, .. }) = Bounds::find(&marked, given) else { return 0 };
            let found = sheet.words_in(&area).filter(|&word| marked.is_anchor(word)).count();
            let others = sheet.words_in(&area).filter(|&word| marked.meaning(word).is_none());
            2 * found - others.count().min(found)
        });
    }
    pairs.pop().ok_or_else(|| no_marks(sheet, options))
}

/// The one other mark: the commonest among the named ones or, if there is none, a word beside them.
fn other_mark(sheet: &Sheet, options: &GridOptions, given: Option<&Area>) -> Option<Word> {
    let named = Marked::new(sheet, &options.marks, options);
    let commonest_in = |area: &Area| {
        let is_used = |&at: &usize| !sheet.is_empty(Axis::Column, at);
        let columns: Vec<usize> = area.columns.clone().filter(is_used).collect();
        let rows = sheet.rows[area.rows.clone()].iter().filter(|row| !row.is_empty());
        let words = rows.flat_map(|row| columns.iter().map(|&at| row.word(at)));
        let can_be_it = |word: &Word| sheet.can_have_empty_marks() || !word.is_empty();
        let unnamed = words.filter(|&word| named.meaning(word).is_none()).filter(can_be_it);
        sheet.words.commonest(unnamed).map(|(word, _)| word)
    };
    if let Some(area) = given {
        return commonest_in(area);
    } else if options.marks.are_unseen() {
        let recurs = |word: &Word| named.texts_past(0).filter(|it| it == word).nth(1).is_some();
        let commonest = named.commonest_text().map(|(word, _)| word);
        return commonest.filter(recurs).or_else(|| lone_text(sheet));
    }
    let with_empty = options.marks.completed(&[""]);
    let marked = Marked::new(sheet, &with_empty, options);
    let Bounds { core, area, unclear, .. } = Bounds::find(&marked, None)?;
    let is_of_the_other = |line: &&Line| {
        let is_unlike_the_rest = marked.side(line.axis, &area).is_series();
        let is_a_mark = line.texts.first().is_some_and(|it| is_an_answer(it) || is_standard(it));
        line.words == 1
            && line.is_full
            && (is_a_mark || line.is_one_answer() && !is_unlike_the_rest)
    };
    let beside = || sheet.words.spelled(unclear.iter().find(is_of_the_other)?.texts[0]);
    commonest_in(&core).or_else(|| commonest_in(&area)).or_else(beside)
}

/// A word that comes once is a mark only if it looks like one, in a row that is no header.
fn lone_text(sheet: &Sheet) -> Option<Word> {
    let is_like_a_mark = |word: &str| word.chars().count() == 1 || is_an_answer(word);
    sheet.rows.iter().rev().find_map(|row| {
        let mut texts = row.words.iter().skip(1).copied().filter(|word| !word.is_empty());
        let is_sparse = 2 * texts.clone().count() < row.len;
        texts.rfind(|&word| is_sparse && is_like_a_mark(sheet.words.spelling(word)))
    })
}

/// A guess at the marks is wrong if another word outnumbers them: that is the mark, and any ones and
/// zeros are its sums.
pub fn refuse_a_commoner_word(marked: &Marked, layout: &Layout) -> Result<()> {
    let sheet = marked.sheet;
    let guessed = marked.options.marks.open_sides().len();
    let shows_no_mark = guessed == 1 && marked.options.marks.are_unseen();
    let squares = layout.rows.len() * layout.columns.len();
    // Where just the empty cell is named, more labels and notes than squares are squares.
    if let Some(word) = shows_no_mark.then(|| marked.texts_past(1).nth(squares + 1)).flatten() {
        let (place, found) = sheet.first(word);
        let what = format!("{} may be a label, or one of many marks", quoted(found));
        return Err(Failure::new(
            what,
            format!("{NAME_THE_CELLS}, and what they mean with --rest"),
        )
        .at(place));
    }
    let Some((word, times)) = marked.commonest_text().filter(|_| guessed > 0) else {
        return Ok(());
    };
    let spelling = sheet.words.spelling(word);
    let is_like_a_mark = match guessed {
        2 if is_number(spelling) => {
            is_standard(spelling) && marked.texts_past(1).any(|it| it == word)
        }
        2 => true,
        _ => !is_number(spelling) && times > 2 && sheet.is_spread(word),
    };
    let mut marks = layout.words(sheet).filter(|&it| marked.is_anchor(it));
    if is_like_a_mark && times > 1 && marks.nth(times).is_none() {
        Err(unexplained_mark(sheet, word))
    } else {
        Ok(())
    }
}

/// Why a sheet has no board in any marks.
pub fn no_marks(sheet: &Sheet, options: &GridOptions) -> Failure {
    let named = &options.marks;
    match (
        Marked::new(sheet, named, options).commonest_text(),
        named.all().find(|it| !it.is_empty()),
    ) {
        (Some((word, _)), Some(absent)) => {
            let (place, found) = sheet.first(word);
            absent_mark(absent, found).at(place)
        }
        (Some((word, _)), None) => unexplained_mark(sheet, word),
        (None, _) => {
            Failure::new("every cell is empty", "say what that means with --usable or --blocked")
        }
    }
}

fn unexplained_mark(sheet: &Sheet, word: Word) -> Failure {
    let (place, found) = sheet.first(word);
    let cure = "say what the marks mean with --usable or --blocked, and where they are with --cells; \
                for lines of names, say whether they are pairs, groups, a roster or marks with --layout";
    Failure::new(format!("the mark {} could mean usable or blocked", quoted(found)), cure).at(place)
}
