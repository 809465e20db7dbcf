//! The text of `--help`.

macro_rules! pages {
    ($($name:literal),*) => { concat!($(include_str!(concat!($name, ".txt"))),*) };
}

/// The help for a command, or the overview.
pub fn on(command: Option<&str>) -> &'static str {
    match command {
        Some("kings") => pages!("kings", "counting", "board", "budgets", "long"),
        Some("rooks") => pages!("rooks", "counting", "board", "budgets", "long"),
        Some("list" | "sample" | "odds") => pages!("placements", "board", "budgets"),
        Some("most" | "place") => pages!("fullest", "board"),
        Some("table") => pages!("table", "budgets", "long"),
        Some("verify") => pages!("verify"),
        Some("check") => pages!("check"),
        _ => pages!("overview"),
    }
}
