//! Where the referee and his assistants stand, in play and at each restart.

use crate::{
    body::Ball,
    pitch::{
        Field, Figure, PLAYERS, Restart, RestartKind, Side, Tick, Vec2, geometry::nearest_along,
    },
};

/// How far he keeps from the ball, from its path, and from the line of a pass that is on.
const FROM_THE_BALL_M: f32 = 13.0;
const FROM_ITS_PATH_M: f32 = 2.5;
const FROM_A_LANE_M: f32 = 2.0;
const DODGING_MPS: f32 = 6.0;
const STEPPING_MPS: f32 = 3.0;

/// An assistant stays level with the second-last defender, or with the ball if that is deeper.
pub(super) fn assistant_place(
    attackers: Side,
    (ball, restart): (Vec2, Option<Restart>),
    figures: &[&Figure; PLAYERS],
    (field, ahead_s): (&Field, f32),
) -> Vec2 {
    let Field { half_length, half_width, .. } = *field;
    let place = match restart.filter(|it| it.side == attackers).map(|it| it.kind) {
        Some(RestartKind::Penalty) => Vec2::new(half_length + 0.3, -field.penalty_area().y),
        // Behind the flag, out of the taker's way.
        Some(RestartKind::Corner) => Vec2::new(half_length, -half_width - 2.5),
        _ => {
            let defenders = attackers.opponents().players().map(|player| figures[player.index()]);
            let (mut last, mut second_last) = (0.0_f32, 0.0_f32);
            for figure in defenders.filter(|figure| figure.playing) {
                let depth = attackers.turn(figure.position + figure.velocity * ahead_s).x;
                (last, second_last) = (last.max(depth), second_last.max(depth.min(last)));
            }
            let depth = second_last.max(attackers.turn(ball).x).min(half_length);
            Vec2::new(depth, -half_width - 0.8)
        }
    };
    attackers.turn(place)
}

/// The referee keeps play between himself and an assistant, who is on the attackers' right.
pub(super) fn referee_place((ball, restart): (&Ball, Option<Restart>), field: &Field) -> Vec2 {
    let (goal, ten_yards, scale) = (field.goal(), field.ten_yards(), field.scale);
    let side = restart.map_or(ball.possession.0, |restart| restart.side);
    let spot = side.turn(restart.map_or(ball.state.position.truncate(), |restart| restart.spot));
    let to_goal = (goal - spot).normalize_or(Vec2::X);
    side.turn(match restart.map(|restart| restart.kind) {
        Some(RestartKind::Penalty) => spot + Vec2::new(-2.0, 8.0) * scale,
        Some(RestartKind::Corner) => goal + Vec2::new(-18.0, 9.0) * scale,
        Some(RestartKind::KickOff) => Vec2::new(-4.0, ten_yards + 1.5),
        Some(RestartKind::GoalKick) => Vec2::new(-12.0, -14.0) * field.stretch(),
        Some(RestartKind::DroppedBall) => spot + Vec2::Y * 1.5,
        // Level with the wall, and to one side of the kick.
        Some(RestartKind::FreeKick | RestartKind::IndirectFreeKick)
            if spot.distance(goal) < 35.0 * scale =>
        {
            let aside = to_goal.perp() * scale * if spot.y > 12.0 * scale { -9.0 } else { 9.0 };
            spot + to_goal * 0.6 * ten_yards + aside
        }
        _ => {
            let diagonal = Vec2::new(0.7 * spot.x - 5.0, 0.25 * spot.x + 0.4 * spot.y);
            spot + (diagonal - spot).normalize_or(Vec2::Y)
                * diagonal.distance(spot).max(FROM_THE_BALL_M * scale)
        }
    })
}

/// The run that takes him off the ball's path, or out of the line of a pass, if he is on one.
pub(super) fn out_of_the_way(
    referee: &Figure,
    (ball, now): (&Ball, Tick),
    figures: &[&Figure; PLAYERS],
) -> Option<Vec2> {
    let (here, spot) = (referee.position + referee.velocity * 0.3, ball.state.position.truncate());
    let off = |to: Vec2, room_m: f32| {
        let away = here - spot.lerp(to, nearest_along(spot, to, here));
        (away.length_squared() < room_m * room_m).then(|| away.normalize_or((to - spot).perp()))
    };
    if let Some(away) = off(ball.forecast.at(now, 1.8).truncate(), FROM_ITS_PATH_M) {
        return Some(away.normalize_or_zero() * DODGING_MPS);
    }
    let side = ball.possession.0;
    let mates = side.players().map(|mate| figures[mate.index()]).filter(|mate| mate.playing);
    let away = mates
        .filter_map(|mate| off(mate.position, FROM_A_LANE_M))
        .reduce(|sum, away| sum + away)?;
    Some(away.normalize_or_zero() * STEPPING_MPS)
}
