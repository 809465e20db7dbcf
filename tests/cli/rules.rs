//! `max`, given pieces, rules for loops, hit numbers, and the rows that get nothing.

use std::collections::BTreeMap;

use nonattack::Board;

use crate::{
    harness::*,
    support::{self, Dice, random_board},
};

type Placement = Vec<(usize, usize)>;

const ROTA: &str = ",Mon,Tue\nIda,1,0\nJo,1,1\nKim,1,0\n";

fn placements(board: &Board, piece: &str, k: usize) -> Vec<Placement> {
    support::placements(board, k, |a, b| match piece {
        "kings" => a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1,
        _ => a.0 == b.0 || a.1 == b.1,
    })
}

/// The numbered placements that a command prints, sorted.
fn printed(board: &Board, words: &str) -> Vec<Placement> {
    let ran = pipe(board.to_string(), &format!("{words} --format json"));
    assert_eq!(ran.code, Some(i32::from(ran.out.is_empty())), "{words} on {board:?}: {ran:?}");
    let placement = |line: &str| {
        let numbers = Vec::from_iter(line.split(['[', ',', ']']).flat_map(str::parse::<usize>));
        numbers.chunks(2).map(|pair| (pair[0] - 1, pair[1] - 1)).collect()
    };
    let mut placements = Vec::from_iter(ran.out.lines().map(placement));
    placements.sort();
    placements
}

#[test]
fn max_is_the_most_that_fit() {
    assert_eq!(run("kings 8 max").prints("281571\n").err, "nonattack: max is 16\n");
    run("kings 3 max-1 --format csv").prints("k,count\n3,8\n");
    run("list kings 1x3 max").prints("K#K\n");
    pipe(ROTA, "rooks - max").prints("2\n");
    run("kings 2 max-2").fails(&["max is 1"]);
    run("kings 2 max-").fails(&["max-N"]);
}

#[test]
fn a_bound_is_not_said_to_fit() {
    let mut dice = Dice::new(203);
    let mut reason = |side| {
        let board = Board::from_fn(side, side, |_, _| dice.chance(0.8)).unwrap();
        pipe(board.to_string(), "kings - 9999 --max-time 0.2s").err
    };
    assert!(reason(12).contains("at most"));
    assert!(reason(100).contains("could fit, and perhaps fewer"));
}

#[test]
fn given_pieces_agree_with_brute_force() {
    let mut dice = Dice::new(204);
    let mut tried = 0;
    for piece in ["kings", "rooks"].repeat(30) {
        let board = random_board(&mut dice, 5, 5);
        let k = 1 + dice.below(3);
        let mut every = placements(&board, piece, k);
        let Some(some) = every.get(dice.below(every.len().max(1))) else { continue };
        let given = some[dice.below(k)..].to_vec();
        every.retain(|placement| given.iter().all(|square| placement.contains(square)));
        let options =
            given.iter().map(|(row, column)| format!(" --given {},{}", row + 1, column + 1));
        let words = format!("{piece} - {k}{}", String::from_iter(options));

        pipe(board.to_string(), &words).prints(&format!("{}\n", every.len()));
        assert_eq!(printed(&board, &format!("list {words}")), every);
        assert!(
            printed(&board, &format!("sample {words} --draws 9"))
                .iter()
                .all(|it| every.contains(it))
        );
        for line in
            pipe(board.to_string(), &format!("odds {words} --format csv")).output().lines().skip(1)
        {
            let numbers = Vec::from_iter(line.split(',').flat_map(str::parse::<usize>));
            let square = (numbers[0] - 1, numbers[1] - 1);
            assert_eq!(
                numbers[2],
                every.iter().filter(|it| it.contains(&square)).count(),
                "{words}"
            );
        }
        tried += 1;
    }
    assert!(tried > 20, "{tried}");
}

#[test]
fn given_pieces_are_named_and_checked() {
    pipe(ROTA, "rooks - --given kim,MON").prints("0 0\n1 1\n2 1\n");
    run("kings 3 --total --given 2,2 --given 02,2").prints("1\n");
    run("kings 3 max --given 1,2 --format csv").prints("k,count\n3,1\n");
    assert!(run("kings 3 0 --given 1,1").prints("0\n").err.contains("includes the given"));
    assert!(pipe(ROTA, "rooks - --given Ida,Tue").err.contains("'Ida','Tue' is a hole"));
    run("rooks 3 --given 1,1 --given 1,3").fails(&["attack"]);
    run("rooks 3 --given 0,1").fails(&["--given", "no row 0"]);
    run("rooks 3 --given 1,2,3").fails(&["--given", "ROW,COLUMN"]);
}

fn shortest_loop(placement: &Placement) -> usize {
    let length = |first: usize| {
        let later = std::iter::successors(Some(placement[first].1), |&at| Some(placement[at].1));
        1 + later.take_while(|&at| at != first).count()
    };
    (0..placement.len()).map(length).min().unwrap()
}

