//! Finds each logged event in the tracking, and refuses a log that is of another match.

use super::{Hints, course::Course};
use crate::{
    exchange::{
        entry::{Deed, Entry},
        tracking::Tracking,
    },
    files::FileError,
    pitch::{PlayerId, Shirt, Tick},
};

/// Logs and tracking drift apart, but seldom by this much.
const ASTRAY_M: f32 = 15.0;
/// Events that go on this long after the last frame show that the tracking is cut.
const OVERRUN_S: f64 = 20.0;

/// A logged event on our clock, with its people in their places.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fitted {
    pub entry: Entry,
    pub tick: Tick,
    pub by: Option<PlayerId>,
    pub receiver: Option<PlayerId>,
}

/// In order of time. A frame with no ball takes it from its event.
pub(super) fn fit(
    tracking: &mut Tracking,
    course: &mut Course,
    hints: Hints,
) -> Result<Vec<Fitted>, FileError> {
    let (mut fitted, mut outside, mut strangers, mut astray) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for &entry in &tracking.entries {
        let Some(tick) = course.tick_near(entry.period, entry.time_s) else {
            outside.push(entry);
            continue;
        };
        let index = course.index_at(tick);
        let row = &mut course.rows[index];
        let wearer = |number: Option<u8>| row.wearer(Shirt { side: entry.side, number: number? });
        let (by, receiver) = (wearer(entry.number), wearer(entry.receiver));
        if by.is_none() && entry.number.is_some() {
            strangers.push(entry);
        }
        match entry.at.filter(|_| matches!(entry.deed, Deed::Pass | Deed::Shot)) {
            Some(at) if !row.sees_ball => (row.ball, row.sees_ball) = (at.extend(0.0), true),
            Some(at) if at.distance(row.ball.truncate()) > ASTRAY_M => astray.push(entry),
            _ => {}
        }
        fitted.push(Fitted { entry, tick, by, receiver });
    }
    let fault = |entry: &Entry, cause: String| {
        FileError::at_line(&tracking.entries_path, entry.line, cause)
    };
    let frames = tracking.frames_path.display();
    let is_most = |some: &[Entry]| some.len() >= 3 && 3 * some.len() > fitted.len();
    let mismatch = match (&outside[..], &strangers[..], &astray[..]) {
        ([first, ..], ..) if fitted.is_empty() && !hints.is_partial => {
            Some((first, "has no frame at this time".to_owned()))
        }
        (_, [first, ..], _) if is_most(&strangers) => Some((
            first,
            format!("has no {}:{} here", first.side, first.number.unwrap_or_default()),
        )),
        (.., [first, ..]) if is_most(&astray) => {
            Some((first, "has the ball somewhere else here".to_owned()))
        }
        _ => None,
    };
    if let Some((first, what)) = mismatch {
        let error = fault(first, format!("{frames} {what}, and many more events are like it"));
        return Err(error.adding("the two are not of one match, or differ in clock or direction"));
    }
    let end = course.rows[course.rows.len() - 1].clock;
    let is_late = |entry: &&Entry| {
        (entry.period, entry.time_s - OVERRUN_S) > (end.period, end.elapsed.seconds())
            && entry.deed == Deed::Pass
    };
    if let Some(late) = outside.iter().find(is_late).filter(|_| !hints.is_partial) {
        let cause = format!(
            "the passes go on, and {frames} ends at {} s of period {}",
            end.elapsed.seconds(),
            end.period
        );
        return Err(
            fault(late, cause).adding("it is cut short, and --partial imports what there is")
        );
    }
    for (some, what) in [
        (outside, "Events left out because no frame is near them"),
        (strangers, "Events whose player is not tracked"),
        (astray, "Passes and shots logged more than 15 m from the tracked ball"),
    ] {
        let line = some.first().map_or(0, |first| first.line);
        tracking.tally(some.len(), format_args!("{what}, first on line {line}"));
    }
    fitted.sort_by_key(|fitted| fitted.tick);
    Ok(fitted)
}
