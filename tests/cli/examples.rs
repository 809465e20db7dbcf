//! The examples in the README and in the help do what they show.

#![cfg(unix)]

use std::path::Path;

use crate::harness::*;

const README: &str = include_str!("../../README.md");

/// The count in a line such as `6.54e127 ± 0.2%`, and its error.
fn approximation(line: &str) -> Option<(f64, f64)> {
    let (count, percent) = line.trim_end().strip_suffix('%')?.split_once(" ± ")?;
    let count: f64 = count.parse().ok()?;
    Some((count, count * percent.parse::<f64>().ok()? / 100.0))
}

/// Runs each line that starts with `$`. What follows, up to the next, is all that it prints.
fn replay(transcript: &str, folder: &Folder) -> usize {
    if ["cc", "parallel"].iter().any(|tool| transcript.contains(&format!(" {tool} ")) && !has(tool))
    {
        return 0;
    }
    let transcript = format!("\n{transcript}");
    let examples = transcript.split("\n$ ").skip(1).map(|example| {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let printed = folder.shell(&format!("({command}) 2>&1")).out;
        match approximation(shown).zip(approximation(&printed)) {
            Some(((shown, shown_error), (count, error))) => {
                assert!((count - shown).abs() <= 4.0 * (shown_error + error), "{printed}");
            }
            None => assert_eq!(printed.trim_end(), shown.trim_end(), "{command}"),
        }
    });
    examples.count()
}

#[test]
fn in_the_readme() {
    let folder = Folder::new();
    let mut examples = 0;
    for block in README.split("```").skip(1).step_by(2) {
        // A block that names a file after its language is that file, for the examples below it.
        let (heading, body) = block.split_once('\n').unwrap();
        match heading.split_once(' ') {
            Some((_, name)) => _ = folder.write(name, body),
            None if heading == "console" => examples += replay(body, &folder),
            None => {}
        }
    }
    assert!(examples >= 10, "{examples}");
}

#[test]
fn in_the_help() {
    let commands = ["", "kings", "rooks", "list", "most", "table", "verify", "cases"];
    for page in commands.iter().chain(&["input", "output", "approx", "long"]) {
        let help = run(&format!("help {page}")).output();
        let folder = Folder::new();
        let replay_part = |part: &str| replay(&format!("\n{part}").replace("\n  ", "\n"), &folder);
        assert!(help.split("\n\n").map(replay_part).sum::<usize>() > 0, "{page}");
    }
}

#[test]
fn the_readme_is_short_and_its_links_lead_to_files() {
    let words = README.split_whitespace().count();
    assert!(words <= 2400, "{words} words");
    let targets = README.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    for file in targets.filter(|target| !target.starts_with('#')) {
        assert!(Path::new(env!("CARGO_MANIFEST_DIR")).join(file).exists(), "{file}");
    }
}
