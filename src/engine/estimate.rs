//! The expected cost of a count.

use std::{fmt, time::Duration};

/// The time and memory that a count is expected to need. It displays both, for people.
///
/// Times come from a model of one processor, so expect them to be off by a small
/// factor. Memory is that of the working arrays, without the few MiB that any program takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub(crate) seconds: f64,
    pub(crate) bytes: f64,
}

impl Estimate {
    pub(crate) const FREE: Self = Self { seconds: 0.0, bytes: 0.0 };

    /// The expected time on the clock, at most [`Duration::MAX`].
    #[must_use]
    pub fn time(&self) -> Duration {
        Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX)
    }

    /// The expected peak of memory in bytes, at most [`u64::MAX`].
    #[must_use]
    pub fn memory(&self) -> u64 {
        self.bytes.ceil() as u64
    }

    /// The cost of this work with more that lasts as long as it does.
    pub(crate) fn plus(self, seconds: f64, bytes: f64) -> Self {
        Self { seconds: self.seconds + seconds, bytes: self.bytes + bytes }
    }

    /// The cost of this work and then the next.
    pub(crate) fn then(self, next: Self) -> Self {
        Self { seconds: self.seconds + next.seconds, bytes: self.bytes.max(next.bytes) }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TIME: [(f64, &str); 6] = [
            (1e-3, "ms"),
            (1.0, "s"),
            (60.0, "min"),
            (3600.0, "h"),
            (86400.0, "days"),
            (3.15e7, "years"),
        ];
        const MEMORY: [(f64, &str); 4] = [
            ((1_u64 << 10) as f64, "KiB"),
            ((1_u64 << 20) as f64, "MiB"),
            ((1_u64 << 30) as f64, "GiB"),
            ((1_u64 << 40) as f64, "TiB"),
        ];
        write!(f, "{} and {}", in_units(self.seconds, &TIME), in_units(self.bytes, &MEMORY))
    }
}

/// The amount in the largest unit that it reaches, rounded up so that it would do as a budget.
fn in_units(amount: f64, units: &[(f64, &str)]) -> String {
    let (size, name) = units.iter().rfind(|(size, _)| amount >= *size).unwrap_or(&units[0]);
    match amount / size {
        ..1.0 => format!("under 1 {name}"),
        few @ ..10.0 => format!("{:.1} {name}", (10.0 * few).ceil() / 10.0),
        many @ ..1e6 => format!("{} {name}", many.ceil()),
        _ => format!("over a million {name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_size_is_put_in_words() {
        let words = |seconds, bytes| Estimate { seconds, bytes }.to_string();
        assert_eq!(words(0.0, 0.0), "under 1 ms and under 1 KiB");
        assert_eq!(words(91.0, 2e7), "1.6 min and 20 MiB");
        assert_eq!(words(3.15e20, f64::INFINITY), "over a million years and over a million TiB");
    }
}
