//! The Laws of the Game 2026/27: contacts and positions in, rulings out.
//!
//! `judge` turns physics into [`Fact`]s, which carry every matter of opinion: how reckless, how
//! deliberate, how obvious a chance. The [`Referee`] applies the Laws to those facts, and holds no
//! opinions of his own.

mod bench;
mod boundary;
mod config;
mod crew;
mod discipline;
mod facts;
mod fouls;
mod handling;
mod judge;
pub(crate) mod offside;
mod periods;
mod referee;
pub(crate) mod restarts;
mod shoot_out;
mod stoppage;
mod taking;
#[cfg(test)]
mod tests;
mod touches;
mod view;

pub(crate) use config::{Decider, RefereeConfig};
pub(crate) use crew::{Crew, Eyesight, IN_TIME_S, POINTING_S};
pub(crate) use facts::{Fact, Sight};
pub(crate) use judge::{Observed, Overrule, judge, misjudge};
pub(crate) use referee::{Order, Referee, Terms};
pub(crate) use view::View;

use crate::pitch::PlayerId;

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Players(u32);

impl Players {
    /// Returns whether he was in it already.
    fn insert(&mut self, player: PlayerId) -> bool {
        let was_in = self.contains(player);
        self.0 |= 1 << player.index();
        was_in
    }

    fn remove(&mut self, player: PlayerId) {
        self.0 &= !(1 << player.index());
    }

    /// Each is in it afterward if the other was before.
    fn swap(&mut self, one: PlayerId, other: PlayerId) {
        if self.contains(one) != self.contains(other) {
            self.0 ^= 1 << one.index() | 1 << other.index();
        }
    }

    fn contains(self, player: PlayerId) -> bool {
        self.0 >> player.index() & 1 == 1
    }
}

impl FromIterator<PlayerId> for Players {
    fn from_iter<I: IntoIterator<Item = PlayerId>>(players: I) -> Self {
        Self(players.into_iter().fold(0, |set, player| set | 1 << player.index()))
    }
}
