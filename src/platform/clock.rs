//! Real time.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bevy::platform::time::Instant;

/// The date and the time of day.
pub(crate) fn now() -> SystemTime {
    #[cfg(target_arch = "wasm32")]
    return UNIX_EPOCH + Duration::from_millis(js_sys::Date::now() as u64);
    #[cfg(not(target_arch = "wasm32"))]
    SystemTime::now()
}

/// A seed that differs from one second to the next.
pub(crate) fn seed_from_the_time() -> u64 {
    now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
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
