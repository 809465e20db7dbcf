//! What a method is, and the means to run one.

mod context;
pub mod jobs;
mod method;
pub mod passes;
mod progress;
mod record;
mod rings;
mod source;
mod store;
mod stored;

pub use self::{
    context::Run,
    method::{Choice, Jobs, Method, Sink, TooMany, boxed},
    progress::Progress,
    record::Job,
    rings::{OverRings, RingWork, Rings},
    source::{Ready, Source, SourceMethod, no_placement, until_success},
    stored::{Shard, Stored},
};
