//! The numbers that methods work in: residues modulo primes, alone or in vector lanes.

pub mod logarithm;
mod moduli;
mod prime;
pub mod simd;

pub use self::{
    moduli::{Moduli, residue},
    prime::{Prime, Residue},
};
