//! Tells a line of labels from a line of marks with a typo in it.

use std::collections::HashSet;

use super::{
    marks::Legend,
    rows::{Sheet, Word},
};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Labels {
    No,
    /// Only if the corner is empty and the other edge may be labels too, as in `,0,1` over `0,...`.
    Maybe,
    Yes,
}

/// Judges the cells along one edge that are not empty.
pub fn judge(words: &[Word], sheet: &Sheet, legend: &Legend) -> Labels {
    let spellings = || words.iter().map(|&word| sheet.spelling(word));
    let others: Vec<&str> = words
        .iter()
        .filter(|&&word| !legend.is_mark(word))
        .map(|&word| sheet.spelling(word))
        .collect();
    let distinct = words.iter().collect::<HashSet<_>>().len();

    let counts_from =
        |first: usize| spellings().zip(first..).all(|(word, number)| word.parse() == Ok(number));
    if !words.is_empty() && counts_from(0) || words.len() > 1 && counts_from(1) {
        // With one number that is no mark, it could as well be a weight among marks.
        return if others.len() > 1 { Labels::Yes } else { Labels::Maybe };
    }
    let has_no_mark = others.len() == words.len();
    if others.is_empty() || distinct == 1 && words.len() > 1 {
        return Labels::No;
    }
    // A label may happen to be spelled like a mark, but only among labels that all differ.
    if !has_no_mark && (distinct < words.len() || 2 * others.len() < words.len()) {
        return Labels::No;
    }
    let are_numbers = others.iter().all(|word| word.replace(',', ".").parse::<f64>().is_ok());
    let are_codes = distinct == words.len()
        && others.iter().all(|word| word.parse::<u64>().is_ok())
        && others.iter().any(|word| word.len() > 1);
    let is_enough = match others[..] {
        [only] => has_no_mark && !are_numbers && !legend.may_be_typo(only),
        _ => (has_no_mark || others.len() > 2) && (!are_numbers || are_codes && has_no_mark),
    };
    if is_enough { Labels::Yes } else { Labels::Maybe }
}
