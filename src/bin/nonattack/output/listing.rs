//! The forms in which placements are written.

use std::{
    io::{self, Write},
    mem,
};

use nonattack::{Piece, Square};

use super::{
    map::{Map, Stencil},
    padded::Padded,
};
use crate::{
    args::Notation,
    labelled::{Labelled, NO_PIECES, NOTHING},
};

/// A board with no labels is drawn if no side is longer than this.
const LARGEST_DRAWN: usize = 100;

/// A placement of no more pieces than this, and a map of no more bytes, is written in one go.
const LONGEST_HELD: usize = 1 << 14;

pub struct PlacementWriter<'a> {
    notation: Notation,
    /// What comes before a piece's column, and after it.
    rows: Vec<Padded>,
    columns: Vec<Padded>,
    /// Each row's line for when it has no piece, if those are written.
    left_out: Vec<Padded>,
    /// If placements are drawn.
    map: Option<Map<'a>>,
    stencil: Option<Stencil>,
    /// The last placement, its text, and where each piece's starts. The next often begins alike.
    last: Vec<Square>,
    pieces: Vec<u8>,
    starts: Vec<usize>,
    pub written: u64,
}

impl<'a> PlacementWriter<'a> {
    pub fn new(notation: Notation, labelled: &'a Labelled, piece: Piece) -> Self {
        let [rows, columns] = notation.names(labelled);
        let (height, width) = labelled.board.size();
        let (open, between, close) = match notation {
            Notation::Text => ("", ": ", "\n"),
            Notation::Csv => (",", ",", "\n"),
            Notation::Json => ("[", ",", "],"),
        };
        let map = match (notation, labelled.has_labels()) {
            (Notation::Text, true) if piece == Piece::King => {
                Some(Map::labelled(&labelled.board, &rows, &columns))
            }
            (Notation::Text, false) if height.max(width) <= LARGEST_DRAWN => {
                Some(Map::packed(&labelled.board, piece))
            }
            _ => None,
        };
        let names_left_out =
            notation == Notation::Text && piece == Piece::Rook && labelled.has_labels();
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
            stencil: map.as_ref().filter(|map| map.len() <= LONGEST_HELD).map(Stencil::of),
            map,
            last: Vec::new(),
            pieces: Vec::new(),
            starts: vec![0],
            written: 0,
        }
    }

    /// Whether a placement is one for [`PlacementWriter::write`], which is quicker than a stream.
    pub fn is_short(&self, placement: &[Square]) -> bool {
        let is_plain =
            self.notation != Notation::Text || placement.len() >= self.left_out.len().max(1);
        self.stencil.is_some() || self.map.is_none() && is_plain && placement.len() <= LONGEST_HELD
    }

    /// What comes before the next placement.
    fn start(&mut self) -> &'static [u8] {
        self.written += 1;
        match (self.notation, self.written) {
            (Notation::Text, 2..) => b"\n",
            (Notation::Csv, 1) => b"placement,row,column\n",
            _ => b"",
        }
    }

    /// Writes any placement, and holds no more than a line of it.
    pub fn stream(
        &mut self,
        out: &mut dyn Write,
        pieces: &mut dyn Iterator<Item = Square>,
    ) -> io::Result<()> {
        out.write_all(self.start())?;
        if let Some(map) = &self.map {
            return map.lines(pieces).try_for_each(|line| out.write_all(&line));
        }
        let mut pieces = pieces.peekable();
        let (number, open, close) = match self.notation {
            Notation::Text if pieces.peek().is_none() => return writeln!(out, "{NO_PIECES}"),
            Notation::Text => (String::new(), "", ""),
            Notation::Csv => (self.written.to_string(), "", ""),
            Notation::Json => (String::new(), "[", "]\n"),
        };
        let number = Padded::new(number);
        let mut line = Vec::from(open);
        for (row, name) in self.rows.iter().enumerate() {
            let before = line.len();
            while let Some((_, column)) = pieces.next_if(|&(on, _)| on == row) {
                [&number, name, &self.columns[column]]
                    .iter()
                    .for_each(|part| part.add_to(&mut line));
            }
            if let Some(left_out) = self.left_out.get(row).filter(|_| line.len() == before) {
                left_out.add_to(&mut line);
            }
            if pieces.peek().is_some() {
                out.write_all(&mem::take(&mut line))?;
            }
        }
        line.pop_if(|last| self.notation == Notation::Json && *last == b',');
        out.write_all(&[&line, close.as_bytes()].concat())
    }

    pub fn write(&mut self, out: &mut Vec<u8>, placement: Vec<Square>) {
        let start = self.start();
        if !start.is_empty() {
            out.extend_from_slice(start);
        }
        match (self.notation, self.stencil.as_ref().zip(self.map.as_ref())) {
            (_, Some((stencil, map))) => stencil.draw(map, out, &placement),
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
