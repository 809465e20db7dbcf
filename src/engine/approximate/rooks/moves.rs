//! The moves of the free lines of one side. The text says rows, but columns have their turns too.
//!
//! A free row picks one of its squares, and the rook of that column *slides* to it. That rook's old
//! row is then the free one:
//!
//! ```text
//! # R . .            # # . .  free
//! . # # R            . # # R
//! . # # .  free      . R # .
//! ```
//!
//! The move back has the same chance but for the sizes of the two rows, which Metropolis's rule makes
//! up for. If the column is free, the rook of any column may *jump* there, by the same rule.

use std::hint::select_unpredictable;

use super::{
    lines::{Bits, Lines, Token},
    weights::Sums,
};
use crate::engine::count::limbs;

/// Where the rooks stand, seen from the rows.
#[derive(Clone)]
pub struct Side {
    /// For each row, the column of its rook, or else its place among the `free`.
    pub mates: Vec<Token>,
    pub free: Vec<Token>,
}

/// Wang Yi's wyrand, which takes a third of the steps of xoshiro256**.
#[derive(Clone, Copy)]
pub struct Dice(pub u64);

/// A random fraction, from which a few small choices are cut. Three leave it 28 bits.
struct Chance(u64);

/// The rows' turn.
pub struct Turn<'a> {
    pub row_lines: &'a Lines,
    pub column_lines: &'a Lines,
    pub rows: &'a mut Side,
    pub columns: &'a mut Side,
    pub dice: &'a mut Dice,
}

impl Dice {
    #[inline(always)]
    fn throw(&mut self) -> Chance {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let (low, high) = limbs::multiply_add(self.0, self.0 ^ 0xe703_7ed1_a0b4_28db, 0, 0);
        Chance(low ^ high)
    }

    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        self.throw().below(bound)
    }
}

impl Chance {
    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        let (fraction, whole) = limbs::multiply_add(self.0, bound as u64, 0, 0);
        self.0 = fraction;
        whole as usize
    }

    /// One of a row's columns.
    #[inline(always)]
    fn column(&mut self, across: &[u16], row: Token) -> usize {
        across[row.start() + self.below(row.squares())].into()
    }

    /// Metropolis's rule.
    #[inline(always)]
    fn lets_take(&mut self, taker: Token, loser: Token) -> bool {
        self.below(loser.squares()) < taker.squares()
    }
}

impl Side {
    pub fn all_free(lines: &Lines) -> Self {
        Self {
            mates: (0..lines.tokens.len()).map(Token::free).collect(),
            free: lines.tokens.clone(),
        }
    }

    #[inline(always)]
    fn release(&mut self, line: Token) {
        self.mates[line.line()] = Token::free(self.free.len());
        self.free.push(line);
    }

    #[inline(always)]
    fn take(&mut self, line: Token, mate: Token) {
        let place = self.mates[line.line()].line();
        self.mates[self.free[self.free.len() - 1].line()] = Token::free(place);
        self.free.swap_remove(place);
        self.mates[line.line()] = mate;
    }
}

