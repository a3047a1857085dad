//! A player's rule of thumb for who can get where, and when.

use bevy::math::Vec4;

use super::{Beliefs, perception::turned};
use crate::pitch::{Vec2, Vec3};

/// The speed that he credits anyone with over a long run.
const RUNNING_MPS: f32 = 6.8;
/// How far a foot reaches without a step.
const REACH_M: f32 = 0.5;

/// How quickly, for each second, the way that he was going stops mattering.
const FORGETTING: f32 = 0.7;

/// Where a player is and how he is moving.
#[derive(Clone, Copy, Debug)]
pub(super) struct Runner {
    pub position: Vec2,
    pub velocity: Vec2,
}

/// Where and in how many seconds a player can meet the ball.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub seconds: f32,
    pub point: Vec3,
}

impl Runner {
    /// The metres that he falls short of `point` after `seconds` at a share of full `effort`.
    pub(super) fn shortfall(&self, point: Vec2, seconds: f32, effort: f32) -> f32 {
        // The seconds' worth of his present velocity that he keeps, whatever he does.
        let kept = seconds / (1.0 + FORGETTING * seconds);
        let range = REACH_M + effort * RUNNING_MPS * (seconds - kept);
        (self.position + self.velocity * kept).distance(point) - range
    }

    /// His first chance to play the ball below `height`. If it outruns him, where it ends up.
    pub(super) fn meeting(&self, beliefs: &Beliefs, height: f32, effort: f32) -> Meeting {
        let side = beliefs.me.side();
        let (position, velocity) = (side.turn(self.position), side.turn(self.velocity));
        // This is `shortfall` for four places at once, and with no root.
        let first = beliefs.ball.forecast.first(beliefs.now, |seconds, &[x, y, z]| {
            let kept = seconds / (1.0 + FORGETTING * seconds);
            let range = REACH_M + effort * RUNNING_MPS * (seconds - kept);
            let (x, y) = (x - position.x - velocity.x * kept, y - position.y - velocity.y * kept);
            (x * x + y * y).cmple(range * range) & z.cmple(Vec4::splat(height))
        });
        let (Ok((seconds, point)) | Err((seconds, point))) = first;
        let point = turned(side, point);
        let behind = first
            .map_or_else(|_| self.shortfall(point.truncate(), seconds, effort).max(0.0), |_| 0.0);
        Meeting { seconds: seconds + behind / (effort * RUNNING_MPS), point }
    }
}

impl Beliefs {
    pub(super) fn runner(&self) -> Runner {
        Runner { position: self.own.position, velocity: self.own.velocity }
    }
}
