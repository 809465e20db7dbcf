//! Finds the column that is the same person as each row.

use nonattack::Board;

use super::directory::{Directory, Numbers};
use crate::{
    failure::{Failure, Result},
    labelled::{Labelled, Labels},
};

const CURE: &str = "give a board with the same people as rows and columns, as --layout groups is";

/// A person goes by the number of their row.
pub struct People {
    columns: Vec<usize>,
    of_columns: Vec<usize>,
}

impl People {
    /// They are matched by label, or by number unless both sides have labels.
    pub fn of(labelled: &Labelled) -> Result<Self> {
        let [rows, columns] = Directory::of(labelled);
        if rows.len != columns.len {
            let what = format!("the board is {} x {}, not square", rows.len, columns.len);
            return Err(Failure::new(what, CURE));
        }
        let column_of = |row: usize| match labelled.rows.get(row) {
            _ if !rows.has_labels() || !columns.has_labels() => Ok(row),
            None if labelled.columns.get(row).is_none() => Ok(row),
            None => Err(Failure::new(format!("row {} has no name", row + 1), CURE)),
            Some(it) if !columns.knows(it) => Err(Failure::of(it, "is a row but no column", CURE)),
            Some(name) => rows.find(name, Numbers::Labels).and(columns.find(name, Numbers::Labels)),
        };
        let columns: Vec<usize> = (0..rows.len).map(column_of).collect::<Result<_>>()?;
        let mut of_columns = vec![0; columns.len()];
        columns.iter().enumerate().for_each(|(person, &column)| of_columns[column] = person);
        Ok(Self { columns, of_columns })
    }

    /// The board on which nobody may have anyone who may not have them.
    pub fn both_ways(&self, board: &Board) -> Result<Board> {
        let Self { columns, of_columns } = self;
        Ok(Board::from_fn(columns.len(), columns.len(), |row, column| {
            board.is_usable(row, column) && board.is_usable(of_columns[column], columns[row])
        })?)
    }

    /// The same board with each person's column in the place of their row.
    pub fn in_step(&self, mut labelled: Labelled) -> Result<Labelled> {
        for (_, column) in labelled.taken.iter_mut().chain(&mut labelled.given) {
            *column = self.of_columns[*column];
        }
        let name = |&column: &usize| labelled.columns.get(column).unwrap_or_default().to_owned();
        let columns = Labels::new(self.columns.iter().map(name).collect());
        let may_have = |row, other: usize| labelled.board.is_usable(row, self.columns[other]);
        let board = Board::from_fn(self.columns.len(), self.columns.len(), may_have)?;
        Ok(Labelled { board, columns, ..labelled })
    }
}
