//! Finds each logged event in the tracking, and refuses a log that is of another match.

use std::collections::HashSet;

use super::{Hints, course::Course};
use crate::{
    exchange::{
        entry::{Entry, EventKind, Written},
        tracking::Tracking,
    },
    files::FileError,
    pitch::{Clock, PlayerId, Tick},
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

/// Keeps the first of the rows that say just the same.
pub(super) fn remove_repeats(tracking: &mut Tracking) {
    let (count, mut known) = (tracking.entries.len(), HashSet::new());
    // Two goals in one minute may look alike on a sheet.
    tracking.entries.retain(|&entry| {
        entry.is_on_sheet()
            || known.insert(format!("{:?}", Entry { written: Written::InLog(0), ..entry }))
    });
    tracking.tally(count - tracking.entries.len(), "Repeated events, counted once");
}

/// The order of what is logged at one time, so that the order of the rows does not matter.
fn rank(deed: EventKind) -> u8 {
    match deed {
        EventKind::Tackle | EventKind::Recovery | EventKind::Catch => 0,
        EventKind::Restart(_) => 1,
        EventKind::Pass | EventKind::Shot | EventKind::Clearance => 2,
        EventKind::Parry => 3,
        _ => 4,
    }
}

/// In order of time. A frame with no ball takes it from its event.
pub(super) fn fit(
    tracking: &mut Tracking,
    course: &mut Course,
    hints: Hints,
) -> Result<Vec<Fitted>, FileError> {
    let (mut fitted, mut misfits) = (Vec::new(), Misfits::default());
    for &entry in tracking.entries.iter().filter(|entry| entry.deed != EventKind::FullTime) {
        let tick = course.tick_near(entry.period, entry.time_s);
        let is_tracked = tick.is_some_and(|it| !course.rows[course.index_at(it)].is_blank());
        let Some(tick) = tick.filter(|_| is_tracked || entry.is_decisive()) else {
            misfits.outside.push(entry);
            continue;
        };
        let index = course.index_at(tick);
        let row = &mut course.rows[index];
        let [by, receiver] =
            [entry.number, entry.receiver].map(|number| row.wearer(entry.shirt(number)?));
        fitted.push(Fitted { entry, tick, by, receiver });
        if !is_tracked || entry.is_on_sheet() {
            continue;
        }
        misfits.tracked += 1;
        if by.is_none() && entry.number.is_some() {
            misfits.strangers.push(entry);
        }
        // Both teams kick at one goal in a shoot-out, and providers differ on which.
        let is_at_the_ball = matches!(entry.deed, EventKind::Pass | EventKind::Shot)
            && entry.period != Clock::SHOOT_OUT;
        match entry.at.filter(|_| is_at_the_ball) {
            Some(at) if !row.sees_ball => (row.ball, row.sees_ball) = (at.extend(0.0), true),
            Some(at) if at.distance(row.ball.truncate()) > ASTRAY_M => misfits.astray.push(entry),
            _ => {}
        }
    }
    misfits.refuse(tracking, course, hints)?;
    misfits.note(tracking);
    fitted.sort_by(|a, b| {
        let order = |it: &Fitted| {
            let Entry { deed, side, number, .. } = it.entry;
            (rank(deed), side.map(|side| side as u8), number)
        };
        let by_time = a.tick.cmp(&b.tick).then(a.entry.time_s.total_cmp(&b.entry.time_s));
        by_time.then(order(a).cmp(&order(b)))
    });
    Ok(fitted)
}

#[derive(Default)]
struct Misfits {
    /// How many of the log's events have a frame.
    tracked: usize,
    outside: Vec<Entry>,
    strangers: Vec<Entry>,
    astray: Vec<Entry>,
}

impl Misfits {
    fn refuse(&self, tracking: &Tracking, course: &Course, hints: Hints) -> Result<(), FileError> {
        let frames = tracking.frames_path.display();
        let is_most = |some: &[Entry]| some.len() >= 3 && 3 * some.len() > self.tracked;
        let mismatch = match (&self.outside[..], &self.strangers[..], &self.astray[..]) {
            ([first, ..], ..) if self.tracked == 0 && !hints.is_partial => {
                Some((first, "has no frame at this time".to_owned()))
            }
            (_, [first, ..], _) if is_most(&self.strangers) => {
                first.shirt(first.number).map(|shirt| (first, format!("has no {shirt} here")))
            }
            (.., [first, ..]) if is_most(&self.astray) => {
                Some((first, "has the ball somewhere else here".to_owned()))
            }
            _ => None,
        };
        if let Some((first, what)) = mismatch {
            let cause = format!("{frames} {what}, and many more events are like it");
            let error = tracking.fault_in(first, cause);
            return Err(
                error.adding("the two are not of one match, or differ in clock or direction")
            );
        }
        let [_, end] = course.tracked_span();
        let is_late = |entry: &&Entry| {
            (entry.period, entry.time_s - OVERRUN_S) > (end.period, end.elapsed.seconds())
                && entry.deed == EventKind::Pass
        };
        match self.outside.iter().find(is_late).filter(|_| !hints.is_partial) {
            Some(late) => {
                let (seconds, period) = (end.elapsed.seconds(), end.period);
                let cause = format!(
                    "the passes go on, and {frames} ends at {seconds} s of period {period}"
                );
                let error = tracking.fault_in(late, cause);
                Err(error.adding("it is cut short, and --partial imports what there is"))
            }
            None => Ok(()),
        }
    }

    fn note(self, tracking: &mut Tracking) {
        for (some, what) in [
            (self.outside, "Events left out because no frame is near them"),
            (self.strangers, "Events whose player is not tracked"),
            (self.astray, "Passes and shots logged more than 15 m from the tracked ball"),
        ] {
            if let Some(Entry { written: Written::InLog(line), .. }) = some.first() {
                tracking.tally(some.len(), format_args!("{what}, first on line {line}"));
            }
        }
    }
}
