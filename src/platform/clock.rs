//! Real time.

use std::time::{Duration, Instant, SystemTime};

/// The date and the time of day.
pub(crate) fn now() -> SystemTime {
    SystemTime::now()
}

pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    /// The time since it was started or last lapped.
    pub(crate) fn lap(&mut self) -> Duration {
        let began = std::mem::replace(&mut self.0, Instant::now());
        self.0 - began
    }
}
