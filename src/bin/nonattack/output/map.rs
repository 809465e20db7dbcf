//! A placement drawn on its board.

use nonattack::{Board, Square};

use crate::board::Piece;

pub struct Map {
    /// The board with no piece on it.
    empty: Vec<u8>,
    /// Where each row's squares start in that, and how far on each column's is.
    rows: Vec<usize>,
    columns: Vec<usize>,
    letter: u8,
}

impl Map {
    /// A letter for each square, with nothing between them.
    pub fn packed(board: &Board, piece: Piece) -> Self {
        let (height, width) = board.size();
        Self {
            empty: format!("{board}\n").into_bytes(),
            rows: (0..height).map(|row| row * (width + 1)).collect(),
            columns: (0..width).collect(),
            letter: if piece == Piece::Kings { b'K' } else { b'R' },
        }
    }

    /// Kings, beside the name of each row and under the end of each column's.
    pub fn labelled(board: &Board, row_names: &[String], column_names: &[String]) -> Self {
        let width = |name: &String| name.chars().count();
        let margin = row_names.iter().map(width).fold(0, usize::max);
        let mut text = format!("{:margin$} {}\n", "", column_names.join(" "));
        let mut rows = Vec::new();
        for (row, name) in row_names.iter().enumerate() {
            text += name;
            text += &" ".repeat(margin - width(name));
            rows.push(text.len());
            for (column, name) in column_names.iter().enumerate() {
                text += &" ".repeat(width(name));
                text.push(if board.is_usable(row, column) { '#' } else { '.' });
            }
            text.push('\n');
        }
        let ends = column_names.iter().scan(0, |end, name| {
            *end += 1 + width(name);
            Some(*end - 1)
        });
        Self { empty: text.into_bytes(), rows, columns: ends.collect(), letter: b'K' }
    }

    pub fn draw(&self, out: &mut Vec<u8>, placement: &[Square]) {
        let start = out.len();
        out.extend_from_slice(&self.empty);
        for &(row, column) in placement {
            out[start + self.rows[row] + self.columns[column]] = self.letter;
        }
    }
}
