//! Methods know nothing of each other, and nothing below them knows of any.

use std::{
    fs,
    path::{Path, PathBuf},
};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn only_the_planner_imports_a_method() {
    let engine = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/engine");
    let mut checked = 0;
    for path in sources(&engine) {
        let place = path.strip_prefix(&engine).unwrap();
        if place.starts_with("planner") || place.ends_with("tests.rs") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let imports = text.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next());
        // The `super` of a method's first file is the folder of all the methods.
        let depth = place.iter().count() - usize::from(place.ends_with("mod.rs"));
        let in_a_piece = place.starts_with("methods/kings") || place.starts_with("methods/rooks");
        let is_first_file = place.starts_with("methods") && depth <= 2 + usize::from(in_a_piece);
        for import in imports {
            let is_of_a_sibling = is_first_file && import.starts_with("super");
            let reaches_over = import.contains("methods::") || import.contains("super::super");
            assert!(!is_of_a_sibling && !reaches_over, "{place:?} uses {import}");
            checked += 1;
        }
    }
    assert!(checked > 200, "{checked}");
}
