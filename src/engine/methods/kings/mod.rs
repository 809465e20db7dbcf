//! Kings. Nothing here reads the built-in table or shares code with its generator.

mod bands;

mod islands;
mod priced;
mod strip;
mod sweep;
mod windows;

pub use self::{
    bands::Bands,
    islands::Islands,
    priced::{Narrowed, Priced},
    strip::Strip,
    sweep::Sweep,
    windows::Windows,
};
