//! How planned counts are carried out: whole, as one shard, or only as an estimate.

use std::{
    iter,
    time::{Duration, Instant},
};

use nonattack::{Counter, Error, Plan};

use crate::{
    args::{Args, Opt, values},
    failure::{Failure, Result, counted, path_name},
    output::{
        console,
        names::json_string,
        progress::{Progress, in_words, percent_done},
    },
    piece::Piece,
    system,
};

/// The options that [`Manner`] reads.
pub const LONG_OPTIONS: &[Opt] = &[Opt::Estimate, Opt::Checkpoint, Opt::Shard];

/// The program itself, beside the arrays that an estimate counts.
const PROGRAM_BYTES: u64 = 8 << 20;

const LOOKUP: &str = "a lookup in the built-in table";

pub type Planned<T> = std::result::Result<Plan<T>, Error>;

pub struct Manner {
    is_estimate: bool,
    started: Instant,
    is_json: bool,
    explains: bool,
    shard: Option<(usize, usize)>,
    max_time: Duration,
    max_memory: u64,
    /// The memory that reading has taken.
    read_bytes: u64,
    /// A shard's time budget is for its share, so this counter has none.
    pub counter: Counter,
}

impl Manner {
    pub fn new(piece: Piece, args: &Args) -> Result<Self> {
        let shard = args.value(Opt::Shard, values::shard)?;
        let counter = args.counter(piece)?;
        if shard.is_some() && !args.has(Opt::Checkpoint) {
            return Err(Failure::new(
                "--shard has nowhere to store its share",
                "add --checkpoint DIR",
            ));
        }
        if args.has(Opt::Estimate) {
            system::watch_memory();
        }
        Ok(Self {
            is_estimate: args.has(Opt::Estimate),
            started: Instant::now(),
            is_json: args.value(Opt::Format, |format| Ok(format == "json"))? == Some(true),
            explains: args.has(Opt::Explain),
            shard,
            max_time: args.max_time()?,
            max_memory: args.max_memory()?,
            read_bytes: 0,
            counter: if shard.is_some() { counter.max_time(Duration::MAX) } else { counter },
        })
    }

    /// Leaves room for what reading a board file has taken, which the system may not get back.
    pub fn after_reading(self, read_bytes: u64) -> Self {
        let left = self.max_memory.saturating_sub(read_bytes).max(self.max_memory / 4);
        Self { counter: self.counter.max_memory(left), read_bytes, ..self }
    }

    /// Takes plans, the hardest first. Returns their answers, the easiest first and each as it is
    /// found, unless only an estimate or a shard is asked for. No plan at all stands for a lookup.
    pub fn answers<T>(
        &self,
        plans: impl Iterator<Item = Planned<T>>,
    ) -> Result<Option<Answers<T>>> {
        let Some((number, shards)) = self.shard else { return self.carry_out(plans) };
        let share = |plan: Plan<T>| plan.shard(number, shards).expect("a shard has a checkpoint");
        self.carry_out(plans.map(|plan| plan.map(share)))?
            .into_iter()
            .flatten()
            .collect::<Result<()>>()?;
        Ok(None)
    }

    /// The answer of one plan, as [`Manner::answers`] gives it.
    pub fn answer<T>(&self, plan: Planned<T>) -> Result<Option<T>> {
        self.answers(iter::once(plan))?.and_then(|mut answers| answers.next()).transpose()
    }

    fn carry_out<T>(&self, plans: impl Iterator<Item = Planned<T>>) -> Result<Option<Answers<T>>> {
        let mut plans = plans.peekable();
        let method = match plans.peek() {
            None => Some(LOOKUP.to_owned()),
            Some(Ok(plan)) if self.is_estimate => Some(format!("{plan:#}")),
            Some(Ok(plan)) => self.explains.then(|| plan.to_string()),
            Some(Err(Error::OverBudget { method, .. })) => Some(method.clone()),
            Some(Err(_)) => None,
        };
        if self.is_estimate {
            return self.estimate(&method.unwrap_or_default(), plans).map(|()| None);
        } else if let Some(method) = method.filter(|_| self.explains) {
            console::note(format_args!("method: {method}"));
        }

        let plans: Vec<Plan<T>> = plans.collect::<std::result::Result<_, _>>()?;
        let time = plans
            .iter()
            .map(|plan| plan.estimate().time())
            .fold(Duration::ZERO, Duration::saturating_add);
        if time > self.max_time {
            let what = format!(
                "the estimate for all of this is {}, which passes the time budget",
                in_words(time)
            );
            return Err(Failure::new(
                what,
                "raise --max-time, or ask for less, as with more shards",
            ));
        }
        let progress = Progress::of(&plans);
        let damaged = Vec::from_iter(plans.iter().flat_map(Plan::damaged));
        if let Some(first) = damaged.first() {
            let records = counted(damaged.len(), "damaged record");
            console::note(format_args!(
                "set aside {records}, to be counted again; the first is {}",
                path_name(first)
            ));
        }
        match progress.head_start() {
            0.0 => {}
            0.999.. => console::note("resuming: 100% done already"),
            done => console::note(format_args!("resuming: {} already", percent_done(done))),
        }
        Ok(Some(Answers { plans, progress }))
    }

    /// A count reads and plans just as this has done, so what that took is part of its estimate.
    fn estimate<T>(&self, method: &str, plans: impl Iterator<Item = Planned<T>>) -> Result<()> {
        let mut time = Duration::from_millis(1);
        let mut bytes = 0;
        for plan in plans {
            let (own, memory) = match plan {
                Ok(plan) => (plan.estimate().time(), plan.estimate().memory()),
                Err(Error::OverBudget { estimate, .. }) => (
                    estimate.time() / self.shard.map_or(1, |it| it.1.min(1 << 30) as u32),
                    estimate.memory(),
                ),
                Err(error) => return Err(error.into()),
            };
            time = time.saturating_add(own);
            bytes = bytes.max(memory.saturating_add(PROGRAM_BYTES + self.read_bytes));
            // The rest are easier still, and the sum is as large as can be told.
            if time.as_secs() > u64::MAX / 4 {
                break;
            }
        }
        let time = time.saturating_add(self.started.elapsed());
        let seconds = time.as_secs_f64();
        let bytes = bytes.max(PROGRAM_BYTES + system::peak_memory());
        console::print(if self.is_json {
            format!(
                "{{\"method\": {}, \"seconds\": {seconds}, \"bytes\": {bytes}}}\n",
                json_string(method)
            )
        } else {
            format!(
                "method: {method}\ntime:   {}\nmemory: {} MiB\n",
                in_words(time),
                bytes.div_ceil(1 << 20)
            )
        })
    }
}

/// Plans that are run from the last, as their answers are asked for.
pub struct Answers<T> {
    plans: Vec<Plan<T>>,
    progress: Progress,
}

impl<T> Iterator for Answers<T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        self.plans.pop().map(|plan| self.progress.run(&plan))
    }
}
