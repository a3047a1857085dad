//! A player's rule of thumb for who can get where, and when.

use super::Beliefs;
use crate::{
    body::Forecast,
    pitch::{Vec2, Vec3},
};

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
        let (side, forecast) = (beliefs.me.side(), &beliefs.ball.forecast);
        let (soonest, points) = forecast.upcoming(beliefs.now);
        let at = |step: usize| Meeting {
            seconds: soonest + step as f32 * Forecast::SPACING_S,
            point: side.turn(points[step].truncate()).extend(points[step].z),
        };
        // He gains no more than this in a step, so a wide miss rules out the next few as well.
        let fastest = self.velocity.length().max(effort * RUNNING_MPS);
        let steps_per_m = (fastest * Forecast::SPACING_S + forecast.longest_step_m).recip();
        let mut step = 0;
        while step < points.len() {
            let Meeting { seconds, point } = at(step);
            let short = self.shortfall(point.truncate(), seconds, effort);
            if point.z <= height && short <= 0.0 {
                return at(step);
            }
            step += 1 + usize::from((short * steps_per_m) as u8);
        }
        let last = at(points.len() - 1);
        let behind = self.shortfall(last.point.truncate(), last.seconds, effort).max(0.0);
        Meeting { seconds: last.seconds + behind / (effort * RUNNING_MPS), ..last }
    }
}

impl Beliefs {
    pub(super) fn runner(&self) -> Runner {
        Runner { position: self.own.position, velocity: self.own.velocity }
    }
}
