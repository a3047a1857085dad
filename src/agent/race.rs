//! A player's rule of thumb for who can get where, and when.

use super::Beliefs;
use crate::pitch::{Vec2, Vec3};

/// The speed that he credits anyone with over a long run.
const RUNNING_MPS: f32 = 6.8;
/// How far a foot reaches without a step.
const REACH_M: f32 = 0.5;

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

/// The seconds' worth of his present velocity that a runner keeps, whatever he does.
fn momentum(seconds: f32) -> f32 {
    seconds / (1.0 + 0.7 * seconds)
}

impl Runner {
    /// The metres that he falls short of `point` after `seconds` at a share of full `effort`.
    pub(super) fn shortfall(&self, point: Vec2, seconds: f32, effort: f32) -> f32 {
        let kept = momentum(seconds);
        let range = REACH_M + effort * RUNNING_MPS * (seconds - kept);
        (self.position + self.velocity * kept).distance(point) - range
    }

    /// His first chance to play the ball below `height`. If it outruns him, where it ends up.
    pub(super) fn meeting(&self, beliefs: &Beliefs, height: f32, effort: f32) -> Meeting {
        let mut last = Meeting { seconds: 0.0, point: beliefs.ball.position };
        let fastest = self.velocity.length().max(effort * RUNNING_MPS);
        for (seconds, point) in beliefs.ball_path() {
            last = Meeting { seconds, point };
            // Most of the path is plainly beyond him, which takes no division or root to see.
            if self.position.distance_squared(point.truncate())
                > (REACH_M + fastest * seconds).powi(2)
            {
                continue;
            }
            if point.z <= height && self.shortfall(point.truncate(), seconds, effort) <= 0.0 {
                return last;
            }
        }
        let behind = self.shortfall(last.point.truncate(), last.seconds, effort).max(0.0);
        Meeting { seconds: last.seconds + behind / (effort * RUNNING_MPS), ..last }
    }
}

impl Beliefs {
    pub(super) fn runner(&self) -> Runner {
        Runner { position: self.own.position, velocity: self.own.velocity }
    }
}
