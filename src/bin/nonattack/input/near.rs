//! **A near miss is no new name.** This finds the name that another is a slip of the pen for.
//!
//! A slip is in punctuation or accents; or one letter that is added, lost, changed or swapped with
//! the next; or words in another order, or left out. Another number is no slip: P17 is not P18.
//!
//! Each name is filed under itself less any one letter, and under its words, so a search takes no
//! longer among many names than among few.

use std::collections::HashMap;

use super::text::spelling::{bare, bare_words, folded};
use crate::failure::quoted;

/// Names are compared by this many letters.
const COMPARED: usize = 64;

pub struct NearNames {
    names: Vec<(usize, Spelling)>,
    /// Places in `names`.
    filed: HashMap<String, Vec<usize>>,
}

struct Spelling {
    letters: Vec<char>,
    words: Vec<String>,
}

impl NearNames {
    /// Of some names, each with its line.
    pub fn new(names: &mut dyn Iterator<Item = (usize, &str)>) -> Self {
        let names: Vec<_> = names.map(|(line, name)| (line, Spelling::of(name))).collect();
        let mut filed: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, (_, spelling)) in names.iter().enumerate() {
            spelling.keys().for_each(|key| filed.entry(key).or_default().push(place));
        }
        Self { names, filed }
    }

    /// The lines whose names this may be meant for.
    pub fn of(&self, name: &str) -> Vec<usize> {
        let spelling = Spelling::of(name);
        // A common first name is filed often, and some of its bearers will do.
        let filed = spelling.keys().filter_map(|key| self.filed.get(&key));
        let candidates = filed.flat_map(|places| places.iter().take(COMPARED));
        let near = candidates.map(|&place| &self.names[place]).filter(|it| it.1.is_near(&spelling));
        near.map(|&(line, _)| line).collect()
    }
}

impl Spelling {
    fn of(name: &str) -> Self {
        let mut words = bare_words(name);
        words.truncate(COMPARED);
        Self { letters: bare(name).chars().take(COMPARED).collect(), words }
    }

    fn keys(&self) -> impl Iterator<Item = String> {
        let letters = &self.letters;
        let without = |at: usize| letters[..at].iter().chain(letters.iter().skip(at + 1)).collect();
        (0..=letters.len()).map(without).chain(self.words.iter().cloned())
    }

    fn is_near(&self, other: &Self) -> bool {
        let is_within = |part: &Self, whole: &Self| {
            !part.words.is_empty() && part.words.iter().all(|word| whole.words.contains(word))
        };
        let [one, another] = differing(&self.letters, &other.letters);
        let is_slip = match (one, another) {
            _ if one.iter().chain(another).any(char::is_ascii_digit) => false,
            ([], []) => true,
            ([] | [_], [] | [_]) => self.letters.len().min(other.letters.len()) > 1,
            ([a, b], [c, d]) => a == d && b == c,
            _ => false,
        };
        is_slip || is_within(self, other) || is_within(other, self)
    }
}

/// A known name in quotes. If a screen may hide how another differs from it, the code points too.
pub fn beside(name: &str, known: &str) -> String {
    let [own, other] = [known, name].map(|it| Vec::from_iter(folded(it).chars()));
    let parts = differing(&own, &other).map(String::from_iter);
    let [own, other] = parts.each_ref().map(|part| quoted(&part.escape_default().to_string()));
    let hidden = format!(", which has {own} where this has {other}");
    quoted(known) + if parts.concat().is_ascii() { "" } else { &hidden }
}

/// What is left of two names without the start and the end that they share.
fn differing<'a>(one: &'a [char], other: &'a [char]) -> [&'a [char]; 2] {
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let backwards = one[start..].iter().rev().zip(other[start..].iter().rev());
    let end = backwards.take_while(|(a, b)| a == b).count();
    [one, other].map(|name| &name[start..name.len() - end])
}
