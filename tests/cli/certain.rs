//! One example or a few for each rule of reading.

use crate::{
    files::{ROOKS, read},
    harness::*,
};

const ROSTER: &str = "rooks in full --layout roster --fields";

#[test]
fn text_is_utf8_or_marked_utf16() {
    read(b"Ida\nPawe\xb3\nKim\n", "rooks in --layout groups").fails(&["line 2", "CSV UTF-8"]);
    read(b"Ida\nJo\nZo\xc3", "rooks in --layout groups").fails(&["line 3", "UTF-8"]);
    read(b"#\0.\0\n\0", "rooks in 1").fails(&["line 1", "UTF-8"]);
    read(b"\xff\xfe#\0\n\0\0\xd8#\0", "rooks in 1").fails(&["line 2", "UTF-8"]);
    pipe(b"3 2\n4\xa04\n", "kings").fails_after("16\n", &["line 2", "UTF-8"]);
}

#[test]
fn cells_come_before_meaning() {
    let wishes = "Ida,Elm,maps; tea\nJo,Oak,pens; ink\nKim,Oak,rum; figs\nLu,Ash,jam; gin\n";
    let question = format!("{ROSTER} A,B --no-header");
    read(wishes, &question).prints("4\n");
    let unclear = wishes.replace("; ", ";");
    read(&unclear, &question).fails(&["sep=,", "sep=;"]);
    read(format!("sep=,\n{unclear}"), &question).prints("4\n");

    let rota = "[Draft] Rota,,,,\n,Mon,Tue,Wed,Notes\nIda,1,1,0,\nJo,1,1,1,[[new]]\nKim,0,1,0,away (June)\n";
    read(rota, "rooks in").prints(ROOKS);
    read("| Who | a \\| b |\n|-|-|\n| Ida | 1 |\n", "list rooks in 1").prints("Ida: a | b\n");
    read("array([1, 1, 0, 1,\n       0, 1, 1, 0])", "rooks in").prints("0 1\n1 5\n");
    read("[1 1 0\n 1 1 1\n 0 1 0]", "rooks in").fails(&["semicolon"]);
    read("[1 1 0;\n 1 1 1;\n 0 1 0]", "rooks in").prints(ROOKS);
}

#[test]
fn no_number_is_explained_away_and_no_advice_loses_a_weight() {
    for text in [
        "[[1,2,3],[1,1,0],[0,1,1]]",
        "2 5 3\n1 1 0\n0 1 1\n",
        "1 1 2\n1 1 2\n1 1 2\n",
        "1 1 0\n0 1 0\n1 2 0\n",
        "[[ 1 -1]\n [-1  1]]",
        "7 1 0\n4 0 1\n",
        "#\n##\n###\n",
    ] {
        let refusal = read(text, "rooks in full");
        refusal.fails(&["line"]);
        assert!(!refusal.err.replace("--layout squares", "").contains("--"), "{refusal:?}");
        read(text, "rooks in full --layout squares").fails(&[]);
    }
    read("matrix(3,3, [1,1,0,1,1,1,0,1,0])\n", "rooks in").fails(&["line 1"]);
    read("0,1,2\n1,1,0\n1,1,1\n0,1,0\n", "rooks in").fails(&["line 1", "--cells A2:C4"]);
}

#[test]
fn a_labelled_line_belongs_to_the_board() {
    for text in [
        ",Mon,Tue,Wed\nIda,,,x\nKim,x,,x\nJo,,,\n",
        ",Mon,Tue,Wed\nJo,,,\nIda,,,x\nKim,x,,x\nTotal,1,0,2\n",
        ",6 May,7th May,1 June,Notes\nIda,,x,,\nJo,,,,\nKim,x,x,,\n",
        "Wer,Mo,Di,Mi,Grund\nIda,,x,,\nJo,,,,neu\nKim,x,x,,\nSumme,1,2,0,\n",
    ] {
        read(text, "rooks in --blocked x").prints(ROOKS);
    }
    let unanswered = ",Mon,Tue\nIda,yes,no\nJo,no,yes\nKim,,\n";
    read(unanswered, "rooks in full --usable yes").fails(&["line 4", "'Kim'"]);
    let sections = ",Mon,Tue\nIda,x,\nEvening,,\nJo,,x\n";
    read(sections, "rooks in --blocked x").fails(&["line 3", "may be a note"]);
    let chores = ",Dishes,Bins,Hob\nIda,,x,\nJo,,,\nKim,x,x,\n";
    read(chores, "rooks in --blocked x").fails(&["'Hob'", "--cells B2:C4", "--cells B2:D4"]);
    read(chores, "rooks in --blocked x --cells B2:D4").prints(ROOKS);
}

