//! The two judge problems as a setter sees them: their [`inputs`], and the [`slips`] that solvers make.

mod dice;
mod inputs;
mod rook_case;
pub mod slips;

use nonattack::{KINGS, Piece};

pub use self::{dice::Dice, rook_case::RookCase};
use crate::{
    args::{Args, Opt, values},
    failure::Result,
    output::console,
};

/// One legal input.
#[derive(Clone, PartialEq)]
pub enum Test {
    Kings { n: usize, k: usize },
    Rooks(Vec<RookCase>),
}

/// Which tests are wanted.
#[derive(Clone, Copy)]
pub struct Setting {
    pub piece: Piece,
    pub max_n: usize,
    seed: u64,
}

impl Setting {
    pub fn new(piece: Piece, args: &Args) -> Result<Self> {
        let (problem, limit) = match piece {
            Piece::King => ("SGU 223", KINGS.len() - 1),
            Piece::Rook => ("POJ 1321", 8),
        };
        let max_n = args.value(Opt::MaxN, values::positive)?.unwrap_or(limit);
        let seed = if args.has(Opt::Seed) { args.seed()?.value } else { 0 };
        if max_n > limit {
            console::note(format_args!("{problem} stops at n = {limit}, and so do these tests"));
        }
        Ok(Self { piece, max_n: max_n.min(limit), seed })
    }
}

impl Test {
    pub fn input(&self) -> String {
        match self {
            Self::Kings { n, k } => format!("{n} {k}\n"),
            Self::Rooks(cases) => String::from_iter(cases.iter().map(RookCase::text)) + "-1 -1\n",
        }
    }

    pub fn answers(&self) -> Vec<u64> {
        match self {
            &Self::Kings { n, k } => vec![KINGS[n][k]],
            Self::Rooks(cases) => cases.iter().map(RookCase::count).collect(),
        }
    }

    pub fn output(&self) -> String {
        self.answers().iter().map(|answer| format!("{answer}\n")).collect()
    }
}
