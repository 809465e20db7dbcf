//! Carries out plans as the options say: whole, as one shard, or only as an estimate.

mod amount;
pub mod built_in;
mod given;
mod memory;
pub mod source;
mod summary;

use std::{
    fmt::Display,
    num::NonZeroU64,
    path::PathBuf,
    time::{Duration, Instant},
};

use nonattack::{Counter, Error, Estimate, Piece, Plan};

pub use self::amount::below_most;
use self::{memory::Memory, summary::Summary};
use crate::{
    args::{
        Args, Opt,
        values::{self, ShardAsked},
    },
    failure::{Failure, Result},
    labelled::Labelled,
    output::{
        console,
        estimate::Forecast,
        progress::{self, ProgressLine},
    },
    system,
};

/// What still serves, where work is refused for its size.
pub const APPROX_ADVICE: &str = "For a close answer with an honest error, add --approx";
pub const MOST_ADVICE: &str = "For how many fit on a board of any size, use `nonattack most`";
pub const PLACE_ADVICE: &str = "For one good plan on a board of any size, use `nonattack place`";

/// Starting the program takes about this long.
const START: Duration = Duration::from_millis(1);

/// A sum of estimates past this is as large as can be told.
const ENDLESS: Duration = Duration::from_secs(u64::MAX / 4);

pub type Planned<T> = std::result::Result<Plan<T>, Error>;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Run,
    /// Names the method, and runs it.
    Explain,
    Estimate,
    EstimateInJson,
}

pub struct Runner {
    piece: Piece,
    mode: Mode,
    started: Instant,
    shard: Option<ShardAsked>,
    max_time: Duration,
    memory: Memory,
    /// A shard's time budget is for its share, so this counter has none.
    counter: Counter,
    modulus: Option<NonZeroU64>,
    checkpoint: Option<PathBuf>,
}

impl Runner {
    pub fn new(piece: Piece, args: &Args) -> Result<Self> {
        let shard = args.value(Opt::Shard, values::shard)?;
        let counter = args.counter(piece)?;
        let checkpoint = args.path(Opt::Checkpoint);
        if shard.is_some() && checkpoint.is_none() {
            return Err(Failure::new(
                "--shard has nowhere to store its share",
                "add --checkpoint DIR",
            ));
        }
        let is_json = args.value(Opt::Format, |format| Ok(format == "json"))? == Some(true);
        let mode = match (args.has(Opt::Estimate), args.has(Opt::Explain)) {
            (true, _) if is_json => Mode::EstimateInJson,
            (true, _) => Mode::Estimate,
            (false, true) => Mode::Explain,
            (false, false) => Mode::Run,
        };
        if args.has(Opt::Estimate) {
            system::watch_memory();
        }
        if args.has(Opt::MaxMemory) {
            system::hold_only_what_is_used();
        }
        Ok(Self {
            piece,
            mode,
            started: Instant::now(),
            shard,
            max_time: args.max_time()?,
            memory: Memory { budget: args.max_memory()?, read: 0 },
            counter: if shard.is_some() { counter.max_time(Duration::MAX) } else { counter },
            modulus: args.value(Opt::Mod, values::modulus)?,
            checkpoint,
        })
    }

    /// The counter without its modulus and its checkpoint, which only counts take.
    pub fn counter(&self) -> &Counter {
        &self.counter
    }

    /// The counter with its modulus.
    pub fn reducing(&self) -> Counter {
        self.modulus.into_iter().fold(self.counter.clone(), Counter::modulo)
    }

    /// Goes on with a board's given pieces, and without the memory that reading it has taken.
    pub fn on(self, labelled: &Labelled, read_bytes: u64) -> Result<Self> {
        let memory = Memory { read: read_bytes, ..self.memory };
        let counter = self.counter.max_memory(memory.left_for_work());
        Ok(Self { counter: given::with_pieces(counter, self.piece, labelled)?, memory, ..self })
    }

    /// Whether to go on and look an answer up in the built-in table.
    pub fn looks_up(&self) -> Result<bool> {
        Ok(self.admit(&Summary::default())?.is_some() && self.shard.is_none())
    }

    /// Runs a search that stops by the clock, and so is never refused.
    pub fn search<T>(&self, plan: &Plan<T>) -> Result<T> {
        if self.mode == Mode::Explain {
            console::note(format_args!("method: {plan:#}"));
        }
        Ok(progress::watch(plan)?)
    }

    pub fn is_estimating(&self) -> bool {
        matches!(self.mode, Mode::Estimate | Mode::EstimateInJson)
    }

    /// The answer of one plan, unless only an estimate or a shard is asked for.
    pub fn answer<T>(&self, plan: &dyn Fn(&Counter) -> Planned<T>) -> Result<Option<T>> {
        self.answers(1, &|counter, _| plan(counter))?
            .and_then(|mut answers| answers.next())
            .transpose()
    }

