//! One module for each command. They use `input` and `output`, and never one another.

pub mod cases;
pub mod check;
pub mod counting;
pub mod fullest;
pub mod help;
pub mod placements;
pub mod table;
pub mod verify;
