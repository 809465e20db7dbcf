//! What every kind of vector can do.

/// A number below some prime.
pub type Residue = u32;

/// A vector of residues, each modulo the prime in the same lane of another vector.
pub trait Lanes: Copy + Send + Sync {
    const COUNT: usize;

    /// How many vectors the processor holds at once.
    const REGISTERS: usize;

    /// The same register, holding `f64`.
    type Doubles: Floats;

    fn from_fn(lane: impl FnMut(usize) -> Residue) -> Self;

    fn lane(self, lane: usize) -> Residue;

    fn add(self, other: Self, primes: Self) -> Self;

    /// Montgomery's product, `self * other / 2³²`. `inverses` are the primes' inverses modulo 2³².
    fn multiply(self, other: Self, primes: Self, inverses: Self) -> Self;

    fn subtract(self, other: Self, primes: Self) -> Self;

    /// Shoup's product with a `factor`, where `ratios` is `factor * 2³² / primes`, rounded down.
    fn scale(self, factor: Self, ratios: Self, primes: Self) -> Self;

    /// Four numbers whose product is that of all the factors. The product down each column must
    /// fit 16 bits.
    fn multiply_out(first: [i16; 16], others: &[[i16; 16]]) -> [i64; 4];

    /// Runs a kernel with this vector's instructions.
    fn run<T>(kernel: impl FnOnce() -> T) -> T;
}

/// A vector of `f64`.
pub trait Floats: Copy {
    const COUNT: usize;

    /// The first values of a slice.
    fn load(values: &[f64]) -> Self;

    fn store(self, values: &mut [f64]);

    fn add(self, other: Self) -> Self;

    /// `self * factor + term`, which may be rounded once or twice.
    fn multiply_add(self, factor: Self, term: Self) -> Self;
}
