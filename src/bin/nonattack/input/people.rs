//! Finds the column that is the same person as each row.

use nonattack::Board;

use super::directory::{Directory, Numbers};
use crate::{
    failure::{Failure, Result, quoted},
    labelled::{Labelled, Labels},
};

const CURE: &str =
    "use a board whose rows and columns are the same people, as from --layout groups";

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
            return Err(Failure::new(
                format!("the board is {} x {}, not square", rows.len, columns.len),
                CURE,
            ));
        }
        let column_of = |row: usize| match labelled.rows.get(row) {
            _ if !rows.has_labels() || !columns.has_labels() => Ok(row),
            None if labelled.columns.get(row).is_none() => Ok(row),
            None => Err(Failure::new(format!("row {} has no name", row + 1), CURE)),
            Some(name) if !columns.knows(name) => {
                Err(Failure::new(format!("{} is a row but no column", quoted(name)), CURE))
            }
            Some(name) => rows.find(name, Numbers::Labels).and(columns.find(name, Numbers::Labels)),
        };
        let columns: Vec<usize> = (0..rows.len).map(column_of).collect::<Result<_>>()?;
        let mut of_columns = vec![0; columns.len()];
        columns.iter().enumerate().for_each(|(person, &column)| of_columns[column] = person);
        Ok(Self { columns, of_columns })
    }

    /// The board on which nobody may have anyone who may not have them.
    pub fn both_ways(&self, board: &Board) -> Result<Board> {
        Ok(Board::from_fn(self.len(), self.len(), |row, column| {
            board.is_usable(row, column)
                && board.is_usable(self.of_columns[column], self.columns[row])
        })?)
    }

    /// The same board with each person's column in the place of their row.
    pub fn in_step(&self, labelled: Labelled) -> Result<Labelled> {
        let Labelled { board, rows, columns, mut taken, mut given } = labelled;
        taken
            .iter_mut()
            .chain(&mut given)
            .for_each(|(_, column)| *column = self.of_columns[*column]);
        let is_usable = |row: usize, person: usize| board.is_usable(row, self.columns[person]);
        let name = |&column: &usize| columns.get(column).unwrap_or_default().to_owned();
        Ok(Labelled {
            board: Board::from_fn(self.len(), self.len(), is_usable)?,
            columns: Labels::new(self.columns.iter().map(name).collect()),
            rows,
            taken,
            given,
        })
    }

    fn len(&self) -> usize {
        self.columns.len()
    }
}
