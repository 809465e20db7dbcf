use crate::{harness::*, judge::POJ_SAMPLE};

/// The rook counts of `##.` over `###` over `.#.`.
pub const ROOKS: &str = "0 1\n1 6\n2 7\n3 1\n";

const SHEET: &str =
    "Week 12,,,\r\n,Mon,Tue,Wed\r\nZoë,,,X\r\n,,,\r\n\"Roe,\r\nB\",,,\r\nCy,x ,,X\r\n";

pub fn read(contents: impl AsRef<[u8]>, words: &str) -> Ran {
    Folder::new().write("in", contents).run(words)
}

#[test]
fn a_bare_board_is_read_in_silence() {
    for (text, options) in [
        ("##.\n###\n.#.", ""),
        ("1 1 0\n1 1 1\n0 1 0\n", ""),
        ("[[1. 1. 0.]\n [1. 1. 1.]\n [0. 1. 0.]]", ""),
        ("1,0;1,0;0,0\n1,0;1,0;1,0\n0,0;1,0;0,0\n", ""),
        ("，，Ｘ\n,,\nX,,X\n", "--blocked x"),
        ("y,Yes,n\nyes,y,Y\nno,y,n\n", "--usable y,yes --blocked n,no"),
    ] {
        assert_eq!(read(text, &format!("rooks in {options}")).prints(ROOKS).err, "");
        pipe(text, &format!("rooks - 2 {options}")).prints("7\n");
    }
}

#[test]
fn labels_and_skipped_lines_are_reported_in_one_line() {
    let utf16 = format!("\u{feff}{SHEET}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [Vec::from(SHEET), utf16] {
        let ran = read(bytes, "rooks in --blocked X");
        let note = &ran.prints(ROOKS).err;
        assert!(
            ["3 x 3", "'Zoë' to 'Cy'", "'Mon' to 'Wed'", "row 1 ('Week 12')"]
                .iter()
                .all(|it| note.contains(it)),
            "{note}"
        );
        assert_eq!(note.lines().count(), 1);
    }
    for (text, word) in [
        ("sep=|\n1|1|0\n1|1|1\n0|1|0\n", "sep=|"),
        ("   0  1  2\n0  1  1  0\n1  1  1  1\n2  0  1  0\n", "'0' to '2'"),
        ("Ann ##.\nBo  ###\nCy  .#.\n", "'Ann' to 'Cy'"),
        ("id,Mon,Tue,Wed\n101,1,1,0\n205,1,1,1\n7,0,1,0\n", "'101' to '7'"),
        ("Board 1\n1 1 0\n1 1 1\n0 1 0\n", "Board 1"),
    ] {
        assert!(read(text, "rooks in").prints(ROOKS).err.contains(word), "{text}");
    }
}

#[test]
fn an_outer_line_with_no_mark_is_a_label_or_a_note() {
    for (text, options) in [
        (",a,b,c\nAnn,OK,OK,\nBo,OK,OK,OK\nCy,,OK,\nCount,2:1,2:1,2:1\n", "--usable ok"),
        ("Who,On,a,b,c\nAnn,1 May,y,y,n\nBo,2 May,y,y,y\nCy,1 May,n,y,n\n", "--usable y"),
        ("Day,Time,a,b,c\nMon,9:00,,,x\nMon,9:15,,,\nMon,9:30,x,,x\n", "--blocked x"),
        ("Who,Age,a,b,c\nAnn,30,1,1,0\nBo,30,1,1,1\nCy,41,0,1,0\n", ""),
        ("#,Who,a,b,c\n0,Ann,1,1,0\n1,Bo,1,1,1\n2,Cy,0,1,0\n", ""),
        ("3 ##.\n2 ###\n1 .#.\n", ""),
    ] {
        assert!(read(text, &format!("rooks in {options}")).prints(ROOKS).err.contains("3 x 3"));
    }
}

