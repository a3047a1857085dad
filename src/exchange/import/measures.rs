//! Times in order, and places in metres from the centre spot.

use super::{Hints, field_of};
use crate::{
    exchange::tracking::{Frame, PitchSize, Tracking, Unit},
    files::FileError,
    pitch::{Field, Vec2},
};

/// Nobody who takes part is further than this outside the lines.
const OFF_THE_GROUND_M: f32 = 15.0;
/// No game is played in a space as small as this.
const HUDDLE_M: f32 = 2.0;
const HIGHEST_BALL_M: f32 = 60.0;
/// About this many frames are looked at to tell the unit and the origin.
const SAMPLED_FRAMES: usize = 2000;

pub(super) fn put_in_order(tracking: &mut Tracking) -> Result<(), FileError> {
    let frames = &mut tracking.frames;
    let when = |frame: &Frame| (frame.period, frame.time_s);
    if !frames.is_sorted_by_key(when) {
        frames.sort_by(|a, b| a.period.cmp(&b.period).then(a.time_s.total_cmp(&b.time_s)));
    }
    if let Some(pair) = frames
        .windows(2)
        .find(|pair| when(&pair[0]) == when(&pair[1]) && pair[0].marks != pair[1].marks)
    {
        let (line, cause) = (pair[1].line, format!("line {} has the same time", pair[0].line));
        return Err(tracking.fault(line, cause).adding("a match has one frame at each"));
    }
    if frames.iter().all(|frame| frame.marks.is_empty()) {
        let cause = "there is no player's position here; a recording needs tracking";
        return Err(FileError::new(&tracking.frames_path, cause));
    }
    let second = frames.iter().position(|frame| frame.period == 2).filter(|&first| first > 0);
    if let Some(start) = second.map(|first| frames[first].time_s).filter(|&start| start >= 2700.0) {
        tracking.note(format!(
            "Period 2 starts at {start} s. That is taken as written, from its own kick-off."
        ));
    }
    Ok(())
}

/// The corners of the box that holds nearly everybody.
fn extent(frames: &[Frame]) -> (Vec2, Vec2) {
    let peopled = frames.iter().filter(|frame| !frame.marks.is_empty());
    let sampled = peopled.step_by(frames.len() / SAMPLED_FRAMES + 1).flat_map(|frame| &frame.marks);
    let [x, y] = [0, 1].map(|axis| {
        let mut values: Vec<_> = sampled.clone().map(|mark| mark.at[axis]).collect();
        values.sort_by(f32::total_cmp);
        let outliers = values.len() / 100;
        let kept = &values[outliers..values.len() - outliers];
        [kept.first(), kept.last()].map(|end| end.copied().unwrap_or_default())
    });
    (Vec2::new(x[0], y[0]), Vec2::new(x[1], y[1]))
}

/// Yards look too much like metres to be told from them, and so may percentages.
fn likely_unit((low, high): (Vec2, Vec2), size: Vec2) -> Result<Unit, String> {
    let (reach, from_a_corner) = (low.abs().max(high.abs()), low.min_element() > -5.0);
    match reach.max_element() {
        ..1.2 if low.min_element() > -0.1 => Ok(Unit::Fraction),
        13_000.0.. => Ok(Unit::Millimetres),
        1000.0.. => Ok(Unit::Centimetres),
        1.2.. if reach.cmple(size / 2.0 + 6.0).all() => Ok(Unit::Metres),
        1.2..130.0 if from_a_corner && high.x > 100.0 && high.y < size.y + 3.0 => Ok(Unit::Metres),
        1.2..130.0 if !from_a_corner && reach.cmple(size / 2.0 + 12.0).all() => Ok(Unit::Metres),
        _ => Err(format!(
            "x runs from {:.1} to {:.1} and y from {:.1} to {:.1}, which is not metres from the \
             centre of a {} by {} m pitch; give the unit with --unit, or the pitch with --pitch",
            low.x, high.x, low.y, high.y, size.x, size.y
        )),
    }
}

