//! Measures of a match, each with its value in real football. `docs/realism.md` gives the sources.

use super::{Movement, Statistics};
use crate::{
    analysis::average::{Mean, mean},
    exchange::{Booking, EventKind, Outcome},
    pitch::{RestartKind, Side, Vec2},
    record::Topic,
};

/// What a measure is taken from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Basis {
    Count(Topic),
    BallInPlay,
    Passes,
    Possessions,
    Shots,
    Running,
    /// Where both teams stood at each pass.
    Shape,
}

impl Basis {
    /// Whether it grows with the length of the match.
    pub(crate) fn is_a_total(self) -> bool {
        matches!(self, Self::Count(_) | Self::BallInPlay)
    }

    /// How many things a share or a mean is taken over. A total is of one match.
    pub(crate) fn cases(self, of: &Statistics, sides: &[Side]) -> f64 {
        let weight = |part: fn(&Movement) -> Mean| {
            sides.iter().map(|&side| part(&of.teams[side as usize]).weight()).sum()
        };
        match self {
            Self::Count(_) | Self::BallInPlay => 1.0,
            Self::Passes => of.rows(EventKind::Pass, sides).count() as f64,
            Self::Possessions => possessions(of, sides) as f64,
            Self::Shots => of.open_shots(sides).count() as f64,
            Self::Running => weight(|team| team.speed),
            Self::Shape => weight(|team| team.shape[0]),
        }
    }
}

/// Takes one measure over one side or both. `None` if there was nothing to measure.
type Measure = fn(&Statistics, &[Side]) -> Option<f64>;

pub(crate) struct Metric {
    pub name: &'static str,
    pub basis: Basis,
    /// For both teams together in a full match.
    pub real: f64,
    /// The range that we count as like real football.
    pub band: [f64; 2],
    pub measure: Measure,
}

const fn metric(
    name: &'static str,
    basis: Basis,
    real: f64,
    band: [f64; 2],
    measure: Measure,
) -> Metric {
    Metric { name, basis, real, band, measure }
}

fn count(of: &Statistics, sides: &[Side], kind: EventKind) -> Option<f64> {
    Some(of.rows(kind, sides).count() as f64)
}

/// From the start of each pass to its end, with its team attacking toward +x.
fn paths<'a>(of: &'a Statistics, sides: &'a [Side]) -> impl Iterator<Item = Vec2> + 'a {
    of.rows(EventKind::Pass, sides).filter_map(|pass| Some(pass.side.turn(pass.end?.1 - pass.at)))
}

/// One begins at each restart, and when the other team passes or shoots.
fn possessions(of: &Statistics, sides: &[Side]) -> usize {
    let is_a_restart =
        |kind| matches!(kind, EventKind::Restart(kind) if kind != RestartKind::DroppedBall);
    let mut holder = None;
    let plays = of.rows.iter().filter(|row| {
        matches!(row.kind, EventKind::Pass | EventKind::Shot) || is_a_restart(row.kind)
    });
    let firsts =
        plays.filter(|row| holder.replace(row.side) != Some(row.side) || is_a_restart(row.kind));
    firsts.filter(|row| sides.contains(&row.side)).count()
}

fn pooled(of: &Statistics, sides: &[Side], part: fn(&Movement) -> Mean) -> Option<f64> {
    let mut all = Mean::default();
    sides.iter().for_each(|&side| all += part(&of.teams[side as usize]));
    all.value()
}

