//! The most kings that fit on a board of any size: a maximum independent set.
//!
//! Squares that are [`dominated`] go first, and the islands that are left are taken one by one. A
//! sweep can fill a narrow strip as well as can be, and that is used twice:
//!
//! - from below, [`refill`] empties bands of the board and fills them again;
//! - from above, [`strips`] that overlap are filled each on its own, and pay each other Lagrange multipliers until
//!   they agree. For any multipliers, the sum of their best scores is a bound.
//!
//! The [`mod@search`] goes on to wider strips until the two meet. One [`kernel`] serves both, with a
//! strip in each of its [`lanes`].

mod clock;
mod dominated;
mod gates;
mod glance;
mod kernel;
mod lanes;
mod patterns;
mod pool;
mod refill;
mod relaxation;
mod search;
mod strips;
#[cfg(test)]
mod tests;

pub use self::{
    glance::bound_by_bands,
    refill::{quick_packing, shake},
    relaxation::{narrowing_cost, possible_squares},
    search::{Goal, Packed, search},
};

pub const NAME: &str = "bands that are refilled, and a dual decomposition into strips for a bound";