#[test]
fn for_kings_place_is_meaning() {
    let hall = ",1,2,,3\nA,free,free,,free\n,,,,\nB,free,free,,free\n";
    read(hall, "most kings in --usable free").prints("4\n");
    for seat in ["B,3", "2,3"] {
        let plan = read(hall, &format!("list kings in 1 --usable free --given {seat}")).output();
        assert_eq!(plan, "  1 2 | 3\nA # # . #\n| . . . .\nB # # . K\n");
        read(plan, "kings in 4").prints("4\n");
    }
    read("1,,1\n1,,1\n", "kings in 1").fails(&["column B", "aisle"]);
    read("1,,1\n1,,1\n", "most kings in --usable 1 --blocked ,").prints("2\n");
    read("# #   # #\n# #   # #\n", "kings in 1").fails(&["column 7", "aisle"]);
    read("A ## ##\nB ## ##\n", "kings in 1").fails(&["line 1"]);
    read("##\n##\n\n##\n##\n", "kings in --total").fails(&["line 3", "aisle"]);
    for title in ["", "Main hall\n", "Main hall\n\n"] {
        read(format!("{title}##\n\n##\n\n##\n\n##\n"), "kings in --total").prints("21\n");
        read(format!("{title}##\n\n##\n"), "kings in --total").fails(&["aisle"]);
    }
}

#[test]
fn a_first_line_is_what_the_file_shows() {
    for (text, count) in [
        ("Ida,Mon\nJo,Tue\nKim,Wed\n", "3\n"),
        ("Name,Chore\nIda,Bins\nJo,Hob\n", "2\n"),
        ("Source,Bins\nSource,Hob\n", "2\n"),
    ] {
        read(text, "rooks in 1 --layout pairs").prints(count);
    }
    for text in [
        "Kuka,Työ\nIda,Bins\nJo,Hob\n",
        "Kuka,Päivä\nIda,Mon\nJo,Tue\nKim,Wed\n",
        "Ida,Bob\nJo,Sam\nKim,Fred\nLu,Don\n",
        "Mentor,Mon\nIda,Mon\n",
    ] {
        read(text, "rooks in --layout pairs").fails(&["--header", "--no-header"]);
    }
    read("Ida\nJo\nKim\n", "rooks in full --layout roster").fails(&["--header", "--no-header"]);
    read("Ida\nJo\nKim\n", "rooks in full --layout groups").prints("2\n");
}

#[test]
fn a_near_miss_is_no_new_name() {
    let folder = Folder::new();
    folder.write("staff", "Ann Lee\nBo Ray\nJosé García\nP18\n");
    let with_past =
        |past: &str| folder.write("past", past).run("rooks staff 1 --layout groups --past past");
    for slip in ["Anne Lee", "Ann Lea", "Ann Lee.", "Nan Lee", "\"Lee, Ann\"", "Ann", "Jose Garcia"]
    {
        let ran = with_past(&format!("Bo Ray,P18\n{slip},Bo Ray\n"));
        assert!(ran.code == Some(2) && ran.err.contains("line 2 of past"), "{slip}: {ran:?}");
    }
    assert_eq!(with_past("Anne Lee: Bo Ray\nBo Ray: P18\nP18: Ann Lee\n").code, Some(2));
    with_past("P17: Bo Ray\nBo Ray: Ann Lee\n").prints("11\n");
    with_past("Anna Lee: Ann Lee\nAnn Lee: Bo Ray\nBo Ray: Anna Lee\nP18: N/A\n").prints("11\n");
    with_past("Year,Giver,Receiver\n2029,Ann Lee,P18\n2030,Ann Lee,Bo Ray\n").prints("10\n");
    folder.write("past", "Year,Receiver,Giver\n2029,Bo Ray,P18\n");
    let odds = folder.run("odds rooks staff 1 --layout groups --past past --format csv").output();
    assert!(odds.contains("Bo Ray,P18") && !odds.contains("P18,Bo Ray"), "{odds}");
    assert_eq!(with_past(&format!("P18{}\n", ": x".repeat(100_000))).code, Some(2));

    read("Name,Home\nIda,Elm.\nJo,Elm\n", &format!("{ROSTER} A,B")).fails(&["line 3", "'Elm.'"]);
    read("Name,Not\nIda Li,Jo\nJo Wu,Ida\nKim Oz,\n", &format!("{ROSTER} A,B")).fails(&["'Jo Wu'"]);
    let teams = "Name,Teams\nIda,\"Sales, IT\"\nJo,Sales\nKim,IT\nLu,Ops\nMax,HR\n";
    read(teams, &format!("{ROSTER} A,B")).prints("10\n");
    let dates = "Name,Days\nIda,\"Mon, Jan 6, Tue, Jan 7, 2031\"\nJo,\"Mon, Jan 6\"\n";
    read(dates, "list rooks in full --layout pairs --fields A,B")
        .prints("Ida: Tue, Jan 7, 2031\nJo: Mon, Jan 6\n");
    read("Name,Who\nIda,\"Roe, C\"\n", "rooks in --layout pairs --fields A,B")
        .fails(&["semicolon"]);
}

