//! What a method is, and the means to run one.

mod context;
pub mod jobs;
mod method;
pub mod passes;
mod progress;
mod rings;

pub use self::{
    context::Run,
    method::{Choice, Job, Jobs, Method, Sink, TooMany, boxed},
    progress::Progress,
    rings::{OverRings, RingWork, Rings},
};
