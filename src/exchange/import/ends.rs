//! Which way the teams play in each period.

use super::Hints;
use crate::{
    exchange::{
        conventions::Way,
        tracking::{Frame, Tracking},
    },
    files::FileError,
    pitch::{Clock, Field, Side},
};

// Lengths are those on a full pitch, and shrink with a smaller one.
/// With fewer players of a team in view, its hindmost and foremost say little.
const LEAST_PLAYERS: usize = 7;
/// Two keepers behind their lines give a stagger of about 50 m.
const CLEAR_STAGGER_M: f32 = 20.0;
/// A keeper who is this far from the halfway line is in his own half.
const KEEPER_M: f32 = 20.0;
/// Defenders keep goal-side, so one team's middle is about 6 m behind the other's. In real stills
/// of whole teams it is never this far the other way, and of the few in a broadcast it can be.
const GAP_M: f32 = 1.5;
const WHOLE_TEAM: usize = 9;
/// Over this long, a few players show as much as whole teams do.
const LONG_S: f64 = 300.0;

/// What the places of the teams show.
#[derive(Clone, Copy, PartialEq)]
enum Seen {
    Clear(Way),
    Likely(Way),
    Nothing,
}

impl Seen {
    fn way(self) -> Option<Way> {
        match self {
            Self::Clear(way) | Self::Likely(way) => Some(way),
            Self::Nothing => None,
        }
    }
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then_some(sum / count)
}

fn look(frames: &[Frame], field: &Field) -> Seen {
    let sampled = || frames.iter().step_by(frames.len() / 1000 + 1);
    let shrunk = (field.half_length / Field::FULL.half_length).min(1.0);
    let way = |lead: Option<f32>, least_m: f32| {
        let lead = lead.filter(|lead| lead.abs() >= least_m * shrunk)?;
        Some(if lead > 0.0 { Way::Right } else { Way::Left })
    };
    // How far to the right of home's a measure of away's places is, with `least` of each in view.
    let lead = |least: usize, measure: fn(&[f32]) -> Option<f32>| {
        mean(sampled().filter_map(|frame| {
            let [home, away] = Side::BOTH.map(|side| {
                let xs = Vec::from_iter(frame.team(side).map(|(_, mark)| mark.at.x));
                measure(&xs).filter(|_| xs.len() >= least)
            });
            Some(away? - home?)
        }))
    };
    let ends = |xs: &[f32]| {
        Some(xs.iter().copied().reduce(f32::min)? + xs.iter().copied().reduce(f32::max)?)
    };
    let middle = |xs: &[f32]| mean(xs.iter().copied());
    let keepers = Side::BOTH.map(|side| {
        let marks = sampled().flat_map(|frame| frame.team(side)).filter(|it| it.1.is_keeper);
        way(mean(marks.map(|(_, mark)| -side.turn(mark.at).x)), KEEPER_M)
    });
    let keepers = match keepers {
        [Some(home), Some(away)] if home != away => None,
        [home, away] => home.or(away),
    };
    let is_long = frames[frames.len() - 1].time_s - frames[0].time_s >= LONG_S && frames.len() > 50;
    let clear = way(lead(LEAST_PLAYERS, ends), CLEAR_STAGGER_M)
        .or(keepers)
        .or(way(lead(if is_long { 3 } else { WHOLE_TEAM }, middle), GAP_M));
    let likely = way(lead(3, middle), 2.0 * GAP_M).map_or(Seen::Nothing, Seen::Likely);
    clear.map_or(likely, Seen::Clear)
}

/// Gives half a turn to each period in which home attacks toward −x.
pub(super) fn turn_home_to_the_right(
    tracking: &mut Tracking,
    field: &Field,
    hints: Hints,
) -> Result<(), FileError> {
    let periods = tracking.frames.chunk_by(|a, b| a.period == b.period);
    // In a shoot-out both teams shoot at one goal.
    let periods = Vec::from_iter(periods.filter(|frames| frames[0].period != Clock::SHOOT_OUT));
    let (mut seen, mut given) = ([Seen::Nothing; 4], [None; 4]);
    for (frames, way) in periods.iter().zip(hints.directions.0) {
        let index = usize::from(frames[0].period) - 1;
        // A staged scenario or a drill may put anybody anywhere.
        let is_staged = tracking.is_simulated && periods.len() == 1;
        let looked = if is_staged { Seen::Nothing } else { look(frames, field) };
        (seen[index], given[index]) = (way.map_or(looked, Seen::Clear), way);
    }
    let is_belied = |index: usize| match (seen[index], tracking.ways[index]) {
        (Seen::Clear(seen), Some(stated)) => seen != stated,
        _ => false,
    };
    let is_trusted = !(0..4).any(is_belied);
    let (mut turned, mut notes) = ([false; 5], Vec::new());
    for period in periods.iter().map(|frames| frames[0].period) {
        let index = usize::from(period) - 1;
        let stated = tracking.ways[index].filter(|_| is_trusted);
        let by_other_half = seen[index ^ 1].way().map(Way::opposite);
        let (way, ground) = match (seen[index], stated, by_other_half) {
            (Seen::Clear(way), ..) if given[index].is_some() => (way, "as you say"),
            (Seen::Clear(way), ..) if is_belied(index) => {
                (way, "by where the teams stand, although the files say otherwise")
            }
            (Seen::Likely(way), Some(stated), Some(other)) if way != stated && way == other => {
                (way, "by where the teams stand in both halves, although the files say otherwise")
            }
            (Seen::Likely(way), Some(stated), None) if way != stated => {
                (stated, "as the files say, although the teams stand the other way round")
            }
            (seen, Some(stated), _) if seen.way().is_none_or(|way| way == stated) => {
                if stated == Way::Right {
                    continue;
                }
                (stated, "as the files say")
            }
            (Seen::Clear(way) | Seen::Likely(way), None, _) => (way, "by where the teams stand"),
            (Seen::Nothing, None, Some(way)) => (way, "since the teams change ends"),
            _ => {
                let cause = format!(
                    "where the teams stand does not show which way home attacks in period \
                     {period}; give --direction, with left or right for each period, as in right,left"
                );
                return Err(FileError::new(&tracking.frames_path, cause));
            }
        };
        turned[index] = way == Way::Left;
        let so = if turned[index] { ", so it is turned round" } else { "" };
        notes.push(format!("In period {period}, {ground}, home attacks to the {way}{so}."));
    }
    tracking.notes.extend(notes);
    if turned.contains(&true) {
        tracking.shift(|period, at| if turned[usize::from(period) - 1] { -at } else { at });
    }
    Ok(())
}