#[rustfmt::skip]
pub(crate) const METRICS: [Metric; 29] = [
    metric("goals", Basis::Count(Topic::Score), 2.83, [2.2, 3.5], |of, sides| count(of, sides, EventKind::Goal)),
    metric("shots", Basis::Count(Topic::Shots), 25.3, [20.0, 31.0], |of, sides| count(of, sides, EventKind::Shot)),
    metric("shots_on_target", Basis::Count(Topic::Shots), 8.9, [6.5, 11.5], |of, sides| Some(of.rows(EventKind::Shot, sides).filter(|shot| matches!(shot.outcome, Some(Outcome::Goal | Outcome::Saved))).count() as f64)),
    metric("shot_distance_m", Basis::Shots, 18.9, [16.5, 21.0], |of, sides| mean(of.open_shots(sides).map(|shot| shot.side.turn(shot.at).distance(of.field.goal())))),
    metric("shots_in_box", Basis::Shots, 0.585, [0.47, 0.7], |of, sides| mean(of.open_shots(sides).map(|shot| of.field.in_penalty_area(shot.side.turn(shot.at))))),
    metric("passes", Basis::Count(Topic::Passes), 855.0, [740.0, 970.0], |of, sides| count(of, sides, EventKind::Pass)),
    metric("pass_completion", Basis::Passes, 0.823, [0.785, 0.86], |of, sides| mean(of.rows(EventKind::Pass, sides).filter(|pass| pass.outcome.is_some()).map(|pass| pass.receiver.is_some()))),
    metric("pass_length_m", Basis::Passes, 19.9, [17.5, 22.0], |of, sides| mean(paths(of, sides).map(Vec2::length))),
    metric("long_passes", Basis::Passes, 0.173, [0.12, 0.225], |of, sides| mean(paths(of, sides).map(|path| path.length() > 30.0))),
    metric("forward_passes", Basis::Passes, 0.64, [0.59, 0.69], |of, sides| mean(paths(of, sides).map(|path| path.x > 0.0))),
    metric("passes_per_possession", Basis::Possessions, 3.3, [2.6, 4.0], |of, sides| Some(count(of, sides, EventKind::Pass)? / possessions(of, sides) as f64).filter(|it| it.is_finite())),
    metric("fouls", Basis::Count(Topic::Fouls), 23.8, [18.0, 30.0], |of, sides| count(of, sides, EventKind::Foul)),
    metric("yellow_cards", Basis::Count(Topic::Cards), 4.14, [2.8, 5.5], |of, sides| count(of, sides, EventKind::Card(Booking::Yellow))),
    metric("red_cards", Basis::Count(Topic::Cards), 0.19, [0.02, 0.45], |of, sides| count(of, sides, EventKind::Card(Booking::Red))),
    metric("offsides", Basis::Count(Topic::Offsides), 4.3, [2.5, 6.5], |of, sides| count(of, sides, EventKind::Offside)),
    metric("corners", Basis::Count(Topic::Restarts), 9.7, [7.0, 12.5], |of, sides| count(of, sides, EventKind::Restart(RestartKind::Corner))),
    metric("throw_ins", Basis::Count(Topic::Restarts), 44.4, [33.0, 55.0], |of, sides| count(of, sides, EventKind::Restart(RestartKind::ThrowIn))),
    metric("goal_kicks", Basis::Count(Topic::Restarts), 16.3, [12.0, 21.0], |of, sides| count(of, sides, EventKind::Restart(RestartKind::GoalKick))),
    metric("penalties", Basis::Count(Topic::Restarts), 0.33, [0.1, 0.6], |of, sides| count(of, sides, EventKind::Restart(RestartKind::Penalty))),
    metric("ball_in_play_min", Basis::BallInPlay, 56.0, [50.0, 65.0], |of, sides| Some(sides.iter().map(|&side| of.teams[side as usize].possession_s / 60.0).sum())),
    metric("distance_km", Basis::Running, 10.3, [9.4, 11.4], |of, sides| Some(5.4 * pooled(of, sides, |team| team.speed)?)),
    metric("walking", Basis::Running, 0.57, [0.47, 0.68], |of, sides| pooled(of, sides, |team| team.walking)),
    metric("high_speed", Basis::Running, 0.026, [0.012, 0.045], |of, sides| pooled(of, sides, |team| team.high_speed)),
    metric("attack_length_m", Basis::Shape, 35.3, [31.0, 40.0], |of, sides| pooled(of, sides, |team| team.shape[0])),
    metric("attack_width_m", Basis::Shape, 46.7, [41.0, 52.0], |of, sides| pooled(of, sides, |team| team.shape[1])),
    metric("defence_length_m", Basis::Shape, 31.8, [27.0, 36.0], |of, sides| pooled(of, sides, |team| team.shape[2])),
    metric("defence_width_m", Basis::Shape, 38.0, [33.0, 43.0], |of, sides| pooled(of, sides, |team| team.shape[3])),
    metric("nearest_opponent_m", Basis::Shape, 5.35, [4.2, 6.8], |of, sides| pooled(of, sides, |team| team.shape[4])),
    metric("players_within_10m", Basis::Shape, 3.86, [3.1, 4.7], |of, sides| pooled(of, sides, |team| team.shape[5])),
];
