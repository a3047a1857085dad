//! How closely a player follows the game. Most of a match's cost is in looking and deciding, so
//! those who cannot be involved for a while do both less often.

use super::Beliefs;
use crate::pitch::{Tick, Vec2};

/// Within this range of a live ball he perceives and steers in every tick, as does a keeper in
/// shooting range.
const ALERT_M: f32 = 4.0;
const KEEPER_ALERT_M: f32 = 35.0;
/// Beyond this an attacker does not become first to the ball without its being played.
const ASIDE_M: f32 = 14.0;
/// A ball beyond this cannot come to him before he has looked again. A defender has runners to
/// watch as well, and concedes more shots if he relaxes as soon.
const FAR_M: f32 = 25.0;
const FAR_DEFENDING_M: f32 = 40.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Attention {
    /// He perceives and steers every so many ticks.
    pub ticks: u32,
    /// What the time between his glances is multiplied by.
    pub glance: f32,
    /// And the time for which he takes up a position before he thinks again.
    pub patience: f32,
    /// Whether a glance makes him review his plan. News of the ball and a whistle always do.
    pub reviews: bool,
}

impl Attention {
    pub(super) const USUAL: Self = Self { ticks: 5, glance: 1.0, patience: 1.0, reviews: true };
    const ON_THE_BALL: Self = Self { glance: 0.5, ..Self::USUAL };
    const ASIDE: Self = Self { patience: 1.5, reviews: false, ..Self::USUAL };
    const FAR: Self = Self { ticks: 10, glance: 2.0, patience: 2.5, reviews: false };
    /// Until a restart may be taken.
    const STOPPED: Self = Self { ticks: 15, glance: 4.5, patience: 4.0, reviews: false };
}

impl Beliefs {
    /// Settles how closely he attends, and when he next will.
    pub(super) fn attend(&mut self) {
        let gap_squared = self.ball_spot().distance_squared(self.own.position);
        let is_beyond = |metres: f32| gap_squared > metres * metres;
        let is_defending = !self.is_attacking();
        self.attention = match self.restart {
            Some(restart) if restart.ready.is_none() => {
                // Those who might take it must still notice who has.
                Attention { reviews: !is_defending && !is_beyond(FAR_M), ..Attention::STOPPED }
            }
            _ if self.has_ball() => Attention::ON_THE_BALL,
            _ if is_beyond(if is_defending { FAR_DEFENDING_M } else { FAR_M }) => Attention::FAR,
            _ if is_beyond(ASIDE_M) && !is_defending && !self.me.is_keeper() => Attention::ASIDE,
            _ => Attention::USUAL,
        };
        // Spread over the ticks by place, so that neither team sees things first.
        let ticks = self.attention.ticks;
        self.next_look = self.now + Tick(ticks - (self.now.0 + self.me.place() as u32) % ticks);
    }

    /// Whether he perceives in this tick. `live_ball` is its true offset from him, if it is in play.
    pub(crate) fn is_due(&self, now: Tick, live_ball: Option<Vec2>) -> bool {
        let range = if self.me.is_keeper() { KEEPER_ALERT_M } else { ALERT_M };
        now >= self.next_look || live_ball.is_some_and(|ball| ball.length_squared() < range * range)
    }
}