#[test]
fn only_a_header_that_starts_with_the_receiver_turns_the_pairs() {
    let folder = Folder::new();
    folder.write("staff", "Ida\nJo\n");
    for (header, left) in [
        ("Giver,Receiver", "Jo: Ida"),
        ("Santa,Recipient", "Jo: Ida"),
        ("Recipient list", "Jo: Ida"),
        ("Receiver,Giver", "Ida: Jo"),
        ("Recipient name;Santa", "Ida: Jo"),
    ] {
        folder.write("past", format!("{header}\nIda,Jo\n"));
        let listed = folder.run("list rooks staff 1 --layout groups --past past").output();
        assert!(listed.contains(left), "{header}: {listed}");
    }
    read("Receiver,Giver\n1,2\n", "rooks 2 --past in").fails(&["line 1", "first"]);
}

#[test]
fn whole_lines_of_another_shape_are_no_names() {
    for (text, layout, word) in [
        ("Ida: 1, 2\nJo: 1, 2\n", "pairs", "'Ida: 1'"),
        ("Ida,Mon,6\nJo,Tue,3\n", "pairs", "weight"),
        ("Ida,y,y,n\nJo,n,n,y\n", "pairs", "grid"),
        ("\"P1, P2\"\nP3\nP4\n", "groups", "'P1, P2'"),
    ] {
        read(text, &format!("rooks in --layout {layout} --no-header")).fails(&[word]);
    }
    let parts = String::from_iter((0..40_000).map(|part| format!("p{part};")));
    read(format!("Name\tHome\nIda\t{parts}\n"), &format!("{ROSTER} A,B")).fails(&["too large"]);
    read("Name\n\"Lee, Kim\"\n\"Kim, Lee\"\n", "rooks in 1 --layout roster").prints("2\n");
}

#[test]
fn notes_on_the_right_name_no_rows() {
    let rows = |text: &str| read(text, "list rooks in 1").output();
    assert!(rows("1,0,Ida\n0,0,Jo\n").starts_with("Ida: 1"));
    assert!(!rows("1,0,new\n0,0,late\n0,0,new\n").contains("new"));
}

#[test]
fn a_line_for_each_square() {
    let slots = "Who,Day,Time,Can\nIda,Mon,am,1\nIda,Mon,pm,1\nJo,Mon,am,1\nJo,Mon,pm,1\nJo,Tue,am,1\n\
                 Kim,Mon,pm,1\nKim,Tue,am,0\nkim,Tue,am,0\n";
    let fields = "--layout marks --fields Who,Day+Time,Can";
    read(slots, &format!("rooks in {fields}")).prints(ROOKS);
    read(slots, "rooks in").fails(&["--layout marks"]);
    read(slots, &format!("kings in {fields}")).fails(&["no place"]);
    read(format!("{slots}Kim,Tue,am,1\n"), &format!("rooks in {fields}"))
        .fails(&["line 10", "earlier line"]);
    read(format!("{slots}Lu,Tue,am,2\n"), &format!("rooks in {fields}")).fails(&["line 10", "'2'"]);

    let kings = "most kings in --layout marks --fields A,B,C --usable free --taken sold";
    read("Z,9,sold\nZ,10,sold\nAA,9,free\nAA,12,free\n", kings).prints("3\n");
    read("H,1,free\nJ,1,sold\n", kings).fails(&["'I'", "--gaps holes", "--gaps none"]);
    read("A,1,free\nA,9999,sold\n", kings).fails(&["4096"]);
    read("A,1,vacant\nA,2,sold\n", kings).fails(&["line 1", "'free' is nowhere"]);
}

