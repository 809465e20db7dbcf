//! The answers that are not counts: odds, placements, and why there is none.

mod odds;
mod placements;
mod shortage;

pub use self::{odds::Odds, placements::Placements, shortage::Shortage};
