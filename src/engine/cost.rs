//! The cost model: a method counts its work in a few kinds of [`Step`], and this is what each takes.
//!
//! `cargo bench -- estimates` runs, for each kind, counts whose time is nearly all in that kind. It
//! scales the figure below by the time taken over the time estimated, and prints the result to put
//! here. On two cores of an AMD EPYC it prints from 0.6 to 1.2 times these figures. They are rounded
//! to the slow side, since an estimate that is too low admits work that overruns its budget.
//!
//! A method's numbers of steps are round figures, and are checked only through the totals of that
//! benchmark. They only rank plans and refuse work: no answer depends on them, and a checkpoint goes
//! on by the method that began it.

use crate::engine::simd::Simd;

const BYTE: f64 = 1e-10;
const WORD: f64 = 1e-9;
const PRODUCT: f64 = 4e-9;
const BRANCH: f64 = 1e-8;
const LOOKUP: f64 = 4e-8;

/// No long count is made of these, so this one is a round figure, and is not measured.
const START: f64 = 1e-6;

/// For each [`Simd`].
const VECTOR: [f64; 3] = [4.4e-10, 2.3e-10, 2.3e-10];
const VECTOR_PRODUCT: [f64; 3] = [2e-8, 4.2e-9, 2e-9];

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Streaming a byte that is not in the caches.
    Byte,
    /// A sum of words, or the like, in a tight loop.
    Word,
    /// A product of words with its carry, or a division by a small number.
    Product,
    /// A little work that goes one way or another by the data.
    Branch,
    /// Finding or adding a key in a large table.
    Lookup,
    /// Setting something up, with a few allocations.
    Start,
    /// Loading, adding and storing a vector.
    Vector(Simd),
    /// A product of floats in every lane of a kernel.
    VectorProduct(Simd),
}

impl Step {
    /// The seconds that so many take.
    pub fn times(self, steps: f64) -> f64 {
        steps
            * match self {
                Self::Byte => BYTE,
                Self::Word => WORD,
                Self::Product => PRODUCT,
                Self::Branch => BRANCH,
                Self::Lookup => LOOKUP,
                Self::Start => START,
                Self::Vector(simd) => VECTOR[simd as usize],
                Self::VectorProduct(simd) => VECTOR_PRODUCT[simd as usize],
            }
    }
}
