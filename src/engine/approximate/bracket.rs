//! An honest error, from replicas that annealed up the ladder and down it.

/// A gap of up to the root of this many standard errors is put down to chance. Nine in ten are.
const CHANCE_GAP_SQUARED: f64 = 3.0;

/// Two standard errors that are found from 16 or 32 replicas cover 93% or 94.5%. This makes it 95%.
pub const STUDENT_FACTOR: f64 = 1.05;

/// What the replicas from one start say.
#[derive(Clone, Copy)]
pub struct Half {
    pub value: f64,
    pub variance: f64,
}

/// What both halves say together.
#[derive(Clone, Copy)]
pub struct Bracket {
    pub value: f64,
    /// The standard error that chance alone gives.
    pub noise: f64,
    /// How far each half is from the value: the hysteresis. Without a bias, it is about as large as
    /// the noise.
    pub gap: f64,
}

impl Bracket {
    pub fn of([from_empty, from_full]: [Half; 2]) -> Self {
        Self {
            value: from_empty.value.midpoint(from_full.value),
            noise: STUDENT_FACTOR * (from_empty.variance + from_full.variance).sqrt() / 2.0,
            gap: (from_empty.value - from_full.value).abs() / 2.0,
        }
    }

    /// The noise, and as much of the gap as chance does not explain.
    pub fn error(self) -> f64 {
        let variance = self.noise * self.noise;
        let bias_squared = self.gap * self.gap - CHANCE_GAP_SQUARED * variance;
        (variance + bias_squared.max(0.0)).sqrt()
    }
}
