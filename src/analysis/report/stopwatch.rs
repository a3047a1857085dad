//! The stretches of a match in which something could be seen, and how much play they come to.

use crate::{
    pitch::{Clock, TICKS_PER_SECOND, Tick},
    record::LONGEST_JOIN,
};

const REAL_HALF: Tick = Tick(45 * 60 * TICKS_PER_SECOND);
/// Among stills, a stretch shorter than this is only a few that were taken close together.
const SHORTEST_AMONG_STILLS: Tick = Tick(30 * TICKS_PER_SECOND);

/// Within one period, with both of its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stretch {
    from: Clock,
    to: Clock,
}

impl Stretch {
    fn length(&self) -> Tick {
        Tick(self.to.elapsed.0 - self.from.elapsed.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stopwatch {
    stretches: Vec<Stretch>,
    is_running: bool,
}

impl Stopwatch {
    /// Takes in the time of each frame, and whether it counts. A shoot-out is no playing time.
    pub(super) fn see(&mut self, clock: Clock, counts: bool) {
        let counts = counts && clock.period < Clock::SHOOT_OUT;
        let was_running = std::mem::replace(&mut self.is_running, counts);
        let joins = |last: &&mut Stretch| {
            was_running
                && clock.period == last.to.period
                && (last.to.elapsed..=last.to.elapsed + LONGEST_JOIN).contains(&clock.elapsed)
        };
        match self.stretches.last_mut().filter(joins) {
            _ if !counts => {}
            Some(last) => last.to = clock,
            None => self.stretches.push(Stretch { from: clock, to: clock }),
        }
    }

    /// Whether a third or more of the stretches are single frames.
    pub(super) fn is_of_stills(&self) -> bool {
        let stills = self.stretches.iter().filter(|it| it.from == it.to).count();
        stills > 2 && 3 * stills >= self.stretches.len()
    }

    /// Only the stretches in which play runs on.
    pub(super) fn continuous(&self, is_of_stills: bool) -> Self {
        let shortest = if is_of_stills { SHORTEST_AMONG_STILLS } else { Tick(1) };
        let stretches = self.stretches.iter().filter(|it| it.length() >= shortest).copied();
        Self { stretches: stretches.collect(), ..*self }
    }

    pub(super) fn holds(&self, clock: Clock) -> bool {
        self.stretches.iter().any(|it| (it.from..=it.to).contains(&clock))
    }

    /// The first moment and the last.
    pub(super) fn ends(&self) -> Option<[Clock; 2]> {
        Some([self.stretches.first()?.from, self.stretches.last()?.to])
    }

    pub(super) fn seconds(&self) -> f64 {
        self.stretches.iter().fold(Tick(0), |sum, it| sum + it.length()).seconds()
    }

    /// How many full matches it is worth. The real figures include a real half's added time, so
    /// that alone is not counted.
    pub(super) fn worth(&self, half_length: Tick) -> f64 {
        let periods = self.stretches.chunk_by(|a, b| a.from.period == b.from.period);
        let counted = periods.map(|stretches| {
            let ran = stretches.iter().fold(Tick(0), |sum, it| sum + it.length());
            let is_a_real_half = stretches[0].from.period <= 2 && half_length == REAL_HALF;
            if is_a_real_half { ran.min(REAL_HALF) } else { ran }
        });
        counted.fold(Tick(0), |sum, ran| sum + ran).seconds() / (2.0 * REAL_HALF.seconds())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(period: u8, seconds: u32) -> Clock {
        Clock { period, elapsed: Tick(seconds * TICKS_PER_SECOND) }
    }

    /// A frame in each second of these periods, from one second to another.
    fn watched(stretches: impl IntoIterator<Item = (u8, u32, u32)>) -> Stopwatch {
        let mut watch = Stopwatch::default();
        for (period, from, to) in stretches {
            (from..=to).for_each(|second| watch.see(clock(period, second), true));
        }
        watch
    }

    #[test]
    fn only_a_real_halfs_added_time_is_free_and_a_shoot_out_is_no_time() {
        for (half, periods, worth) in [
            (45, &[47, 50][..], 1.0),
            (45, &[48], 0.5),
            (45, &[47, 50, 15, 15, 9], 120.0 / 90.0),
            (4, &[4, 5], 0.1),
        ] {
            let watch = watched(periods.iter().zip(1..).map(|(ran, period)| (period, 0, 60 * ran)));
            let found = watch.worth(clock(1, 60 * half).elapsed);
            assert!((found - worth).abs() < 1e-9, "{periods:?}: {found}");
        }
    }

    #[test]
    fn a_late_start_and_a_gap_are_no_time() {
        let watch = watched([(1, 835, 860), (1, 900, 910), (2, 700, 717)]);
        assert_eq!(watch.seconds(), 52.0);
        let times = [clock(1, 860), clock(1, 861), clock(2, 840)];
        assert_eq!(times.map(|it| watch.holds(it)), [true, false, false]);
    }

    #[test]
    fn stills_that_happen_to_be_close_are_no_time_but_a_minutes_play_among_them_is() {
        let stills = [(1, 0, 0), (1, 5, 8), (1, 20, 20), (1, 30, 31), (1, 40, 40)];
        let seconds = |watch: Stopwatch| watch.continuous(watch.is_of_stills()).seconds();
        assert_eq!(seconds(watched(stills)), 0.0);
        assert_eq!(seconds(watched(stills.into_iter().chain([(2, 0, 60)]))), 60.0);
    }
}
