//! Each test here fails without the safeguard that it names.

use super::{toy::Toy, *};
use crate::engine::approximate::{
    chain::Level,
    counts::{UNSEEN, row, sum},
    ensemble::{CHAINS, Ensemble},
    ladder::{HYSTERESIS, Ladder, TOO_WIDE},
};

/// Some windows of a burn-in fit in this, and a chain that is stuck is refused after it.
const SHORT_SECONDS: f64 = 0.5;

fn toy_task(toy: &Toy, goal: f64) -> Task {
    task(Piece::Rook, &full(2, toy.columns), goal, 1)
}

/// The same chain with a phase that moves must be answered, so that the refusal is for being stuck.
#[track_caller]
fn assert_refused_if_stuck(toy: Toy) {
    let burn_in = |toy: &Toy, seconds| {
        within(seconds, |deadline| {
            Ensemble::burnt_in(&toy.start(), toy.columns, 1, deadline, &Budget::default()).map(drop)
        })
    };
    assert_eq!(burn_in(&toy, 600.0), Ok(()));
    let stuck = burn_in(&Toy { mobility: 0.0, ..toy }, SHORT_SECONDS);
    assert!(matches!(stuck, Err(Error::Unsure { .. })), "{stuck:?}");
}

#[test]
fn r_hat_sees_one_frozen_square_among_many() {
    assert_refused_if_stuck(Toy::new(500));
}

#[test]
fn the_overlap_sees_a_phase_that_is_faint_on_every_square() {
    assert_refused_if_stuck(Toy { leaning: 200, loyalty: 0.6, ..Toy::new(200) });
}

#[test]
fn a_dense_start_shows_a_phase_that_annealing_never_finds() {
    assert_refused_if_stuck(Toy { anneals_to_either: false, ..Toy::new(4) });
}

#[test]
fn draws_are_as_far_apart_as_a_sticky_chain_needs() {
    assert_draws_are_independent(Toy { mobility: 0.01, ..Toy::new(2) });
}

#[test]
fn a_draw_takes_many_canonical_steps_however_long_they_are_on_average() {
    assert_draws_are_independent(Toy { is_uneven: true, ..Toy::new(2) });
}

#[track_caller]
fn assert_draws_are_independent(toy: Toy) {
    let budget = Budget::default();
    let method = ChainDraws { task: toy_task(&toy, 0.0), k: 2, draws: 640 };
    let mut source =
        within(600.0, |deadline| method.run_from(&toy.start(), deadline, &budget)).unwrap();
    let mut next =
        |progress: Progress| source.next(&mut Random::new(0), Run::new(&budget, progress));
    let phases =
        Vec::from_iter((0..640).map(|_| Progress::unwatched(&mut next).unwrap().unwrap()[0]));
    let repeats = phases.iter().zip(&phases[CHAINS..]).filter(|(last, next)| last == next).count();
    assert!(repeats.abs_diff((640 - CHAINS) / 2) < 45, "{repeats}");
}

fn odds(toy: &Toy, goal: f64, seconds: f64) -> Result<SquareShares, Error> {
    let method = ChainOdds { task: toy_task(toy, goal), k: toy.columns };
    within(seconds, |deadline| method.run_from(&toy.start(), deadline, &Budget::default()))
}

#[test]
fn odds_are_refused_if_the_chains_freeze_after_their_burn_in() {
    let found = odds(&Toy { mobile_steps: 600, ..Toy::new(2) }, 0.0, SHORT_SECONDS);
    assert!(matches!(found, Err(Error::Unsure { .. })), "{found:?}");
}

#[test]
fn a_square_that_no_chain_used_still_has_an_error() {
    let toy = Toy { mobility: 0.0, ..Toy::new(1) };
    let stuck_alike = Toy { loyalty: 1.0, anneals_to_either: false, ..toy };
    let mut start = stuck_alike.start();
    start.chains[0].clear();
    let method = ChainOdds { task: toy_task(&stuck_alike, 0.5), k: 1 };
    let shares =
        within(600.0, |deadline| method.run_from(&start, deadline, &Budget::default())).unwrap();
    assert!(shares[1].0 == 0.0 && shares[1].1 > 1e-4, "{shares:?}");
}

