//! One case of POJ 1321.

use nonattack::Board;

/// The usable squares of a square board, by rows, and a number of rooks.
#[derive(Clone, PartialEq)]
pub struct RookCase {
    pub rows: Vec<Vec<bool>>,
    pub rooks: usize,
}

impl RookCase {
    /// The nearest legal case: k is from 1 to n, and each empty line gets a square.
    pub fn legal(side: usize, rooks: usize, mut usable: impl FnMut(usize, usize) -> bool) -> Self {
        let mut rows: Vec<Vec<bool>> =
            (0..side).map(|row| (0..side).map(|column| usable(row, column)).collect()).collect();
        let empty_rows: Vec<usize> = (0..side).filter(|&row| !rows[row].contains(&true)).collect();
        let empty_columns: Vec<usize> =
            (0..side).filter(|&column| rows.iter().all(|row| !row[column])).collect();
        for at in 0..empty_rows.len().max(empty_columns.len()) {
            let line = |empty: &[usize]| empty.get(at).copied().unwrap_or(at);
            rows[line(&empty_rows)][line(&empty_columns)] = true;
        }
        Self { rows, rooks: rooks.clamp(1, side) }
    }

    /// Every legal case of one side, which had better be small.
    pub fn all(side: usize) -> impl Iterator<Item = Self> {
        let case = move |squares: u32, rooks: usize| {
            let case = Self::legal(side, rooks, |row, at| squares >> (row * side + at) & 1 == 1);
            Some(case).filter(|case| case.squares() == squares.count_ones() as usize)
        };
        (0..1 << (side * side))
            .flat_map(move |squares| (1..=side).filter_map(move |k| case(squares, k)))
    }

    pub fn side(&self) -> usize {
        self.rows.len()
    }

    pub fn squares(&self) -> usize {
        self.rows.iter().flatten().filter(|&&usable| usable).count()
    }

    pub fn text(&self) -> String {
        format!("{} {}\n{}\n", self.side(), self.rooks, self.board())
    }

    pub fn count(&self) -> u64 {
        let count = self.board().rooks(self.rooks).ok().and_then(|count| count.to_u64());
        count.expect("so small a board is counted at once")
    }

    /// A slip may see more rows than the side, or fewer.
    fn board(&self) -> Board {
        Board::from_fn(self.rows.len(), self.rows[0].len(), |row, column| self.rows[row][column])
            .expect("its sides are short")
    }
}
