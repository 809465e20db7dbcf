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
}

pub const NAMES: &[(&str, Opt)] = &[
    ("--help", Opt::Help),
    ("-h", Opt::Help),
    ("--version", Opt::Version),
    ("-V", Opt::Version),
    ("--total", Opt::Total),
    ("--explain", Opt::Explain),
    ("--mod", Opt::Mod),
    ("--format", Opt::Format),
    ("--usable", Opt::Usable),
    ("--blocked", Opt::Blocked),
    ("--holes", Opt::Holes),
    ("--past", Opt::Past),
    ("--fields", Opt::Fields),
    ("--cells", Opt::Cells),
    ("--layout", Opt::Layout),
    ("--threads", Opt::Threads),
    ("--max-memory", Opt::MaxMemory),
    ("--max-time", Opt::MaxTime),
    ("--max-n", Opt::MaxN),
    ("-o", Opt::Output),
    ("--time-limit", Opt::TimeLimit),
    ("--save", Opt::Save),
    ("--draws", Opt::Draws),
    ("--seed", Opt::Seed),
    ("--estimate", Opt::Estimate),
    ("--checkpoint", Opt::Checkpoint),
    ("--shard", Opt::Shard),
    ("--given", Opt::Given),
    ("--no-swaps", Opt::NoSwaps),
    ("--one-loop", Opt::OneLoop),
    ("--hits", Opt::Hits),
    ("--taken", Opt::Taken),
    ("--rest", Opt::Rest),
    ("--header", Opt::Header),
    ("--no-header", Opt::NoHeader),
    ("--both-ways", Opt::BothWays),
    ("--not-by", Opt::NotBy),
    ("--approx", Opt::Approx),
];

impl Opt {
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
        NAMES.iter().find(|(_, option)| *option == self).map_or("", |(name, _)| name)
    }

    pub fn refuse(self, value: &str, Expected(expected): &Expected) -> Failure {
        Failure::new(
            format!("{} cannot be {}", self.name(), quoted(value)),
            format!("give {expected}"),
        )
    }

    pub fn may_be_repeated(self) -> bool {
        matches!(self, Self::Holes | Self::Past | Self::Given)
    }

    pub fn takes_a_value(self) -> bool {
        !Self::FLAGS.contains(&self)
    }
}
