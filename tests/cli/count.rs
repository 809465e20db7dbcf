use crate::harness::*;

#[test]
fn questions_and_formats() {
    for (words, expected) in [
        ("kings 0 0", "1\n"),
        ("kings 2", "0 1\n1 4\n"),
        ("kings 1x3", "0 1\n1 3\n2 1\n"),
        ("kings 12 36", "5109144543\n"),
        ("kings 4 --total", "314\n"),
        ("kings 10 10 --mod 1e9+7", "677824025\n"),
        ("kings 10 10 --mod 10^9+7", "677824025\n"),
        ("kings 3 2 --mod 2**4-1", "1\n"),
        ("kings 3 2 --mod 2^64-1", "16\n"),
        ("kings 3 2 --mod 2", "0\n"),
        ("--mod=79 kings 4", "0 1\n1 16\n2 78\n3 61\n4 0\n"),
        ("kings --mod 18446744073709551615 -- 3 2", "16\n"),
        ("kings 2 --format csv", "k,count\n0,1\n1,4\n"),
        ("kings 3 02 --format csv", "k,count\n2,16\n"),
        ("kings 2 --total --format csv", "total\n5\n"),
        ("kings 2 --format json", "{\"counts\": [\"1\", \"4\"]}\n"),
        ("kings 3 2 --format json", "{\"count\": \"16\"}\n"),
        ("kings 2 --total --format json", "{\"count\": \"5\"}\n"),
        ("kings 3 --format polynomial --mod 8", "1 + x + x^4\n"),
        ("kings 3 --format polynomial --mod 1", "0\n"),
        ("rooks 2x3 --format polynomial", "1 + 6*x + 6*x^2\n"),
        ("rooks 5x2 full --format csv", "k,count\n2,20\n"),
        ("rooks 0 full", "1\n"),
        ("rooks 3 --total", "34\n"),
        (
            "rooks 25 25 --threads 3 --max-memory 1.5GiB --max-time 2h",
            "15511210043330985984000000\n",
        ),
        ("verify", "1111 of 1111 cells agree\n"),
    ] {
        assert_eq!(run(words).prints(expected).err, "", "{words}");
    }
}

#[test]
fn a_plot_has_a_bar_for_each_count() {
    let plot = run("kings 4 --format plot").output();
    let bars: Vec<_> = plot.lines().map(|line| line.matches('#').count()).collect();
    assert!(matches!(bars[..], [1, a, b, 60, c] if a < b && b <= c && c < 60), "{plot}");
}

#[test]
fn explain_draws_the_board_and_names_the_method() {
    for (words, answer, method) in [
        ("kings 10 1", "100\n", "built-in table"),
        ("kings 11 --total", "60711713670028729\n", "sweep"),
        ("rooks 10 1", "100\n", "depth-first"),
    ] {
        let ran = run(&format!("{words} --explain"));
        assert!(
            ran.prints(answer).err.contains(method) && ran.err.contains("##########\n"),
            "{ran:?}"
        );
    }
}

#[test]
fn bad_usage_says_what_to_do() {
    for (words, expected) in [
        ("", &["--help"][..]),
        ("help queens", &["'queens'", "input"]),
        ("help input output", &["'output'"]),
        ("queens 8", &["'queens'"]),
        ("kings --fast", &["--fast"]),
        ("kings 3 two", &["'two'"]),
        ("kings 3 -1", &["'-1'"]),
        ("kings 3 full", &["'full'"]),
        ("kings 3 2 1", &["'1'"]),
        ("kings 1x5000", &["4096"]),
        ("kings 4 --mod", &["--mod", "no value"]),
        ("kings 4 --mod 0", &["--mod"]),
        ("kings 4 --mod 2^64", &["--mod"]),
        ("kings 4 --mod 1e9+", &["--mod"]),
        ("kings 4 --mod 18446744073709551616", &["--mod"]),
        ("kings 4 --mod 2 --mod 3", &["--mod", "once"]),
        ("kings 4 --total=yes", &["--total"]),
        ("kings 4 2 --total", &["--total"]),
        ("kings 4 2 --format plot", &["plot"]),
        ("kings 4 --format xml", &["'xml'", "polynomial"]),
        ("kings 4 --threads 0", &["--threads"]),
        ("kings 4 --max-memory lots", &["--max-memory"]),
        ("kings 4 --max-time -1", &["--max-time"]),
        ("kings 4 --max-n 3", &["--max-n"]),
        ("kings --total", &["judge input"]),
        ("rooks 4 --blocked X", &["size"]),
        ("rooks - --usable x --blocked X", &["two meanings"]),
        ("rooks - --holes -", &["stdin"]),
        ("verify now", &["'now'"]),
        ("kings 50", &["estimate", "--max-time", "--max-memory"]),
        ("kings 100 --max-time 1000000000000y", &["estimate", "century"]),
        ("kings 28 --max-memory 1M", &["MiB", "--max-memory"]),
        ("kings 28 --max-time 1ms", &["--max-time"]),
    ] {
        run(words).fails(expected);
    }
}

#[test]
fn every_command_has_help_and_a_version() {
    for command in ["", "kings", "rooks", "list", "sample", "odds", "table", "verify", "check"] {
        let help = run(&format!("{command} --help")).output();
        assert!(help.contains("Example") && help.contains(&format!("nonattack {command}")));
        run(&format!("-h {command}")).prints(&help);
        run(&format!("help {command}")).prints(&help);
        run(&format!("{command} -V")).prints(concat!(
            "nonattack ",
            env!("CARGO_PKG_VERSION"),
            "\n"
        ));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_the_system_refuses_is_an_error() {
    let folder = Folder::new();
    folder.write("wide", format!("{}\n", "#.".repeat(1500)).repeat(3000));
    for (kib, words) in [
        (400_000, "kings 33"),
        (16_000, "rooks wide 2"),
        (16_000, "rooks 4096"),
        (16_000, "odds rooks 600 600"),
    ] {
        folder
            .shell(&format!("ulimit -v {kib}; nonattack {words}"))
            .fails(&["out of memory", "--max-memory"]);
    }
}

#[cfg(unix)]
#[test]
fn a_lookup_past_the_limit_on_a_file_is_an_error() {
    Folder::new().shell("ulimit -f 0; nonattack kings 4 4 > out").fails(&["cannot write"]);
}

#[test]
fn a_count_of_nothing_says_how_many_fit() {
    for (words, out, reason) in [
        ("kings 3 5000", "0\n", "at most 4 fit"),
        ("kings 4000 4000001", "0\n", "at most 4000000 fit"),
        (
            "kings 3 99999999999999999999999 --format csv",
            "k,count\n99999999999999999999999,0\n",
            "at most 4 fit",
        ),
        ("rooks 3x5 4", "0\n", "at most 3 fit: the board has only 3 rows"),
    ] {
        assert_eq!(run(words).prints(out).err, format!("nonattack: {reason}\n"));
    }
    assert_eq!(pipe("3 5000\n", "kings").prints("0\n").err, "");
}

#[test]
fn a_refused_count_is_explained_too() {
    let ran = run("kings 50 --explain");
    assert!(ran.code == Some(2) && ran.err.contains("method: transfer-matrix sweep"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn the_environment_caps_the_vectors() {
    let ran = Folder::new().shell("NONATTACK_SIMD=portable nonattack kings 12 36 --explain");
    assert!(ran.prints("5109144543\n").err.contains("portable"), "{ran:?}");
    Folder::new().shell("NONATTACK_SIMD=sse nonattack kings 12").fails(&["'sse'", "avx2"]);
}
