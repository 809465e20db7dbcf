//! Splits the command line into operands and options.

mod command;
mod notation;
mod option;
pub mod question;
pub mod rule;
pub mod values;

use std::{
    collections::VecDeque,
    env,
    ffi::{OsStr, OsString},
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    time::Duration,
};

use nonattack::{Counter, Piece};

use self::values::Expected;
pub use self::{command::Command, notation::Notation, option::Opt};
use crate::failure::{Failure, Result, quoted};

/// `--seed`, or else a random one.
pub struct Seed {
    pub value: u64,
    pub is_random: bool,
}

#[derive(Default)]
pub struct Args {
    operands: VecDeque<OsString>,
    options: Vec<(Opt, OsString)>,
    /// The first option that no command has. The cure for it depends on the command.
    unknown: Option<String>,
}

impl Args {
    pub fn parse(mut words: impl Iterator<Item = OsString>) -> Result<Self> {
        let mut args = Self::default();
        while let Some(word) = words.next() {
            match word.as_encoded_bytes() {
                b"--" => args.operands.extend(&mut words),
                // A negative number is a bad operand, which gets the better message.
                [b'-', next, ..] if !next.is_ascii_digit() => args.add_option(&word, &mut words)?,
                _ => args.operands.push_back(word),
            }
        }
        Ok(args)
    }

