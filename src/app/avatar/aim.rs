//! From a rough direction to a pass for a team-mate, or a shot at one side of the goal.

use bevy::prelude::*;

use crate::{
    app::shown::playing,
    pitch::{
        Flight, PlayerId, Purpose, Snapshot, Strike,
        geometry::{BALL_RADIUS, GOAL, GOAL_HALF_WIDTH, within_lines},
    },
};

/// A team-mate further off the aim than this many radians is not meant.
const WIDEST_MISS: f32 = 0.8;
/// Radians of miss that a metre of distance is worth, when two team-mates are near the aim.
const MISS_PER_METRE: f32 = 0.012;
/// About how fast a pass travels, in m/s, for leading a runner.
const PASS_SPEED: f32 = 15.0;
const SHOT_INSIDE_POST_M: f32 = 0.7;

/// Where the person points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Aim {
    /// A unit direction from the player.
    Along(Vec2),
    /// A point on the grass.
    At(Vec2),
}

impl Default for Aim {
    fn default() -> Self {
        Self::Along(Vec2::X)
    }
}

impl Aim {
    pub(in crate::app) fn direction(self, from: Vec2) -> Vec2 {
        match self {
            Self::Along(direction) => direction,
            Self::At(point) => (point - from).normalize_or(Vec2::X),
        }
    }

    /// The point itself, or the point `distance` along the direction.
    fn point(self, from: Vec2, distance: f32) -> Vec2 {
        match self {
            Self::Along(direction) => from + direction * distance,
            Self::At(point) => point,
        }
    }
}

/// The team-mate whom a pass with this aim would be for.
pub(in crate::app) fn receiver(
    snapshot: &Snapshot,
    passer: PlayerId,
    aim: Aim,
) -> Option<PlayerId> {
    let from = snapshot.players[passer.index()].position;
    let (direction, near) = (aim.direction(from), aim.point(from, 0.0));
    let mates =
        playing(snapshot).filter(|&(mate, _)| mate.side() == passer.side() && mate != passer);
    mates
        .filter_map(|(mate, figure)| {
            let miss = direction.angle_to(figure.position - from).abs();
            let cost = miss + MISS_PER_METRE * figure.position.distance(near);
            (miss < WIDEST_MISS).then_some((mate, cost))
        })
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(mate, _)| mate)
}

/// A pass into the receiver's stride, or into space when nobody is that way.
pub(super) fn pass(snapshot: &Snapshot, passer: PlayerId, aim: Aim, lofted: bool) -> Strike {
    let from = snapshot.players[passer.index()].position;
    let meant_for = receiver(snapshot, passer, aim);
    let target = match meant_for.map(|mate| &snapshot.players[mate.index()]) {
        Some(mate) => {
            let flight_s = (mate.position.distance(from) / PASS_SPEED).min(1.5);
            within_lines(mate.position + mate.velocity * flight_s, 1.0)
        }
        None => aim.point(from, if lofted { 30.0 } else { 15.0 }),
    };
    let arrival_speed = if meant_for.is_some() { 9.0 } else { 4.0 };
    let flight =
        if lofted { Flight::Lofted { angle: 0.5 } } else { Flight::Ground { arrival_speed } };
    Strike { purpose: Purpose::Pass, aim: target.extend(BALL_RADIUS), flight, meant_for }
}

/// A shot at the part of the goal nearest to where the aim points.
pub(super) fn shot(snapshot: &Snapshot, shooter: PlayerId, aim: Aim) -> Strike {
    let from = snapshot.players[shooter.index()].position;
    let goal = shooter.side().turn(GOAL);
    let widest = GOAL_HALF_WIDTH - SHOT_INSIDE_POST_M;
    let across = aim.point(from, from.distance(goal)).y.clamp(-widest, widest);
    Strike {
        purpose: Purpose::Shot,
        aim: Vec3::new(goal.x, across, 0.9),
        flight: Flight::Driven { speed: 26.0 },
        meant_for: None,
    }
}
