//! Law 7: the length of each period, added time, and what follows a draw.

use super::{Decider, Order, Referee, Sight, stoppage::Stoppage, touches::Phase};
use crate::pitch::{Clock, Happening, Restart, RestartKind, Side, Tick, Vec2, Vec3};

/// A penalty that has not gone in by now has run its course, unless it is still rolling on.
const PENALTY_COURSE_S: f32 = 2.5;
const LONGEST_ROLL_S: f32 = 15.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    /// Time lost in this period to goals, cards, penalties, injuries and substitutions.
    pub lost_s: f32,
    /// Whether the ball is in play only to complete a penalty.
    pub on_last_kick: bool,
}

impl Referee {
    fn period_length(&self) -> Tick {
        Clock::span(self.clock.period, self.terms.half_length).1
    }

    pub(super) fn is_time_up(&self) -> bool {
        self.clock.elapsed >= self.period_length().after(self.watch.lost_s)
    }

    pub(super) fn keep_time(&mut self, sight: &Sight) {
        if self.clock.elapsed == self.period_length() && self.watch.lost_s >= 60.0 {
            let minutes = (self.watch.lost_s / 60.0) as u8;
            self.note(Happening::AddedTime { minutes }, sight.ball.position);
        }
        let penalty = self.phase.taken.filter(|taken| taken.restart.kind == RestartKind::Penalty);
        let in_course = penalty.is_some_and(|taken| {
            let rolls_on = self.watch.on_last_kick
                && sight.ball.velocity.x * taken.restart.side.forward() > 0.0;
            self.now.since(taken.when) < if rolls_on { LONGEST_ROLL_S } else { PENALTY_COURSE_S }
        });
        let penalty_due =
            self.restart().is_some_and(|restart| restart.kind == RestartKind::Penalty);
        if self.is_over || penalty_due || self.is_held() || self.advantage.is_some() {
            return;
        }
        if in_course {
            self.watch.on_last_kick |= self.is_time_up();
        } else if self.watch.on_last_kick {
            self.finish_last_kick(false);
        } else if self.is_time_up() && !self.events.iter().any(|it| it.what.is_a_contact()) {
            // The teams line up at once, which would leave a contact out of its own picture.
            self.end_period();
        }
    }

    /// A penalty for which time was extended, or one of a shoot-out, is complete.
    pub(super) fn finish_last_kick(&mut self, scored: bool) {
        self.watch.on_last_kick = false;
        match self.kicks {
            Some(_) => self.count_shoot_out_kick(scored),
            None => self.end_period(),
        }
    }

    fn end_period(&mut self) {
        self.show_owed_cards();
        let (level, period) = (self.score[0] == self.score[1], self.clock.period);
        let next = match (period, self.terms.decider) {
            (1 | 3, _) => Some(period + 1),
            (2, Decider::ExtraTime) if level => Some(3),
            (2, Decider::ShootOut) | (4, _) if level => Some(Clock::SHOOT_OUT),
            _ => None,
        };
        self.note(Happening::PeriodEnd { is_last: next.is_none() }, Vec3::ZERO);
        self.is_over = next.is_none();
        let Some(period) = next.filter(|_| !self.abandon_if_short()) else { return };
        self.make_interval_substitutions(period < Clock::SHOOT_OUT);
        (self.clock, self.watch) = (Clock { period, elapsed: Tick(0) }, Watch::default());
        self.orders.push(Order::LineUp);
        if period == Clock::SHOOT_OUT {
            return self.begin_shoot_out();
        }
        let side = if period % 2 == 1 { Side::Home } else { Side::Away };
        let restart = Restart::new(RestartKind::KickOff, side, Vec2::ZERO);
        self.stoppage =
            Some(Stoppage::placed(restart, self.now.after(self.config.waits.first_kick_off_s)));
        self.phase = Phase::for_side(side);
        self.orders.push(Order::PlaceBall(restart));
    }
}
