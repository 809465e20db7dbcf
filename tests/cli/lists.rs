//! Rosters, chosen fields, coordinates and past draws.

use crate::{
    files::{ROOKS, read, savings},
    harness::*,
};

const STAFF: &str = "Our office\n\nName,E-mail,Home,Not for\nIda,i@example.org,Oak,Kim\nJo,,oak,\nKim,,Elm,\nLu,,,Jo\n,,,\n";

#[test]
fn a_roster_bars_homes_and_named_people_however_it_is_saved() {
    let folder = Folder::new();
    for (fields, board) in [
        ("name", ".###/#.##/##.#/###."),
        ("Name,HOME", "..##/..##/##.#/###."),
        ("A,c,D", "...#/..##/##.#/#.#."),
    ] {
        for bytes in savings(STAFF) {
            let ran = folder
                .write("in", bytes)
                .run(&format!("rooks in 0 --layout roster --fields {fields} --explain"));
            assert!(ran.err.contains(&board.replace('/', "\n")), "{fields}: {ran:?}");
        }
    }
    read("Teilnehmer\nIda Li\nJo\nKim\n", "rooks in full --layout roster --header").prints("2\n");
    read(
        "| Who | Not |\n|--|--|\n| Ida | Jo; Kim |\n| Jo | |\n| Kim | |\n",
        "rooks in 1 --layout roster --fields A,B",
    )
    .prints("4\n");
    for (text, options, words) in [
        (STAFF, "", &["line 3", "--fields", "'Home' (C)"][..]),
        (STAFF, "--fields Name,Family", &["'Family'", "'Home'"]),
        (STAFF, "--fields Name,A", &["twice"]),
        ("Name,Not\nIda,Jo\nJo,Idda\n", "--fields A,B", &["line 3", "'Idda'"]),
        ("Name,Home\nIda,Oak\n,Elm\n", "--fields A,B", &["line 3", "no name"]),
        ("Name,Home\nIda,Ch\u{ea}ne\nJo,Che\u{302}ne\n", "--fields A,B", &["line 3", "accent"]),
        ("Name,Home\nRoe, C,Oak\n", "--fields A,B", &["line 2", "extra cells"]),
    ] {
        read(text, &format!("rooks in --layout roster {options}")).fails(words);
    }
}

#[test]
fn the_answers_to_a_form_need_their_fields_chosen() {
    let form = "Timestamp,Who,Days\n9:14,Ida,\"Mon, Tue\"\n9:20,Jo,Mon;Tue;Wed\n9:31,Kim,Tue\n";
    read(form, "rooks in --layout pairs").fails(&["'Timestamp'", "--fields"]);
    read(form, "rooks in --layout pairs --fields who,days").prints(ROOKS);
    read("Ida".to_owned() + &",Mon".repeat(20_000), "rooks in --layout pairs")
        .fails(&["16384 cells"]);
}

#[test]
fn squares_and_matrices_keep_their_places() {
    for (text, options) in [
        ("1 1\n1 2\n2 1\n2 2\n2 3\n3 2\n", "--layout squares"),
        ("row,col\n0,0,1\n0,1,1\n1,0,1\n1,1,1\n1,2,1\n2,1,1\n", "--layout squares"),
        ("[(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1)]", "--layout squares"),
        ("id,r,c\n7,1,1\n8,1,2\n9,2,1\n10,2,2\n11,2,3\n12,3,2\n", "--layout squares --fields r,c"),
        (
            "<COOrdinate sparse matrix of dtype 'int64'\n\twith 6 stored elements and shape (3, 4)>\n  Coords\tValues\n  \
             (0, 0)\t1\n  (0, 1)\t1\n  (1, 0)\t1\n  (1, 1)\t1\n  (1, 2)\t1\n  (2, 1)\t1\n",
            "--layout squares",
        ),
        (
            "%%MatrixMarket matrix array unsigned-integer general\n3 3\n1\n1\n0\n1\n1\n1\n0\n1\n0\n",
            "",
        ),
        ("%%MatrixMarket matrix array real symmetric\n3 3\n2.5\n-1\n0\n7\n1\n0\n", "--blocked 0"),
    ] {
        for bytes in savings(text) {
            read(bytes, &format!("rooks in {options}")).prints(ROOKS);
        }
    }
    let corners = "1 1\n1 3\n3 1\n3 3\n";
    read(corners, "kings in 4 --layout squares").prints("1\n");
    read(corners, "kings in 4 --layout pairs").fails(&["--layout squares"]);
    read(corners, "rooks in 2").fails(&["--layout squares"]);
    read("1 1 1\n1 2 0.5\n", "rooks in --layout squares").fails(&["line 2", "'1 2 0.5'"]);
}