#[test]
fn labels_are_not_taken_for_marks() {
    read("\t1\t2\nAnn\t\t\nBo\t\t\nCy\t\t\n", "rooks in --blocked Y --total").prints("13\n");
    read(",0,1\n0,TRUE,TRUE\n1,TRUE,TRUE\n2,TRUE,FALSE\n", "rooks in 1").prints("5\n");
    read(",X,Y,Z\nX,X,,\nY,,X,\nZ,,,X\n", "rooks in full --blocked X").prints("2\n");
    read("Who,Day,Day,Night\nAnn,X,,\nBo,,X,\nCy,,,X\n", "rooks in full --blocked X").prints("2\n");
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, options, words) in [
        (SHEET, "", &["line 3", "--usable", "--blocked"][..]),
        ("..X\n.?.\nX.X\n", "--blocked X", &["line 2, column 2", "'?'"]),
        ("X,,\n,?,\n,,X\n", "--blocked X", &["line 2", "'?'"]),
        ("1 1 0\n1 2 1\n", "", &["line 2, column 3", "weights"]),
        ("0,1,2\n1,1,0\n", "", &["line 1", "correct '2'"]),
        ("1,1,0\n1,,1\n0,1,0\n", "", &["line 2", "column B is empty"]),
        (",A,B\nAnn,1,0\nBo,0,1\nTotal,1,1\n", "", &["line 4", "sums", "--cells B2:C3"]),
        (",A,B,Sum\nAnn,1,0,1\nBo,0,0,0\n", "", &["column D", "sums", "--cells B2:C3"]),
        (",A,B\nAnn,y,n\nBo,n,y\nCy,maybe,maybe\n", "--usable y", &["line 4", "y,maybe"]),
        ("1,TRUE\n0,1\n1,1\n", "", &["line 1", "'TRUE'"]),
        ("##.\n##\n.#.\n", "", &["line 2", "2 cells"]),
        (",A,B\nAnn,X,\nBo,,,X\nCy,,\n", "--blocked X", &["column D", "no label"]),
        ("#\n #\n  #\n", "", &["line 2", "space"]),
        ("X   X\nX X\n", "--blocked X", &["line 2", "space"]),
        ("X\n\nX\n", "--blocked X", &["line 2", "empty cell"]),
        ("X\n\"\"\n", "--blocked X", &["line 2", "empty cell"]),
        ("Yes,Yes\nYes,Yes\n", "--usable Y", &["'Yes'", "'Y'"]),
        ("[[1, 0], [0, 1]", "", &["never closed"]),
        ("[[1, 0], 1, [0, 1]]", "", &["outside"]),
        ("[[1, 0]] [[0, 1]]", "", &["follows"]),
        ("[[1 ... 0]\n [0 ... 1]]", "", &["shortened"]),
        ("```\n##\n```\n```\n##\n```\n", "", &["line 4"]),
    ] {
        read(text, &format!("rooks in {options}")).fails(words);
    }
}

#[test]
fn what_is_no_board_file_is_refused() {
    read(" \n", "rooks in").fails(&["empty"]);
    read(b"PK\x03\x04\0\0", "rooks in").fails(&["CSV"]);
    read(b"\x7fELF\x02\x01\0\0", "rooks in").fails(&["binary"]);
    read("[".repeat(100_000), "rooks in").fails(&["nested"]);
    read("#".repeat(5_000), "rooks in").fails(&["4096"]);
    read("#\n".repeat(5_000), "rooks in").fails(&["4096"]);
    run("rooks no-such-board.txt").fails(&["no-such-board.txt"]);
    run("rooks .").fails(&["cannot read"]);

    let folder = Folder::new();
    std::fs::File::create(folder.0.join("huge")).unwrap().set_len(65 << 20).unwrap();
    folder.run("rooks huge 1").fails(&["64 MiB"]);
    #[cfg(unix)]
    run("rooks /dev/zero").fails(&["binary"]);
}

