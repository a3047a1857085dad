//! A recording's result, as an export states it.

use crate::{
    files::FileError,
    pitch::{Happening, Side},
    record::{Recording, Topic},
};

pub(super) struct MatchResult {
    /// Of the goals in the recording, which may begin in the middle of a match.
    score: [u16; 2],
    is_known: bool,
    pub shoot_out: Option<[u16; 2]>,
}

impl MatchResult {
    pub(super) fn of(recording: &Recording) -> Result<Self, FileError> {
        let goals = |team: Side| {
            let events = recording.events().map(|event| event.what);
            events
                .filter(|what| matches!(what, Happening::Goal { side, .. } if *side == team))
                .count()
        };
        let last = recording.frames_between(recording.last_tick(), recording.last_tick())?.pop();
        Ok(Self {
            score: Side::BOTH.map(|side| goals(side) as u16),
            is_known: recording.provenance().tells(Topic::Score),
            shoot_out: last.and_then(|frame| frame.shoot_out).map(|kicks| kicks.scored),
        })
    }

    pub(super) fn stated_score(&self) -> Option<[u16; 2]> {
        self.is_known.then_some(self.score)
    }
}
