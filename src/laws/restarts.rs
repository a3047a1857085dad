//! Where players may stand at a restart. The referee checks it and the players know it.

use crate::pitch::{
    PlayerId, Restart, RestartKind, Vec2,
    geometry::{
        GOAL_HALF_WIDTH, HALF_LENGTH, PENALTY_AREA_DEPTH, PENALTY_AREA_HALF_WIDTH, TEN_YARDS,
        within_lines,
    },
};

const THROW_IN_DISTANCE_M: f32 = 2.0;

/// The place nearest to `wanted` where a player who is not the taker may wait, with `margin`
/// to spare. With no margin it returns `wanted` if that place is lawful.
pub(crate) fn lawful_place(restart: &Restart, player: PlayerId, wanted: Vec2, margin: f32) -> Vec2 {
    // Worked out with the restarting team attacking toward +x.
    let (spot, mut place) = (restart.side.turn(restart.spot), restart.side.turn(wanted));
    let opposes = player.side() != restart.side;
    let area_edge = HALF_LENGTH - PENALTY_AREA_DEPTH - margin;
    let between_area_sides = place.y.abs() < PENALTY_AREA_HALF_WIDTH + margin;
    let mut distance = if opposes { TEN_YARDS } else { 0.0 };
    match restart.kind {
        RestartKind::KickOff if opposes => place.x = place.x.max(margin),
        RestartKind::KickOff => place.x = place.x.min(-margin),
        RestartKind::ThrowIn => distance = distance.min(THROW_IN_DISTANCE_M),
        RestartKind::Penalty if opposes && player.is_keeper() => {
            place.x = place.x.max(HALF_LENGTH - 1.0 + 0.8 * margin.min(1.0));
            distance = 0.0;
        }
        RestartKind::Penalty => {
            place.x = place.x.min(if between_area_sides { area_edge } else { spot.x - margin });
            distance = TEN_YARDS;
        }
        RestartKind::Corner => {}
        RestartKind::GoalKick | RestartKind::FreeKick | RestartKind::IndirectFreeKick => {
            let in_own_area = spot.x <= -area_edge && spot.y.abs() <= PENALTY_AREA_HALF_WIDTH;
            if opposes && in_own_area && between_area_sides {
                place.x = place.x.max(-area_edge);
            }
            if place.x >= HALF_LENGTH - 1.0 && place.y.abs() <= GOAL_HALF_WIDTH {
                distance = 0.0;
            }
        }
    }
    if distance > 0.0 && place.distance(spot) < distance + margin {
        let inward = (Vec2::new(HALF_LENGTH / 2.0, 0.0) - spot).normalize_or(Vec2::X);
        let outward = spot + (place - spot).normalize_or(inward) * (distance + margin);
        let on_pitch = within_lines(outward, -1.0) == outward;
        place = if on_pitch { outward } else { spot + inward * (distance + margin) };
    }
    restart.side.turn(place)
}
