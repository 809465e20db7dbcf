//! Given pieces, rules for loops, and the fullest placement.

use std::time::Duration;

use nonattack::{Board, Count, Counter, Error, Loops, Placements, Plan, Square};

use crate::support::{self, Dice, full, random_board};

type Attacks = fn(Square, Square) -> bool;

fn pieces() -> [(Counter, Attacks); 2] {
    [
        (Counter::kings(), |a, b| a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1),
        (Counter::rooks(), |a, b| a.0 == b.0 || a.1 == b.1),
    ]
}

fn all(plan: Result<Plan<Placements>, Error>) -> Vec<Vec<Square>> {
    let mut placements = Vec::from_iter(plan.unwrap().run().unwrap().map(Result::unwrap));
    placements.sort();
    placements
}

#[test]
fn given_pieces_hold_for_every_question() {
    let mut dice = Dice::new(62);
    for _ in 0..60 {
        let board = random_board(&mut dice, 5, 5);
        for (counter, attacks) in pieces() {
            let choices = support::placements(&board, dice.below(3), attacks);
            let Some(given) = choices.get(dice.below(choices.len() + 1)) else { continue };
            let counter = counter.given(given.iter().copied());
            let by_k = Vec::from_iter((0..=10).map(|k| {
                let mut placements = support::placements(&board, k, attacks);
                placements.retain(|it| given.iter().all(|square| it.contains(square)));
                placements
            }));
            let most = by_k.iter().rposition(|placements| !placements.is_empty()).unwrap();
            let row = Vec::from_iter(by_k[..=most].iter().map(|it| Count::from(it.len() as u64)));
            assert_eq!(counter.row(&board).unwrap().run().unwrap(), row, "{given:?} on {board:?}");
            assert_eq!(counter.total(&board).unwrap().run().unwrap(), row.iter().sum());
            assert_eq!(counter.most(&board).unwrap().run().unwrap(), most);

            let packing = counter.pack(&board, 1).unwrap().run().unwrap();
            assert!(by_k[most].iter().any(|it| it.iter().copied().eq(&packing)), "{packing:?}");
            assert_eq!(
                (packing.len(), packing.at_most(), packing.is_empty()),
                (most, most, most == 0)
            );
            for (k, every) in by_k.iter().enumerate().take(most + 2) {
                assert_eq!(&all(counter.list(&board, k)), every);
                let drawn = all(counter.sample(&board, k, 1, 1));
                assert_eq!(drawn.len(), every.len().min(1), "{k}, {given:?} on {board:?}");
                let spread = Vec::from_iter(&counter.spread(&board, k, 1).unwrap().run().unwrap());
                assert_eq!(every.contains(&spread), !every.is_empty());
                assert!(drawn.iter().all(|it| every.contains(it)));
            }
        }
    }
}

#[test]
fn given_pieces_that_cannot_stand_are_errors() {
    let board: Board = "##.\n###".parse().unwrap();
    let error = |given: &[Square]| Counter::kings().given(given.to_vec()).row(&board).unwrap_err();
    assert!(matches!(error(&[(0, 2)]), Error::GivenHole { .. }));
    assert!(matches!(error(&[(7, 0)]), Error::GivenHole { .. }));
    assert!(matches!(error(&[(0, 0), (1, 1)]), Error::GivenAttack { .. }));
}

#[test]
fn a_setting_that_a_question_cannot_use_is_an_error() {
    let board = &full(4, 4);
    let is_refused = |error: Option<Error>| matches!(error, Some(Error::Contradiction { .. }));
    assert!(is_refused(Counter::kings().hits(board).err()));
    for counter in
        [Counter::rooks().modulo(7.try_into().unwrap()), Counter::rooks().checkpoint("unmade")]
    {
        let close = counter.approximate(1);
        let errors = [
            counter.odds(board, 2).err(),
            counter.list(board, 2).err(),
            counter.sample(board, 2, 1, 1).err(),
            counter.most(board).err(),
            counter.pack(board, 1).err(),
            close.one(board, 2).err(),
            close.row(board).err(),
            close.total(board).err(),
            close.odds(board, 2).err(),
            close.sample(board, 2, 1).err(),
        ];
        assert_eq!(errors.map(is_refused), [true; 10]);
        assert!(counter.hits(board).is_ok() && counter.total(board).is_ok());
    }
}

#[test]
fn counts_subtract_and_divide() {
    let mut dice = Dice::new(36);
    for _ in 0..200 {
        let [a, b] = [(); 2].map(|()| {
            (0..dice.below(4)).fold(Count::from(1), |it, _| it * Count::from(dice.word()))
        });
        let divisor = std::num::NonZeroU64::new(dice.word() >> dice.below(64) | 1).unwrap();
        assert_eq!((&a + &b) - &b, a);
        assert_eq!(a.checked_sub(&b).is_some(), a >= b);
        assert_eq!(
            &a / divisor * Count::from(divisor.get()) + Count::from(a.remainder(divisor)),
            a
        );
    }
}

#[test]
fn loops_among_six_people() {
    let others = Board::from_fn(6, 6, |row, column| row != column).unwrap();
    // One loop is 5! ways, and two loops of three are 10 x 2 x 2 more.
    for (loops, ways) in [(Loops::Any, 265), (Loops::NoSwaps, 160), (Loops::One, 120)] {
        let counter = Counter::rooks().loops(loops);
        let listed = all(counter.list(&others, 6));
        assert_eq!(listed.len(), ways);
        assert!(all(counter.sample(&others, 6, 50, 1)).iter().all(|it| listed.contains(it)));
    }
    let one_loop = Counter::rooks().loops(Loops::One);
    assert_eq!(one_loop.list(&others, 5).unwrap_err(), Error::NoLoops);
    assert_eq!(one_loop.list(&full(6, 7), 6).unwrap_err(), Error::NoLoops);
    assert_eq!(one_loop.row(&others).unwrap_err(), Error::NoLoops);
}

#[test]
#[ignore = "takes seconds without full optimisation"]
fn a_published_board_of_side_51_is_proved() {
    let board: Board = include_str!("../data/crowded/51-80-5.txt").parse().unwrap();
    let counter = Counter::kings().max_time(Duration::from_secs(600));
    let packing = counter.pack(&board, 1).unwrap().run().unwrap();
    assert_eq!((packing.len(), packing.at_most()), (611, 611));
    let placed = counter.given(&packing);
    assert_eq!(placed.one(&board, 611).unwrap().run().unwrap(), 1.into());
}
