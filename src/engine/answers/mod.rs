//! The answers that are not exact counts: approximations, odds, placements, the most that fit, and
//! why there is none.

mod approximation;
mod hits;
mod odds;
mod packing;
mod placements;
mod shortage;

pub use self::{
    approximation::{Approximation, Shares},
    hits::Rectangle,
    odds::Odds,
    packing::{Packer, Packing},
    placements::Placements,
    shortage::Shortage,
};
