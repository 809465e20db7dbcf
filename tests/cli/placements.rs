use crate::harness::*;

const ROTA: &str = ",Mon,Tue,Wed\n=Ida,1,1,0\n\"Li, \"\"Jo\"\"\",1,1,1\nZoë\u{9b},0,1,0\n";

#[test]
fn names_stay_text_in_every_format() {
    for (words, expected) in [
        ("list rooks - full", "=Ida: Mon\nLi, \"Jo\": Wed\nZoë\\u{9b}: Tue\n"),
        (
            "list rooks - 3 --format csv",
            "placement,row,column\n1,'=Ida,Mon\n1,\"Li, \"\"Jo\"\"\",Wed\n1,Zoë\u{9b},Tue\n",
        ),
        (
            "sample rooks - 3 --format json",
            "[[\"=Ida\",\"Mon\"],[\"Li, \\\"Jo\\\"\",\"Wed\"],[\"Zoë\\u009b\",\"Tue\"]]\n",
        ),
    ] {
        pipe(ROTA, words).prints(expected);
    }
    assert!(
        pipe(ROTA, "odds rooks - 2 --format json")
            .output()
            .ends_with("\"columns\": [\"Mon\", \"Tue\", \"Wed\"]}\n")
    );
}

#[test]
fn a_label_may_be_of_any_length() {
    let long = "n".repeat(70_000);
    for sheet in [format!(",A,B\n{long},1,1\nBo,1,0\n"), format!(",A,{long}\nAnn,1,1\nBo,1,0\n")] {
        assert!(pipe(sheet, "odds rooks - 1").output().contains(&long));
    }
}

#[test]
fn a_board_without_labels_goes_by_numbers() {
    for (words, expected) in [
        ("list kings 1x3 2 --format json", "[[1,1],[1,3]]\n"),
        ("list rooks 2 2", "R#\n#R\n\n#R\nR#\n"),
        ("sample rooks 2 0 --draws 2 --format json", "[]\n[]\n"),
        ("odds kings 1x2 0 --format csv", "row,column,count,share\n1,1,0,0\n1,2,0,0\n"),
        (
            "odds kings 1x3 1 --format json",
            "{\"count\": \"3\", \"squares\": [\n  [\"1\", \"1\", \"1\"]\n]}\n",
        ),
        ("odds kings 1x3 2", "       1      2      3\n1 always  never always\nof 1 placement\n"),
    ] {
        run(words).prints(expected);
    }
}

#[test]
fn a_seed_that_is_told_gives_the_same_draws_on_any_machine() {
    let words = "sample kings 9 20 --draws 20 --format json";
    let first = run(words);
    let seed = first.err.split("--seed ").nth(1).unwrap().trim().to_owned();
    let mut again = Folder::new().command(BINARY, &format!("{words} --threads 1 --seed {seed}"));
    assert_eq!(
        finish(again.current_dir(".").env("NONATTACK_SIMD", "portable"), "").prints(&first.out).err,
        ""
    );
    assert_ne!(run(words).output(), first.out);
}

#[test]
fn with_no_placement_the_reason_is_given() {
    let crowd = format!(
        "{}{}",
        format!("{}...\n", "#".repeat(11)).repeat(12),
        "##############\n".repeat(2)
    );
    for (board, reason) in [
        (
            ",A,B,C\nIda,1,0,0\nJo,1,1,1\nKim,1,0,0\n",
            "at most 2 fit: Ida and Kim have only A between them",
        ),
        ("#.\n#.\n#.\n", "at most 1 fits: column 2 has no usable square"),
        (
            &crowd,
            "at most 13 fit: rows 1, 2, 3, 4, 5, 6 and 6 more have only columns 1, 2, 3, 4, 5, 6 and 5 more between them",
        ),
    ] {
        for command in ["list", "sample", "odds"] {
            let ran = pipe(board, &format!("{command} rooks - full"));
            assert!(
                ran.code == Some(1)
                    && ran.out.is_empty()
                    && ran.err.ends_with(&format!("nonattack: {reason}\n")),
                "{ran:?}"
            );
        }
    }
    assert!(pipe(".#.\n###\n.#.\n", "sample kings - 3").err.contains("at most 2 fit"));
}

#[test]
fn bad_usage_and_hopeless_work_are_refused() {
    for (words, expected) in [
        ("list 8 8", "kings or rooks"),
        ("list rooks 8", "K"),
        ("--bogus list rooks 8 2", "`nonattack list --help`"),
        ("odds rooks 8 2 --seed 1", "--seed"),
        ("sample rooks 8 2 --draws 0", "--draws"),
        ("sample kings 8 2 --mod 7", "--mod"),
        ("sample kings 70 600", "estimate"),
        ("odds kings 60 500", "estimate"),
    ] {
        run(words).fails(&[expected]);
    }
}

#[test]
#[cfg(unix)]
fn an_endless_list_starts_at_once_and_ends_with_its_reader() {
    for words in ["rooks 300 full", "kings 300 22500"] {
        let ran = Folder::new()
            .shell(&format!("nonattack list {words} --format json | head -n 50 | sort -u | wc -l"));
        assert_eq!((ran.out.trim(), ran.err.as_str()), ("50", ""));
    }
}
