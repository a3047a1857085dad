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
    /// 1 and 2 for the halves, 3 and 4 for extra time, and 5 for a shoot-out.
    pub period: u8,
    /// Time since the period began.
    pub elapsed: Tick,
}

impl Clock {
    pub(crate) const SHOOT_OUT: u8 = 5;

    /// When a period starts on the scoreboard, and how long it lasts before added time.
    /// Extra time keeps its proportion to the halves, 15 minutes to 45.
    pub(crate) fn span(period: u8, half_length: Tick) -> (Tick, Tick) {
        let extra = Tick(half_length.0 / 3);
        let lengths = [half_length, half_length, extra, extra, Tick(u32::MAX)];
        let index = usize::from(period.clamp(1, Self::SHOOT_OUT)) - 1;
        (lengths[..index].iter().fold(Tick(0), |sum, &length| sum + length), lengths[index])
    }

    /// The time on the scoreboard, where the second half starts at `half_length`.
    pub fn shown(self, half_length: Tick) -> MatchTime {
        let (start, length) = Self::span(self.period, half_length);
        let added = self.elapsed.0.checked_sub(length.0).map(Tick);
        MatchTime { regular: start + self.elapsed.min(length), added }
    }
}

/// A time on the scoreboard: `67:05`, or `45:00+1:20` in added time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MatchTime {
    /// The time up to the end of the period.
    pub regular: Tick,
    /// The time beyond it.
    pub added: Option<Tick>,
}

impl fmt::Display for MatchTime {
    /// A precision, as in `{:.1}`, adds decimals to the seconds.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = |time: Tick| (time.0 / TICKS_PER_SECOND / 60, time.0 / TICKS_PER_SECOND % 60);
        let (minutes, seconds) = parts(self.regular);
        write!(f, "{minutes:02}:{seconds:02}")?;
        if let Some((minutes, seconds)) = self.added.map(parts) {
            write!(f, "+{minutes}:{seconds:02}")?;
        }
        let ticks = self.added.unwrap_or(self.regular).0 % TICKS_PER_SECOND;
        match f.precision() {
            None | Some(0) => Ok(()),
            Some(1) => write!(f, ".{}", ticks * 10 / TICKS_PER_SECOND),
            Some(_) => write!(f, ".{:02}", ticks * 100 / TICKS_PER_SECOND),
        }
    }
}

/// Reads `MM:SS` or `H:MM:SS`, and whole minutes too if `bare` allows.
fn duration(text: &str, bare: bool) -> Option<Tick> {
    let parts: Vec<_> = text.split(':').map(str::trim).collect();
    let whole = |part: &str| part.parse::<u16>().ok().map(u32::from);
    let (minutes, seconds) = match parts[..] {
        [minutes] if bare => (whole(minutes.trim_end_matches('\''))?, "0"),
        [minutes, seconds] => (whole(minutes)?, seconds),
        [hours, minutes, seconds] => {
            let minutes = whole(minutes).filter(|&minutes| minutes < 60)?;
            (whole(hours).filter(|&hours| hours < 24)? * 60 + minutes, seconds)
        }
        _ => return None,
    };
    let seconds = seconds.replace(',', ".").parse::<f32>().ok();
    let seconds = seconds.filter(|seconds| (0.0..60.0).contains(seconds))?;
    Some(Tick(minutes * 60 * TICKS_PER_SECOND).after(seconds))
}

impl FromStr for MatchTime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || match text.split_once('+') {
            Some((regular, added)) => Some(Self {
                regular: duration(regular, true)?,
                added: Some(duration(added, true)?),
            }),
            None => Some(Self { regular: duration(text, false)?, added: None }),
        };
        read().ok_or_else(|| {
            "write minutes and seconds, such as 12:30, 67:05.4 or 45+1:20".to_owned()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_spellings_of_a_time_agree() {
        let time = MatchTime { regular: Tick(201_270), added: None };
        for text in ["67:05.4", "67:5,4", " 067:05.40 ", "1:07:05.4"] {
            assert_eq!(text.parse(), Ok(time), "{text}");
        }
        assert_eq!(format!("{time:.1}"), "67:05.4");
    }

    #[test]
    fn added_time_is_written_after_a_plus() {
        let time = Clock { period: 1, elapsed: Tick::from_seconds(46.0 * 60.0 + 20.0) }
            .shown(Tick(135_000));
        assert_eq!(time.to_string(), "45:00+1:20");
        assert_eq!(["45+1:20", "45:00 + 01:20"].map(str::parse), [Ok(time), Ok(time)]);
    }

    #[test]
    fn a_bare_number_or_an_impossible_time_is_refused() {
        for text in ["12", "12:60", "-1:00", "1:NaN", "", "45+"] {
            assert!(text.parse::<MatchTime>().is_err(), "{text}");
        }
    }
}
