//! Answers judge input as it streams in: SGU 223 for kings, and POJ 1321 for rooks.

mod dialogue;
mod poj;
mod recognise;
mod replay;
mod rows;
mod sgu;

use std::{
    io::{self, IsTerminal},
    num::NonZeroU64,
};

use nonattack::{Board, Count, Counter};

use self::dialogue::Dialogue;
use super::text::Text;
use crate::{
    commands::counting,
    failure::{Failure, Place, Result},
    output::{console, progress},
    piece::Piece,
};

pub use self::recognise::recognise;

const KINGS_PROMPT: &str = "type a side and a number of kings, such as `3 2`; Ctrl-D ends";
const ROOKS_PROMPT: &str = "type a side and a number of rooks, such as `2 1`, and then the rows,\n\
                            with # for a square and . for a hole; `-1 -1` ends";

pub struct Judge<'a> {
    pub piece: Piece,
    pub counter: &'a Counter,
    pub modulus: Option<NonZeroU64>,
}

impl Judge<'_> {
    pub fn answer_stdin(&self) -> Result<()> {
        if io::stdin().is_terminal() {
            console::note(match self.piece {
                Piece::Kings => KINGS_PROMPT,
                Piece::Rooks => ROOKS_PROMPT,
            });
        }
        self.answer(Text::stdin())
    }

    /// Answers up to the end, or up to the first thing that is wrong.
    pub fn answer(&self, text: Text) -> Result<()> {
        let name = text.name().to_owned();
        let mut dialogue = Dialogue::new(text);
        let result = match self.piece {
            Piece::Kings => sgu::answer_all(self, &mut dialogue),
            Piece::Rooks => poj::answer_all(self, &mut dialogue),
        };
        dialogue.flush()?;
        result.map_err(|failure| failure.in_file(&name))
    }

    /// Counts the case that starts at `place`. Earlier answers do not wait for a long count.
    fn count(
        &self,
        board: &Board,
        k: usize,
        place: Place,
        dialogue: &mut Dialogue,
    ) -> Result<Count> {
        let plan = self
            .counter
            .one(board, k)
            .map_err(|error| Failure::from(error).at(place.whole_line()))?;
        if plan.estimate().time() >= progress::INSTANT {
            dialogue.flush()?;
        }
        progress::run(&plan)
    }

    /// The line that answers with a count.
    fn line(&self, count: Count) -> String {
        format!("{}\n", counting::reduced(count, self.modulus))
    }
}
