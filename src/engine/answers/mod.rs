//! The answers that are not counts: odds, placements, the most that fit, and why there is none.

mod hits;

mod odds;
mod packing;
mod placements;
mod shortage;

pub use self::{
    hits::Rectangle,
    odds::Odds,
    packing::{Packer, Packing},
    placements::Placements,
    shortage::Shortage,
};
