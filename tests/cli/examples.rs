//! The examples in the README and in `--help` do what they show.

#![cfg(unix)]

use crate::harness::*;

/// Runs each line that starts with `$`. What follows, up to the next, is all that it prints.
fn replay(transcript: &str, folder: &Folder) -> usize {
    let transcript = format!("\n{transcript}");
    let examples = transcript.split("\n$ ").skip(1).map(|example| {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let ran = folder.shell(&format!("({command}) 2>&1"));
        assert_eq!(ran.out.trim_end(), shown.trim_end(), "{command}");
    });
    examples.count()
}

#[test]
fn in_the_readme() {
    let folder = Folder::new();
    let mut examples = 0;
    for block in include_str!("../../README.md").split("```").skip(1).step_by(2) {
        // A block that names a file after its language is that file, for the examples below it.
        let (heading, body) = block.split_once('\n').unwrap();
        match heading.split_once(' ') {
            Some((_, name)) => _ = folder.write(name, body),
            None if heading == "console"
                && ["cc", "parallel"]
                    .iter()
                    .all(|tool| !body.contains(&format!("{tool} ")) || has(tool)) =>
            {
                examples += replay(body, &folder)
            }
            None => {}
        }
    }
    assert!(examples >= 10, "{examples}");
}

#[test]
fn in_the_help() {
    for command in ["", "kings", "rooks", "list", "most", "table", "verify"] {
        let help = run(&format!("{command} --help")).output();
        let examples = help.split("\n\n").find(|part| part.starts_with("Example")).unwrap();
        assert!(replay(&examples.replace("\n  ", "\n"), &Folder::new()) > 0);
    }
}
