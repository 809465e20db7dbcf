//! Lines that hold no cells, but say how the others are written.

use super::{dialect::Dialect, separator::whole_lines};

/// A Markdown table's rule is looked for on so many lines, which leaves room for a page of prose.
const TOP_LINES: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    /// It opens or closes a Markdown code block.
    Fence,
    /// It lies under the header of a Markdown table.
    Rule,
    /// Excel's `sep=;`.
    Separator(char),
}

impl Markup {
    pub fn of(line: &str) -> Option<Self> {
        let line = line.trim_start();
        let is_language = |word: &str| word.trim_end().chars().all(char::is_alphabetic);
        let is_dashes =
            |cell: &str| cell.contains('-') && cell.trim().trim_matches([':', '-']).is_empty();
        if line.starts_with("```") || line.strip_prefix("~~~").is_some_and(is_language) {
            return Some(Self::Fence);
        } else if line.trim_end().trim_matches('|').split('|').all(is_dashes) && line.contains('|')
        {
            return Some(Self::Rule);
        }
        let (key, value) = line.trim_start_matches('"').split_at_checked("sep=".len())?;
        value.chars().next().filter(|_| key.eq_ignore_ascii_case("sep=")).map(Self::Separator)
    }

    pub fn is_fence(line: &str) -> bool {
        Self::of(line) == Some(Self::Fence)
    }

    /// The dialect that a text itself declares.
    pub fn dialect(text: &str) -> Option<Dialect> {
        let mut lines = whole_lines(text.trim_start()).take(TOP_LINES).map(Self::of);
        match lines.next()? {
            Some(Self::Separator(delimiter)) => Some(Dialect::Delimited(delimiter)),
            _ => lines.any(|line| line == Some(Self::Rule)).then_some(Dialect::Piped),
        }
    }
}
