//! All of a Kattis problem package but its data, in the format that Kattis calls legacy.

use nonattack::Piece;

use crate::problems::Setting;

/// Each file's place in the package, and its text, in which `@MAX_N@` stands for the largest n.
type Files = [(&'static str, &'static str); 4];

macro_rules! files {
    ($piece:literal) => {
        [
            ("problem.yaml", include_str!(concat!("kattis/", $piece, "/problem.yaml"))),
            (
                "problem_statement/problem.en.tex",
                include_str!(concat!("kattis/", $piece, "/problem.en.tex")),
            ),
            (
                "input_validators/validate.py",
                include_str!(concat!("kattis/", $piece, "/validate.py")),
            ),
            (
                "submissions/accepted/textbook.cpp",
                include_str!(concat!("kattis/", $piece, "/textbook.cpp")),
            ),
        ]
    };
}

/// A wrong submission is the textbook one with a slip: the slip's name, the file's, and a text of the
/// source with what replaces it.
type Wrong = (&'static str, &'static str, [&'static str; 2]);

const WRONG_KINGS: &[Wrong] = &[
    ("a 32-bit count", "int", ["typedef long long Count", "typedef unsigned Count"]),
    ("a missed diagonal", "one_diagonal", [" | above >> 1", ""]),
    ("k = 0", "no_kings", ["cout << total", "cout << (k == 0 ? 0 : total)"]),
    (
        "a bound on k for even n",
        "quarter",
        ["cout << total", "cout << (k > n * n / 4 ? 0 : total)"],
    ),
    ("a modulus", "modulus", ["cout << total", "cout << total % 1000000007"]),
];

const WRONG_ROOKS: &[Wrong] = &[
    ("a count that is not reset", "no_reset", ["found = 0;", ""]),
    ("never skipping a row", "never_skips", ["place(row + 1, left, taken);", ""]),
    ("ignoring k", "ignores_k", ["place(0, k, 0)", "place(0, n, 0)"]),
    ("the marks swapped", "swapped", ["== '#'", "== '.'"]),
    ("a short integer", "short", ["int found", "unsigned short found"]),
];

/// It has the wrong submissions whose slips the tests have `caught`.
pub fn package(Setting { piece, max_n, .. }: Setting, caught: &[&str]) -> Vec<(String, String)> {
    let (files, wrong): (Files, &[Wrong]) = match piece {
        Piece::King => (files!("kings"), WRONG_KINGS),
        Piece::Rook => (files!("rooks"), WRONG_ROOKS),
    };
    let [.., (_, textbook)] = files;
    let filled = |(place, text): (&str, &str)| {
        (place.to_owned(), text.replace("@MAX_N@", &max_n.to_string()))
    };
    let mut package = Vec::from(files.map(filled));
    for (slip, name, [right, slipped]) in wrong.iter().filter(|(slip, ..)| caught.contains(slip)) {
        let source = format!("// Wrong: {slip}.\n{}", textbook.replace(right, slipped));
        package.push((format!("submissions/wrong_answer/{name}.cpp"), source));
    }
    package
}
