//! The frames of a recording around one moment, unpacked as the moment moves.

use std::ops::RangeInclusive;

use bevy::math::Vec2;

use super::contact_camera::SideOn;
use crate::{
    app::viewer::shown::between,
    files::FileError,
    pitch::{Snapshot, TICKS_PER_SECOND, Tick},
    record::{LONGEST_JOIN, Recording},
};

/// Frames are kept at hand this far to each side, for aiming and steadying cameras and for stepping.
pub(super) const MARGIN: Tick = Tick(2 * TICKS_PER_SECOND);

/// A time that may fall between ticks, counted in ticks from the start of the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Moment(f64);

impl Moment {
    /// The tick that it falls in.
    pub(crate) fn tick(self) -> Tick {
        Tick(self.0 as u32)
    }

    /// Later, or earlier if `seconds` is negative.
    pub(crate) fn after(self, seconds: f64) -> Self {
        Self(self.0 + seconds * f64::from(TICKS_PER_SECOND))
    }

    /// Negative if `other` is later.
    pub(crate) fn seconds_since(self, other: impl Into<Self>) -> f64 {
        (self.0 - other.into().0) / f64::from(TICKS_PER_SECOND)
    }
}

impl From<Tick> for Moment {
    fn from(tick: Tick) -> Self {
        Self(tick.0.into())
    }
}

/// A recording, wound to a moment.
pub(crate) struct FrameCache {
    pub recording: Recording,
    /// Whom the contact camera stays on, in a clip.
    pub(super) subject: Option<SideOn>,
    now: Moment,
    /// The tick of the last frame.
    end: Tick,
    /// Never empty.
    frames: Vec<Snapshot>,
    unpacked: RangeInclusive<Tick>,
}

impl FrameCache {
    pub(crate) fn new(recording: Recording) -> Result<Self, FileError> {
        let (frames, unpacked) = unpack(&recording, recording.last_tick())?;
        let end = frames[frames.len() - 1].tick;
        Ok(Self { recording, subject: None, now: end.into(), end, frames, unpacked })
    }

    pub(crate) fn now(&self) -> Moment {
        self.now
    }

    pub(crate) fn end(&self) -> Tick {
        self.end
    }

    /// Goes to a moment, or to the nearer end of the recording.
    pub(crate) fn wind(&mut self, to: Moment) -> Result<(), FileError> {
        let to = Moment(
            to.0.clamp(self.recording.first_tick().min(self.end).0.into(), self.end.0.into()),
        );
        let needed = around(to.tick());
        if needed.start() < self.unpacked.start() || needed.end() > self.unpacked.end() {
            (self.frames, self.unpacked) = unpack(&self.recording, to.tick())?;
        }
        self.now = to;
        Ok(())
    }

    /// Goes to the nearest recorded frame, since only those are fit to measure.
    pub(crate) fn settle(&mut self) {
        let (earlier, later) = self.neighbours();
        let is_later = self.now.seconds_since(earlier.tick) > -self.now.seconds_since(later.tick);
        self.now = if is_later { later.tick } else { earlier.tick }.into();
    }

    /// The recorded frame after this moment, or before it. At either end, that end.
    pub(crate) fn next_frame(&self, forward: bool) -> Moment {
        let mut moments = self.frames.iter().map(|frame| Moment::from(frame.tick));
        match forward {
            true => moments.find(|&moment| moment > self.now),
            false => moments.rfind(|&moment| moment < self.now),
        }
        .unwrap_or(self.now)
    }

    /// A recorded frame as it is, or a blend of two.
    pub(crate) fn snapshot(&self) -> Snapshot {
        let (earlier, later) = self.neighbours();
        let (since, gap) = (self.now.seconds_since(earlier.tick), later.tick.since(earlier.tick));
        if since <= 0.0 || gap == 0.0 || earlier.tick + LONGEST_JOIN < later.tick {
            return earlier.clone();
        }
        let Snapshot { ball, players, officials, .. } = between(earlier, later, since as f32 / gap);
        Snapshot { ball, players, officials, ..earlier.clone() }
    }

    /// A quantity averaged over `reach_s` to each side. Unlike a camera that trails the play, it
    /// is the same whichever way the moment was reached.
    pub(crate) fn steadied(&self, reach_s: f32, quantity: impl Fn(&Snapshot) -> Vec2) -> Vec2 {
        let (mut sum, mut total) = (quantity(self.neighbours().0) * 1e-3, 1e-3);
        let mut last = self.frames[0].tick;
        for frame in &self.frames {
            let nearness =
                (1.0 - self.now.seconds_since(frame.tick).abs() as f32 / reach_s).max(0.0);
            // Frames are closer together at an event.
            let weight = nearness * frame.tick.since(std::mem::replace(&mut last, frame.tick));
            (sum, total) = (sum + quantity(frame) * weight, total + weight);
        }
        sum / total
    }

    /// The frame of this tick, if it is at hand.
    pub(super) fn frame_at(&self, tick: Tick) -> Option<&Snapshot> {
        self.frames.binary_search_by_key(&tick, |frame| frame.tick).ok().map(|at| &self.frames[at])
    }

    fn neighbours(&self) -> (&Snapshot, &Snapshot) {
        let later = self.frames.partition_point(|frame| Moment::from(frame.tick) <= self.now);
        (&self.frames[later.saturating_sub(1)], &self.frames[later.min(self.frames.len() - 1)])
    }
}

fn around(tick: Tick) -> RangeInclusive<Tick> {
    Tick(tick.0.saturating_sub(MARGIN.0))..=tick + MARGIN
}

/// The frames around a tick, and the ticks among which there are no others.
fn unpack(
    recording: &Recording,
    tick: Tick,
) -> Result<(Vec<Snapshot>, RangeInclusive<Tick>), FileError> {
    let (from, to) = around(tick).into_inner();
    let frames = recording.frames_between(from, to)?;
    let ends = frames.first().zip(frames.last());
    let (first, last) = ends.ok_or_else(|| {
        FileError::new(recording.path(), format!("it has no frame at {}", recording.time_at(tick)))
    })?;
    let unpacked = from.min(first.tick)..=to.max(last.tick);
    Ok((frames, unpacked))
}
