//! Places in metres from the centre spot.

use super::{Hints, field_of, origin::Crowd, placeholders};
use crate::{
    exchange::{
        conventions::{Origin, PitchSize, Unit},
        tracking::{Frame, Tracking},
    },
    files::FileError,
    pitch::{Field, Side, Vec2},
};

/// Nobody who takes part is further than this outside the lines.
const OFF_THE_GROUND_M: f32 = 15.0;
/// No game is played in a space as small as this.
const HUDDLE_M: f32 = 2.0;
const BALL_HEIGHTS_M: std::ops::Range<f32> = -1.0..60.0;
/// Players do not keep up this speed.
const SPRINT_MPS: f32 = 11.0;
const GIVE_ORIGIN: &str = "give --origin centre, corner or the centre spot's X,Y";

/// Yards look too much like metres to be told from them.
fn likely_unit(crowd: &Crowd) -> Result<Unit, String> {
    match crowd.low.abs().max(crowd.high.abs()).max_element() {
        ..1.2 if crowd.low.min_element() > -0.1 => Ok(Unit::Fraction),
        1.2..135.0 => Ok(Unit::Metres),
        1000.0..13_500.0 => Ok(Unit::Centimetres),
        13_500.0.. => Ok(Unit::Millimetres),
        _ => Err(format!("{}, which shows no unit; give it with --unit", crowd.range())),
    }
}

/// The middle one of the speeds at which people move, in the file's unit a second.
fn usual_speed(frames: &[Frame]) -> f32 {
    let steps = frames.windows(2).filter(|it| it[1].joins(&it[0]) && it[1].time_s > it[0].time_s);
    let mut speeds = Vec::from_iter(steps.step_by(frames.len() / 200 + 1).flat_map(|pair| {
        let moves = pair[0].marks.iter().zip(&pair[1].marks).filter(|(a, b)| a.who == b.who);
        moves.map(|(a, b)| a.at.distance(b.at) / (pair[1].time_s - pair[0].time_s) as f32)
    }));
    speeds.sort_by(f32::total_cmp);
    speeds.get(speeds.len() / 2).copied().unwrap_or(0.0)
}

/// The unit, and the centre spot's place in it.
fn measure(
    tracking: &mut Tracking,
    hints: Hints,
    pitch: PitchSize,
) -> Result<(Unit, Vec2), String> {
    let (PitchSize(size), frames) = (pitch, &tracking.frames);
    let (half, raw) = (size / 2.0, Crowd::of(frames, Vec2::ONE));
    let known = hints.unit.or(tracking.unit);
    let is_as_exported = tracking.is_ours && raw.share_within(2.0 * size, Vec2::ZERO) > 0.5;
    let unit = known.or(is_as_exported.then_some(Unit::Metres));
    let unit = unit.map_or_else(|| likely_unit(&raw), Ok)?;
    let (scale, is_guessed) = (unit.scale(pitch), known.is_none() && !is_as_exported);
    let crowd = Crowd::of(frames, scale);
    let spread_m = (crowd.high - crowd.low).max_element();
    let is_crowded = frames.iter().any(|frame| frame.marks.len() >= 6) && !tracking.is_ours;
    if spread_m < HUDDLE_M && (hints.unit.is_some() || is_crowded) {
        return Err(format!("in {unit}, everybody stays within {spread_m:.1} m; check --unit"));
    } else if is_guessed && unit != Unit::Metres && usual_speed(frames) * scale.x > SPRINT_MPS {
        return Err(format!("in {unit}, everybody is faster than a sprinter; give --unit"));
    }
    let is_sized = hints.pitch.or(tracking.pitch).is_some();
    let usual = match unit.metres() {
        None => Some(half),
        Some(_) => tracking.is_ours.then_some(Vec2::ZERO),
    };
    let holds = |spot: &Vec2| crowd.share_within(half + OFF_THE_GROUND_M / 2.0, *spot) > 0.8;
    let (on, mut notes) = (format!("a {} by {} m pitch", size.x, size.y), Vec::new());
    let spot = match (tracking.origin, usual.filter(holds)) {
        (Some(Origin::Centre), _) => Vec2::ZERO,
        (Some(Origin::Corner), _) => half / scale,
        (Some(Origin::CentreAt(spot)), _) => spot,
        (None, Some(spot)) => spot / scale,
        (None, None) => {
            let is_measured = is_sized && (!is_guessed || unit != Unit::Metres);
            let spot = crowd.centre_spot(half, is_measured).ok_or_else(|| {
                let pitch = if is_sized { "" } else { ", and the size with --pitch" };
                let unit = if is_guessed { ", and the unit with --unit" } else { "" };
                let range = raw.range();
                format!("{range}, which does not show where the centre of {on} is; {GIVE_ORIGIN}{pitch}{unit}")
            })? / scale;
            if spot != Vec2::ZERO {
                notes.push(format!(
                    "By their range, the positions are taken to have the centre spot at {:.1},{:.1} \
                     (import --origin).",
                    spot.x, spot.y
                ));
            }
            spot
        }
    };
    if tracking.origin.is_some() && !holds(&(spot * scale)) {
        let range = raw.range();
        return Err(format!(
            "{range}, so in {unit} many are off {on}; check --origin, --unit and --pitch"
        ));
    } else if is_guessed && unit != Unit::Metres {
        notes
            .push(format!("By their range, the positions are taken to be {unit} (import --unit)."));
    }
    tracking.notes.extend(notes);
    Ok((unit, spot))
}

