//! What is asked, what may be spent on it, and what it is expected to cost.

mod budget;
mod effort;
mod estimate;
mod want;

pub use self::{
    budget::Budget,
    effort::Effort,
    estimate::Estimate,
    want::{Modulus, Span, Want, choice_bits},
};