#[test]
fn a_file_is_judge_input_or_a_board_by_what_it_holds() {
    read(POJ_SAMPLE, "rooks in --mod 2").prints("0\n1\n");
    read("2 1\n#?\n.#\n", "rooks in").fails(&["line 2, column 2", "judge input"]);
    read("2 1\n#.\n.#\n", "rooks in 2").prints("1\n");
    read("3 2\n1 1\n", "kings in").prints("16\n1\n");
    read("1 0\n0 1\n", "kings in").prints("0 1\n1 2\n");
    read("110\n11\n010\n", "kings in").fails(&["line 2", "2 cells"]);
    read("1 1\n1 0\n", "kings in").fails(&["both a board", "< FILE"]);
    read("1 1\n1 0\n", "kings in 1").prints("3\n");
    read("1 1\n1 0\n", "kings in --total").prints("4\n");
    Folder::new().write("3", "#").run("kings 3 1").prints("9\n");
}

#[test]
fn holes_come_off_any_board() {
    for holes in [
        "1 3\n3 1\n3 3\n3 3",
        "row,column\r\n1,3\r\n(3, 1)\r\n3.0;3.0\r\n",
        "[[1, 3],\n [3,\n 1], [3, 3]]",
    ] {
        read(holes, "rooks 3 --holes in").prints(ROOKS);
    }
    read("2 2\n", "kings 3 1 --holes in").prints("8\n");
    Folder::new()
        .write("board", "##.\n###\n##.")
        .write("holes", "3 1\n1 3")
        .run("rooks board --holes holes")
        .prints(ROOKS);
    for (holes, words) in [
        ("1 1\n0 2\n", &["line 2", "no row 0", "from 1 to 3"][..]),
        ("1 4\n", &["line 1", "no column 4"]),
        ("column,row\n1,2\n", &["line 1", "column first"]),
        ("x y\n1 2\n", &["column first"]),
        ("row,col\nNaN,2\n", &["line 2", "'NaN'"]),
        ("l 2\n", &["line 1", "'l'"]),
        ("1 2 3\n", &["line 1", "pair"]),
        ("", &["empty"]),
    ] {
        read(holes, "rooks 3 --holes in").fails(words);
    }
}

/// The same file as Windows and spreadsheets save it.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let mut forms = vec![
        text.into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
    ];
    if !text.contains(['"', '[']) {
        forms.extend([";", "\t"].map(|delimiter| text.replace(',', delimiter).into()));
    }
    forms
}

