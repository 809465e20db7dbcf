//! Bytes to plain text, and when two pieces of it say the same thing.

mod decode;
mod document;
pub mod spelling;
mod stream;

pub use self::{document::Document, stream::Text};