    /// [`Runner::answer`] for some numbered plans, of which the last is the hardest. Each answer is
    /// found as it is asked for.
    pub fn answers<T>(
        &self,
        how_many: usize,
        plan: &dyn Fn(&Counter, usize) -> Planned<T>,
    ) -> Result<Option<Answers<T>>> {
        let mut summary = Summary::default();
        let mut plans = Vec::new();
        let mut shares = Vec::new();
        let counter = self.reducing();
        let storing = self.checkpoint.as_ref().map(|folder| counter.clone().checkpoint(folder));
        for number in (0..how_many).rev() {
            match plan(storing.as_ref().unwrap_or(&counter), number) {
                Ok(plan) => {
                    let ShardAsked { number, shards } = self.shard.unwrap_or(ShardAsked::WHOLE);
                    let share = plan.shard(number, shards);
                    self.add(&mut summary, &plan, plan.estimate(), share.as_ref());
                    plans.push(plan);
                    shares.extend(share);
                }
                Err(error) => {
                    self.add_refusal(&mut summary, error, &|| plan(&counter, number).is_ok())?
                }
            }
            if summary.time > ENDLESS {
                break;
            }
        }
        let Some(mut progress) = self.admit(&summary)? else { return Ok(None) };
        if self.shard.is_none() {
            return Ok(Some(Answers { plans, progress }));
        }
        shares.iter().rev().try_for_each(|share| Ok(progress.run(share)?)).map(|()| None)
    }

    /// `share` is the plan's jobs, or a shard's, if they are stored.
    fn add(
        &self,
        summary: &mut Summary,
        plan: &dyn Display,
        estimate: Estimate,
        share: Option<&Plan<()>>,
    ) {
        let (plan, estimate) = match share.filter(|_| self.shard.is_some()) {
            Some(share) => (share as &dyn Display, share.estimate()),
            None => (plan, estimate),
        };
        match self.mode {
            Mode::Run => {}
            Mode::Explain => _ = summary.method.get_or_insert_with(|| plan.to_string()),
            Mode::Estimate | Mode::EstimateInJson => {
                _ = summary.method.get_or_insert_with(|| format!("{plan:#}"))
            }
        }
        summary.add_cost(estimate.time(), estimate.memory());
        share.into_iter().for_each(|share| summary.add_jobs(share));
    }

    /// An estimate is given past the budgets. Anything else ends here.
    fn add_refusal(
        &self,
        summary: &mut Summary,
        error: Error,
        fits_unstored: &dyn Fn() -> bool,
    ) -> Result<()> {
        let Error::OverBudget { estimate, method, over_memory, .. } = &error else {
            return Err(error.into());
        };
        match self.mode {
            Mode::Run => {}
            Mode::Explain => console::note(format_args!("method: {method}")),
            Mode::Estimate | Mode::EstimateInJson => {
                let shards =
                    self.shard.map_or(1, |shard| shard.shards.try_into().unwrap_or(u32::MAX));
                summary.method.get_or_insert_with(|| method.clone());
                summary.add_cost(estimate.time() / shards, estimate.memory());
                return Ok(());
            }
        }
        if *over_memory && self.checkpoint.is_some() && fits_unstored() {
            let advice = "It fits without --checkpoint, whose method is chosen for the default budgets so that all machines agree on it";
            return Err(self.memory.explain(error).or_else(advice));
        }
        Err(self.memory.explain(error))
    }

    /// Says what there is to say before the work, and returns its progress if it is to be done.
    fn admit(&self, summary: &Summary) -> Result<Option<ProgressLine>> {
        let method = summary.method.as_deref().unwrap_or("a lookup in the built-in table");
        match self.mode {
            Mode::Run => {}
            Mode::Explain => console::note(format_args!("method: {method}")),
            Mode::Estimate => {
                return console::print(self.forecast(method, summary).text()).map(|()| None);
            }
            Mode::EstimateInJson => {
                return console::print(self.forecast(method, summary).json()).map(|()| None);
            }
        }
        summary.admit(self.max_time).map(Some)
    }

    fn forecast<'a>(&self, method: &'a str, summary: &Summary) -> Forecast<'a> {
        Forecast {
            method,
            time: summary.time.saturating_add(START + self.started.elapsed()),
            bytes: self.memory.whole_process(summary.bytes),
        }
    }
}

/// Plans that are run from the last, as their answers are asked for.
pub struct Answers<T> {
    plans: Vec<Plan<T>>,
    progress: ProgressLine,
}

impl<T> Iterator for Answers<T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        self.plans.pop().map(|plan| Ok(self.progress.run(&plan)?))
    }
}
