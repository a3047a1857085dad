//! Measures of a match, each with its value in real football. `docs/realism.md` gives the sources.

use super::{Movement, Statistics};
use crate::{
    analysis::average::{Mean, mean},
    pitch::{
        Side, Vec2,
        geometry::{GOAL, in_penalty_area},
    },
};

/// Takes one measure over one side or both. `None` if there was nothing to measure.
type Measure = fn(&Statistics, &[Side]) -> Option<f64>;

pub(crate) struct Metric {
    pub name: &'static str,
    /// For both teams together in a full match.
    pub real: f64,
    /// The range that we count as like real football.
    pub band: [f64; 2],
    pub measure: Measure,
}

const fn metric(name: &'static str, real: f64, band: [f64; 2], measure: Measure) -> Metric {
    Metric { name, real, band, measure }
}

fn count(of: &Statistics, sides: &[Side], kind: &str) -> Option<f64> {
    Some(of.rows(kind, sides).count() as f64)
}

/// From the start of each pass to its end, with its team attacking toward +x.
fn paths<'a>(of: &'a Statistics, sides: &'a [Side]) -> impl Iterator<Item = Vec2> + 'a {
    of.rows("pass", sides).filter_map(|pass| Some(pass.side.turn(pass.end?.1 - pass.at)))
}

/// One begins at each restart, and when the other team passes or shoots.
fn possessions(of: &Statistics, sides: &[Side]) -> usize {
    const RESTARTS: [&str; 6] =
        ["kick_off", "throw_in", "goal_kick", "corner", "free_kick", "penalty"];
    let mut holder = None;
    let plays = of
        .rows
        .iter()
        .filter(|row| matches!(row.kind, "pass" | "shot") || RESTARTS.contains(&row.kind));
    let firsts = plays
        .filter(|row| holder.replace(row.side) != Some(row.side) || RESTARTS.contains(&row.kind));
    firsts.filter(|row| sides.contains(&row.side)).count()
}

fn pooled(of: &Statistics, sides: &[Side], part: fn(&Movement) -> Mean) -> Option<f64> {
    let mut all = Mean::default();
    sides.iter().for_each(|&side| all += part(&of.teams[side as usize]));
    all.value()
}

#[rustfmt::skip]
pub(crate) const METRICS: [Metric; 29] = [
    metric("goals", 2.83, [2.2, 3.5], |of, sides| count(of, sides, "goal")),
    metric("shots", 25.3, [20.0, 31.0], |of, sides| count(of, sides, "shot")),
    metric("shots_on_target", 8.9, [6.5, 11.5], |of, sides| Some(of.rows("shot", sides).filter(|shot| matches!(shot.outcome, Some("goal" | "saved"))).count() as f64)),
    metric("shot_distance_m", 18.9, [16.5, 21.0], |of, sides| mean(of.open_shots(sides).map(|shot| shot.side.turn(shot.at).distance(GOAL)))),
    metric("shots_in_box", 0.585, [0.47, 0.7], |of, sides| mean(of.open_shots(sides).map(|shot| in_penalty_area(shot.side.turn(shot.at))))),
    metric("passes", 855.0, [740.0, 970.0], |of, sides| count(of, sides, "pass")),
    metric("pass_completion", 0.823, [0.785, 0.86], |of, sides| mean(of.rows("pass", sides).map(|pass| pass.receiver.is_some()))),
    metric("pass_length_m", 19.9, [17.5, 22.0], |of, sides| mean(paths(of, sides).map(Vec2::length))),
    metric("long_passes", 0.173, [0.12, 0.225], |of, sides| mean(paths(of, sides).map(|path| path.length() > 30.0))),
    metric("forward_passes", 0.64, [0.59, 0.69], |of, sides| mean(paths(of, sides).map(|path| path.x > 0.0))),
    metric("passes_per_possession", 3.3, [2.6, 4.0], |of, sides| Some(count(of, sides, "pass")? / possessions(of, sides).max(1) as f64)),
    metric("fouls", 23.8, [18.0, 30.0], |of, sides| count(of, sides, "foul")),
    metric("yellow_cards", 4.14, [2.8, 5.5], |of, sides| count(of, sides, "yellow_card")),
    metric("red_cards", 0.19, [0.02, 0.45], |of, sides| count(of, sides, "red_card")),
    metric("offsides", 4.3, [2.5, 6.5], |of, sides| count(of, sides, "offside")),
    metric("corners", 9.7, [7.0, 12.5], |of, sides| count(of, sides, "corner")),
    metric("throw_ins", 44.4, [33.0, 55.0], |of, sides| count(of, sides, "throw_in")),
    metric("goal_kicks", 16.3, [12.0, 21.0], |of, sides| count(of, sides, "goal_kick")),
    metric("penalties", 0.33, [0.1, 0.6], |of, sides| count(of, sides, "penalty")),
    metric("ball_in_play_min", 56.0, [50.0, 65.0], |of, sides| Some(sides.iter().map(|&side| of.teams[side as usize].possession_s / 60.0).sum())),
    metric("distance_km", 10.3, [9.4, 11.4], |of, sides| Some(5.4 * pooled(of, sides, |team| team.speed)?)),
    metric("walking", 0.57, [0.47, 0.68], |of, sides| pooled(of, sides, |team| team.walking)),
    metric("high_speed", 0.026, [0.012, 0.045], |of, sides| pooled(of, sides, |team| team.high_speed)),
    metric("attack_length_m", 35.3, [31.0, 40.0], |of, sides| pooled(of, sides, |team| team.shape[0])),
    metric("attack_width_m", 46.7, [41.0, 52.0], |of, sides| pooled(of, sides, |team| team.shape[1])),
    metric("defence_length_m", 31.8, [27.0, 36.0], |of, sides| pooled(of, sides, |team| team.shape[2])),
    metric("defence_width_m", 38.0, [33.0, 43.0], |of, sides| pooled(of, sides, |team| team.shape[3])),
    metric("nearest_opponent_m", 5.35, [4.2, 6.8], |of, sides| pooled(of, sides, |team| team.shape[4])),
    metric("players_within_10m", 3.86, [3.1, 4.7], |of, sides| pooled(of, sides, |team| team.shape[5])),
];
