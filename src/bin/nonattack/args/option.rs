//! The options of every command.

use super::values::Expected;
use crate::failure::{Failure, quoted};

#[derive(Clone, Copy, PartialEq)]
pub enum Opt {
    Help,
    Version,
    Total,
    Explain,
    Mod,
    Format,
    Usable,
    Blocked,
    Holes,
    Past,
    Fields,
    Cells,
    Layout,
    Threads,
    MaxMemory,
    MaxTime,
    MaxN,
    Output,
    TimeLimit,
    Save,
    Draws,
    Seed,
    Estimate,
    Checkpoint,
    Shard,
    Given,
    NoSwaps,
    OneLoop,
    Hits,
    Taken,
    Rest,
    Header,
    NoHeader,
    BothWays,
    NotBy,
    Approx,
    Gaps,
    Left,
}

impl Opt {
    pub const NAMES: &[(&str, Self)] = &[
        ("--help", Self::Help),
        ("-h", Self::Help),
        ("--version", Self::Version),
        ("-V", Self::Version),
        ("--total", Self::Total),
        ("--explain", Self::Explain),
        ("--mod", Self::Mod),
        ("--format", Self::Format),
        ("--usable", Self::Usable),
        ("--blocked", Self::Blocked),
        ("--holes", Self::Holes),
        ("--past", Self::Past),
        ("--fields", Self::Fields),
        ("--cells", Self::Cells),
        ("--layout", Self::Layout),
        ("--threads", Self::Threads),
        ("--max-memory", Self::MaxMemory),
        ("--max-time", Self::MaxTime),
        ("--max-n", Self::MaxN),
        ("-o", Self::Output),
        ("--time-limit", Self::TimeLimit),
        ("--save", Self::Save),
        ("--draws", Self::Draws),
        ("--seed", Self::Seed),
        ("--estimate", Self::Estimate),
        ("--checkpoint", Self::Checkpoint),
        ("--shard", Self::Shard),
        ("--given", Self::Given),
        ("--no-swaps", Self::NoSwaps),
        ("--one-loop", Self::OneLoop),
        ("--hits", Self::Hits),
        ("--taken", Self::Taken),
        ("--rest", Self::Rest),
        ("--header", Self::Header),
        ("--no-header", Self::NoHeader),
        ("--both-ways", Self::BothWays),
        ("--not-by", Self::NotBy),
        ("--approx", Self::Approx),
        ("--gaps", Self::Gaps),
        ("--left", Self::Left),
    ];

    /// The options that say how to read a board.
    pub const READING: &[Self] = &[
        Self::Usable,
        Self::Blocked,
        Self::Taken,
        Self::Rest,
        Self::Cells,
        Self::Fields,
        Self::NotBy,
        Self::Header,
        Self::NoHeader,
        Self::Layout,
        Self::Holes,
        Self::Gaps,
        Self::Past,
        Self::Left,
        Self::BothWays,
    ];

    /// The options of a count that may be long.
    pub const LONG: &[Self] = &[Self::Estimate, Self::Checkpoint, Self::Shard];

    /// The rules for who gives to whom.
    pub const RULES: &[Self] = &[Self::OneLoop, Self::NoSwaps];

    /// The options that [`Args::counter`](super::Args::counter) reads.
    pub const RESOURCES: &[Self] = &[Self::Threads, Self::MaxMemory, Self::MaxTime];

    /// The options that only an exact count has.
    pub const ONLY_EXACT: &[Self] = &[Self::Mod, Self::Hits, Self::Checkpoint, Self::Shard];

    const FLAGS: &[Self] = &[
        Self::Help,
        Self::Version,
        Self::Total,
        Self::Explain,
        Self::Estimate,
        Self::NoSwaps,
        Self::OneLoop,
        Self::Hits,
        Self::Header,
        Self::NoHeader,
        Self::BothWays,
        Self::Approx,
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, option)| *option == self).map_or("", |(name, _)| name)
    }

    pub fn refuse(self, value: &str, Expected(expected): &Expected) -> Failure {
        Failure::new(
            format!("{} cannot be {}", self.name(), quoted(value)),
            format!("give {expected}"),
        )
    }

    pub fn may_be_repeated(self) -> bool {
        matches!(self, Self::Holes | Self::Past | Self::Left | Self::Given)
    }

    pub fn takes_a_value(self) -> bool {
        !Self::FLAGS.contains(&self)
    }
}
