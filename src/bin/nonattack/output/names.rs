//! Rows and columns by their labels, or else their numbers from 1, as text that stays text.

use std::io::{self, IsTerminal};

use crate::{
    args::Notation,
    failure::{acts_on_terminals, printable},
    labelled::{Labelled, Labels},
};

impl Notation {
    /// Each row, and each column, as it is written.
    pub fn names(self, labelled: &Labelled) -> [Vec<String>; 2] {
        let (rows, columns) = labelled.board.size();
        let on_terminal = io::stdout().is_terminal();
        let written = |label: &str| match self {
            Self::Text => printable(label, usize::MAX),
            Self::Csv if on_terminal => csv_field(&printable(label, usize::MAX)),
            Self::Csv => csv_field(label),
            Self::Json => json_string(label),
        };
        let name = |labels: &Labels, line: usize| {
            labels.get(line).map_or_else(|| (line + 1).to_string(), written)
        };
        [(&labelled.rows, rows), (&labelled.columns, columns)]
            .map(|(labels, len)| (0..len).map(|line| name(labels, line)).collect())
    }
}

/// A spreadsheet would run a field that starts like a formula, even in full-width characters.
fn csv_field(text: &str) -> String {
    let text = if text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text.to_owned()
    };
    if text.contains([',', ';', '"', '\t', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

pub fn json_string(text: &str) -> String {
    let escaped = |next: char| match next {
        '"' | '\\' => format!("\\{next}"),
        _ if acts_on_terminals(next) => format!("\\u{:04x}", u32::from(next)),
        _ => next.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
