//! The classic mistakes, each as the output that a solution with it would give.

use std::sync::LazyLock;

use nonattack::{KINGS, Piece};

use super::{RookCase, Test};

/// A slip is named only if it foretells so many wrong outputs, and all the right ones.
const FEWEST_WRONG: usize = 3;

/// One whose output cannot be foretold also needs so many inputs that it leaves right.
const FEWEST_RIGHT: usize = 10;

pub struct Slip {
    /// For a list of slips.
    pub name: &'static str,
    pub cause: &'static str,
    /// Its forms differ in one number, such as a modulus.
    forms: &'static [u64],
    output: Model,
}

/// From a form and an input.
enum Model {
    Kings(fn(u64, usize, usize) -> u64),
    Rooks(fn(&[RookCase]) -> Vec<u64>),
    /// Whether it goes wrong in a way of its own, as it does when it writes past an array.
    Undefined(fn(u64, usize, usize) -> bool),
    /// The right answers in their low bits, as many as the form says.
    Narrow,
}

const ONE_FORM: &[u64] = &[0];

const OF_KINGS: &[Slip] = &[
    Slip {
        name: "a 32-bit count",
        cause: "the answers are right in their low 32 bits, so a 32-bit integer overflowed.\n\
                Store and print the counts in 64 bits.",
        forms: &[32],
        output: Model::Narrow,
    },
    Slip {
        name: "arrays for n up to 9",
        cause: "it fails only at n = 10, so its arrays may be sized for n up to 9.\n\
                A row of 10 has 1024 masks, and 144 of them are legal.",
        forms: ONE_FORM,
        output: Model::Undefined(|_, n, _| n == 10),
    },
    Slip {
        name: "arrays for too few kings",
        cause: "it fails only for large k, so its arrays may be sized for too few kings.\n\
                k can be as large as n * n, where the answer is 0.",
        forms: &[10, 15, 20, 24, 30, 40, 50, 64, 81, 90, 99],
        output: Model::Undefined(|most, _, k| k as u64 > most),
    },
    Slip {
        name: "a missed diagonal",
        cause: "it counts kings that touch on a diagonal.\n\
                Test each row against the one above shifted left, and shifted right.",
        forms: &[0, 1],
        output: Model::Kings(|diagonals, n, k| WITH_DIAGONALS[diagonals as usize][n][k]),
    },
    Slip {
        name: "k = 0",
        cause: "it gives 0 for k = 0.\nThere is one way to place no kings.",
        forms: ONE_FORM,
        output: Model::Kings(|_, n, k| if k == 0 { 0 } else { KINGS[n][k] }),
    },
    Slip {
        name: "n = 1",
        cause: "it fails only at n = 1, where the first row is also the last.",
        forms: ONE_FORM,
        output: Model::Undefined(|_, n, _| n == 1),
    },
    Slip {
        name: "a bound on k for even n",
        cause: "it gives 0 once k passes a bound that holds only for even n.\n\
                The most that fit are ((n + 1) / 2) squared.",
        forms: &[0, 1],
        output: Model::Kings(|form, n, k| {
            let bound = [n * n / 4, n / 2 * (n / 2)][form as usize];
            if k > bound { 0 } else { KINGS[n][k] }
        }),
    },
    Slip {
        name: "a modulus",
        cause: "it gives each answer modulo some number.\nThe problem asks for the whole count.",
        forms: &[
            10_007,
            1_000_007,
            9_999_973,
            100_000_000,
            100_000_007,
            998_244_353,
            1_000_000_000,
            1_000_000_007,
            1_000_000_009,
        ],
        output: Model::Kings(|modulus, n, k| KINGS[n][k] % modulus),
    },
];

const OF_ROOKS: &[Slip] = &[
    Slip {
        name: "a count that is not reset",
        cause: "each answer includes those before it, so the count is not reset between cases.",
        forms: ONE_FORM,
        output: Model::Rooks(|cases| {
            let mut sum = 0;
            each(cases, &mut |case| {
                sum += case.count();
                sum
            })
        }),
    },
    Slip {
        name: "a stale row",
        cause: "it searches one row too many, and finds there what a larger board left.\n\
                Stop at row n, or clear the board between cases.",
        forms: ONE_FORM,
        output: Model::Rooks(with_a_stale_row),
    },
    Slip {
        name: "never skipping a row",
        cause: "it puts the rooks in the first k rows only.\n\
                A row may be left empty, so the search must also try skipping it.",
        forms: ONE_FORM,
        output: Model::Rooks(|cases| {
            each(cases, &mut |case| {
                RookCase { rows: case.rows[..case.rooks].to_vec(), ..*case }.count()
            })
        }),
    },
    Slip {
        name: "ignoring k",
        cause: "it places n rooks, whatever k is.",
        forms: ONE_FORM,
        output: Model::Rooks(|cases| {
            each(cases, &mut |case| RookCase { rooks: case.side(), ..case.clone() }.count())
        }),
    },
    Slip {
        name: "counting orders",
        cause: "each answer is k! times too large, so it counts every order of the rooks.\n\
                They are identical: place them from the top row down.",
        forms: ONE_FORM,
        output: Model::Rooks(|cases| {
            each(cases, &mut |case| case.count() * (1..=case.rooks as u64).product::<u64>())
        }),
    },
    Slip {
        name: "the marks swapped",
        cause: "it puts the rooks on the dots.\nA # is a square, and a dot is a hole.",
        forms: ONE_FORM,
        output: Model::Rooks(|cases| {
            let swapped = |row: &Vec<bool>| row.iter().map(|usable| !usable).collect();
            each(cases, &mut |case| {
                RookCase { rows: case.rows.iter().map(swapped).collect(), ..*case }.count()
            })
        }),
    },
    Slip {
        name: "a short integer",
        cause: "the answers are right in their low 16 bits, so a short integer overflowed.\n\
                They reach 564480.",
        forms: &[16],
        output: Model::Narrow,
    },
    Slip {
        name: "only the first case",
        cause: "it answers only the first case.\nGo on until the line -1 -1.",
        forms: ONE_FORM,
        output: Model::Rooks(|cases| vec![cases[0].count()]),
    },
];

