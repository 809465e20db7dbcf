//! What a method is, and the means to run one.

mod method;
pub mod passes;
mod progress;

pub use self::{
    method::{Method, TooMany, boxed, keep_better},
    progress::Progress,
};
