//! Plain rejection: drop the pieces blindly, and start again at the first that may not stand there.
//!
//! Every ordering of every placement is as likely as any other, so the placements are too. Dropping
//! on usable squares serves few pieces, and dropping rooks on free lines serves few holes.

use std::iter;

use crate::engine::{
    arithmetic::Random,
    board::{Board, Square, bits},
    cost::Step,
    error::Error,
    estimate::Estimate,
    family::{Choice, Family},
    question::{Piece, Question},
    run::{Run, Source, SourceMethod, ready, until_success},
};

/// The steps of dropping one piece at random. Finding its square adds one for each halving.
const DROP_BRANCHES: f64 = 4.0;

/// The estimate follows this many attempts, each trying this many drops for each piece.
const ATTEMPTS: usize = 12;
const DROPS: usize = 8;

/// An attempt is followed until it is this unlikely.
const HOPELESS: f64 = 1e-30;

/// Drops either piece on usable squares.
pub struct OnSquares;

/// Drops rooks on free rows and columns.
pub struct OnLines;

impl Family for OnSquares {
    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        let squares = FreeSquares::new(question.piece, question.board);
        best.offer(Rejection::plan(squares, question, how_many));
    }
}

impl Family for OnLines {
    fn draws(&self, question: &Question, how_many: u64, best: &mut Choice<Box<dyn Source>>) {
        best.offer(Rejection::plan(FreeLines::new(question.board), question, how_many));
    }
}

trait Dropping: Clone + Send + Sync + 'static {
    const NAME: &str;

    fn drop_seconds(&self) -> f64 {
        Step::Branch.times(DROP_BRANCHES)
    }

    /// Where the next piece falls, if it may stand there.
    fn drop(&self, board: &Board, placed: usize, random: &mut Random) -> Option<[usize; 2]>;

    fn place(&mut self, board: &Board, placed: usize, spot: [usize; 2]) -> Square;

    fn lift(&mut self, board: &Board, square: Square);
}

#[derive(Clone)]
struct FreeSquares {
    piece: Piece,
    /// The usable squares before each word of a sparse board, and in all. On a dense one it is
    /// quicker to try squares until one is usable.
    before: Option<Vec<u32>>,
    claimed: Vec<u64>,
}

/// The rows and the columns, those that are taken first.
#[derive(Clone)]
struct FreeLines([Vec<usize>; 2]);

impl FreeSquares {
    fn new(piece: Piece, board: &Board) -> Self {
        let before = (!board.is_dense()).then(|| {
            let mut before = vec![0];
            for word in (0..board.size().0).flat_map(|row| board.row(row)) {
                before.push(before[before.len() - 1] + word.count_ones());
            }
            before
        });
        Self { piece, before, claimed: vec![0; bits::words(piece.things(board))] }
    }

    /// Each usable square with the same chance.
    fn any_square(&self, board: &Board, random: &mut Random) -> Option<Square> {
        let (rows, columns) = board.size();
        let Some(before) = &self.before else {
            let mut squares = iter::repeat_with(|| (random.below(rows), random.below(columns)));
            return squares.find(|&(row, column)| board.is_usable(row, column));
        };
        let rank = random.below(before[before.len() - 1] as usize) as u32;
        let stride = bits::words(columns);
        let word = before.partition_point(|&before| before <= rank) - 1;
        let bit = bits::ones(board.row(word / stride)[word % stride])
            .nth((rank - before[word]) as usize)?;
        Some((word / stride, 64 * (word % stride) + bit))
    }
}

impl Dropping for FreeSquares {
    const NAME: &str = "rejection of pieces that attack";

    fn drop_seconds(&self) -> f64 {
        let halvings = self.before.as_ref().map_or(0, |before| before.len().ilog2());
        Step::Branch.times(DROP_BRANCHES + f64::from(halvings))
    }

    fn drop(&self, board: &Board, _: usize, random: &mut Random) -> Option<[usize; 2]> {
        let square = self.any_square(board, random)?;
        let is_free = self.piece.claims(board, square).all(|it| !bits::contains(&self.claimed, it));
        is_free.then_some(square.into())
    }

    fn place(&mut self, board: &Board, _: usize, spot: [usize; 2]) -> Square {
        self.lift(board, spot.into());
        spot.into()
    }

    fn lift(&mut self, board: &Board, square: Square) {
        self.piece.claims(board, square).for_each(|it| bits::flip(&mut self.claimed, it));
    }
}

impl FreeLines {
    fn new(board: &Board) -> Self {
        Self(<[usize; 2]>::from(board.size()).map(|lines| (0..lines).collect()))
    }
}

impl Dropping for FreeLines {
    const NAME: &str = "rejection of rooks on holes";

    fn drop(&self, board: &Board, placed: usize, random: &mut Random) -> Option<[usize; 2]> {
        let [row, column] =
            self.0.each_ref().map(|lines| placed + random.below(lines.len() - placed));
        board.is_usable(self.0[0][row], self.0[1][column]).then_some([row, column])
    }

    fn place(&mut self, _: &Board, placed: usize, spot: [usize; 2]) -> Square {
        self.0.iter_mut().zip(spot).for_each(|(lines, at)| lines.swap(placed, at));
        (self.0[0][placed], self.0[1][placed])
    }

    fn lift(&mut self, _: &Board, _: Square) {}
}

#[derive(Clone)]
struct Rejection<D> {
    board: Board,
    pieces: usize,
    dropping: D,
    placed: Vec<Square>,
    /// About how often an attempt succeeds.
    success: f64,
}

impl<D: Dropping> Rejection<D> {
    fn plan(dropping: D, question: &Question, draws: u64) -> SourceMethod {
        let board = question.board;
        let pieces = question.pieces();
        let mut source =
            Self { board: board.clone(), pieces, dropping, placed: Vec::new(), success: 0.0 };
        let mut random = Random::new(0);
        let mut drops = 0.0;
        // The product of each piece's chance, along an attempt that is never started again, has
        // the chance of success as its mean.
        for _ in 0..ATTEMPTS {
            let mut survival = 1.0 / ATTEMPTS as f64;
            source.clear();
            while source.placed.len() < pieces && survival > HOPELESS {
                let spots = [(); DROPS]
                    .map(|()| source.dropping.drop(board, source.placed.len(), &mut random));
                drops += survival;
                survival *= spots.iter().flatten().count() as f64 / DROPS as f64;
                spots.into_iter().flatten().take(1).for_each(|spot| source.place(spot));
            }
            source.success += if source.placed.len() == pieces { survival } else { 0.0 };
        }
        let estimate = Estimate {
            seconds: draws as f64 * drops * source.dropping.drop_seconds() / source.success,
            bytes: (board.area() + 4 * size_of::<Square>() * pieces) as f64,
        };
        ready(D::NAME, estimate, source)
    }

    fn clear(&mut self) {
        self.placed.drain(..).for_each(|square| self.dropping.lift(&self.board, square));
    }

    fn place(&mut self, spot: [usize; 2]) {
        let square = self.dropping.place(&self.board, self.placed.len(), spot);
        self.placed.push(square);
    }
}

impl<D: Dropping> Source for Rejection<D> {
    fn next(&mut self, random: &mut Random, run: Run) -> Result<Option<Vec<Square>>, Error> {
        until_success(self.success, run.progress, || {
            self.clear();
            for placed in 0..self.pieces {
                self.place(self.dropping.drop(&self.board, placed, random)?);
            }
            Some(self.placed.clone())
        })
    }
}
