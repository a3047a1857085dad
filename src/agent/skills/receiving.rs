//! Meeting the ball, and the first touch.

use super::{Doing, Status};
use crate::pitch::{Act, Controls, Vec2};

/// The highest ball that he goes to control.
const CONTROL_HEIGHT_M: f32 = 1.5;
/// He settles on his touch when the ball is this near.
const SETTLING_S: f32 = 0.6;

impl Doing<'_> {
    /// Keeps it at his feet, on the side where he has room.
    pub(super) fn receive(&self) -> (Controls, Status) {
        self.first_touch(|| {
            self.steer(self.onward(), 0.5) * self.briefing.movement.touches.cushion_mps
        })
    }

    pub(super) fn touch_forward(&self) -> (Controls, Status) {
        self.touch_toward(|| self.onward())
    }

    pub(super) fn touch_across(&self) -> (Controls, Status) {
        self.touch_toward(|| self.across())
    }

    pub(super) fn touch_away(&self) -> (Controls, Status) {
        self.touch_toward(|| -self.nearest_opponent(self.here()).normalize_or_zero())
    }

    fn touch_toward(&self, way: impl Fn() -> Vec2) -> (Controls, Status) {
        let weight = self.briefing.movement.touches.touch_mps * self.field().scale.sqrt();
        self.first_touch(|| self.steer(way(), 1.0) * weight * (1.0 + 0.2 * self.beliefs.spell().w))
    }

    fn first_touch(&self, touch: impl Fn() -> Vec2) -> (Controls, Status) {
        let beliefs = self.beliefs;
        let (run, meeting) = self.meet_ball(CONTROL_HEIGHT_M);
        let touch = match meeting.seconds < SETTLING_S {
            true => touch() + beliefs.own.velocity * 0.8,
            false => Vec2::ZERO,
        };
        let face = beliefs.ball.position.truncate() - self.here();
        let controls = Controls { run, face, act: Act::Control(touch), ..Controls::default() };
        let status = match beliefs.ball.holder {
            Some(holder) if holder == beliefs.me => Status::Succeeded,
            None if self.elapsed() < self.config().durations.duel_s => Status::Going,
            _ => Status::Failed,
        };
        (controls, status)
    }
}
