//! The forms in which placements are written.

use nonattack::Square;

use super::{map::Map, padded::Padded};
use crate::{
    args::Notation,
    board::{Labelled, NO_PIECES, NOTHING, Piece},
};

/// A board with no labels is drawn if no side is longer than this.
const LARGEST_DRAWN: usize = 100;

pub struct PlacementWriter {
    notation: Notation,
    /// What comes before a piece's column, and after it.
    rows: Vec<Padded>,
    columns: Vec<Padded>,
    /// Each row's line for when it has no piece, if those are written.
    left_out: Vec<Padded>,
    /// If placements are drawn.
    map: Option<Map>,
    /// The last placement, its text, and where each piece's starts. The next often begins alike.
    last: Vec<Square>,
    pieces: Vec<u8>,
    starts: Vec<usize>,
    pub written: u64,
}

impl PlacementWriter {
    pub fn new(notation: Notation, labelled: &Labelled, piece: Piece) -> Self {
        let [rows, columns] = notation.names(labelled);
        let (height, width) = labelled.board.size();
        let (open, between, close) = match notation {
            Notation::Text => ("", ": ", "\n"),
            Notation::Csv => (",", ",", "\n"),
            Notation::Json => ("[", ",", "],"),
        };
        let map = match (notation, labelled.has_labels()) {
            (Notation::Text, true) if piece == Piece::Kings => {
                Some(Map::labelled(&labelled.board, &rows, &columns))
            }
            (Notation::Text, false) if height.max(width) <= LARGEST_DRAWN => {
                Some(Map::packed(&labelled.board, piece))
            }
            _ => None,
        };
        let names_left_out =
            notation == Notation::Text && piece == Piece::Rooks && labelled.has_labels();
        let mut nothing = format!("({NOTHING})");
        while columns.iter().any(|name| name.eq_ignore_ascii_case(&nothing)) {
            nothing = format!("({nothing})");
        }
        let left_out = rows
            .iter()
            .filter(|_| names_left_out)
            .map(|row| format!("{row}{between}{nothing}{close}"));
        Self {
            notation,
            left_out: left_out.map(Padded::new).collect(),
            rows: rows.iter().map(|row| Padded::new(format!("{open}{row}{between}"))).collect(),
            columns: columns.iter().map(|column| Padded::new(format!("{column}{close}"))).collect(),
            map,
            last: Vec::new(),
            pieces: Vec::new(),
            starts: vec![0],
            written: 0,
        }
    }

    pub fn write(&mut self, out: &mut Vec<u8>, placement: Vec<Square>) {
        self.written += 1;
        match (self.notation, self.written) {
            (Notation::Text, 2..) => out.push(b'\n'),
            (Notation::Csv, 1) => out.extend_from_slice(b"placement,row,column\n"),
            _ => {}
        }
        match (self.notation, &self.map) {
            (_, Some(map)) => map.draw(out, &placement),
            (Notation::Text, _) if placement.is_empty() => {
                out.extend(format!("{NO_PIECES}\n").bytes())
            }
            (Notation::Text, _) if placement.len() < self.left_out.len() => {
                let mut pieces = placement.into_iter().peekable();
                for (row, left_out) in self.left_out.iter().enumerate() {
                    match pieces.next_if(|&(placed, _)| placed == row) {
                        Some((_, column)) => [&self.rows[row], &self.columns[column]]
                            .iter()
                            .for_each(|part| part.add_to(out)),
                        None => left_out.add_to(out),
                    }
                }
            }
            (Notation::Text, _) => out.extend_from_slice(self.text_of(placement)),
            (Notation::Json, _) => {
                let pieces = self.text_of(placement);
                out.push(b'[');
                out.extend_from_slice(pieces.strip_suffix(b",").unwrap_or(pieces));
                out.push(b']');
                out.push(b'\n');
            }
            (Notation::Csv, _) => {
                let number = Padded::new(self.written.to_string());
                for (row, column) in placement {
                    for cell in [&number, &self.rows[row], &self.columns[column]] {
                        cell.add_to(out);
                    }
                }
            }
        }
    }

    fn text_of(&mut self, placement: Vec<Square>) -> &[u8] {
        let common = placement.len().min(self.last.len());
        let (now, before) = (&placement[..common], &self.last[..common]);
        let same = (0..common).find(|&at| now[at] != before[at]).unwrap_or(common);
        let mut end = self.starts[same];
        self.starts.truncate(same + 1);
        for &(row, column) in &placement[same..] {
            end = self.rows[row].put(&mut self.pieces, end);
            end = self.columns[column].put(&mut self.pieces, end);
            self.starts.push(end);
        }
        self.last = placement;
        &self.pieces[..end]
    }
}
