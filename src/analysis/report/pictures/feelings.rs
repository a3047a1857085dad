//! Mood and trust over time.

use std::collections::BTreeMap;

use super::{Drawn, KEY, Subject, WIDTH};
use crate::{
    analysis::{average::Average, report::figures::Team},
    pitch::{MatchTime, TICKS_PER_SECOND, Tick, Vec2},
    plot::drawing::{Align, BLACK, Drawing, FAINT, GREY, PAPER, mix},
};

/// The corners of the plot: the start at the lowest value, and the end at the highest.
const ORIGIN: Vec2 = Vec2::new(24.0, 126.0);
const FAR: Vec2 = Vec2::new(WIDTH - 14.0, 14.0);
const MOST_POINTS: u32 = 135;
/// Seconds between the marks on the time axis: the least of these that gives six or fewer.
const MARK_STEPS_S: [u32; 10] = [2, 5, 10, 30, 60, 120, 300, 900, 1800, 3600];

/// The time, and the lowest, mean and highest out of 100, over equal stretches of the match.
fn points(team: &Team, feeling: usize, end: Tick) -> Vec<(f32, [f32; 3])> {
    let stretch = end.0.div_ceil(MOST_POINTS).max(1);
    let mut stretches = BTreeMap::<u32, (f32, Average<3>)>::new();
    for (time, felt) in &team.feelings {
        let first = (time.0 as f32, Average::default());
        stretches.entry(time.0 / stretch).or_insert(first).1 += felt[feeling];
    }
    let point = |(time, felt): (f32, Average<3>)| {
        Some((time, felt.get()?.map(|share| 100.0 * share as f32)))
    };
    stretches.into_values().filter_map(point).collect()
}

/// `feeling` is its place in [`Feelings`](crate::analysis::report::figures::Feelings).
pub(super) fn chart(Subject { figures, side, team, colour }: Subject, feeling: usize) -> Drawn {
    let last_felt = team.feelings.keys().next_back().copied().unwrap_or_default();
    let end = last_felt.after(2.0);
    // Both teams share a scale, which is even about neutral.
    let both = figures.teams.iter().flat_map(|team| points(team, feeling, end));
    let furthest = both.flat_map(|(_, felt)| felt).map(|it| (it - 50.0).abs()).fold(1.0, f32::max);
    let reach = (furthest / 10.0).ceil() * 10.0;
    let at = |time: f32, value: f32| {
        let share = Vec2::new(time / end.0.max(1) as f32, 0.5 + (value - 50.0) / (2.0 * reach));
        ORIGIN + (FAR - ORIGIN) * share
    };
    let (points, end_time) = (points(team, feeling, end), end.0 as f32);
    let mut drawing = Drawing::new(WIDTH, ORIGIN.y + KEY);
    let untils = points.iter().skip(1).map(|&(time, _)| time).chain([end_time]);
    for (&(from, [low, _, high]), until) in points.iter().zip(untils) {
        drawing.block([at(from, low), at(until, high)], mix(PAPER, colour, 0.18));
    }
    for share in [-1.0, -0.5, 0.0, 0.5, 1.0] {
        let value = 50.0 + share * reach;
        let ink = if share == 0.0 { GREY } else { FAINT };
        drawing.line([at(0.0, value), at(end_time, value)], 0.7, ink);
        drawing.label(at(0.0, value) - Vec2::X * 5.0, value, Align::End);
    }
    mark_times(&mut drawing, end, |time| at(time, 50.0 - reach));
    if let Some(outcome) = &figures.outcome {
        let upright = |time: Tick| [-reach, reach].map(|by| at(time.min(end).0 as f32, 50.0 + by));
        outcome.intervals().for_each(|time| drawing.line(upright(time), 0.7, GREY));
        for &(clock, scorers) in &outcome.goals {
            let time = clock.shown(outcome.half_length).regular;
            let (ink, rim) = if scorers == side { (colour, colour) } else { (PAPER, BLACK) };
            drawing.line(upright(time), 0.7, FAINT);
            drawing.disc(upright(time)[1] - Vec2::Y * 6.0, 3.2, ink, rim);
        }
    }
    drawing.line(points.iter().map(|&(time, [_, mean, _])| at(time, mean)), 1.8, colour);
    let mut note = match (points.first(), points.last()) {
        (Some((_, [_, first, _])), Some((_, [_, last, _]))) => {
            format!("Began at {first:.0}, ended at {last:.0}.")
        }
        _ => "There was no such play.".to_owned(),
    };
    if figures.outcome.as_ref().is_some_and(|outcome| !outcome.goals.is_empty()) {
        note += " Discs are goals for; rings, against.";
    }
    (drawing, note)
}

fn mark_times(drawing: &mut Drawing, end: Tick, on_axis: impl Fn(f32) -> Vec2) {
    let steps = MARK_STEPS_S.map(|seconds| seconds * TICKS_PER_SECOND);
    let step = steps.into_iter().find(|step| end.0 / step <= 6).unwrap_or(end.0);
    for time in (0..=end.0).step_by(step as usize) {
        let (at, shown) = (on_axis(time as f32), MatchTime { regular: Tick(time), added: None });
        drawing.line([at, at + Vec2::Y * 3.0], 0.7, GREY);
        drawing.label(at + Vec2::Y * 11.0, shown, Align::Middle);
    }
}
