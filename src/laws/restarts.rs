//! Where players may stand at a restart. The referee checks it and the players know it.

use super::Sight;
use crate::body::pose::Pose;
use crate::pitch::{
    Field, Figure, PlayerId, Restart, RestartKind, Side, Vec2, geometry::BALL_RADIUS,
};

const THROW_IN_DISTANCE_M: f32 = 2.0;
const DROPPED_BALL_DISTANCE_M: f32 = 4.0;
const CORNER_ARC_M: f32 = 1.0;
const LINE_WIDTH_M: f32 = 0.12;
/// Attackers keep this far from a wall of three or more.
const WALL_DISTANCE_M: f32 = 1.0;
/// Defenders this near to each other, at about ten yards, are a wall.
const SHOULDER_TO_SHOULDER_M: f32 = 0.9;

/// The place nearest to `wanted` where a player who is not the taker may wait, with `margin`
/// to spare. With no margin it returns `wanted` if that place is lawful.
pub(crate) fn lawful_place(
    restart: &Restart,
    player: PlayerId,
    (wanted, margin): (Vec2, f32),
    field: &Field,
) -> Vec2 {
    let area = if field.has_goals() { field.penalty_area() } else { Vec2::NEG_ONE };
    // Worked out with the restarting team attacking toward +x.
    let (mut spot, mut place) = (restart.side.turn(restart.spot), restart.side.turn(wanted));
    let opposes = player.side() != restart.side;
    let area_edge = field.half_length - area.x - margin;
    let between_area_sides = place.y.abs() < area.y + margin;
    let mut distance = if opposes { field.ten_yards() } else { 0.0 };
    match restart.kind {
        RestartKind::KickOff if opposes => place.x = place.x.max(margin),
        RestartKind::KickOff => place.x = place.x.min(-margin),
        RestartKind::ThrowIn => distance = distance.min(THROW_IN_DISTANCE_M),
        RestartKind::Penalty if opposes && player.is_keeper() => {
            place.x = place.x.max(field.half_length - 0.1 + 0.3 * margin.min(1.0));
            place.y = place.y.clamp(-field.goal_half_width, field.goal_half_width);
            distance = 0.0;
        }
        RestartKind::Penalty => {
            place.x = place.x.min(if between_area_sides { area_edge } else { spot.x - margin });
            distance = field.ten_yards();
        }
        RestartKind::Corner => {
            // The distance is from the arc, wherever in it the ball lies.
            let (flag, arc) = (field.corner().copysign(spot), CORNER_ARC_M * field.scale);
            if opposes && spot.distance(flag) <= CORNER_ARC_M + BALL_RADIUS {
                (spot, distance) = (flag, distance + arc);
            }
        }
        RestartKind::DroppedBall => distance = DROPPED_BALL_DISTANCE_M,
        RestartKind::GoalKick if opposes && field.has_a_retreat_line => {
            place.x = place.x.max(margin)
        }
        RestartKind::GoalKick | RestartKind::FreeKick | RestartKind::IndirectFreeKick => {
            let in_own_area = spot.x <= -area_edge && spot.y.abs() <= area.y;
            if opposes && in_own_area && between_area_sides {
                place.x = place.x.max(-area_edge);
            }
            if place.x >= field.half_length - 1.0 && place.y.abs() <= field.goal_half_width {
                distance = 0.0;
            }
        }
    }
    if distance > 0.0 && place.distance(spot) < distance + margin {
        let inward = (Vec2::new(field.half_length / 2.0, 0.0) - spot).normalize_or(Vec2::X);
        let outward = spot + (place - spot).normalize_or(inward) * (distance + margin);
        let in_net =
            outward.x.abs() > field.half_length && outward.y.abs() < field.goal_half_width + 0.5;
        let on_pitch = !in_net && field.within_lines(outward, -1.0) == outward;
        place = if on_pitch { outward } else { spot + inward * (distance + margin) };
    }
    restart.side.turn(place)
}

pub(super) fn is_in_place(restart: &Restart, player: PlayerId, place: Vec2, field: &Field) -> bool {
    lawful_place(restart, player, (place, 0.0), field) == place
}

/// How far inside the touchline a whole foot of the thrower is, if one is.
pub(super) fn foot_on_pitch(thrower: &Figure, field: &Field) -> Option<f32> {
    let feet = Pose::of(&thrower.as_seen()).feet();
    let inside =
        feet.map(|[heel, toe]| field.half_width - LINE_WIDTH_M - heel.y.abs().max(toe.y.abs()));
    Some(inside[0].max(inside[1])).filter(|&margin| margin > 0.0)
}

/// How far the keeper's rearmost foot is in front of the goal line, if it is.
pub(super) fn off_the_line(keeper: &Figure, attackers: Side, field: &Field) -> Option<f32> {
    let feet = Pose::of(&keeper.as_seen()).feet();
    let rearmost = feet
        .as_flattened()
        .iter()
        .map(|point| point.x * attackers.forward())
        .fold(f32::MIN, f32::max);
    Some(field.half_length - LINE_WIDTH_M - rearmost).filter(|&margin| margin > 0.0)
}

/// An attacker who stands too near a wall at a free kick, with his distance from it.
pub(super) fn too_near_wall(
    restart: &Restart,
    taker: PlayerId,
    sight: &Sight,
    field: &Field,
) -> Option<(PlayerId, f32)> {
    let places = || sight.team(restart.side.opponents()).map(|defender| sight.place(defender));
    let facing_it =
        || places().filter(|place| place.distance(restart.spot) < field.ten_yards() + 2.0);
    let beside = |place: Vec2| {
        facing_it().filter(move |other| other.distance(place) < SHOULDER_TO_SHOULDER_M)
    };
    let wall = || facing_it().filter(|&middle| beside(middle).count() >= 3).flat_map(beside);
    sight.team(restart.side).filter(|&attacker| attacker != taker).find_map(|attacker| {
        let gap =
            wall().map(|place| place.distance(sight.place(attacker))).fold(f32::MAX, f32::min);
        (gap < WALL_DISTANCE_M).then_some((attacker, gap))
    })
}
