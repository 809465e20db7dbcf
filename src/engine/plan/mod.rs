//! What is asked, what may be spent on it, and what it is expected to cost.

mod budget;
mod estimate;
mod want;

pub use self::{
    budget::Budget,
    estimate::Estimate,
    want::{Span, Want},
};
