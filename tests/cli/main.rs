//! The real binary, run as its users run it.

mod approx;
mod budgets;
mod cases;
mod certain;
mod check;
mod count;
mod examples;
mod files;
mod halls;
mod harness;
mod judge;
mod lists;
mod placements;
mod reading;
mod rules;
mod runs;
#[expect(dead_code, reason = "`check` compiles it as a program; here it is formatted and linted")]
mod solution;
#[path = "../support/mod.rs"]
mod support;
mod table;
