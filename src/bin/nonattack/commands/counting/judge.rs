//! Answers judge input. Answers are buffered, but never wait for more input or for a long count.

use std::{
    cell::RefCell,
    io::{self, IsTerminal},
    num::NonZeroU64,
};

use nonattack::{Counter, Piece};

use super::{
    memo::{Memo, Subject},
    replies::Replies,
};
use crate::{
    failure::{Place, Result},
    input::{
        Text,
        contest::{Scanner, poj, sgu},
    },
    output::console,
    runner::built_in::reduced,
    system,
};

const FLUSH_AT_BYTES: usize = 1 << 16;

/// Rooks on a board of up to this side take microseconds, so they need no budget and no memo.
const SMALL_SIDE: usize = 10;

pub struct Judge {
    piece: Piece,
    modulus: Option<NonZeroU64>,
    memo: Memo,
}

#[derive(Default)]
struct Unwritten(RefCell<Vec<u8>>);

impl Judge {
    pub fn new(piece: Piece, counter: &Counter, modulus: Option<NonZeroU64>) -> Self {
        Self { piece, modulus, memo: Memo::new(counter.clone()) }
    }

    pub fn answer_stdin(self) -> Result<()> {
        if io::stdin().is_terminal() {
            console::note(match self.piece {
                Piece::King => format!(
                    "type a side and a number of kings, such as `3 2`; {} ends",
                    system::END_OF_INPUT
                ),
                Piece::Rook => {
                    "type a side and a number of rooks, such as `2 1`, and then the rows,\n\
                                 with # for a square and . for a hole; `-1 -1` ends"
                        .to_owned()
                }
            });
        }
        self.answer(Text::stdin())
    }

    /// Answers up to the end, or up to the first thing that is wrong.
    pub fn answer(mut self, text: Text) -> Result<()> {
        let name = text.name().to_owned();
        let answers = Unwritten::default();
        let flush = || answers.flush();
        let scanner = &mut Scanner::new(text, &flush);
        let result = match self.piece {
            Piece::King => self.kings(scanner, &answers),
            Piece::Rook => self.rooks(scanner, &answers),
        };
        answers.flush()?;
        result.map_err(|failure| failure.in_file(&name))
    }

    fn kings(&mut self, scanner: &mut Scanner, answers: &Unwritten) -> Result<()> {
        let mut replies = Replies::new();
        replies.remember(sgu::EMPTY_LINE, "");
        loop {
            let mut waiting = answers.0.take();
            sgu::take_short_lines(scanner, |line| replies.add_to(&mut waiting, line));
            answers.0.replace(waiting);

            let Some(query) = sgu::next_query(scanner)? else { return Ok(()) };
            let Some(count) = nonattack::kings(query.side, query.kings) else {
                self.count(Subject::Square(query.side), query.kings, query.place, answers)?;
                continue;
            };
            let text = format!("{}\n", reduced(count, self.modulus));
            if let Some(line) = query.line {
                replies.remember(line, &text);
            }
            answers.add(text.as_bytes())?;
        }
    }

    fn rooks(&mut self, scanner: &mut Scanner, answers: &Unwritten) -> Result<()> {
        while let Some(case) = poj::next_case(scanner)? {
            let is_small = case.board.size().0 <= SMALL_SIDE;
            match is_small.then(|| case.board.rooks(case.rooks).ok()?.to_u64()).flatten() {
                Some(count) => answers.add_number(reduced(count, self.modulus))?,
                None => self.count(Subject::Board(case.board), case.rooks, case.place, answers)?,
            }
        }
        Ok(())
    }

    fn count(
        &mut self,
        subject: Subject,
        k: usize,
        place: Place,
        answers: &Unwritten,
    ) -> Result<()> {
        let count = self.memo.count(subject, k, || answers.flush());
        answers.add((count.map_err(|failure| failure.at(place.whole_line()))? + "\n").as_bytes())
    }
}

impl Unwritten {
    /// Formatting would take as long as a small count does.
    fn add_number(&self, mut number: u64) -> Result<()> {
        let mut line = [b'\n'; 2 + u64::MAX.ilog10() as usize];
        let mut start = line.len() - 1;
        while number > 0 || start == line.len() - 1 {
            start -= 1;
            line[start] = b'0' + (number % 10) as u8;
            number /= 10;
        }
        self.add(&line[start..])
    }

    fn add(&self, line: &[u8]) -> Result<()> {
        self.0.borrow_mut().extend_from_slice(line);
        if self.0.borrow().len() >= FLUSH_AT_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&self) -> Result<()> {
        let mut waiting = self.0.borrow_mut();
        let written = console::write(|out| out.write_all(&waiting));
        waiting.clear();
        written
    }
}
