//! A recording's positions at an even rate.

use crate::{
    files::FileError,
    pitch::{PlayerId, Snapshot, Tick, Vec2},
    record::{LONGEST_JOIN, Provenance, Recording},
};

/// A time between two frames.
pub(super) struct Sample<'a> {
    /// From the start of its period.
    pub time_s: f64,
    from: &'a Snapshot,
    to: &'a Snapshot,
    along: f32,
    provenance: &'a Provenance,
}

impl Sample<'_> {
    /// The frame that says whatever cannot be blended.
    fn state(&self) -> &Snapshot {
        if self.along > 0.999 { self.to } else { self.from }
    }

    pub(super) fn period(&self) -> u8 {
        self.to.clock.period
    }

    /// The tick at which its period began.
    pub(super) fn period_began(&self) -> Tick {
        Tick(self.to.tick.0.saturating_sub(self.to.clock.elapsed.0))
    }

    pub(super) fn is_in_play(&self) -> bool {
        self.state().restart.is_none()
    }

    /// Its place and its height, as far as they were tracked.
    pub(super) fn ball(&self) -> (Option<Vec2>, Option<f32>) {
        // A dead ball may be replaced between two frames, and has then been nowhere in between.
        let ball = match self.to.restart {
            Some(_) if self.from.restart.is_some() => self.state().ball.position,
            _ => self.from.ball.position.lerp(self.to.ball.position, self.along),
        };
        let ball = Some(ball).filter(|_| self.provenance.sees_ball(self.state().tick));
        let has_height = self.provenance.imported().is_none_or(|it| it.has_ball_height);
        (ball.map(|ball| ball.truncate()), ball.filter(|_| has_height).map(|ball| ball.z))
    }

    /// Everybody on the pitch, with his number.
    pub(super) fn players(&self) -> impl Iterator<Item = (PlayerId, u8, Vec2)> {
        let playing = self.state().playing();
        playing.map(|(player, figure)| {
            let [a, b] = [self.from, self.to].map(|frame| &frame.players[player.index()]);
            let is_one = a.number == b.number && a.playing == b.playing;
            let at = if is_one { a.position.lerp(b.position, self.along) } else { figure.position };
            (player, figure.number, at)
        })
    }
}

/// Visits each multiple of `1 / rate` in a period at which there was play. A still, or a run of
/// frames too short to hold such a time, is visited once as it is.
pub(super) fn each_sample(
    recording: &Recording,
    rate: f64,
    mut visit: impl FnMut(&Sample) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let provenance = recording.provenance();
    let mut at = |from: &Snapshot, to: &Snapshot, time_s: f64| {
        let (start, end) = (from.clock.elapsed.seconds(), to.clock.elapsed.seconds());
        let along = if end > start { ((time_s - start) / (end - start)) as f32 } else { 1.0 };
        visit(&Sample { time_s: (time_s * 1000.0).round() / 1000.0, from, to, along, provenance })
    };
    let (mut before, mut unvisited, mut next) = (None::<Snapshot>, None::<Snapshot>, 0.0);
    for frames in recording.frames() {
        for frame in frames? {
            let now = frame.clock.elapsed.seconds();
            let joins = |last: &Snapshot| {
                last.clock.period == frame.clock.period
                    && last.clock.elapsed.0.abs_diff(frame.clock.elapsed.0) <= LONGEST_JOIN.0
            };
            let last = before.take().filter(joins);
            if last.is_none() {
                if let Some(still) = unvisited.replace(frame.clone()) {
                    at(&still, &still, still.clock.elapsed.seconds())?;
                }
                next = (now * rate - 1e-6).ceil().abs();
            }
            while next / rate <= now + 1e-9 {
                at(last.as_ref().unwrap_or(&frame), &frame, next / rate)?;
                (next, unvisited) = (next + 1.0, None);
            }
            before = Some(frame);
        }
    }
    unvisited.map_or(Ok(()), |still| at(&still, &still, still.clock.elapsed.seconds()))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        files::DataFolder,
        record::{Cover, assemble},
        scenario::{Choices, Setup},
        sim::Match,
    };

    #[test]
    fn a_leap_of_the_clock_in_a_damaged_recording_is_not_filled_in() {
        let setup = Arc::new(Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap());
        let frames = [(0, 0), (2, 9_000_000), (4, 4)].map(|(tick, elapsed)| {
            let mut frame = Match::new(setup.clone(), 1).snapshot();
            (frame.tick, frame.clock.elapsed) = (Tick(tick), Tick(elapsed));
            frame
        });
        let cover = Cover {
            sheets: setup.sheets().clone(),
            half_length: setup.half_length(),
            layout: Default::default(),
            choices: Choices::default(),
            provenance: Provenance::Played,
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        assemble(file.path(), cover, frames, &[]).unwrap();
        let mut samples = 0;
        let count = |_: &Sample| {
            samples += 1;
            Ok(())
        };
        each_sample(&Recording::open(file.path()).unwrap(), 1.0, count).unwrap();
        assert_eq!(samples, 3);
    }
}
