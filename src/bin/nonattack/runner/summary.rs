//! What some plans come to. It is all that is known of them, whatever their answers' type.

use std::{path::PathBuf, time::Duration};

use nonattack::Plan;

use crate::{
    failure::{Failure, Result, counted, path_name},
    output::{
        console,
        progress::{ProgressLine, percent_done},
        units::time_in_words,
    },
};

#[derive(Default)]
pub struct Summary {
    /// The first plan's, if it is to be shown.
    pub method: Option<String>,
    pub time: Duration,
    pub bytes: u64,
    /// The time of the jobs that are stored, and of those that are not.
    stored: Duration,
    unstored: Duration,
    damaged: Vec<PathBuf>,
}

impl Summary {
    pub fn add_cost(&mut self, time: Duration, bytes: u64) {
        self.time = self.time.saturating_add(time);
        self.bytes = self.bytes.max(bytes);
    }

    /// Notes what a checkpoint holds of a plan's jobs, or of a shard's.
    pub fn add_jobs(&mut self, share: &Plan<()>) {
        self.stored = self.stored.saturating_add(share.stored());
        self.unstored = self.unstored.saturating_add(share.estimate().time());
        self.damaged.extend_from_slice(share.damaged());
    }

    /// Refuses plans that pass the time budget together. Else it says what is resumed, and returns
    /// their progress.
    pub fn admit(&self, max_time: Duration) -> Result<ProgressLine> {
        if self.time > max_time {
            let time = time_in_words(self.time);
            let what =
                format!("the estimate for all of this is {time}, which passes the time budget");
            return Err(Failure::new(
                what,
                "raise --max-time, or ask for less, as with more shards",
            ));
        }
        if let Some(first) = self.damaged.first() {
            let records = counted(self.damaged.len(), "damaged record");
            console::note(format_args!(
                "set aside {records}, to be counted again; the first is {}",
                path_name(first)
            ));
        }
        let progress = ProgressLine::of(self.stored, self.time);
        match (self.stored.is_zero(), self.unstored.is_zero()) {
            (true, _) => {}
            (false, true) => console::note("resuming: every job is done already"),
            (false, false) => console::note(format_args!(
                "resuming: {} already",
                percent_done(progress.head_start())
            )),
        }
        Ok(progress)
    }
}
