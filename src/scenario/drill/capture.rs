//! New drills: an empty one, and one made from a moment of a match.

use super::{Ball, Drill, Player, Rules, Team, Variation, When, Who};
use crate::{
    agent::Role,
    files::Version,
    pitch::{Field, Layout, PlayerId, Side, Snapshot, Vec2},
};

/// To a tenth, as a coach would write it.
fn short(vector: Vec2) -> Vec2 {
    (vector * 10.0).round() / 10.0
}

impl Drill {
    /// A trainee and a ball on a small pitch with goals.
    pub(crate) fn blank() -> Self {
        let trainee = Who { team: Team::Home, number: 9 };
        let (at, side) = (Vec2::new(-4.0, 0.0), Side::Home);
        Self {
            version: Version,
            name: "New drill".to_owned(),
            notes: String::new(),
            pitch: Vec2::new(40.0, 30.0),
            goals: Some(Vec2::new(5.0, 2.0)),
            rules: Rules { seconds: Some(15.0), follow: 0.7, ..Rules::default() },
            success: vec![When::Goal(side)],
            stop: Vec::new(),
            vary: Variation { place_m: 1.0, timing_s: 0.3, ..Variation::default() },
            trainee,
            ball: Ball { at, height: 0.0, velocity: Default::default(), side, restart: None },
            players: vec![Player::new(trainee, at - Vec2::X * 0.6)],
            zones: Vec::new(),
            mini_goals: Vec::new(),
            cones: Vec::new(),
            labels: Vec::new(),
            points: Vec::new(),
            progressions: Vec::new(),
        }
    }

    /// Everybody where and as he is, and free. The team on the ball is to get a shot on target,
    /// or to keep the ball if it is far from goal.
    pub(crate) fn of_moment(moment: &Snapshot, layout: &Layout, name: String) -> Self {
        let Layout { field, .. } = layout;
        let spot = moment.restart.map_or(moment.ball.position.truncate(), |restart| restart.spot);
        let figure = |place: PlayerId| &moment.players[place.index()];
        let gap = |place: &PlayerId| figure(*place).position.distance(spot);
        let playing = || PlayerId::all().filter(|&place| figure(place).playing);
        let takers = playing().filter(|it| moment.restart.is_none_or(|r| r.side == it.side()));
        let on_ball = moment.holder.or(takers.min_by(|a, b| gap(a).total_cmp(&gap(b))));
        let side = on_ball.map_or(Side::Home, PlayerId::side);
        let mut drill = Self { name, players: Vec::new(), ..Self::blank() };
        for place in playing() {
            let figure = figure(place);
            // Real tracking may have no number for him, or one twice.
            let free = |from| drill.newcomer(place.side().into(), from);
            let Some(who) = free(figure.number.clamp(1, 99)).or(free(1)) else { continue };
            drill.trainee = if Some(place) == on_ball { who } else { drill.trainee };
            drill.players.push(Player {
                role: (place.is_keeper() && field.has_goals()).then_some(Role::Keeper),
                velocity: short(figure.velocity.clamp_length_max(9.5)),
                facing: short(figure.facing),
                ..Player::new(who, short(field.within_lines(figure.position, -1.0)))
            });
        }
        let motion = moment.restart.map_or(moment.ball, |_| Default::default());
        let velocity = (motion.velocity.clamp_length_max(39.0) * 10.0).round() / 10.0;
        let height = ((motion.position.z * 5.0).floor() / 5.0).clamp(0.0, 30.0);
        let restart = moment.restart.map(|restart| restart.kind);
        let is_near = field.has_goals() && side.turn(spot).x > 0.0;
        let Field { half_length, half_width, goal_half_width, goal_height, .. } = *field;
        Self {
            pitch: Vec2::new(half_length, half_width) * 2.0,
            goals: field.has_goals().then_some(Vec2::new(2.0 * goal_half_width, goal_height)),
            rules: Rules { seconds: Some(15.0), offside: true, follow: 1.0, ..Rules::default() },
            success: match is_near {
                true => vec![When::OnTarget(side)],
                false => vec![When::OnTarget(side), When::Passes(side, 4)],
            }
            .into_iter()
            .filter(|when| field.has_goals() || !matches!(when, When::OnTarget(_)))
            .collect(),
            stop: vec![When::Wins(side.opponents())],
            vary: Variation { place_m: 0.5, ..Variation::default() },
            ball: Ball {
                at: short(field.within_lines(spot, 0.0)),
                height,
                velocity,
                side,
                restart,
            },
            ..drill
        }
    }
}