pub(super) fn into_metres(tracking: &mut Tracking, hints: Hints) -> Result<Field, FileError> {
    let stated = hints.pitch.or(tracking.pitch);
    let pitch = stated.unwrap_or(PitchSize(2.0 * Field::FULL.corner()));
    if stated.is_none() {
        tracking
            .note("The pitch's size is not given, so it is taken as 105 by 68 m (import --pitch).");
    }
    placeholders::remove(tracking, "0,0 or -1,-1");
    let measured = measure(tracking, hints, pitch);
    let (unit, spot) = measured.map_err(|cause| FileError::new(&tracking.frames_path, cause))?;
    let scale = unit.scale(pitch);
    tracking.shift(|_, at| (at - spot) * scale);
    if spot != Vec2::ZERO {
        placeholders::remove(tracking, "the centre spot");
    }
    heights_into_metres(tracking, unit);
    clear_the_surroundings(tracking, pitch.0)?;
    Ok(field_of(pitch))
}

/// A height is in the unit of x and y, unless it is stated or it could only be in another.
fn heights_into_metres(tracking: &mut Tracking, unit: Unit) {
    let heights = tracking.frames.iter().filter_map(|frame| frame.height);
    let mut heights = Vec::from_iter(heights.filter(|&height| height > 0.0));
    heights.sort_by(f32::total_cmp);
    let [low, high] = [1, 99].map(|percent| heights.get(heights.len() * percent / 100).copied());
    let same = if unit.metres().is_some() { unit } else { Unit::Metres };
    let seen = match (same, low.zip(high)) {
        (Unit::Centimetres | Unit::Millimetres, Some((..1.0, ..30.0))) => Unit::Metres,
        (Unit::Metres, Some((low, high))) if low >= 1.0 && high > BALL_HEIGHTS_M.end => {
            Unit::Centimetres
        }
        _ => same,
    };
    if tracking.height_unit.is_none() && seen != same {
        tracking.note(format!("By their range, the ball's heights are taken to be {seen}."));
    }
    let (scale, mut lost) = (tracking.height_unit.unwrap_or(seen).metres().unwrap_or(1.0), 0);
    for frame in &mut tracking.frames {
        frame.height = frame.height.map(|height| height * scale);
        let is_lost = frame.height.take_if(|height| !BALL_HEIGHTS_M.contains(height)).is_some();
        lost += usize::from(is_lost && frame.ball.is_some());
    }
    tracking.tally(lost, "Heights that no ball has, taken as missing");
}

/// Providers park what they do not see at a place such as −9999.
fn clear_the_surroundings(tracking: &mut Tracking, size: Vec2) -> Result<(), FileError> {
    let is_near = |at: Vec2| at.abs().cmple(size / 2.0 + OFF_THE_GROUND_M).all();
    let (mut balls, mut lost, mut kept, mut first) = (0, 0, 0, None);
    for frame in &mut tracking.frames {
        balls += usize::from(frame.ball.take_if(|at| !is_near(*at)).is_some());
        let count = frame.marks.len();
        frame.marks.retain(|mark| is_near(mark.at));
        first = first.or((frame.marks.len() < count).then_some(frame.line));
        (lost, kept) = (lost + count - frame.marks.len(), kept + frame.marks.len());
    }
    for entry in &mut tracking.entries {
        [entry.at, entry.end] = [entry.at, entry.end].map(|at| at.filter(|&at| is_near(at)));
    }
    let line = first.unwrap_or_default();
    if 3 * lost > kept {
        let cause =
            format!("from here on, many players are far off a {} by {} m pitch", size.x, size.y);
        return Err(tracking.fault(line, cause).adding("check --origin, --unit and --pitch"));
    }
    tracking.tally(balls, "Ball positions far off the pitch, taken as missing");
    tracking
        .tally(lost, format_args!("People far off the pitch, from line {line}, taken as missing"));
    note_absent_teams(tracking);
    let count = tracking.frames.len();
    tracking.frames.retain(|frame| !frame.marks.is_empty() || frame.ball.is_some());
    tracking.tally(count - tracking.frames.len(), "Empty frames left out");
    Ok(())
}

/// Names each period in which a team is not tracked at all.
fn note_absent_teams(tracking: &mut Tracking) {
    let mut notes = Vec::new();
    for frames in tracking.frames.chunk_by(|a, b| a.period == b.period) {
        let is_absent = |side| frames.iter().all(|frame| frame.team(side).next().is_none());
        let whose = match Side::BOTH.map(is_absent) {
            [true, true] => "no player's",
            [true, false] => "no home player's",
            [false, true] => "no away player's",
            [false, false] => continue,
        };
        notes.push(format!("Period {} has {whose} position.", frames[0].period));
    }
    tracking.notes.extend(notes);
    let lone = tracking.frames.iter().filter(|it| it.marks.is_empty() && it.ball.is_some());
    tracking.tally(lone.count(), "Frames with the ball and no players");
}
