//! The text of `--help` and `--version`.

/// The help for a command, or the overview.
pub fn on(command: Option<&str>) -> &'static str {
    match command {
        Some("kings") => concat!(include_str!("kings.txt"), include_str!("counting.txt")),
        Some("rooks") => concat!(include_str!("rooks.txt"), include_str!("counting.txt")),
        Some("table") => include_str!("table.txt"),
        Some("verify") => include_str!("verify.txt"),
        Some("check") => include_str!("check.txt"),
        _ => include_str!("overview.txt"),
    }
}
