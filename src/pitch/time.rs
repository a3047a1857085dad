//! Simulated time.

use std::{fmt, ops::Add, str::FromStr};

use serde::{Deserialize, Serialize};

pub(crate) const TICKS_PER_SECOND: u32 = 50;
pub(crate) const TICK_S: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Fiftieths of a second: a moment counted from the start of the match, or a duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    /// The nearest whole number of ticks.
    pub fn from_seconds(seconds: f32) -> Self {
        Self((seconds * TICKS_PER_SECOND as f32 + 0.5) as u32)
    }

    /// The same time in seconds.
    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(TICKS_PER_SECOND)
    }

    /// Seconds from `earlier` to this moment, or zero if it is not earlier.
    pub(crate) fn since(self, earlier: Self) -> f32 {
        self.0.saturating_sub(earlier.0) as f32 * TICK_S
    }

    pub(crate) fn after(self, seconds: f32) -> Self {
        self + Self::from_seconds(seconds)
    }
}

impl Add for Tick {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// The referee's watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Clock {
    /// 1 for the first half, 2 for the second.
    pub period: u8,
    /// Time since the period began.
    pub elapsed: Tick,
}

impl Clock {
    /// The time on the scoreboard, where the second half starts at `half_length`.
    pub fn shown(self, half_length: Tick) -> MatchTime {
        let earlier = u32::from(self.period.saturating_sub(1)).saturating_mul(half_length.0);
        MatchTime(Tick(earlier) + self.elapsed)
    }
}

/// A time on the scoreboard, written `MM:SS` with an optional fraction of a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MatchTime(pub Tick);

impl fmt::Display for MatchTime {
    /// A precision, as in `{:.1}`, adds decimals to the seconds.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (whole, ticks) = (self.0.0 / TICKS_PER_SECOND, self.0.0 % TICKS_PER_SECOND);
        write!(f, "{:02}:{:02}", whole / 60, whole % 60)?;
        match f.precision() {
            None | Some(0) => Ok(()),
            Some(1) => write!(f, ".{}", ticks * 10 / TICKS_PER_SECOND),
            Some(_) => write!(f, ".{:02}", ticks * 100 / TICKS_PER_SECOND),
        }
    }
}

impl FromStr for MatchTime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Vec<_> = text.split(':').map(str::trim).collect();
        let whole = |part: &str| part.parse::<u16>().ok().map(u32::from);
        let read = || {
            let (minutes, seconds) = match parts[..] {
                [minutes, seconds] => (whole(minutes)?, seconds),
                [hours, minutes, seconds] => {
                    let minutes = whole(minutes).filter(|&minutes| minutes < 60)?;
                    (whole(hours).filter(|&hours| hours < 24)? * 60 + minutes, seconds)
                }
                _ => return None,
            };
            let seconds = seconds.replace(',', ".").parse::<f32>().ok();
            let seconds = seconds.filter(|seconds| (0.0..60.0).contains(seconds))?;
            Some(Self(Tick(minutes * 60 * TICKS_PER_SECOND).after(seconds)))
        };
        read().ok_or_else(|| "write minutes and seconds, such as 12:30 or 67:05.4".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_spellings_of_a_time_agree() {
        for text in ["67:05.4", "67:5,4", " 067:05.40 ", "1:07:05.4"] {
            assert_eq!(text.parse(), Ok(MatchTime(Tick(201_270))), "{text}");
        }
        assert_eq!(format!("{:.1}", MatchTime(Tick(201_270))), "67:05.4");
    }

    #[test]
    fn a_bare_number_or_an_impossible_time_is_refused() {
        for text in ["12", "12:60", "-1:00", "1:NaN", ""] {
            assert!(text.parse::<MatchTime>().is_err(), "{text}");
        }
    }
}
