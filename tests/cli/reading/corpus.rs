use std::{collections::HashSet, fs, path::Path};

use super::{Outcome, Written};

#[test]
fn each_file_of_the_corpus_has_its_outcome() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/corpus");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    let mut files = HashSet::new();
    let mut wrong = Vec::new();
    for line in index.lines().filter(|line| !line.starts_with('#')) {
        let [file, options, outcome, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let options = format!(" {options}");
        let options =
            options.split(" --").skip(1).map(|it| format!("--{}", it.replacen(' ', "=", 1)));
        let text = fs::read_to_string(folder.join(file)).unwrap();
        let read = Written { text, options: options.collect() }.read();
        let board = expected.replace('/', "\n").parse().ok();
        let holds = match (outcome, &read) {
            ("read", Outcome::Read(read)) => Some(read) == board.as_ref(),
            ("refused", Outcome::Refused(said)) => said.contains(expected),
            _ => false,
        };
        wrong.extend((!holds).then(|| format!("{line} gave {read:?}")));
        files.insert(file);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(files.len() + 1, fs::read_dir(folder).unwrap().count());
}
