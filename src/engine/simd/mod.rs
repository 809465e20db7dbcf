//! Vector instructions, chosen at run time.
//!
//! Kernels are written once, either as plain loops for the compiler to vectorise under
//! [`Simd::run`], or over any [`Lanes`]. Everything they call must be inlined, since only inlined
//! code is compiled with the instructions that were chosen.

mod lanes;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::{env, fmt, sync::LazyLock};

pub use self::lanes::{Floats, Lanes, Residue};

/// Work that can be done with any kind of vector.
pub trait WithLanes {
    type Output;

    fn with<V: Lanes>(self) -> Self::Output;
}

/// An instruction set. Work that asks for one that the machine lacks gets the widest it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Simd {
    Portable,
    Avx2,
    Avx512,
}

/// Evaluates an expression with `$V` as the vector type of an instruction set.
macro_rules! with_vector {
    ($simd:expr, $V:ident => $body:expr) => {
        match $simd.min(Simd::detected()) {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => {
                type $V = x86::Avx2;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => {
                type $V = x86::Avx512;
                $body
            }
            _ => {
                type $V = portable::Portable;
                $body
            }
        }
    };
}

impl Simd {
    fn detected() -> Self {
        #[cfg(target_arch = "x86_64")]
        if x86::has_avx2() {
            return if x86::has_avx512() { Self::Avx512 } else { Self::Avx2 };
        }
        Self::Portable
    }

    /// The widest set that this machine has and that `NONATTACK_SIMD` allows.
    pub fn widest() -> Self {
        static WIDEST: LazyLock<Simd> = LazyLock::new(|| {
            match env::var("NONATTACK_SIMD").unwrap_or_default().to_lowercase().as_str() {
                "portable" => Simd::Portable,
                "avx2" => Simd::Avx2.min(Simd::detected()),
                _ => Simd::detected(),
            }
        });
        *WIDEST
    }

    /// This set, and then each narrower one.
    pub fn and_narrower(self) -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Portable].into_iter().filter(move |&set| set <= self)
    }

    /// The number of residues in a vector.
    pub fn lanes(self) -> usize {
        4 << self as usize
    }

    /// Runs a kernel with these instructions.
    #[inline]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        with_vector!(self, V => V::run(kernel))
    }

    pub fn with_lanes<W: WithLanes>(self, work: W) -> W::Output {
        with_vector!(self, V => work.with::<V>())
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["portable vectors", "AVX2", "AVX-512"][*self as usize])
    }
}
