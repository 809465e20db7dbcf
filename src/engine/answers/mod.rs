//! The answers that are not counts: odds, placements, and why there is none.

mod hits;
mod odds;
mod placements;
mod shortage;

pub use self::{hits::Rectangle, odds::Odds, placements::Placements, shortage::Shortage};