pub fn of(piece: Piece) -> &'static [Slip] {
    if piece == Piece::King { OF_KINGS } else { OF_ROOKS }
}

/// What a solution did with a test.
pub struct Evidence<'a> {
    pub test: &'a Test,
    pub answers: Vec<u64>,
    /// `None` unless it ended well, and wrote only whole numbers.
    pub printed: Option<Vec<i128>>,
}

/// The one slip that the evidence shows. A foretold output is better evidence than a pattern of
/// failures.
pub fn shown_by(piece: Piece, evidence: &[Evidence]) -> Option<&'static Slip> {
    let fits = |slip: &&Slip| slip.forms.iter().any(|&form| slip.fits(form, evidence));
    let is_foretold = |slip: &&Slip| !matches!(slip.output, Model::Undefined(_));
    let (foretold, others): (Vec<_>, Vec<_>) = of(piece).iter().filter(fits).partition(is_foretold);
    match (&foretold[..], &others[..]) {
        (&[slip], _) | ([], &[slip]) => Some(slip),
        _ => None,
    }
}

impl Slip {
    /// Whether a solution with any form of it fails one of these tests.
    pub fn is_caught_by(&self, tests: &[Test]) -> bool {
        let fails =
            |form: u64, test: &Test| self.output(form, test).is_none_or(|it| it != test.answers());
        self.forms.iter().all(|&form| tests.iter().any(|test| fails(form, test)))
    }

    /// `None` where it cannot be foretold.
    fn output(&self, form: u64, test: &Test) -> Option<Vec<u64>> {
        match (&self.output, test) {
            (Model::Kings(count), &Test::Kings { n, k }) => Some(vec![count(form, n, k)]),
            (Model::Rooks(counts), Test::Rooks(cases)) => Some(counts(cases)),
            (Model::Undefined(goes_wrong), &Test::Kings { n, k }) if goes_wrong(form, n, k) => None,
            (Model::Narrow, _) => Some(test.answers().iter().map(|it| it % (1 << form)).collect()),
            _ => Some(test.answers()),
        }
    }

    fn fits(&self, form: u64, evidence: &[Evidence]) -> bool {
        let bits = if matches!(self.output, Model::Narrow) { form } else { u64::BITS.into() };
        let (mut wrong, mut unforetold) = (0, 0);
        for Evidence { test, answers, printed } in evidence {
            let is = |output: &[u64], bits: u64| {
                let low_bits = |printed: &Vec<i128>| {
                    Vec::from_iter(printed.iter().map(|it| it.rem_euclid(1 << bits) as u64))
                };
                printed.as_ref().is_some_and(|printed| low_bits(printed) == output)
            };
            match self.output(form, test) {
                Some(output) if !is(&output, bits) => return false,
                Some(_) => {}
                None => unforetold += 1,
            }
            wrong += usize::from(!is(answers, u64::BITS.into()));
        }
        match self.output {
            Model::Undefined(_) => {
                wrong > 0 && 2 * wrong >= unforetold && evidence.len() >= unforetold + FEWEST_RIGHT
            }
            _ => wrong >= FEWEST_WRONG,
        }
    }
}

fn each(cases: &[RookCase], count: &mut dyn FnMut(&RookCase) -> u64) -> Vec<u64> {
    cases.iter().map(count).collect()
}

/// Each board is read over the last, and is searched with the row below it.
fn with_a_stale_row(cases: &[RookCase]) -> Vec<u64> {
    let largest = cases.iter().map(RookCase::side).fold(0, usize::max);
    let mut array = vec![vec![false; largest]; largest + 1];
    each(cases, &mut |case| {
        let side = case.side();
        (0..side).for_each(|row| array[row][..side].copy_from_slice(&case.rows[row]));
        RookCase { rows: array[..=side].iter().map(|row| row[..side].to_vec()).collect(), ..*case }
            .count()
    })
}

/// By the diagonals that are tested, none or one, and then by n and k.
static WITH_DIAGONALS: LazyLock<[Vec<Vec<u64>>; 2]> = LazyLock::new(|| {
    [0, 1].map(|shift| (0..KINGS.len()).map(|n| textbook_row(n, shift)).collect())
});

/// The textbook count for each k, in which a row must miss the one above, and that one moved by a
/// `shift`. Its sums wrap, as a solution's would.
fn textbook_row(n: usize, shift: u32) -> Vec<u64> {
    let masks = Vec::from_iter((0..1_u32 << n).filter(|mask| mask & mask << 1 == 0));
    let mut ways = vec![vec![0_u64; n * n + 1]; masks.len()];
    ways[0][0] = 1;
    // One more row, which is left empty, adds up the ways.
    for _ in 0..=n {
        let mut next = vec![vec![0_u64; n * n + 1]; masks.len()];
        for (mask, sums) in masks.iter().zip(&mut next) {
            let kings = mask.count_ones() as usize;
            for (_, ways) in
                masks.iter().zip(&ways).filter(|&(above, _)| mask & (above | above << shift) == 0)
            {
                (kings..sums.len()).for_each(|k| sums[k] = sums[k].wrapping_add(ways[k - kings]));
            }
        }
        ways = next;
    }
    ways.swap_remove(0)
}