#[test]
fn no_guess_drops_a_line() {
    let wrapped = "     Mon  Tue  \\\nIda    1    0   \nJo     0    1   \n\n     Wed  \nIda    0  \nJo     1  \n";
    for (text, options, words) in [
        ("name,family\nIda,1\nJo,1\nKim,2\nLev,2\n", "", &["row 4", "row 5"][..]),
        (wrapped, "", &["line 6", "to_csv"]),
        (",Door,Bar,Phone\nIda,,x,\nJo,x,x,\n", "--blocked x", &["'Phone'", "--cells B2:D3"]),
        (",,a,b\n0,0,1,0\n0,1,0,1\n1,0,1,1\n", "", &["column A", "no label"]),
        (",Mon,Tue\nIda,,x\nJo,x,\nask Kim\n", "--blocked x", &["line 4", "note"]),
        ("Rota,,\nIda,,x\nJo,x,\n", "--blocked x", &["line 1", "title"]),
        (",Bins,Hob,Mop\nIda,yes,no,?\nJo,no,yes,maybe\n", "--usable yes", &["'Mop'"]),
        ("Wer,Mon,Tue\n1,1,0\n0,0,1\n", "", &["column A", "label the others"]),
        (",A,B,C\nIda,1,0,0\nJo,0,1,0\nKim,0,0,0\nVapaa,1,1,0\n", "", &["line 5", "sums"]),
        (",A,B,Notes\nIda,1,0,1\nJo,0,1,new\n", "", &["'Notes'", "--cells B2:C3"]),
        ("X..\n...\n", "--taken X", &["--usable ."]),
        (",Mon,Tue\nIda,no\nJo,yes,no\nKim,no,yes\n", "--usable yes", &["line 2"]),
        ("Ann yes\nBo yes no\nCy no yes\n", "--usable yes", &["line 1", "like a row"]),
        ("   A  B\nA  1\nB  1  1\nC  1  0\n", "", &["line 2", "2 cells"]),
        ("Note,A,B,Who\nnew,x,,Ida\n,,,Jo\nill,,x,Kim\n", "--blocked x", &["row 3", "no label"]),
        ("Note,A,B,Who\nnew,x,,Ida\nill,,x,Kim\n,,,Jo\n", "--blocked x", &["row 4", "no label"]),
        ("Wer a b\n1 no no\n2 no no\n3 yes\n", "--usable yes", &["line"]),
        ("Annabel ##.\n###\n.#.\n", "", &["line 1", "like a row"]),
        ("Name,Home\nIda,\"1 Elm St, Ely\"\nJo,Ely\n", "--layout roster --fields A,B", &["line 2"]),
    ] {
        read(text, &format!("rooks in {options}")).fails(words);
    }
    read(",Door,Bar,Phone\nIda,,,x\nJo,,,\nKim,x,,x\n", "rooks in --blocked x").prints(ROOKS);
}

#[test]
#[cfg(unix)]
fn a_message_gives_one_position_and_a_cure_to_paste() {
    let poll = "Name,Pizza,Fish,Tacos\nIda,Yes,If need be,\nJo,Yes,No,Yes\nKim,No,Yes,No\n";
    let folder = Folder::new();
    let ask = |more: &str| folder.write("in", poll).shell(&format!("nonattack rooks in 1 {more}"));
    let said = "line 2 of in: column D is empty, which is no mark";
    ask("--usable 'YES,if need be'").fails(&[said, "--usable 'YES,if need be,' or --blocked No,"]);
    ask("--usable 'YES,if need be' --blocked No,").prints("5\n");
    let note = read("x,y\n1,1\n", "rooks in --layout squares").err;
    assert!(note.contains("skipped 'x,y'"), "{note}");
}

#[test]
fn gaps_that_may_be_a_numbering_must_be_explained() {
    let kings = "most kings in --layout marks --fields A,B,C --usable free --no-header";
    for (seats, apart, together) in [("1 3 5 7", 4, 2), ("2 4", 2, 1), ("11 12 14 15 16", 3, 3)] {
        let text = String::from_iter(seats.split(' ').map(|seat| format!("A,{seat},free\n")));
        read(&text, kings).fails(&["--gaps holes", "--gaps none"]);
        read(&text, &format!("{kings} --gaps holes")).prints(&format!("{apart}\n"));
        read(&text, &format!("{kings} --gaps none")).prints(&format!("{together}\n"));
    }
    read("A,1,free\nA,4,free\n", kings).prints("2\n");
    read("##\n", "kings in --gaps none").fails(&["--gaps"]);
}

