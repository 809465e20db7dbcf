//! A file gives the board that it was made from, or is refused. It never gives another board.

mod corpus;
mod forms;
mod halls;
mod lists;
mod rosters;
mod saving;
mod sheets;

use std::process::Command;

use nonattack::Board;

use crate::harness::*;

/// A board's text, and the options that it needs.
#[derive(Clone, Debug)]
struct Written {
    text: String,
    options: Vec<String>,
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Read(Board),
    Refused(String),
}

impl Written {
    fn run(&self, words: &str) -> Ran {
        finish(Command::new(BINARY).args(words.split(' ')).args(&self.options), &self.text)
    }

    fn read(&self) -> Outcome {
        self.read_for("rooks")
    }

    fn read_for(&self, piece: &str) -> Outcome {
        let ran = self.run(&format!("{piece} - 0 --explain"));
        let Some((_, board)) = ran.err.split_once("nonattack: the board is ") else {
            assert_eq!((ran.code, ran.err.lines().count()), (Some(2), 1), "{self:?}: {ran:?}");
            return Outcome::Refused(ran.err);
        };
        let rows: Vec<_> = board.lines().filter(|line| line.starts_with(['#', '.'])).collect();
        Outcome::Read(rows.join("\n").parse().unwrap())
    }

    fn with(&self, option: &str) -> Self {
        Self { options: [&self.options[..], &[option.to_owned()]].concat(), ..self.clone() }
    }

    /// Whether it is read. If it is refused, the message names the `cure`, which gives the board.
    #[track_caller]
    fn is_right_or_told(&self, board: &Board, cure: &str) -> bool {
        let said = match self.read() {
            Outcome::Read(read) => {
                assert_eq!(&read, board, "{self:?}");
                return true;
            }
            Outcome::Refused(said) => said,
        };
        assert!(said.contains(cure.split('=').next().unwrap()), "{self:?}: {said}");
        assert_eq!(self.with(cure).read(), Outcome::Read(board.clone()), "{self:?} {cure}");
        false
    }
}