impl Turn<'_> {
    /// Sets a rook in two free lines.
    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize) {
        let (row, column) = (self.row_lines.tokens[row], self.column_lines.tokens[column]);
        self.rows.take(row, column);
        self.columns.take(column, row);
    }

    /// Lifts any rook, and gives its row and its column.
    pub fn lift(&mut self) -> (Token, Token) {
        loop {
            let row = self.row_lines.tokens[self.dice.below(self.rows.mates.len())];
            let column = self.rows.mates[row.line()];
            if !column.is_free() {
                self.rows.release(row);
                self.columns.release(column);
                return (row, column);
            }
        }
    }

    /// Sets a rook on some free square, if there is one.
    pub fn add(&mut self) -> bool {
        let (earlier, later) = self.rows.free.split_at(self.dice.below(self.rows.free.len()));
        let square = later.iter().chain(earlier).find_map(|&row| {
            let (earlier, later) =
                self.row_lines.squares_of(row).split_at(self.dice.below(row.squares()));
            let mut columns = later.iter().chain(earlier).map(|&column| usize::from(column));
            Some((row.line(), columns.find(|&column| self.columns.mates[column].is_free())?))
        });
        square.inspect(|&(row, column)| self.set(row, column)).is_some()
    }

    /// Gives each free row a try. The lines that come free take the places of those that were.
    #[inline(always)]
    pub fn slide_or_jump(&mut self) {
        let (row_mates, column_mates) = (&mut self.rows.mates[..], &mut self.columns.mates[..]);
        let column_tokens = &self.column_lines.tokens[..column_mates.len()];
        let (across, free_columns) = (&self.row_lines.across[..], &mut self.columns.free[..]);
        let mut dice = *self.dice;
        for (place, free_row) in self.rows.free.iter_mut().enumerate() {
            let (row, mut chance) = (*free_row, dice.throw());
            let column = chance.column(across, row);
            let holder = column_mates[column];
            let any_column = chance.below(column_mates.len());
            let old_column = select_unpredictable(holder.is_free(), any_column, column);
            let old_row = column_mates[old_column];
            if old_row.is_free() | !chance.lets_take(row, old_row) {
                continue;
            }
            column_mates[old_column] = holder;
            column_mates[column] = row;
            row_mates[row.line()] = column_tokens[column];
            row_mates[old_row.line()] = Token::free(place);
            *free_row = old_row;
            // A slide writes the first free column again, since a branch here would be a toss-up.
            let vacancy = select_unpredictable(holder.is_free(), holder.line(), 0);
            let first = free_columns[0];
            free_columns[vacancy] =
                select_unpredictable(holder.is_free(), column_tokens[old_column], first);
        }
        *self.dice = dice;
    }

    /// Lifts any rook, and lets its row slide until it picks a free column. The way back has the same
    /// rows, and so the same chance and the same length. So detailed balance still holds if a worm
    /// that passes the `longest` is taken back. Returns its slides; the `trail` is room to work in.
    pub fn worm(&mut self, longest: usize, trail: &mut Vec<u16>) -> usize {
        let (mut row, lifted_from) = self.lift();
        trail.clear();
        let end = loop {
            let column = self.dice.throw().column(&self.row_lines.across, row);
            if self.columns.mates[column].is_free() {
                break column;
            }
            if trail.len() == longest {
                trail.iter().rev().for_each(|&column| row = self.slide(row, column.into()));
                break lifted_from.line();
            }
            row = self.slide(row, column);
            trail.push(column as u16);
        };
        let place = self.rows.free.len() - 1;
        self.rows.mates[row.line()] = Token::free(place);
        self.rows.free[place] = row;
        self.set(row.line(), end);
        trail.len()
    }

    /// Gives a column's rook to a row, and returns the row that lost it.
    #[inline(always)]
    fn slide(&mut self, row: Token, column: usize) -> Token {
        self.rows.mates[row.line()] = self.column_lines.tokens[column];
        std::mem::replace(&mut self.columns.mates[column], row)
    }

    /// Adds what there is to see to the `sums`. `free_columns` is only room to work in, and is all 0.
    #[inline(always)]
    pub fn look(&self, sums: &mut Sums, free_columns: &mut [Bits]) {
        let Lines { bits, stride, .. } = self.row_lines;
        let mut seen = *sums;
        let mut add = |row: Token, free_squares: u32| {
            seen.free_squares += u64::from(free_squares);
            seen.free_squares_by_size += u64::from(free_squares) * row.squares() as u64;
        };
        if bits.is_empty() {
            for &row in &self.rows.free {
                for &column in self.row_lines.squares_of(row) {
                    add(row, self.columns.mates[usize::from(column)].is_free().into());
                }
            }
        } else {
            for column in &self.columns.free {
                free_columns[column.line() / 128] |= 1 << (column.line() % 128);
            }
            for (at, free_columns) in free_columns[..*stride].iter_mut().enumerate() {
                let (bits, free_columns) = (&bits[at..], std::mem::take(free_columns));
                for &row in &self.rows.free {
                    add(row, (bits[row.line() * stride] & free_columns).count_ones());
                }
            }
        }
        for row in &self.rows.free {
            seen.free_sizes += row.squares() as u64;
        }
        *sums = seen;
    }
}
