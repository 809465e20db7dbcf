//! What each kind of step costs.

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Gate,
}

impl Step {
    pub fn times(self, steps: f64) -> f64 {
        steps * 6e-10
    }
}
