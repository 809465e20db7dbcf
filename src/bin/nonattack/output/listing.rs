//! The forms in which placements are written.

use super::{names::Notation, padded::Padded};
use crate::{labelled::Labelled, piece::Piece};

/// A board with no labels is drawn if no side is longer than this.
const LARGEST_DRAWN: usize = 100;

pub struct PlacementWriter {
    notation: Notation,
    /// What comes before a piece's column, and after it.
    rows: Vec<Padded>,
    columns: Vec<Padded>,
    /// The empty board and the letter of a piece, if placements are drawn.
    drawing: Option<(Vec<u8>, u8)>,
    pub written: u64,
}

impl PlacementWriter {
    pub fn new(notation: Notation, labelled: &Labelled, piece: Piece) -> Self {
        let ([rows, columns], size) = (notation.names(labelled), labelled.board.size());
        let (open, between, close) = match notation {
            Notation::Text => ("", ": ", "\n"),
            Notation::Csv => (",", ",", "\n"),
            Notation::Json => ("[", ",", "],"),
        };
        let is_drawn = notation == Notation::Text
            && !labelled.has_labels()
            && size.0.max(size.1) <= LARGEST_DRAWN;
        let letter = if piece == Piece::Kings { b'K' } else { b'R' };
        Self {
            notation,
            rows: rows.iter().map(|row| Padded::new(format!("{open}{row}{between}"))).collect(),
            columns: columns.iter().map(|column| Padded::new(format!("{column}{close}"))).collect(),
            drawing: is_drawn.then(|| (format!("{}\n", labelled.board).into_bytes(), letter)),
            written: 0,
        }
    }

    pub fn write(&mut self, out: &mut Vec<u8>, placement: &[(usize, usize)]) {
        self.written += 1;
        let (opening, number) = match (self.notation, self.written) {
            (Notation::Text, 1) => ("", String::new()),
            (Notation::Text, _) => ("\n", String::new()),
            (Notation::Csv, 1) => ("placement,row,column\n", "1".to_owned()),
            (Notation::Csv, number) => ("", number.to_string()),
            (Notation::Json, _) => ("[", String::new()),
        };
        out.extend_from_slice(opening.as_bytes());
        if let Some((board, letter)) = &self.drawing {
            let start = out.len();
            out.extend_from_slice(board);
            return placement.iter().for_each(|(row, column)| {
                out[start + row * (self.columns.len() + 1) + column] = *letter
            });
        }
        for &(row, column) in placement {
            if !number.is_empty() {
                out.extend_from_slice(number.as_bytes());
            }
            self.rows[row].add_to(out);
            self.columns[column].add_to(out);
        }
        match self.notation {
            Notation::Json => {
                out.pop_if(|last| *last == b',');
                out.extend_from_slice(b"]\n");
            }
            Notation::Text if placement.is_empty() => out.extend_from_slice(b"(no pieces)\n"),
            _ => {}
        }
    }
}
