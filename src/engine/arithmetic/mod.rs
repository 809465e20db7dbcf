//! The numbers that methods work in: residues, alone or in vector lanes, and their polynomials.

mod moduli;
pub mod polynomial;
mod prime;
mod random;
mod ring;
mod trial;
mod wrapped;

pub use self::{
    moduli::{Rebuilder, primes_needed, rebuild},
    prime::{Prime, Residue},
    random::Random,
    ring::{Modulo, Residues, Ring},
    trial::{Lotteries, MARGIN, Magnitude, Trial},
    wrapped::Wrapped,
};