    fn add_option(
        &mut self,
        word: &OsStr,
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<()> {
        let Some(word) = word.to_str() else {
            return Err(Failure::new(
                "an option is not valid Unicode",
                "give its value as a separate argument",
            ));
        };
        let (name, attached) =
            word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        let Some(&(_, option)) = Opt::NAMES.iter().find(|(known, _)| *known == name) else {
            self.unknown.get_or_insert(name.to_owned());
            return Ok(());
        };
        let value = match (option.takes_a_value(), attached) {
            (true, Some(value)) => value.into(),
            (true, None) => rest
                .next()
                .ok_or_else(|| Failure::new(format!("{name} has no value"), "give one after it"))?,
            (false, None) => OsString::new(),
            (false, Some(_)) => {
                return Err(Failure::new(format!("{name} takes no value"), "give it alone"));
            }
        };
        if self.all(option).any(|earlier| *earlier == value) {
            return Ok(());
        } else if self.has(option) && !option.may_be_repeated() {
            return Err(Failure::new(
                format!("{name} is given two different values"),
                "give it once",
            ));
        }
        self.options.push((option, value));
        Ok(())
    }

    /// Fails if an option is unknown, and points to the help of whichever command is named.
    pub fn refuse_unknown(&self) -> Result<()> {
        let Some(option) = &self.unknown else { return Ok(()) };
        let command = self.operands.iter().find_map(|word| Command::named(word.to_str()?));
        let name = command.map_or("COMMAND", Command::name);
        let cure = format!("`nonattack {name} --help` lists them");
        Err(Failure::new(format!("unknown option {}", quoted(option)), cure))
    }

    pub fn next_operand(&mut self) -> Option<OsString> {
        self.operands.pop_front()
    }

    /// The next operand of a command with this `usage`, where it has this `name`.
    pub fn operand(&mut self, name: &str, usage: &str) -> Result<OsString> {
        self.next_operand().ok_or_else(|| {
            Failure::new(format!("{name} is missing"), format!("the form is `nonattack {usage}`"))
        })
    }

    /// The operand `kings` or `rooks` of a command with this `usage`.
    pub fn piece(&mut self, usage: &str) -> Result<Piece> {
        let word = self.next_operand().unwrap_or_default();
        let piece =
            [Piece::King, Piece::Rook].into_iter().find(|piece| word == piece.to_string().as_str());
        piece.ok_or_else(|| {
            Failure::new(
                "the command needs kings or rooks first",
                format!("the form is `nonattack {usage}`"),
            )
        })
    }

    /// Fails if an operand is left; `usage` is the form of the command.
    pub fn no_more_operands(&self, usage: &str) -> Result<()> {
        self.operands.front().map_or(Ok(()), |extra| {
            let what = format!("unexpected operand {}", quoted(&extra.to_string_lossy()));
            Err(Failure::new(what, format!("the form is `nonattack {usage}`")))
        })
    }

    /// Fails if there is an option that a command does not take.
    pub fn refuse_foreign(&self, command: Command) -> Result<()> {
        let (name, own) = (command.name(), command.options());
        let foreign = self.options.iter().find(|(option, _)| !own.contains(option));
        foreign.map_or(Ok(()), |(option, _)| {
            let what = format!("{} is not an option of `{name}`", option.name());
            Err(Failure::new(what, format!("`nonattack {name} --help` lists them")))
        })
    }

    pub fn has(&self, option: Opt) -> bool {
        self.raw(option).is_some()
    }

    /// The first of some options that is given.
    pub fn first_of(&self, options: &[&[Opt]]) -> Option<Opt> {
        options.concat().into_iter().find(|&option| self.has(option))
    }

    pub fn path(&self, option: Opt) -> Option<PathBuf> {
        self.raw(option).map(PathBuf::from)
    }

    /// An option's value, if it was given.
    pub fn value<T>(
        &self,
        option: Opt,
        parse: impl Fn(&str) -> std::result::Result<T, Expected>,
    ) -> Result<Option<T>> {
        let Some(text) = self.raw(option).map(|raw| raw.to_string_lossy()) else { return Ok(None) };
        parse(&text).map(Some).map_err(|expected| option.refuse(&text, &expected))
    }

    /// A counter with the threads, budgets and modulus that were asked for.
    pub fn counter(&self, piece: Piece) -> Result<Counter> {
        let mut counter = Counter::of(piece);
        if let Some(threads) = self.value(Opt::Threads, values::positive)? {
            counter = counter.threads(threads);
        }

        let vectors = env::var("NONATTACK_SIMD").unwrap_or_default().to_lowercase();
        if !["", "portable", "avx2", "avx512"].contains(&vectors.as_str()) {
            return Err(Failure::new(
                format!("NONATTACK_SIMD cannot be {}", quoted(&vectors)),
                "set it to portable, avx2 or avx512, or unset it",
            ));
        }
        if self.has(Opt::MaxTime) {
            counter = counter.max_time(self.max_time()?);
        }
        Ok(counter.max_memory(self.max_memory()?))
    }

    pub fn notation(&self) -> Result<Notation> {
        Ok(self.value(Opt::Format, values::one_of(Notation::NAMES))?.unwrap_or(Notation::Text))
    }

    pub fn seed(&self) -> Result<Seed> {
        let given = self.value(Opt::Seed, |text| {
            values::expect(text.parse().ok(), "a whole number from 0 to 2^64 - 1")
        })?;
        let value = given.unwrap_or_else(|| RandomState::new().hash_one(()));
        Ok(Seed { value, is_random: given.is_none() })
    }

    /// The seed of a count or of odds, if they are to be approximate.
    pub fn approximation(&self) -> Result<Option<u64>> {
        match (self.has(Opt::Approx), self.first_of(&[Opt::ONLY_EXACT])) {
            (true, None) => Ok(Some(self.seed()?.value)),
            (true, Some(option)) => Err(Failure::new(
                format!("{} is for exact counts, but --approx is given", option.name()),
                "leave out one of them",
            )),
            (false, _) if self.has(Opt::Seed) => Err(Failure::new(
                "an exact answer takes no --seed",
                "leave it out, or add --approx",
            )),
            (false, _) => Ok(None),
        }
    }

    pub fn max_memory(&self) -> Result<u64> {
        Ok(self.value(Opt::MaxMemory, values::bytes)?.unwrap_or(4 << 30))
    }

    pub fn max_time(&self) -> Result<Duration> {
        Ok(self.value(Opt::MaxTime, values::time)?.unwrap_or(Duration::from_secs(86_400)))
    }

    /// Each different value of an option.
    pub fn all(&self, option: Opt) -> impl Iterator<Item = &OsString> {
        self.options.iter().filter(move |(given, _)| *given == option).map(|(_, value)| value)
    }

    fn raw(&self, option: Opt) -> Option<&OsString> {
        self.all(option).next()
    }
}
