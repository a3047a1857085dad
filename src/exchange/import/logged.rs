//! Logged passes, shots and challenges as our own touches.

use super::{
    course::{Course, Row},
    fit::Fitted,
};
use crate::{
    exchange::entry::{Entry, EventKind, Outcome},
    pitch::{Happening, MatchEvent, Part, PlayerId, Purpose, RestartKind, Tick, Touch, TouchKind},
};

/// A ball whose arrival is not logged is looked for over this long.
const LONGEST_FLIGHT: Tick = Tick(300);
/// A touch this soon after a ball arrives is the same contact.
const AT_ONCE: Tick = Tick(2);

pub(super) fn touch(by: PlayerId, kind: TouchKind) -> Happening {
    let part =
        if matches!(kind, TouchKind::Catch | TouchKind::Parry) { Part::Hands } else { Part::Foot };
    Happening::Touch { touch: Touch { by, kind, part, meant_for: None }, restart: None }
}

fn kind_of(entry: &Entry) -> Option<TouchKind> {
    use Outcome::{Complete, Incomplete};
    let is_at_goal = entry.outcome.is_some_and(|it| !matches!(it, Complete | Incomplete));
    Some(match entry.deed {
        EventKind::Shot => TouchKind::Strike(Purpose::Shot),
        EventKind::Restart(_) if is_at_goal => TouchKind::Strike(Purpose::Shot),
        EventKind::Pass | EventKind::Restart(_) => TouchKind::Strike(Purpose::Pass),
        EventKind::Clearance => TouchKind::Strike(Purpose::Clearance),
        EventKind::Tackle => TouchKind::Tackle,
        EventKind::Parry => TouchKind::Parry,
        EventKind::Catch => TouchKind::Catch,
        EventKind::Recovery => TouchKind::Control,
        _ => return None,
    })
}

/// In order of time.
pub(super) fn touches(course: &Course, logged: &[Fitted]) -> Vec<MatchEvent> {
    let (mut events, mut taken) = (Vec::new(), None);
    for (index, it) in logged.iter().enumerate() {
        let (row, later) = (course.at(it.tick), &logged[index + 1..]);
        let next = later.iter().find(|next| kind_of(&next.entry).is_some());
        let (Some(kind), Some(by)) = (kind_of(&it.entry), it.by) else { continue };
        let mut restart = taken.take();
        if let EventKind::Restart(kind) = it.entry.deed {
            restart = Some(kind);
            // One that is struck at goal has a second row, and is one touch.
            if next.is_some_and(|next| {
                next.tick == it.tick && next.by == it.by && next.entry.deed == EventKind::Shot
            }) {
                taken = restart;
                continue;
            }
        }
        let is_by_hand = matches!(kind, TouchKind::Catch | TouchKind::Parry)
            || restart == Some(RestartKind::ThrowIn);
        let part = if is_by_hand { Part::Hands } else { Part::Foot };
        let touch = Touch { by, kind, part, meant_for: it.receiver };
        events.push(row.event_at(it.entry.at, Happening::Touch { touch, restart }));
        events.extend(arrival(course, (it, by), next, later));
    }
    events.sort_by_key(|event| event.tick);
    events
}

/// What ends a pass or a shot, unless the log has that as an event of its own.
fn arrival(
    course: &Course,
    (it, by): (&Fitted, PlayerId),
    next: Option<&Fitted>,
    later: &[Fitted],
) -> Option<MatchEvent> {
    let (entry, side) = (&it.entry, by.side());
    let latest = next.map_or(Tick(u32::MAX), |next| next.tick);
    let row = course.at(arrives(course, it).clamp(it.tick, latest));
    let end = entry.end.unwrap_or(row.ball.truncate());
    let nearest = |counts: &dyn Fn(PlayerId) -> bool| Some(row.nearest(end, counts)?.0);
    let is_stopped = later
        .iter()
        .find(|it| !it.entry.is_on_sheet())
        .is_some_and(|first| kind_of(&first.entry).is_none());
    let what = match entry.outcome? {
        Outcome::Goal => return None,
        Outcome::Complete => {
            let mate =
                it.receiver.or_else(|| nearest(&|other| other.side() == side && other != by));
            touch(mate?, TouchKind::Control)
        }
        Outcome::Incomplete | Outcome::OffTarget if is_stopped && entry.end.is_none() => {
            return None;
        }
        Outcome::OffTarget => Happening::Out { last: Some(by) },
        Outcome::Incomplete if course.beyond(end) > 0.0 => Happening::Out { last: Some(by) },
        Outcome::Saved => touch(PlayerId::new(side.opponents(), 0), TouchKind::Parry),
        Outcome::Blocked => touch(
            nearest(&|other| other.side() != side && !other.is_keeper())?,
            TouchKind::Deflection,
        ),
        Outcome::Incomplete => {
            touch(nearest(&|other| other.side() != side)?, TouchKind::Deflection)
        }
    };
    let is_next = |next: &Fitted| match what {
        Happening::Touch { touch, .. } if next.tick <= row.tick + AT_ONCE => {
            next.by == Some(touch.by) || (next.entry.side != Some(side) && touch.by.side() != side)
        }
        _ => false,
    };
    (!next.is_some_and(is_next)).then(|| row.event_at(entry.end, what))
}

/// When it is logged to, or else when the ball comes nearest to its end. A still has no later.
pub(super) fn arrives(course: &Course, it: &Fitted) -> Tick {
    let logged = it.entry.end_s.and_then(|end| course.tick_near(it.entry.period, end));
    logged.unwrap_or_else(|| {
        let rows = course.rows[course.index_at(it.tick)..].windows(2);
        let flight = rows
            .take_while(|pair| pair[1].joins(&pair[0]) && pair[1].tick <= it.tick + LONGEST_FLIGHT);
        let gap = |row: &Row| {
            let end = it.entry.end.or(it.receiver.map(|receiver| row.people[receiver.index()].at));
            end.map_or(0.0, |end| end.distance(row.ball.truncate()).max(1.0))
        };
        flight
            .map(|pair| &pair[1])
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .map_or(it.tick, |row| row.tick)
    })
}
