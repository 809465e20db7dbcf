//! Splits a board into the islands of squares that a king could walk.

use std::{collections::HashMap, fmt};

use crate::engine::{
    board::{Board, Square},
    error::Error,
    estimate::Estimate,
    methods::{
        family::{Choice, Counts, Family},
        product::{self, Part},
    },
    question::{Budget, Piece, Question},
    run::{Method, Run, boxed, too_many},
};

/// What finding a square's island, and planning that island, may cost.
const SQUARE_SECONDS: f64 = 1e-7;

/// Interlaced islands could each need a rectangle as large as the board.
const MOST_OVERLAP: usize = 4;

pub struct Islands;

impl Family for Islands {
    fn counts(&self, question: &Question, best: &mut Choice<Counts>) {
        let board = question.board;
        if board.is_full() || !best.may_repay(board.squares() as f64 * SQUARE_SECONDS) {
            return;
        }
        let Some(parts) = split(board) else { return };
        let Some(want) = question.want.within(parts.iter().map(|part| part.most).sum()) else {
            return best.settle(too_many());
        };
        let planner = best.planner;
        let question = Question { want, rival_seconds: best.to_beat(), ..*question };
        best.settle(product::of_parts(&question, &parts, &|part| planner.counts(part)));
    }

    fn most(&self, question: &Question, best: &mut Choice<usize>) {
        let board = question.board;
        if !best.may_repay(board.squares() as f64 * SQUARE_SECONDS) {
            return;
        }
        let Some(parts) = split(board) else { return };
        let question = Question { rival_seconds: best.to_beat(), ..*question };
        let mut islands: Vec<Island> = Vec::new();
        let mut planned: HashMap<&Board, usize> = HashMap::new();
        for Part { board, .. } in &parts {
            let at = *planned.entry(board).or_insert_with(|| {
                islands.push(Island {
                    most: best.planner.most(&question.about(board, question.want)),
                    copies: 0,
                });
                islands.len() - 1
            });
            islands[at].copies += 1;
        }
        best.settle(boxed(SumOfIslands(islands)));
    }
}

struct Island {
    most: Box<dyn Method<usize>>,
    copies: usize,
}

struct SumOfIslands(Vec<Island>);

impl Method<usize> for SumOfIslands {
    fn estimate(&self, budget: &Budget) -> Estimate {
        self.0
            .iter()
            .map(|island| island.most.estimate(budget))
            .fold(Estimate::FREE, Estimate::then)
    }

    fn run(&self, run: Run) -> Result<usize, Error> {
        let whole = self.estimate(run.budget).seconds.max(f64::MIN_POSITIVE);
        let kings_on = |Island { most, copies }: &Island| {
            Ok(copies * most.run(run.part(most.estimate(run.budget).seconds / whole))?)
        };
        self.0.iter().map(kings_on).sum()
    }
}

impl fmt::Display for SumOfIslands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the most on each island")
    }
}

/// Each island, cut out in the least rectangle that holds it. `None` if that gains nothing.
fn split(board: &Board) -> Option<Vec<Part>> {
    let (rows, columns) = board.size();
    let mut seen = vec![false; rows * columns];
    let mut area_left = MOST_OVERLAP * rows * columns;
    let mut parts = Vec::new();
    for start in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let Some(board) = cut_out(&island(board, start, &mut seen)) else { continue };
        area_left = area_left.checked_sub(board.area())?;
        parts.push(Part { most: Piece::King.bound(&board), board });
    }
    (parts.len() != 1 || parts[0].board != *board).then_some(parts)
}

/// The squares not yet seen that a king can reach from `start`, itself included.
fn island(board: &Board, start: Square, seen: &mut [bool]) -> Vec<[u16; 2]> {
    let mut visit = |(row, column): Square, island: &mut Vec<[u16; 2]>| {
        if board.is_usable(row, column) && !seen[row * board.size().1 + column] {
            seen[row * board.size().1 + column] = true;
            island.push([row as u16, column as u16]);
        }
    };
    let mut island = Vec::new();
    visit(start, &mut island);
    let mut next = 0;
    while let Some([row, column]) = island.get(next).map(|square| square.map(usize::from)) {
        for row in row.saturating_sub(1)..=row + 1 {
            for column in column.saturating_sub(1)..=column + 1 {
                visit((row, column), &mut island);
            }
        }
        next += 1;
    }
    island
}

fn cut_out(island: &[[u16; 2]]) -> Option<Board> {
    let extent = |axis: usize| {
        let along = island.iter().map(|square| usize::from(square[axis]));
        Some(along.clone().min()?..along.max()? + 1)
    };
    let rows = extent(0)?;
    let columns = extent(1)?;
    let mut usable = vec![false; rows.len() * columns.len()];
    for [row, column] in island.iter().map(|square| square.map(usize::from)) {
        usable[(row - rows.start) * columns.len() + column - columns.start] = true;
    }
    Some(Board::build(rows.len(), columns.len(), |row, column| {
        usable[row * columns.len() + column]
    }))
}
