//! The table as source code: a template for each language, with the counts filled in.

use super::data::CountRow;
use crate::runner::built_in::VERSION;

const LINE_WIDTH: usize = 96;

#[derive(Clone, Copy)]
pub enum Language {
    C,
    Rust,
    Python,
}

impl Language {
    /// The most that the language's lookup function can return, if it has a limit.
    pub fn largest_count(self) -> Option<u64> {
        match self {
            Self::C => Some(i64::MAX.cast_unsigned()),
            Self::Rust => Some(u64::MAX),
            Self::Python => None,
        }
    }

    pub fn source(self, rows: &[CountRow]) -> String {
        let max_n = rows.len() - 1;
        let (name, template, brackets) = match self {
            Self::C => ("c", include_str!("templates/c.txt"), ("", ",")),
            Self::Rust => ("rust", include_str!("templates/rust.txt"), ("&[", "],")),
            Self::Python => ("python", include_str!("templates/python.txt"), ("[", "],")),
        };
        let ends = rows.iter().scan(0, |cells, row| {
            *cells += row.len();
            Some(*cells)
        });
        let lists: Vec<String> = rows.iter().map(|row| list(row, brackets)).collect();
        template
            .replace(
                "@ORIGIN@",
                &format!("`nonattack table --format {name} --max-n {max_n}` ({VERSION})"),
            )
            .replace("@MAX_N@", &max_n.to_string())
            .replace("@ROWS@", &rows.len().to_string())
            // Never fewer than the library has, so that any index that is good there is good here.
            .replace("@COLUMNS@", &(max_n.pow(2) + 1).max(nonattack::KINGS[0].len()).to_string())
            .replace("@STARTS@", &list([0].into_iter().chain(ends), ("", "")))
            .replace("@COUNTS@", &lists.join("\n"))
    }
}

/// Items with commas between them, indented and wrapped.
fn list(items: impl IntoIterator<Item = impl ToString>, (open, close): (&str, &str)) -> String {
    let indent = " ".repeat(4 + open.len());
    let mut lines = vec![format!("    {open}")];
    for (at, item) in items.into_iter().map(|item| item.to_string()).enumerate() {
        match lines.last_mut() {
            Some(line) if at == 0 => *line += &item,
            Some(line) if line.len() + item.len() < LINE_WIDTH => *line += &format!(", {item}"),
            _ => lines.push(format!("{indent}{item}")),
        }
    }
    lines.join(",\n") + close
}
