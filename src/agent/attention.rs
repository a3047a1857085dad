//! How closely a player follows the game. Most of a match's cost is in looking and deciding, so
//! those who cannot be involved for a while do both less often.

use super::{Beliefs, Briefing, movement::Attending};
use crate::pitch::{Tick, Vec2};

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
    pub(super) const USUAL: Self = Self { ticks: 6, glance: 1.0, patience: 1.0, reviews: true };
    const ON_THE_BALL: Self = Self { glance: 0.5, ..Self::USUAL };
    const WATCHFUL: Self = Self { ticks: 8, glance: 1.8, ..Self::USUAL };
    const ASIDE: Self = Self { patience: 1.5, reviews: false, ..Self::WATCHFUL };
    const FAR: Self = Self { ticks: 12, glance: 2.0, patience: 2.5, reviews: false };
    /// Until a restart may be taken.
    const STOPPED: Self = Self { ticks: 25, glance: 5.0, patience: 4.0, reviews: false };
}

impl Beliefs {
    /// Settles how closely he attends, and when he next will.
    pub(super) fn attend(&mut self, ranges: &Attending) {
        let gap_squared = self.ball_spot().distance_squared(self.own.position);
        let is_beyond = |metres: f32| gap_squared > metres * metres;
        let is_defending = !self.is_attacking();
        self.attention = match self.restart {
            Some(restart) if restart.ready.is_none() => {
                // Those who might take it must still notice who has.
                Attention {
                    reviews: !is_defending && !is_beyond(ranges.far_m),
                    ..Attention::STOPPED
                }
            }
            Some(_) if self.casting.is_some() => Attention::USUAL,
            _ if self.has_ball() => Attention::ON_THE_BALL,
            _ if is_beyond(if is_defending { ranges.far_defending_m } else { ranges.far_m }) => {
                Attention::FAR
            }
            _ if is_beyond(ranges.aside_m) && !self.me.is_keeper() => {
                if is_defending {
                    Attention::WATCHFUL
                } else {
                    Attention::ASIDE
                }
            }
            _ => Attention::USUAL,
        };
        // Spread over the ticks by place, so that neither team sees things first.
        let ticks = self.attention.ticks;
        self.next_look = self.now + Tick(ticks - (self.now.0 + self.me.place() as u32) % ticks);
    }

    /// Whether he perceives in this tick. `live_ball` is its true offset from him, if it is in play.
    pub(crate) fn is_due(&self, now: Tick, live_ball: Option<Vec2>, briefing: &Briefing) -> bool {
        let ranges = &briefing.movement.attention;
        let range = if self.me.is_keeper() { ranges.keeper_alert_m } else { ranges.alert_m };
        now >= self.next_look || live_ball.is_some_and(|ball| ball.length_squared() < range * range)
    }
}
