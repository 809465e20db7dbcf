//! The most kings that fit on a board of any size: a maximum independent set.
//!
//! Squares that are [`dominated`] go first, and the islands that are left are taken one by one. A
//! sweep can fill a narrow strip as well as can be, and that is used twice:
//!
//! - from below, [`refill`] empties bands of the board and fills them again;
//! - from above, [`strips`] that overlap are filled each on its own, and pay each other tolls until
//!   they agree. For any tolls, the sum of their best scores is a bound.
//!
//! The [`mod@search`] climbs to wider strips until the two meet. One [`kernel`] serves both, with a
//! strip in each of its [`lanes`].

mod dominated;
mod gates;
mod glance;
mod kernel;
mod lanes;
mod patterns;
mod refill;
mod rung;
mod search;
mod strips;
#[cfg(test)]
mod tests;

pub use self::{
    glance::bound_by_bands,
    refill::{quick_packing, shake},
    rung::{narrowing_cost, possible_squares},
    search::{Goal, search},
};

pub const NAME: &str = "bands that are refilled, and strips that bargain for a bound";
