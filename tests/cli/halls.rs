//! `most` and `place`, and seats that are taken.

use std::collections::BTreeMap;

use nonattack::Board;

use crate::{harness::*, support::Dice};

const SEATS: &str = ",1,2,3,4,5\nA,free,free,free,free,free\nB,free,sold,,free,free\n\
                     C,free,free,free,free,free\nD,free,free,free,free,sold\n";
const MARKS: &str = "--usable free --taken sold";

fn wide_hall() -> String {
    let mut dice = Dice::new(61);
    Board::from_fn(200, 200, |_, _| dice.chance(0.8)).unwrap().to_string()
}

#[test]
fn the_most_is_a_bare_number_once_it_is_proved() {
    run("most kings 7x10").prints("20\n");
    run("most kings 3 --given 2,2").prints("1\n");
    run("most rooks 7x10 --format csv").prints("low,high\n7,7\n");
    run("most kings 0 --format json").prints("{\"low\": 0, \"high\": 0}\n");
}

#[test]
fn small_budgets_give_a_range_and_no_refusal() {
    let range = pipe(wide_hall(), "most kings - --max-time 0.05s --max-memory 8M").output();
    let (low, high) = range.trim_end().split_once("..").unwrap();
    let [low, high] = [low, high].map(|number| number.parse::<usize>().unwrap());
    assert!(8500 < low && low < high && high <= 10_000, "{range}");
}

#[test]
fn a_plan_is_spread_over_the_hall_and_follows_its_seed() {
    let plan = |seed: u32| run(&format!("place kings 30x45 200 --seed {seed}")).output();
    let mut ninths = BTreeMap::new();
    for (row, line) in plan(1).lines().enumerate() {
        for (column, _) in line.match_indices('K') {
            *ninths.entry((row / 10, column / 15)).or_insert(0) += 1;
        }
    }
    assert_eq!((ninths.len(), ninths.values().sum()), (9, 200));
    assert!(ninths.values().all(|kings| (14..=31).contains(kings)), "{ninths:?}");
    assert_eq!(plan(1), plan(1));
    assert_ne!(plan(1), plan(2));
    pipe(plan(1), "kings - 200").prints("1\n");
}

#[test]
fn max_is_placed_by_the_search_that_proves_it() {
    for (k, kings) in [("max", 16), ("max-3", 13)] {
        let ran = run(&format!("place kings 8 {k} --explain"));
        assert_eq!((ran.out.matches('K').count(), ran.err.matches("method").count()), (kings, 1));
    }
    pipe(wide_hall(), "place kings - max --max-time 0.05s").fails(&["not proved", "--max-time"]);
}

#[test]
fn a_long_plan_is_written_as_a_short_one_is() {
    for format in ["text", "csv", "json"] {
        let [placed, listed] =
            ["place", "list"].map(|it| run(&format!("{it} kings 5x101 153 --format {format}")));
        assert_eq!(placed.output(), listed.output());
    }
}

#[test]
fn a_plan_that_is_not_reached_says_whether_it_can_be() {
    for (ran, words) in [
        (run("place kings 4 5"), "at most 4 fit"),
        (run("place kings 3 2 --given 2,2"), "with what is given"),
        (pipe("#.\n#.\n", "place rooks - 2"), "at most 1 fits"),
        (pipe(wide_hall(), "place kings - 9999 --max-time 0.05s"), "cannot be"),
    ] {
        assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{ran:?}");
        assert!(ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn taken_seats_are_given_and_a_labelled_plan_is_a_map_that_reads_back() {
    let given = pipe("#####\n##.##\n#####\n#####\n", "kings - 4 --given 2,2 --given 4,5").output();
    pipe("#####\n#K.##\n#####\n####K\n", "kings - 4").prints(&given);
    pipe(SEATS, &format!("kings - 4 {MARKS}")).prints(&given);

    let map = pipe(SEATS, &format!("place kings - {MARKS} --seed 1")).output();
    let labels = Vec::from_iter(map.lines().filter_map(|line| line.split_whitespace().next()));
    assert_eq!(labels, ["1", "A", "B", "C", "D"]);
    assert_eq!(map.matches('K').count(), 5, "{map}");
    pipe(&map, "kings - 5").prints("1\n");

    let folder = Folder::new();
    folder.write("seats.csv", SEATS.replace("sold", "free")).write("past.txt", &map);
    folder.run("kings seats.csv 1 --usable free --past past.txt").prints("14\n");
}

#[test]
fn work_that_is_too_large_names_the_command_that_serves() {
    pipe(wide_hall(), "kings - max --max-time 0.2s").fails(&["nonattack most"]);
    pipe(wide_hall(), "sample kings - 7000 --max-time 0.2s").fails(&["nonattack place"]);
}
