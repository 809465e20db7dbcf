//! What a method is, and the means to run one.

mod context;
pub mod jobs;
mod method;
mod paced;
pub mod passes;
mod progress;
mod rings;
mod source;

pub use self::{
    context::{Job, JobResults, JobStore, Run, while_planning},
    method::{Jobs, Method, Sink, boxed, mapped, no_squares, simple, too_many},
    paced::paced,
    progress::Progress,
    rings::{OverRings, RingWork, Rings},
    source::{
        Source, SourceMethod, Watcher, listed, no_pieces, no_placement, ready, search_cost,
        until_success,
    },
};