#[test]
fn polls_tables_and_lists_are_read_however_they_are_saved() {
    for (text, options) in [
        (
            "Poll,,,\n,,,\n,June,,\n,Mon,,Tue\n,am,pm,am\nIda,OK,(OK),\nJo,OK,OK,OK\nKim,,OK,\nCount,2:0:1,2:1:0,1:0:2\n",
            "--usable OK,(OK)",
        ),
        (
            ",1 June,2 June,3 June,\n,noon,noon,noon,\nIda,Yes,Yes,No,\nJo,Yes,Yes,Yes,\nKim,No,Yes,No,\n",
            "--usable yes",
        ),
        (
            "Name,Email,A,B,C\nIda,i@example.org,Yes,Yes,No\nJo,,Yes,Yes,Yes\nKim,,No,Yes,No\n",
            "--blocked no",
        ),
        ("Day,Time,Ida,Jo,Kim\nMon,9:00,1,1,0\nMon,9:15,1,1,1\nMon,9:30,0,1,0\n", ""),
        ("Name,A,B,C,Notes\nIda,x,x,,\nJo,x,x,x,\nKim,,x,,\n", "--usable x"),
        ("1,1,0,Ida\n1,1,1,Jo\n0,1,0,Kim\n", ""),
        ("Name,29,30,1\nIda,y,y,n\nJo,y,y,y\nKim,n,y,n\nSum,2,3,1\n", "--usable y"),
        (",A,B,C\nIda,x,x\nJo,x,x,x\nKim,,x\n", "--usable x"),
        ("A,B,C,Sum\n1,1,0,2\n1,1,1,3\n0,1,0,1\n", "--cells c4:$A$2"),
        (
            "        Job 1  Job 2  Job 3\nIda Li      1      1      0\nJo          1      1      1\nKim         0      1      0\n\n[3 rows x 3 columns]\n",
            "",
        ),
        (
            "Rota\n\n| Who | 0 | 1 | 2 |\n|:--|--|--|--|\n| Ida | x | x | |\n| Jo | x | x | x |\n| Kim | | x | |\n",
            "--usable x",
        ),
        ("3\n1 1 0\n1 1 1\n0 1 0\n", "--format text"),
        (
            "[[np.True_, np.True_, np.False_], [np.True_, np.True_, np.True_], [np.False_, np.True_, np.False_]]",
            "",
        ),
        ("np.array([[np.int8(1), 1, 0], [1, np.float64(1.0), 1], [0, 1, 0]])", ""),
        (
            "%%MatrixMarket matrix coordinate real symmetric\n% note\n3 3 5\n1 1 1.0\n2 1 1\n2 2 1\n3 2 1\n3 3 0\n",
            "",
        ),
        ("Name,Choice\nIda,Mon,Tue\nJo Li,mon\n\njo li, Tue ,Wed\nKim,Tue,\n", "--layout pairs"),
        ("Ida Mon Tue\nJo Mon Tue Wed\nKim Tue\n", "--layout pairs"),
    ] {
        for bytes in savings(text) {
            let ran = read(&bytes, &format!("rooks in {options}"));
            assert_eq!(ran.out, ROOKS, "{}: {}", String::from_utf8_lossy(&bytes), ran.err);
        }
    }
    read("[]", "rooks in full").prints("1\n");
}

#[test]
fn a_refusal_names_cells_that_give_the_right_board() {
    for text in [
        "Name,A,B,C,Sum\nIda,1,1,0,2\nJo,1,1,1,3\nKim,0,1,0,1\nSum,2,3,1,6\n",
        "Rota\n\n0;1;2\n1;1;0\n1;1;1\n0;1;0\n",
    ] {
        let refusal = read(text, "rooks in");
        refusal.fails(&["--cells"]);
        assert!(!refusal.err.contains("--usable"), "{refusal:?}");
        let words = refusal.err.split([' ', ';']);
        let cells =
            words.into_iter().find(|it| it.starts_with(['A', 'B']) && it.contains(':')).unwrap();
        read(text, &format!("rooks in --cells {cells}")).prints(ROOKS);
    }
}

#[test]
fn a_refusal_names_no_cells_that_would_lose_marks() {
    for text in [
        "Rota\n\n1,2,2\n1,1,0\n1,1,1\n0,1,0\n",
        ",A,B,C\nIda,1,1,0\nJo,1,1,1\nKim,0,1,0\n\n,D,E,F\nIda,1,1,1\n",
        "#\n##\n###\n",
        "  (0, 1)\t1\n  (1, 0)\t1\n",
        "Ida,Mon,1\nIda,Tue,0\nJo,Mon,1\n",
    ] {
        let refusal = read(text, "rooks in");
        refusal.fails(&["line"]);
        assert!(!refusal.err.contains("give --cells"), "{refusal:?}");
    }
}

