//! `nonattack help` and `--help`: a page for each command, and the [`TOPICS`].
//!
//! An option is described once, by an *entry* in one of the pages: a line that starts with two spaces
//! and the option's name, and the lines that are indented further below it. A command's help ends
//! with the entries of its options that other pages hold.

use std::fmt::Write;

use crate::{
    args::{Args, Command, Opt},
    failure::{Failure, Result, quoted},
    output::console,
};

const OVERVIEW: &str = include_str!("overview.txt");

const TOPICS: &[(&str, &str)] = &[
    ("input", include_str!("input.txt")),
    ("output", include_str!("output.txt")),
    ("approx", include_str!("approx.txt")),
    ("long", include_str!("long.txt")),
];

/// `nonattack help [TOPIC|COMMAND]`.
pub fn run(mut args: Args) -> Result<()> {
    let Some(word) = args.next_operand() else { return show(None) };
    args.no_more_operands("help [TOPIC|COMMAND]")?;
    let name = word.to_string_lossy().to_lowercase();
    if let Some((_, text)) = TOPICS.iter().find(|(topic, _)| *topic == name) {
        return console::print(text);
    }
    let command = Command::named(&name).ok_or_else(|| {
        let topics = Vec::from_iter(TOPICS.iter().map(|(topic, _)| *topic)).join(", ");
        let cure = format!("name a command, or one of the topics {topics}");
        Failure::new(format!("there is no help on {}", quoted(&name)), cure)
    })?;
    show(Some(command))
}

/// Prints the help for a command, or the overview.
pub fn show(command: Option<Command>) -> Result<()> {
    console::print(command.map_or(OVERVIEW.to_owned(), help_on))
}

fn page(command: Command) -> &'static str {
    match command {
        Command::Kings => concat!(include_str!("kings.txt"), include_str!("counting.txt")),
        Command::Rooks => concat!(include_str!("rooks.txt"), include_str!("counting.txt")),
        Command::List | Command::Sample | Command::Odds => include_str!("placements.txt"),
        Command::Most | Command::Place => include_str!("fullest.txt"),
        Command::Table => include_str!("table.txt"),
        Command::Verify => include_str!("verify.txt"),
        Command::Check => include_str!("check.txt"),
        Command::Cases => include_str!("cases.txt"),
        Command::Help => OVERVIEW,
    }
}

fn help_on(command: Command) -> String {
    let mut help = page(command).to_owned();
    let mut missing = command.options();
    missing.retain(|&option| entries(&help).all(|entry| !describes(entry, option)));
    let commands = Command::NAMES.iter().map(|&(name, command)| (name, page(command)));
    for (name, text) in TOPICS.iter().copied().chain(commands) {
        let is_missing = |entry: &&str| missing.iter().any(|&option| describes(entry, option));
        let found = Vec::from_iter(entries(text).filter(is_missing));
        if !found.is_empty() {
            let _ = write!(help, "\nFrom `nonattack help {name}`:\n{}", found.concat());
        }
        missing.retain(|&option| !found.iter().any(|entry| describes(entry, option)));
    }
    help
}

fn entries(page: &str) -> impl Iterator<Item = &str> {
    page.match_indices("\n  -").map(|(at, _)| {
        let rest = &page[at + 1..];
        let mut lines = rest.split_inclusive('\n');
        let first = lines.next().unwrap_or_default();
        let further = lines.take_while(|line| line.starts_with("   "));
        &rest[..first.len() + further.map(str::len).sum::<usize>()]
    })
}

fn describes(entry: &str, option: Opt) -> bool {
    entry.split_whitespace().next() == Some(option.name())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_option_is_described_in_one_place() {
        let commands = Command::NAMES.iter().map(|&(_, command)| page(command));
        let pages = commands.chain(TOPICS.iter().map(|(_, text)| *text));
        // `kings` and `rooks` share the end of their pages.
        let all: HashSet<&str> = pages.flat_map(entries).collect();
        for &(name, option) in Opt::NAMES {
            let own = Vec::from_iter(all.iter().filter(|entry| describes(entry, option)));
            assert!(own.len() == 1 && own[0].contains(name), "{name}: {own:?}");
        }
        assert!(all.iter().all(|entry| Opt::NAMES.iter().any(|it| describes(entry, it.1))));
    }

    #[test]
    fn the_help_of_a_command_has_each_of_its_options_once() {
        for &(name, command) in Command::NAMES {
            let help = help_on(command);
            for option in command.options() {
                let times = entries(&help).filter(|entry| describes(entry, option)).count();
                assert_eq!(times, 1, "{} in the help of {name}", option.name());
            }
        }
    }

    #[test]
    fn the_overview_names_every_command_and_topic() {
        let commands = Command::NAMES.iter().map(|(name, _)| name);
        for name in commands.chain(TOPICS.iter().map(|(name, _)| name)) {
            assert!(OVERVIEW.split([' ', '|', '\n']).any(|word| word == *name), "{name}");
        }
    }
}