fn metres_in(unit: Unit, size: Vec2) -> Vec2 {
    match unit {
        Unit::Metres => Vec2::ONE,
        Unit::Centimetres => Vec2::splat(0.01),
        Unit::Millimetres => Vec2::splat(0.001),
        Unit::Yards => Vec2::splat(0.9144),
        Unit::Feet => Vec2::splat(0.3048),
        Unit::Fraction => size,
        Unit::Percent => size / 100.0,
    }
}

pub(super) fn into_metres(tracking: &mut Tracking, hints: Hints) -> Result<Field, FileError> {
    let stated = hints.pitch.or(tracking.pitch);
    let pitch @ PitchSize(size) = stated.unwrap_or(PitchSize(2.0 * Field::FULL.corner()));
    if stated.is_none() {
        tracking
            .note("The pitch's size is not given, so it is taken as 105 by 68 m (import --pitch).");
    }
    let (low, high) = extent(&tracking.frames);
    let known = hints.unit.or(tracking.unit).or(tracking.is_simulated.then_some(Unit::Metres));
    let unit = known.map_or_else(|| likely_unit((low, high), size), Ok);
    let unit = unit.map_err(|cause| FileError::new(&tracking.frames_path, cause))?;
    let (scale, is_share) = (metres_in(unit, size), matches!(unit, Unit::Fraction | Unit::Percent));
    let spread_m = ((high - low) * scale).max_element();
    if hints.unit.is_some() && spread_m < HUDDLE_M {
        let cause = format!("in {unit}, everybody stays within {spread_m:.1} m; check --unit");
        return Err(FileError::new(&tracking.frames_path, cause));
    }
    let is_beyond = (high * scale - size / 2.0).max_element() > 6.0;
    let from_a_corner = is_share || ((low * scale).min_element() > -5.0 && is_beyond);
    if known.is_none() && unit != Unit::Metres {
        tracking
            .note(format!("By their range, the positions are taken to be {unit} (import --unit)."));
    }
    if from_a_corner && !is_share {
        tracking.note("By their range, the positions are taken to be measured from a corner.");
    }
    let origin = if from_a_corner { size / 2.0 } else { Vec2::ZERO };
    tracking.shift(|_, at| at * scale - origin);
    for frame in &mut tracking.frames {
        let height = frame.height.map(|height| if is_share { height } else { height * scale.x });
        frame.height = height.filter(|height| (-1.0..HIGHEST_BALL_M).contains(height));
    }
    clear_the_surroundings(tracking, size)?;
    check_the_clock(tracking)?;
    Ok(field_of(pitch))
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
        return Err(tracking.fault(line, cause).adding("check --unit and --pitch"));
    }
    tracking.tally(balls, "Ball positions far off the pitch, taken as missing");
    tracking
        .tally(lost, format_args!("People far off the pitch, from line {line}, taken as missing"));
    let count = tracking.frames.len();
    tracking.frames.retain(|frame| !frame.marks.is_empty() || frame.ball.is_some());
    tracking.tally(count - tracking.frames.len(), "Empty frames left out");
    Ok(())
}

/// Milliseconds, or frame numbers, would be read as stills or as play in slow motion.
fn check_the_clock(tracking: &Tracking) -> Result<(), FileError> {
    let steps = tracking.frames.windows(2).filter(|pair| pair[0].period == pair[1].period);
    let (mut slow, mut all, mut travel) = (0, 0, 0.0);
    for pair in steps.take(SAMPLED_FRAMES) {
        let moves = pair[0].marks.iter().zip(&pair[1].marks).filter(|(a, b)| a.who == b.who);
        let furthest = moves.map(|(a, b)| a.at.distance(b.at)).fold(0.0, f32::max);
        let seconds = (pair[1].time_s - pair[0].time_s) as f32;
        slow += usize::from(
            seconds >= 1.0 && (0.01..0.6).contains(&furthest) && pair[0].marks.len() >= 14,
        );
        (all, travel) = (all + 1, travel + furthest);
    }
    if all >= 100 && 4 * slow > 3 * all {
        let (step, mean) =
            (tracking.frames[1].time_s - tracking.frames[0].time_s, travel / all as f32);
        let cause = format!(
            "frames are {step} apart and the fastest player moves {mean:.2} m between them, so the \
             time is not in seconds"
        );
        return Err(tracking.fault(tracking.frames[1].line, cause));
    }
    Ok(())
}
