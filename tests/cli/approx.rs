//! `--approx`, from the outside. The engine's own tests check that its errors are honest.

use std::collections::BTreeSet;

use nonattack::Board;

use crate::{harness::*, support::Dice};

/// Far past exact reach, with about half of the squares.
fn dense(side: usize) -> String {
    let mut dice = Dice::new(30);
    Board::from_fn(side, side, |row, column| row != column && dice.chance(0.5)).unwrap().to_string()
}

fn fields(csv: &str) -> Vec<Vec<f64>> {
    let numbers = |line: &str| line.split(',').map(|it| it.parse().unwrap()).collect();
    csv.lines().skip(1).map(numbers).collect()
}

#[test]
fn an_answer_within_reach_is_exact_in_every_format() {
    run("kings 8 5 --approx").prints("2326320 ± 0%\n");
    run("kings 2 --approx").prints("0 1 ± 0%\n1 4 ± 0%\n");
    run("kings 1 1 --approx --format json").prints("{\"ln\": 0, \"ln_error\": 0}\n");
    run("kings 1 --approx --format json").prints("{\"ln\": [0, 0], \"ln_error\": [0, 0]}\n");
    run("kings 0 --total --approx --format csv").prints("k,ln,ln_error\ntotal,0,0\n");
    run("odds kings 1x3 2 --approx --format csv")
        .prints("row,column,share,error\n1,1,1,0\n1,2,0,0\n1,3,1,0\n");
    assert!(!run("sample kings 8 5 --approx --seed 1").err.contains("not exact"));
}

#[test]
fn a_board_with_no_placement_says_why() {
    let board = format!("{}\n{}", ".".repeat(60), dense(60).split_once('\n').unwrap().1);
    let count = pipe(&board, "rooks - full --approx --format json");
    count.prints("{\"ln\": null, \"ln_error\": 0}\n");
    assert!(count.err.contains("at most 59 fit"), "{count:?}");
    for command in ["odds", "sample"] {
        let ran = pipe(&board, &format!("{command} rooks - full --approx"));
        assert!(ran.code == Some(1) && ran.err.contains("at most 59 fit"), "{ran:?}");
    }
}

#[test]
fn a_count_past_reach_is_rounded_only_on_request() {
    let board = dense(60);
    for command in ["", "odds"] {
        pipe(&board, &format!("{command} rooks - full")).fails(&["--approx"]);
    }
    let text = pipe(&board, "rooks - full --approx --max-time 0.3s").output();
    assert!(text.contains('e') && text.contains(" ± ") && text.ends_with("%\n"), "{text}");
}

/// Each placement has one piece in the first row, so the counts with each of them add up to the whole.
#[test]
fn given_pieces_count_and_stay() {
    let board = format!("##{}\n{}", ".".repeat(58), dense(60).split_once('\n').unwrap().1);
    let ask = |words: &str| {
        let words = format!("{words} --approx --max-time 0.3s --format csv");
        fields(&pipe(&board, &words).output())
    };
    let [whole, given] = ["rooks - full", "rooks - full --given 1,1"].map(|it| ask(it)[0][1]);
    let share = ask("odds rooks - full")[0][2];
    #[expect(clippy::disallowed_methods, reason = "its last digits do not matter")]
    let ratio = (given - whole).exp();
    assert!((ratio - share).abs() < 0.05 && (0.3..0.7).contains(&share), "{ratio} and {share}");

    let drawn = run("sample kings 60 500 --approx --given 7,9 --format csv").output();
    assert!(drawn.contains("\n1,7,9\n") && drawn.lines().count() == 501, "{drawn}");
}

#[test]
fn a_seed_gives_the_same_draws_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        run(&format!("sample kings 60 500 --approx --draws 3 --seed 7 --threads {threads}"))
    });
    assert!(one.err.contains("not exact"), "{one:?}");
    assert_eq!(one.out.matches('K').count(), 1500);
    three.prints(&one.out);
}

#[test]
fn the_rules_of_a_draw_hold() {
    let mut dice = Dice::new(31);
    let board = Board::from_fn(120, 120, |_, _| dice.chance(0.1)).unwrap().to_string();
    for (rule, shortest_loop) in [("--no-swaps", 3), ("--one-loop", 120)] {
        let ran =
            pipe(&board, &format!("sample rooks - full --approx {rule} --seed 1 --format csv"));
        assert!(ran.err.contains("not exact"), "{ran:?}");
        let has = Vec::from_iter(fields(&ran.output()).iter().map(|it| it[2] as usize - 1));
        for giver in 0..120 {
            let chain = std::iter::successors(Some(giver), |&it| Some(has[it]));
            assert_eq!(BTreeSet::from_iter(chain.take(shortest_loop)).len(), shortest_loop);
        }
    }
}

/// On this circle, a placement with no swap is rare, and one with a single loop is rarer still.
#[test]
fn draws_under_a_rule_are_all_written_or_none_is() {
    let is_friend = |row: usize, column: usize| {
        [1, 7, 19, 33].contains(&row.abs_diff(column).min(101 - row.abs_diff(column)))
    };
    let circle = Board::from_fn(101, 101, is_friend).unwrap().to_string();
    let sample = |more: &str| {
        pipe(&circle, &format!("sample rooks - full --approx --seed 0 --format json {more}"))
    };
    sample("--no-swaps --draws 2000 --max-time 2s").fails(&["--max-time"]);
    assert_eq!(sample("--no-swaps --draws 1 --max-time 1m").output().lines().count(), 1);
}

#[test]
fn what_cannot_be_vouched_for_is_refused() {
    run("kings 90 2020 --approx --max-time 0.2s").fails(&["--max-time"]);
    run("kings 4096 1500000 --approx").fails(&["estimate", "--max-time"]);
    for option in ["--mod 7", "--hits", "--checkpoint work"] {
        let name = option.split(' ').next().unwrap();
        run(&format!("rooks 8 --approx {option}")).fails(&["--approx", name]);
    }
    run("rooks 8 --approx --format plot").fails(&["plot"]);
    run("kings 8 5 --seed 1").fails(&["--seed", "--approx"]);
}
