//! The ball out of play: goals, throw-ins, corners and goal kicks.

use crate::pitch::{
    BallState, RestartKind, Side, Vec2, Vec3,
    geometry::{
        BALL_RADIUS, GOAL_AREA_DEPTH, GOAL_HALF_WIDTH, GOAL_HEIGHT, HALF_LENGTH, HALF_WIDTH,
    },
};

/// Where the whole ball crossed a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Crossing {
    Touchline(Vec2),
    /// At the end that `attackers` attack.
    GoalLine {
        attackers: Side,
        at: Vec2,
        in_goal: bool,
    },
}

/// Follows the ball's path over one tick, since it may cross near a post or a corner.
pub(super) fn crossing(from: Vec3, ball: &BallState) -> Option<Crossing> {
    let to = ball.position;
    let when = |from: f32, to: f32, line: f32| {
        let line = line + BALL_RADIUS;
        (to.abs() > line)
            .then(|| ((line - from.abs()) / (to.abs() - from.abs()).max(1e-6)).clamp(0.0, 1.0))
    };
    // A throw-in starts outside, and is not out while it is on its way in.
    let coming_in = ball.velocity.y * to.y < 0.0 && from.y.abs() > to.y.abs();
    let side = when(from.y, to.y, HALF_WIDTH).filter(|_| !coming_in);
    match when(from.x, to.x, HALF_LENGTH) {
        Some(end) if side.is_none_or(|side| end <= side) => {
            let at = from.lerp(to, end);
            Some(Crossing::GoalLine {
                attackers: if to.x > 0.0 { Side::Home } else { Side::Away },
                at: at.truncate(),
                in_goal: at.y.abs() < GOAL_HALF_WIDTH && at.z < GOAL_HEIGHT,
            })
        }
        _ => side.map(|side| Crossing::Touchline(from.lerp(to, side).truncate())),
    }
}

/// The restart when it is no goal and `last` touched the ball last.
pub(super) fn restart(crossing: Crossing, last: Side) -> (RestartKind, Side, Vec2) {
    match crossing {
        Crossing::Touchline(at) => {
            let x = at.x.clamp(1.0 - HALF_LENGTH, HALF_LENGTH - 1.0);
            (RestartKind::ThrowIn, last.opponents(), Vec2::new(x, HALF_WIDTH.copysign(at.y)))
        }
        Crossing::GoalLine { attackers, at, .. } if last == attackers => {
            let x = (HALF_LENGTH - GOAL_AREA_DEPTH) * attackers.forward();
            (RestartKind::GoalKick, attackers.opponents(), Vec2::new(x, 4.0_f32.copysign(at.y)))
        }
        Crossing::GoalLine { attackers, at, .. } => corner(attackers, at),
    }
}

/// A corner for `attackers` on the side nearer to `at`.
pub(super) fn corner(attackers: Side, at: Vec2) -> (RestartKind, Side, Vec2) {
    let x = (HALF_LENGTH - 0.6) * attackers.forward();
    (RestartKind::Corner, attackers, Vec2::new(x, (HALF_WIDTH - 0.6).copysign(at.y)))
}
