//! Shares the memory budget between the program, its board and the work.

use nonattack::Error;

use crate::{failure::Failure, output::units::bytes_in_words, system};

/// The program itself, beside the arrays that an estimate counts.
const PROGRAM_BYTES: u64 = 5 << 20;

#[derive(Clone, Copy)]
pub struct Memory {
    pub budget: u64,
    /// What reading the board has taken, which the system may not get back.
    pub read: u64,
}

impl Memory {
    /// The work always gets a quarter, so that a tiny budget still admits tiny work.
    pub fn left_for_work(self) -> u64 {
        self.budget.saturating_sub(self.read + PROGRAM_BYTES).max(self.budget / 4)
    }

    /// A count reads and plans just as this process has done, so what that took is part of it.
    pub fn whole_process(self, work: u64) -> u64 {
        work.saturating_add(self.read).max(system::peak_memory()).saturating_add(PROGRAM_BYTES)
    }

    /// A refusal's estimate is of the work alone, and so may seem to fit.
    pub fn explain(self, error: Error) -> Failure {
        let seems_to_fit = match &error {
            Error::OverBudget { estimate, over_memory: true, .. } => {
                estimate.memory() <= self.budget
            }
            _ => false,
        };
        let kept = bytes_in_words(self.budget - self.left_for_work());
        let advice = format!("The program and its board take {kept} of the budget");
        if seems_to_fit { Failure::from(error).or_else(&advice) } else { error.into() }
    }
}