#[test]
fn rules_for_loops_agree_with_brute_force_and_their_draws_are_fair() {
    let mut dice = Dice::new(205);
    let mut drawn_from = 0;
    for round in 0..60 {
        let people = 1 + dice.below(7);
        let board = Board::from_fn(people, people, |_, _| dice.chance(0.65)).unwrap();
        let (option, least) = [("--no-swaps", 3), ("--one-loop", people)][round % 2];
        let mut every = placements(&board, "rooks", people);
        every.retain(|placement| shortest_loop(placement) >= least);
        assert_eq!(printed(&board, &format!("list rooks - full {option}")), every, "{board:?}");

        let draws = 100 * every.len().max(1);
        let mut times = BTreeMap::new();
        for placement in
            printed(&board, &format!("sample rooks - full {option} --draws {draws} --seed 1"))
        {
            *times.entry(placement).or_insert(0.0) += 1.0;
        }
        assert!(times.keys().eq(&every), "{option} on {board:?}");
        let freedom = every.len().saturating_sub(1) as f64;
        let chi_square: f64 =
            times.values().map(|times| (times - 100.0) * (times - 100.0) / 100.0).sum();
        assert!(chi_square <= freedom + 6.0 * (2.0 * freedom).sqrt(), "{option} on {board:?}");
        drawn_from += usize::from(every.len() > 3);
    }
    assert!(drawn_from > 10, "{drawn_from}");
}

#[test]
fn rules_for_loops_serve_many_people_and_never_hang() {
    let households = Board::from_fn(200, 200, |row, column| row / 4 != column / 4).unwrap();
    let drawn = printed(&households, "sample rooks - full --one-loop --given 1,9");
    assert_eq!((shortest_loop(&drawn[0]), drawn[0][0]), (200, (0, 8)));

    let halves = Board::from_fn(60, 60, |row, column| row / 30 == column / 30).unwrap();
    let lone_pair = Board::from_fn(60, 60, |row, column| row / 58 == column / 58).unwrap();
    // The halves meet in one person, whom a loop would have to pass twice.
    let hourglass =
        Board::from_fn(61, 61, |row, column| row.max(column) <= 30 || row.min(column) >= 30)
            .unwrap();
    for command in ["list", "sample"] {
        assert!(printed(&halves, &format!("{command} rooks - full --one-loop")).is_empty());
        assert!(printed(&lone_pair, &format!("{command} rooks - full --no-swaps")).is_empty());
        pipe(hourglass.to_string(), &format!("{command} rooks - full --one-loop --max-time 0.2s"))
            .fails(&["--one-loop", "--max-time"]);
    }
}

#[test]
fn rules_for_loops_match_people_by_name_or_refuse() {
    pipe("Ida,Jo\nJo,kim\nKim,Ida\n", "list rooks - full --layout pairs --one-loop")
        .prints("Ida: Jo\nJo: kim\nKim: Ida\n");
    assert!(
        pipe("Ida,Jo\nJo,Lu\n", "list rooks - full --layout pairs --no-swaps")
            .err
            .contains("'Ida' is a row but no column")
    );
    run("sample rooks 4 3 --no-swaps").fails(&["--no-swaps", "full"]);
    run("sample rooks 3x4 full --no-swaps").fails(&["not square"]);
    run("sample kings 4 4 --one-loop").fails(&["--one-loop", "rooks"]);
    run("odds rooks 4 4 --one-loop").fails(&["--one-loop"]);
    run("rooks 4 4 --no-swaps").fails(&["--no-swaps"]);
}

#[test]
fn hits_take_the_formats_of_a_row() {
    let hats = "#...\n.#..\n..#.\n...#\n";
    pipe(hats, "rooks - --hits --format polynomial").prints("9 + 8*x + 6*x^2 + x^4\n");
    pipe(hats, "rooks - 3 --hits --format csv").prints("h,count\n3,0\n");
    pipe(hats, "rooks - --hits --mod 4").prints("0 1\n1 0\n2 2\n3 0\n4 1\n");
    pipe(hats, "rooks - --hits --given 2,2").prints("0 0\n1 2\n2 3\n3 0\n4 1\n");
    run("kings 4 --hits").fails(&["--hits"]);
    run("rooks 4 --hits --total").fails(&["--hits", "--total"]);
}

#[test]
fn text_shows_who_is_left_out() {
    pipe(ROTA, "list rooks - 2 --given Kim,Mon").prints("Ida: (none)\nJo: Tue\nKim: Mon\n");
    let odds = "       Mon    Tue  (any)\nIda  50.0%      .  50.0%\nJo   never always always\nKim  50.0%      .  50.0%\nof 2 placements\n";
    pipe(ROTA, "odds rooks - 2").prints(odds);
}

#[test]
fn placements_have_estimates() {
    for command in ["list", "sample", "odds", "sample --one-loop"] {
        let estimate = run(&format!("{command} rooks 9 full --estimate --format json")).output();
        assert!(estimate.contains("seconds") && estimate.lines().count() == 1, "{estimate}");
    }
}
