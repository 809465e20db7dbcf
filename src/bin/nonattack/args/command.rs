//! The commands, and the options that each takes.

use super::option::Opt;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Kings,
    Rooks,
    List,
    Sample,
    Odds,
    Most,
    Place,
    Table,
    Verify,
    Check,
    Cases,
    Help,
}

impl Command {
    pub const NAMES: &[(&str, Self)] = &[
        ("kings", Self::Kings),
        ("rooks", Self::Rooks),
        ("list", Self::List),
        ("sample", Self::Sample),
        ("odds", Self::Odds),
        ("most", Self::Most),
        ("place", Self::Place),
        ("table", Self::Table),
        ("verify", Self::Verify),
        ("check", Self::Check),
        ("cases", Self::Cases),
        ("help", Self::Help),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(name, _)| *name == word).map(|&(_, command)| command)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, command)| *command == self).map_or("", |(name, _)| name)
    }

    pub fn options(self) -> Vec<Opt> {
        let on_a_board = |own: &[&[Opt]]| {
            let shared = [&[Opt::Format, Opt::Explain, Opt::Given], Opt::READING, Opt::RESOURCES];
            [own, &shared].concat().concat()
        };
        let approx = &[Opt::Approx, Opt::Seed];
        match self {
            Self::Kings | Self::Rooks => {
                on_a_board(&[&[Opt::Total, Opt::Hits, Opt::Mod], approx, Opt::LONG])
            }
            Self::List => on_a_board(&[&[Opt::Estimate], Opt::RULES]),
            Self::Sample => on_a_board(&[&[Opt::Estimate, Opt::Draws], approx, Opt::RULES]),
            Self::Odds => on_a_board(&[&[Opt::Estimate], approx]),
            Self::Most => on_a_board(&[]),
            Self::Place => on_a_board(&[&[Opt::Seed]]),
            Self::Table => {
                [&[Opt::Format, Opt::MaxN, Opt::Output], Opt::LONG, Opt::RESOURCES].concat()
            }
            Self::Verify => vec![Opt::Threads],
            Self::Check => vec![Opt::TimeLimit, Opt::Save, Opt::MaxN, Opt::Seed, Opt::Threads],
            Self::Cases => vec![Opt::Format, Opt::MaxN, Opt::Seed],
            Self::Help => Vec::new(),
        }
    }
}