#[test]
fn no_other_file_gets_a_wrong_count() {
    let market = |rest| {
        format!("%%MatrixMarket matrix coordinate integer general\n2 2 2\n{rest}").into_bytes()
    };
    for (bytes, options, words) in [
        (b"1\n0\n".into(), "", &["size", "with --cells"][..]),
        (b",A,B,C\nIda,x,,\nJo,,x,x\nSum,1,1,1\n".into(), "", &["--usable 1,x"]),
        (b",A,B\nIda,yes,no\nJo,no,yes\nKim,maybe,maybe\n".into(), "--usable yes", &["yes,maybe"]),
        (b",A,B\nIda,\x95,-\nJo,\x86,\x95\n".into(), "--blocked -", &["UTF-8"]),
        (b",A,B\nIda,\xca\xc7,-\nJo,\xea\xe7,\xca\xc7\n".into(), "--blocked -", &["UTF-8"]),
        ("Zo\u{fffd},Mon\n".into(), "--layout pairs", &["line 1", "UTF-8"]),
        (b"Rota\nIda,Mon\n".into(), "--layout pairs", &["line 1", "title"]),
        (b"Ida,Jo\nKim, ida\n".into(), "--layout groups", &["line 2", "twice"]),
        (b"1,0\n0,1\n".into(), "--cells A1:B3", &["A1:B3", "A1:B2"]),
        (b"Ida,Jo\n".into(), "--layout groups --cells A1:B1", &["--layout"]),
        (b"Our draw\n\nIda,Jo\nKim\n".into(), "--layout groups", &["line 1", "title"]),
        (market("1 1 1\n2 2 5\n"), "", &["line 4", "weight"]),
        (market("1 1 1\n1 1 -1\n"), "--blocked 0", &["line 4", "earlier entry"]),
        (market("1 1 1\n"), "", &["line 2", "promises 2"]),
        (market("1 1 1\n3 1 1\n"), "", &["line 4", "no entry"]),
    ] {
        read(bytes, &format!("rooks in full {options}")).fails(words);
    }
}

#[test]
fn what_is_dropped_or_joined_is_told() {
    assert!(
        read("1,,1\n1,,1\n", "rooks in 1")
            .prints("4\n")
            .err
            .contains("A1:C2: dropped column B (empty)")
    );
    assert!(
        read("##\n\n##\n", "rooks in 1").prints("4\n").err.contains("A1:B3: dropped row 2 (empty)")
    );
}

#[test]
fn holes_are_found_by_name() {
    let folder = Folder::new();
    folder
        .write("homes", "Ida Li,Jo,Kim\nLu,Max\nNed,Oz\n")
        .write("rota", ",A,B,C\nIda,1,1,1\nJo,1,1,1\nKim,1,1,1\n");
    folder.run("rooks homes full --layout groups").prints("288\n");
    for top in ["# Saved today\n# by us\n", "Our draw\n\nHousehold\n"] {
        folder.write("titled", top.to_owned() + &folder.read("homes"));
        let ran = folder.run("rooks titled full --layout groups");
        assert!(ran.prints("288\n").err.contains("skipped"), "{ran:?}");
    }
    folder
        .write("titled", "Our rota\n\nIda,A,B\nJo,A,B\n")
        .run("rooks titled full --layout pairs")
        .prints("2\n");
    for holes in [
        "Ida,C\nkim,a, c\n",
        "Who,When\nIda,3\nJo,\nKim,A\n3,C\n",
        "Ida C\nKim A C\n",
        "(1, 3)\n3 1\n3 3\n",
    ] {
        for bytes in savings(holes) {
            folder.write("holes", bytes).run("rooks rota --holes holes").prints(ROOKS);
        }
    }
    for (holes, words) in [
        ("Ida,C\nKym,A\n", &["line 2", "'Kym'", "'Kim'"][..]),
        ("Idda,C\nKim,A\n", &["line 1", "'Ida'"]),
        ("Who,When\n", &["line 1", "'Who,When' is no hole"]),
        ("Ida,4\n", &["line 1", "no column 4"]),
    ] {
        let ran = folder.write("holes", holes).run("rooks rota --holes holes");
        assert!(ran.code == Some(2) && words.iter().all(|word| ran.err.contains(word)), "{ran:?}");
    }
    folder
        .write("holes", "Ida,Jo\nLu,Max\n")
        .run("rooks 7 full --holes holes")
        .fails(&["is no hole"]);
}
