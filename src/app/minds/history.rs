//! Feelings and strategies through a match, from play or from a recording.

use crate::{
    pitch::{MatchTime, Spirits, Tick},
    record::Recording,
    sim::Match,
};

/// As often as a recording keeps them.
const SAMPLE_S: f32 = crate::record::SPIRITS_TICKS as f32 * crate::pitch::TICK_S;

/// Samples in order, each with the time on the scoreboard.
#[derive(Default)]
pub(super) struct History(Vec<(MatchTime, Spirits)>);

impl History {
    pub(super) fn of(recording: &Recording) -> Self {
        let timed = |spirits: &Spirits| (recording.time_at(spirits.tick), spirits.clone());
        Self(recording.spirits().map(timed).collect())
    }

    /// Adds a sample when one is due. A match that has gone back loses those ahead of it.
    pub(super) fn follow(&mut self, game: &Match) {
        let now = game.tick();
        self.0.truncate(self.count_until(now));
        if self.0.last().is_none_or(|(_, last)| now >= last.tick.after(SAMPLE_S)) {
            let time = game.snapshot().clock.shown(game.setup().half_length());
            self.0.push((time, game.spirits()));
        }
    }

    fn count_until(&self, tick: Tick) -> usize {
        self.0.partition_point(|(_, spirits)| spirits.tick <= tick)
    }

    /// The last sample by this tick, or else the first.
    pub(super) fn at(&self, tick: Tick) -> Option<&(MatchTime, Spirits)> {
        self.0.get(self.count_until(tick).saturating_sub(1))
    }

    /// About `most` samples at most, evenly spaced, and the last.
    pub(super) fn thinned(&self, most: usize) -> impl Iterator<Item = &Spirits> {
        let spaced = self.0.iter().step_by(self.0.len().div_ceil(most).max(1));
        spaced.chain(self.0.last()).map(|(_, spirits)| spirits)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        files::DataFolder,
        scenario::{Choices, Setup},
    };

    #[test]
    fn going_back_to_a_saved_moment_forgets_the_feelings_after_it() {
        let setup = Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap();
        let (mut game, mut history) = (Match::new(Arc::new(setup), 1), History::default());
        let mut play = |game: &mut Match, ticks: u32| {
            for _ in 0..ticks {
                game.step();
                history.follow(game);
            }
            history.0.iter().map(|(_, spirits)| spirits.tick.0).collect::<Vec<_>>()
        };
        assert_eq!(play(&mut game, 150), [1, 101]);
        let saved = game.save();
        assert_eq!(play(&mut game, 200), [1, 101, 201, 301]);
        assert_eq!(play(&mut Match::resume(&saved), 1), [1, 101]);
        let found = [0, 100, 101, 9000].map(|tick| history.at(Tick(tick)).unwrap().1.tick.0);
        assert_eq!(found, [1, 1, 101, 101]);
    }
}