#[test]
fn a_seat_code_gives_a_row_and_a_seat() {
    for text in
        ["A1\nA2\nA3\nB1\nC1\nC3\n", "Paikka\na-1\nA 2\nA3,B1\nC1,C3\n", "1A\n1B\n1C\n2A\n3A\n3C\n"]
    {
        read(text, "most kings in --layout squares").prints("4\n");
    }
    let tickets = "Seat,Status\nA1,free\nA2,sold\nA3,free\nC1,free\nB1,free\nC3,free\n";
    read(tickets, "most kings in --layout marks --fields Seat,Status --usable free --taken sold")
        .prints("3\n");
    read(tickets, "most kings in --layout squares --fields Seat").prints("4\n");
    read(tickets, "most kings in --usable free --blocked sold").fails(&["--fields SEAT,MARK"]);
    read("A1\nA2\nAA\nB1\n", "kings in --layout squares").fails(&["line 3", "seat code"]);
}

#[test]
fn comments_over_an_edge_list_are_skipped() {
    for top in [
        "% bip unweighted\n% 6 3 3\n",
        "# Directed graph (3 by 3)\n#6 edges\n",
        "% 6\nfrom to\n",
        &"% a page of notes\n".repeat(50),
    ] {
        for options in ["", "--fields A,B"] {
            let text = format!("{top}1 1\n1 2\n2 1\n2 2\n2 3\n3 2\n");
            read(text, &format!("rooks in --layout squares {options}")).prints(ROOKS);
        }
    }
}

#[test]
#[cfg(unix)]
fn one_refusal_lists_every_near_miss_and_left_settles_each() {
    let folder = Folder::new();
    folder.write("staff", "Ann Lee\nBo Ray\nCy Fox\nDi Orr\n");
    folder
        .write("one", "Anne Lee: Cy Fox\nBo Ray: Di Orr\n")
        .write("two", "Cy Fox: Bo Rae\nDi Orr: Cy Fox\n");
    let ask = |more: &str| folder.shell(&format!("nonattack rooks staff 1 --layout groups {more}"));
    let cure = "--left 'Anne Lee' --left 'Bo Rae'";
    for (more, words) in [
        ("--past one --past two", cure),
        ("--past one --past two --left 'anne lee'", "give --left 'Bo Rae'"),
        ("--past one --left 'Bo Ray'", "'Bo Ray' is on the board"),
        ("--left Zed", "--past"),
    ] {
        let ran = ask(more);
        assert!(ran.code == Some(2) && ran.err.contains(words), "{ran:?}");
    }
    ask(&format!("--past one --past two {cure}")).prints("10\n");
}

#[test]
fn names_are_joined_and_found_by_their_first_cell() {
    let staff = "First,Last,A+B,Not from\nIda,Li,x,\nIda,Wu,y,\nJo,Oz,y,Ida Li\n";
    read(staff, "rooks in 1 --layout roster --fields First+Last,A+B").prints("4\n");
    let ran = Folder::new()
        .write("in", staff)
        .run("rooks in 1 --layout roster --fields First+Last --not-by D");
    assert!(ran.prints("5\n").err.contains("'Ida Li' has 'Jo Oz'"), "{ran:?}");
    read(staff, "rooks in --layout pairs --not-by D").fails(&["--not-by", "roster"]);

    let poll = "Name,Replied,Mon,Tue\nIda,10:00,1,1\nJo,10:05,1,1\nJo,11:00,1,0\n";
    read(poll, "rooks in 2 --given Ida,Mon").prints("1\n");
    assert_eq!(read(poll, "rooks in 2 --given Jo,Mon").code, Some(2));
}

#[test]
fn sold_seats_may_touch_and_given_ones_may_not() {
    let hall = "KK####\n######\n";
    read(hall, "kings in").prints("0 0\n1 0\n2 1\n3 6\n4 4\n");
    assert!(read(hall, "kings in 5").prints("0\n").err.contains("at most 4 fit"));
    read(hall, "kings in 3 --given 1,1 --given 2,6").prints("1\n");
    read(hall, "kings in 3 --given 2,3").fails(&["attack"]);
    read("RR\n##\n", "rooks in").fails(&["attack"]);
}
