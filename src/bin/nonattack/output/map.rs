//! A placement drawn on its board.

use nonattack::{Board, Piece, Square};

pub struct Map<'a> {
    board: &'a Board,
    /// The line above the squares, and what stands before each row's.
    header: String,
    margins: Vec<String>,
    /// How far past its margin each column's square is.
    columns: Vec<usize>,
    letter: u8,
}

impl<'a> Map<'a> {
    /// A letter for each square, with nothing between them.
    pub fn packed(board: &'a Board, piece: Piece) -> Self {
        let (height, width) = board.size();
        let letter = if piece == Piece::King { b'K' } else { b'R' };
        let header = if height == 0 { "\n" } else { "" }.to_owned();
        Self {
            board,
            header,
            margins: vec![String::new(); height],
            columns: (0..width).collect(),
            letter,
        }
    }

    /// Kings, beside the name of each row and under the end of each column's.
    pub fn labelled(board: &'a Board, row_names: &[String], column_names: &[String]) -> Self {
        let width = |name: &String| name.chars().count();
        let margin = row_names.iter().map(width).fold(0, usize::max);
        let padded = |name: &String| name.clone() + &" ".repeat(margin - width(name));
        let ends = column_names.iter().scan(0, |end, name| {
            *end += 1 + width(name);
            Some(*end - 1)
        });
        Self {
            board,
            header: format!("{} {}\n", " ".repeat(margin), column_names.join(" ")),
            margins: row_names.iter().map(padded).collect(),
            columns: ends.collect(),
            letter: b'K',
        }
    }

    /// The bytes of a drawing.
    pub fn len(&self) -> usize {
        self.header.len() + self.margins.iter().map(|it| it.len() + self.line_len()).sum::<usize>()
    }

    fn line_len(&self) -> usize {
        self.columns.last().map_or(0, |last| last + 1) + 1
    }

    /// The header, and then each row with its pieces, which come in reading order.
    pub fn lines(&self, pieces: &mut dyn Iterator<Item = Square>) -> impl Iterator<Item = Vec<u8>> {
        let mut pieces = pieces.peekable();
        let rows = self.margins.iter().enumerate().map(move |(row, margin)| {
            let mut line = vec![b' '; self.line_len()];
            for (column, &at) in self.columns.iter().enumerate() {
                line[at] = if self.board.is_usable(row, column) { b'#' } else { b'.' };
            }
            while let Some((_, column)) = pieces.next_if(|&(on, _)| on == row) {
                line[self.columns[column]] = self.letter;
            }
            line[self.line_len() - 1] = b'\n';
            [margin.as_bytes(), &line].concat()
        });
        [self.header.clone().into_bytes()].into_iter().chain(rows)
    }
}

/// A small map that is kept with no piece on it, to be drawn on millions of times.
pub struct Stencil {
    empty: Vec<u8>,
    /// Where each row's squares start in that.
    rows: Vec<usize>,
}

impl Stencil {
    pub fn of(map: &Map) -> Self {
        let starts = map.margins.iter().scan(map.header.len(), |end, margin| {
            *end += margin.len() + map.line_len();
            Some(*end - map.line_len())
        });
        Self { empty: map.lines(&mut [].into_iter()).flatten().collect(), rows: starts.collect() }
    }

    pub fn draw(&self, map: &Map, out: &mut Vec<u8>, placement: &[Square]) {
        let start = out.len();
        out.extend_from_slice(&self.empty);
        for &(row, column) in placement {
            out[start + self.rows[row] + map.columns[column]] = map.letter;
        }
    }
}