#[test]
fn half_of_the_replicas_come_down_from_a_dense_start() {
    let count = |toy: Toy, seconds| {
        let method = LadderCounts { task: toy_task(&toy, 0.01), want: Want::only(5) };
        within(seconds, |deadline| method.run_from(&toy.start(), deadline, &Budget::default()))
    };
    let placements = Count::from(32 * 252);
    assert!(deviation(count(Toy::new(10), 600.0).unwrap()[0], &placements) < 2.0);
    assert!(count(Toy { hysteresis: 1.02, ..Toy::new(10) }, SHORT_SECONDS).is_err());
}

/// 16 replicas from each start. `free` is the mean of a half's replica at a level.
fn ladder(levels: usize, visits: f64, mut free: impl FnMut(usize, usize, usize) -> f64) -> Ladder {
    let halves = [0, 1].map(|half| {
        Vec::from_iter((0..16).map(|replica| {
            let level = |at| Level {
                free: visits * free(half, replica, at),
                held: visits * at as f64,
                visits,
            };
            Vec::from_iter((0..levels).map(level))
        }))
    });
    Ladder { halves, levels }
}

fn top(ladder: &Ladder) -> Result<Logarithm, Error> {
    ladder.readings(&|_| 1.0).get(ladder.levels - 1).ok_or(UNSEEN)?.vouched()
}

/// Replicas take turns to be high and low by this share. It gives a standard error of 0.19 of it.
fn wobble(replica: usize, share: f64) -> f64 {
    1.0 + [share, -share][replica % 2]
}

#[test]
fn hysteresis_widens_the_error_and_then_withholds_the_answer() {
    let with_gap = |gap: f64| {
        top(&ladder(1, 1e6, |half, replica, _| wobble(replica, 0.01) + gap * half as f64))
    };
    assert!(with_gap(0.002).unwrap().error < 0.0021);
    assert!(with_gap(0.016).unwrap().error > 0.007);
    assert_eq!(with_gap(0.03), Err(HYSTERESIS));
}

#[test]
fn gaps_that_cancel_are_hysteresis_too() {
    let crossed =
        |half: usize, replica, level: usize| wobble(replica, 0.01) + 0.1 * f64::from(half == level);
    assert_eq!(top(&ladder(2, 1e6, crossed)), Err(HYSTERESIS));
}

#[test]
fn an_error_past_a_half_is_refused() {
    let noisy = |levels| top(&ladder(levels, 1e6, |_, replica, _| wobble(replica, 0.5)));
    assert!(noisy(4).is_ok());
    assert_eq!(noisy(8), Err(TOO_WIDE));
}

#[test]
fn the_logarithms_of_many_noisy_means_do_not_fall_short() {
    let (levels, random) = (3000, &mut Random::new(1));
    let free = |_, _, level: usize| (level + 1) as f64 * (0.5 + random.fraction());
    let reading = ladder(levels, 1e6, free).readings(&|_| 1.0)[levels - 1].bracket;
    // Uncorrected, it would be 3000 / 12 / 16 / 2 = 7.8 too low.
    assert!(reading.value.abs() < 1.5 * reading.noise && reading.noise < 4.0, "{}", reading.value);
}

#[test]
fn a_level_needs_witnesses_and_few_sightings_leave_an_error() {
    let seen_by = |witnesses| top(&ladder(1, 1e6, |_, replica, _| f64::from(replica < witnesses)));
    assert!(seen_by(4).is_ok());
    assert_eq!(seen_by(3), Err(UNSEEN));
    assert!(top(&ladder(1, 1.0, |_, _, _| 1.0)).unwrap().error > 0.04);
}

#[test]
fn a_row_ends_before_the_first_count_that_fails() {
    // The second level has a gap, which the noise of the third would hide.
    let free = |half: usize, replica, level| match level {
        1 => wobble(replica, 0.001) + 0.02 * half as f64,
        _ => wobble(replica, [0.001, 0.0, 0.3][level]),
    };
    let ladder = ladder(3, 1e6, free);
    assert!(top(&ladder).is_ok());
    assert_eq!(row(&ladder, Piece::Rook, 3).counts.unwrap().len(), 2);
}

#[test]
fn a_total_that_leaves_out_large_counts_is_refused() {
    let rising = ladder(3, 1e6, |_, _, _| 100.0);
    let total = |at_most| sum(&rising, &rising.readings(&|_| 1.0), at_most);
    assert!(total(3).is_ok());
    assert_eq!(total(4), Err(UNSEEN));
}