#[test]
fn a_draw_in_any_format_is_next_years_past() {
    let folder = Folder::new();
    folder.write("people", "Name\n=Ida\n\"Roe: C, \"\"Jo\"\"\"\n7\nZoë\n");
    let question = "rooks people full --layout roster --header";
    for format in ["text", "csv", "json"] {
        let draw = folder.run(&format!("sample {question} --seed 1 --format {format}")).output();
        for option in ["--past", "--holes"] {
            folder
                .write("past", &draw)
                .run(&format!("rooks people 1 --layout roster {option} past"))
                .prints("8\n");
        }
    }
    folder.write("a", "Giver;Receiver\n7;Zoë\nZoë;Max\n").write("b", "Zoë,7\n");
    let ran = folder.run("rooks people 1 --layout roster --past a --past b");
    assert!(ran.prints("10\n").err.contains("'Max' (not on the board)"), "{ran:?}");

    for (option, text, words) in [
        ("--past", "Max,Ned\n", &["no pair is left", "'Ned'"][..]),
        ("--past", "7,=Ida\n7,Zoe\u{308}\n", &["line 2", r"'\u{eb}' where this has 'e\u{308}'"]),
        ("--holes", "7,Zoë\nMax,Ned\n", &["line 2", "'Max'"]),
        ("--holes", "Round,Giver,To\n1,=Ida,Zoë\n2,Zoë,=Ida\n", &["line 2", "round"]),
    ] {
        let ran = folder.write("past", text).run(&format!("{question} {option} past"));
        assert!(ran.code == Some(2) && words.iter().all(|word| ran.err.contains(word)), "{ran:?}");
    }
}

#[test]
fn past_reads_back_all_that_sample_writes() {
    let folder = Folder::new();
    folder.write("people", "Nr,Who\n1,# 1\n2,(none)\n3,'=A1\n4,#N/A\n5,\"Jo\nLi\"\n");
    for board in ["people --layout roster --fields Who", "5", "2x120"] {
        let squares: usize =
            folder.run(&format!("rooks {board} 1")).output().trim().parse().unwrap();
        let (board, options) = board.split_once(' ').unwrap_or((board, ""));
        let most = if board == "2x120" { 2 } else { 5 };
        for (format, k, seed) in ["text", "csv", "json"]
            .into_iter()
            .flat_map(|it| [(it, most, 1), (it, most - 1, 2), (it, 1, 3)])
        {
            let draw = folder.run(&format!(
                "sample rooks {board} {k} {options} --format {format} --seed {seed}"
            ));
            folder.write("past", draw.output());
            folder
                .run(&format!("rooks {board} 1 {options} --past past"))
                .prints(&format!("{}\n", squares - k));
        }
    }
    folder.write("past", folder.run("list kings 1x3 1").output());
    folder.run("kings 1x3 --total --past past").prints("1\n");
    folder.run("kings 3 --past past").fails(&["a draw on this very board"]);
}

#[test]
fn years_lie_side_by_side_and_addresses_stand_for_people() {
    let folder = Folder::new();
    folder.write("people", "Who,Mail\nIda,i@example.org\nJo,j@example.org\nKim,k@example.org\n");
    folder.write("past", "Kuka;2029;2030\nIda;Jo;K@example.org\nj@example.org;;Ida\n");
    let question = "rooks people 1 --layout roster --fields Who";
    for (options, count) in [
        ("--past past", "3\n"),
        ("--holes past", "3\n"),
        ("--holes past --both-ways", "2\n"),
        ("--given i@example.org,Jo", "1\n"),
    ] {
        folder.run(&format!("{question} {options}")).prints(count);
    }
    run("rooks 2x3 --both-ways").fails(&["--both-ways", "same people"]);
    folder.run(&format!("{question} --header --no-header")).fails(&["--no-header"]);
    folder.run("rooks people --usable x --rest blocked").fails(&["--cells"]);
    pipe("4 3\n", "rooks").fails(&["nonattack rooks 4 3"]);
}

#[test]
fn a_number_that_is_a_label_means_that_label() {
    let folder = Folder::new();
    folder.write("rooms", "Ida,2,1\nJo,1,3\nKim,3,2\n").write("holes", "Ida,1\n");
    folder
        .run("list rooks rooms full --layout pairs --holes holes")
        .prints("Ida: 2\nJo: 1\nKim: 3\n");
}

#[test]
fn names_come_out_as_they_went_in_and_match_as_they_are_typed() {
    let folder = Folder::new();
    let names = ["Anne–Marie", "山田（太郎）", "می\u{200c}خواهم", "O’Neil ❤\u{fe0f}"];
    folder.write("holes", "anne-marie,A\no'neil ❤,A\n山田(太郎),A\n");
    for (line, top, options) in [("，1\n", "\u{feff},A\n", ""), (",A\r\n", "", "--layout pairs")] {
        folder.write("in", top.to_owned() + &names.join(line) + line);
        let listed = folder.run(&format!("list rooks in 1 --format csv {options}")).output();
        assert!(names.iter().all(|name| listed.contains(&format!(",{name},A"))), "{listed}");
        folder.run(&format!("rooks in 1 --holes holes {options}")).prints("1\n");
    }
}

#[test]
fn what_may_surprise_is_told() {
    for (text, words, told) in [
        (",A,B\nIda,1,0\nida,1,1\n", "rooks in", "twice"),
        ("3 2\n", "kings in", "judge"),
        ("Ida Jo\nKim Lu\n", "rooks in --layout groups", "comma"),
    ] {
        let ran = read(text, words);
        assert!(ran.code == Some(0) && ran.err.contains(told), "{ran:?}");
    }
}
