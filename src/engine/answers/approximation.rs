//! Answers that carry a standard error.

use std::{f64::consts::LN_10, fmt};

use crate::engine::{
    approximate::{Logarithm, SquareShares},
    board::Square,
    count::Count,
    logarithm::{exp, ln},
};

/// A logarithm in a float is right to about this share of itself.
const PRECISION: f64 = 1e-14;

/// A count that is known only by its logarithm, with an honest error: about 19 in 20 lie within two
/// errors of the truth. It displays the digits that mean something, as in `6.54e127 ± 0.2%`.
///
/// ```
/// let board = nonattack::Board::full(8, 8)?;
/// let within_reach = nonattack::Counter::kings().approximate(1).one(&board, 5)?.run()?;
/// assert_eq!(within_reach.to_string(), "2326320 ± 0%");
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approximation(pub(crate) Logarithm);

impl Approximation {
    pub(crate) const ZERO: Self = Self(Logarithm { value: f64::NEG_INFINITY, error: 0.0 });

    /// The natural logarithm of the count; minus infinity if the count is 0, which is then certain.
    #[must_use]
    pub fn ln(&self) -> f64 {
        self.0.value
    }

    /// The standard error of [`Approximation::ln`], which is about the count's relative error. It is
    /// 0 where the count was exact.
    #[must_use]
    pub fn ln_error(&self) -> f64 {
        self.0.error
    }
}

impl From<&Count> for Approximation {
    fn from(count: &Count) -> Self {
        Self(Logarithm { value: count.ln(), error: 0.0 })
    }
}

/// The power of ten of a positive number's first digit.
fn magnitude(number: f64) -> i64 {
    (ln(number) / LN_10 + PRECISION).floor() as i64
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Logarithm { value, error } = self.0;
        let doubt = error.max(PRECISION * value.max(1.0));
        if value < ln(0.1 / doubt) && error == 0.0 || value < ln(1.0 / doubt) && error > 0.0 {
            write!(f, "{:.0}", if value < 0.0 { 0.0 } else { exp(value) })?;
        } else {
            // The last digit is the first that the error can change.
            let power = (value / LN_10).floor();
            let leading = exp(value - power * LN_10);
            let decimals = (-magnitude(doubt * leading)).max(0) as usize;
            let rounded = format!("{leading:.decimals$e}");
            let (digits, carry) = rounded.split_once('e').unwrap_or((&rounded, "0"));
            write!(f, "{digits}e{}", power as i64 + carry.parse::<i64>().unwrap_or(0))?;
        }
        if error == 0.0 {
            return f.write_str(" ± 0%");
        }
        // One digit, or two if the first is a 1, and never rounded down.
        let decimals = (-magnitude(100.0 * error / 2.0)).max(0) as usize;
        let unit = (0..decimals).fold(1.0, |unit, _| unit / 10.0);
        write!(f, " ± {:.decimals$}%", (100.0 * error / unit - 1e-9).ceil() * unit)
    }
}

/// The share of the placements that use each square, each with an honest error.
///
/// ```
/// let board = "##.\n###\n.#.".parse()?;
/// let shares = nonattack::Counter::rooks().approximate(1).odds(&board, 2)?.run()?;
/// assert_eq!((shares.share(0, 0), shares.error(0, 0)), (3.0 / 7.0, 0.0));
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shares {
    columns: usize,
    /// `None` if there is no placement.
    squares: Option<SquareShares>,
}

impl Shares {
    /// The `given` squares are in every placement.
    pub(crate) fn new(columns: usize, mut squares: Option<SquareShares>, given: &[Square]) -> Self {
        if let Some(squares) = &mut squares {
            given.iter().for_each(|&(row, column)| squares[row * columns + column] = (1.0, 0.0));
        }
        Self { columns, squares }
    }

    /// Whether there is any placement. If not, every share is 0.
    #[must_use]
    pub fn has_placement(&self) -> bool {
        self.squares.is_some()
    }

    /// The share of the placements with a piece on this square; 0 for a hole, or off the board.
    #[must_use]
    pub fn share(&self, row: usize, column: usize) -> f64 {
        self.at(row, column).0
    }

    /// The standard error of [`Shares::share`]. It is 0 where the share is exact.
    #[must_use]
    pub fn error(&self, row: usize, column: usize) -> f64 {
        self.at(row, column).1
    }

    fn at(&self, row: usize, column: usize) -> (f64, f64) {
        let squares = self.squares.as_deref().unwrap_or_default();
        let own = squares.chunks(self.columns.max(1)).nth(row).and_then(|row| row.get(column));
        own.copied().unwrap_or_default()
    }
}
