//! Pressing, covering and marking.

use super::Doing;
use crate::pitch::{Controls, Vec2};

/// How far ahead a defender reads a moving ball or man.
const READING_S: f32 = 0.5;
/// A ball that is this far from his goal leaves him time.
const SAFE_M: f32 = 42.0;

impl Doing<'_> {
    /// The point `gap` from `threat` on the way to his own goal, but not behind the keeper.
    fn goal_side(&self, threat: Vec2, gap: f32) -> Vec2 {
        let (way, distance) = (self.beliefs.own_goal() - threat).normalize_and_length();
        threat + way * gap.min(0.5 * distance)
    }

    /// Where the ball is about to be played from: the carrier, or whoever a pass will find.
    fn threat(&self) -> Vec2 {
        let (beliefs, ball) = (self.beliefs, &self.beliefs.ball);
        if ball.holder.is_some() || beliefs.restart.is_some() {
            return beliefs.ball_spot() + ball.velocity.truncate() * READING_S;
        }
        let reached = |&(seconds, point): &(f32, crate::pitch::Vec3)| {
            point.z < 2.0 && self.nearest_opponent(point.truncate()).length() < 1.0 + 2.0 * seconds
        };
        let found = beliefs.ball_path().step_by(3).find(reached);
        found.map_or(beliefs.ball_in(2.0), |(_, point)| point).truncate()
    }

    /// Stays `gap` goal-side of the ball, tighter and harder near goal, and sprints back if he is beaten.
    fn jockey(&self, gap: f32, effort: f32) -> Controls {
        let (ball, threat) = (&self.beliefs.ball, self.threat());
        let safety =
            (threat.distance(self.beliefs.own_goal()) / (SAFE_M * self.field().scale)).min(1.0);
        let target = self.goal_side(threat, gap * safety.max(0.55));
        let effort = effort + 0.6 * (1.0 - effort) * (1.0 - safety * safety);
        let is_carried = ball.holder.is_some();
        let beaten =
            is_carried && (target - self.here()).dot(self.beliefs.own_goal() - target) > 0.0;
        let velocity = ball.velocity.truncate() * if is_carried { 0.5 } else { 0.0 };
        self.follow((target, velocity), if beaten { 0.5 + 0.5 * effort } else { effort })
    }

    pub(super) fn press(&self) -> Controls {
        self.jockey(self.config().gaps.press_m, self.efforts().press)
    }

    pub(super) fn contain(&self) -> Controls {
        self.jockey(self.config().gaps.contain_m, self.efforts().contain)
    }

    /// Across to the man, but no deeper than his line, so that a run too early is offside.
    pub(super) fn hold_line(&self) -> Controls {
        let ((man, velocity), place) = (self.other(), self.place());
        let across = self.goal_side(man + velocity * READING_S, self.config().gaps.mark_m).y;
        self.run_to(place.with_y(0.3 * place.y + 0.7 * across), self.efforts().line)
    }

    /// Behind the first defender, without leaving his own part of the pitch.
    pub(super) fn cover(&self) -> Controls {
        let target = self.goal_side(self.threat(), self.config().gaps.cover_m);
        self.run_to(target.lerp(self.place(), 0.3), self.efforts().cover)
    }

    /// In the passing lane, nearer to the man.
    pub(super) fn screen(&self) -> Controls {
        let (man, _) = self.other();
        self.run_to(man.lerp(self.beliefs.ball_spot(), 0.3), self.efforts().line)
    }

    /// Goal-side and a little ball-side, tighter the nearer the man is to goal.
    pub(super) fn mark(&self) -> Controls {
        let (man, velocity) = self.other();
        let gap = self.config().gaps.mark_m
            * (man.distance(self.beliefs.own_goal()) / 25.0).clamp(0.5, 2.0);
        let ball_side = (self.beliefs.ball_spot() - man).normalize_or_zero() * 0.5 * gap;
        let target = self.goal_side(man, gap) + ball_side;
        // He goes as hard as the man does.
        let effort = self.efforts().mark.max(velocity.length() / self.config().paces.run_mps);
        self.follow((target, velocity), effort.min(1.0))
    }

    /// Most of the way from his place to the man, from where he can be on him as a pass arrives.
    pub(super) fn close_in(&self) -> Controls {
        let (man, velocity) = self.other();
        let target = self.goal_side(man, self.config().gaps.press_m).lerp(self.place(), 0.35);
        self.follow((target, 0.5 * velocity), self.efforts().cover)
    }
}
