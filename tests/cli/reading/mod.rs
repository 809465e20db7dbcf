//! A file is read surely, doubtfully or not at all, and never wrongly and quietly.

mod corpus;
mod forms;
mod lists;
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
    Sure(Board),
    Doubtful(Board, String),
    Refused(String),
}

impl Written {
    fn run(&self, words: &str) -> Ran {
        finish(Command::new(BINARY).args(words.split(' ')).args(&self.options), &self.text)
    }

    fn read(&self) -> Outcome {
        let ran = self.run("rooks - 0 --explain");
        let Some((said, board)) = ran.err.split_once("nonattack: the board is ") else {
            assert_eq!((ran.code, ran.err.lines().count()), (Some(2), 1), "{self:?}: {ran:?}");
            return Outcome::Refused(ran.err);
        };
        let rows: Vec<_> = board.lines().filter(|line| line.starts_with(['#', '.'])).collect();
        let board = rows.join("\n").parse().unwrap();
        match said.find("nonattack: warning: ") {
            Some(at) => Outcome::Doubtful(board, said[at..].to_owned()),
            None => Outcome::Sure(board),
        }
    }

    fn with(&self, option: &str) -> Self {
        Self { options: [&self.options[..], &[option.to_owned()]].concat(), ..self.clone() }
    }

    /// Whether it is sure. If it is not this board, what is said names the `cure`, which gives it.
    #[track_caller]
    fn is_right_or_told(&self, board: &Board, cure: &str) -> bool {
        let option = cure.split('=').next().unwrap();
        let outcome = self.read();
        let is_told = match &outcome {
            Outcome::Sure(read) => read == board,
            Outcome::Doubtful(read, said) => read == board || said.contains(option),
            Outcome::Refused(said) => said.contains(option),
        };
        assert!(is_told, "{self:?} gave {outcome:?}");
        let is_sure = matches!(outcome, Outcome::Sure(_));
        assert!(
            is_sure || self.with(cure).read() == Outcome::Sure(board.clone()),
            "{self:?} {cure}"
        );
        is_sure
    }
}
