//! Turning real time into ticks, whatever the frame rate.

use crate::pitch::TICK_S;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const REAL_TIME: usize = 2;
/// A longer gap is a stall, such as a sleeping computer, and the match does not make it up.
const LONGEST_FRAME_S: f32 = 2.0;

/// How fast the match runs, and how far it is between two ticks.
#[derive(Debug)]
pub(crate) struct Pace {
    pub paused: bool,
    speed: usize,
    /// The share of a tick that is owed and not yet stepped.
    owed: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { paused: false, speed: REAL_TIME, owed: 0.0 }
    }
}

impl Pace {
    /// Seconds of play for each real second, when not paused.
    pub(crate) fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub(crate) fn slower(&mut self) {
        self.speed = self.speed.saturating_sub(1);
    }

    pub(crate) fn faster(&mut self) {
        self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
    }

    /// The seconds of play that a frame of this length is worth.
    pub(crate) fn play_in(&self, frame_s: f32) -> f32 {
        if self.paused { 0.0 } else { frame_s.min(LONGEST_FRAME_S) * self.speed() }
    }

    /// The whole ticks that are due after this much more play.
    pub(crate) fn ticks_due(&mut self, play_s: f32) -> u32 {
        let owed = self.owed + play_s / TICK_S;
        self.owed = owed.fract();
        owed as u32
    }

    /// How far the picture is from the last tick but one to the last.
    pub(crate) fn share(&self) -> f32 {
        self.owed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_in_a_minute(mut pace: Pace, frames_a_second: u16) -> u32 {
        let play_s = pace.play_in(1.0 / f32::from(frames_a_second));
        (0..60 * frames_a_second).map(|_| pace.ticks_due(play_s)).sum()
    }

    #[test]
    fn the_clock_keeps_real_time_at_any_frame_rate() {
        for frames_a_second in [1, 3, 60, 144] {
            assert!(ticks_in_a_minute(Pace::default(), frames_a_second).abs_diff(3000) <= 1);
        }
    }

    #[test]
    fn a_paused_match_stands_still() {
        assert_eq!(ticks_in_a_minute(Pace { paused: true, ..Pace::default() }, 60), 0);
    }

    #[test]
    fn speed_stops_at_a_quarter_and_at_eight_times() {
        let mut pace = Pace::default();
        (0..9).for_each(|_| pace.faster());
        assert_eq!(pace.speed(), 8.0);
        (0..9).for_each(|_| pace.slower());
        assert_eq!(pace.speed(), 0.25);
    }
}
