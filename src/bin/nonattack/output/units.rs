//! Times and sizes as people say them, rounded up so that they would do as a budget.

use std::time::Duration;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const YEAR: u64 = 365 * DAY;

const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;
const TIB: u64 = 1 << 40;

pub fn time_in_words(time: Duration) -> String {
    match time.as_secs().saturating_add(1) {
        1 => format!("{} ms", time.as_millis() + 1),
        seconds @ ..MINUTE => format!("{seconds} s"),
        seconds @ ..HOUR => format!("{} min {} s", seconds / MINUTE, seconds % MINUTE),
        seconds @ ..DAY => format!("{} h {} min", seconds / HOUR, seconds % HOUR / MINUTE),
        seconds @ ..YEAR => format!("{} d {} h", seconds / DAY, seconds % DAY / HOUR),
        seconds => in_units(seconds, YEAR, "years"),
    }
}

pub fn bytes_in_words(bytes: u64) -> String {
    match bytes {
        ..GIB => in_units(bytes, MIB, "MiB"),
        GIB..TIB => in_units(bytes, GIB, "GiB"),
        _ => in_units(bytes, TIB, "TiB"),
    }
}

fn in_units(amount: u64, unit: u64, name: &str) -> String {
    match amount.div_ceil(unit / 10) {
        tenths @ ..100 => format!("{}.{} {name}", tenths / 10, tenths % 10),
        ..10_000_000 => format!("{} {name}", amount.div_ceil(unit)),
        _ => format!("over a million {name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_amount_is_put_in_words() {
        let times = [0, 61, 90_000, 50_000_000, 40_000_000_000, u64::MAX].map(Duration::from_secs);
        assert_eq!(
            times.map(time_in_words),
            ["1 ms", "1 min 2 s", "1 d 1 h", "1.6 years", "1269 years", "over a million years"]
        );
        assert_eq!(
            [20 << 20, 2_500_000_000, 647_595_826 << 20, u64::MAX].map(bytes_in_words),
            ["20 MiB", "2.4 GiB", "618 TiB", "over a million TiB"]
        );
    }
}
