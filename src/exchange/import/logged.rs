//! Logged events as our own touches and rulings.

use super::{
    course::{Course, Row},
    fit::Fitted,
};
use crate::{
    exchange::entry::{Deed, Outcome},
    pitch::{
        Card, Foul, FoulKind, Happening, MatchEvent, Part, PlayerId, Purpose, RestartKind,
        Severity, Threat, Tick, Touch, TouchKind, Vec2,
    },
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

fn kind_of(deed: Deed) -> Option<TouchKind> {
    Some(match deed {
        Deed::Pass | Deed::Restart(_) => TouchKind::Strike(Purpose::Pass),
        Deed::Shot => TouchKind::Strike(Purpose::Shot),
        Deed::Clearance => TouchKind::Strike(Purpose::Clearance),
        Deed::Tackle => TouchKind::Tackle,
        Deed::Parry => TouchKind::Parry,
        Deed::Catch => TouchKind::Catch,
        Deed::Recovery => TouchKind::Control,
        Deed::Goal | Deed::Foul | Deed::Offside | Deed::YellowCard | Deed::RedCard => return None,
    })
}

fn located(row: &Row, at: Option<Vec2>, what: Happening) -> MatchEvent {
    MatchEvent { at: at.map_or(row.ball, |at| at.extend(row.ball.z)), ..row.event(what) }
}

/// In order of time.
pub(super) fn events(course: &Course, logged: &[Fitted]) -> Vec<MatchEvent> {
    let (mut events, mut taken) = (Vec::new(), None);
    for (index, it) in logged.iter().enumerate() {
        let (row, later) = (course.at(it.tick), &logged[index + 1..]);
        let next = later.iter().find(|next| kind_of(next.entry.deed).is_some());
        let (Some(kind), Some(by)) = (kind_of(it.entry.deed), it.by) else {
            let what = ruling(course, it, &row, &events);
            events.extend(what.map(|what| located(&row, it.entry.at, what)));
            continue;
        };
        let mut restart = taken.take();
        if let Deed::Restart(kind) = it.entry.deed {
            restart = Some(kind);
            // One that is struck at goal has a second row, and is one touch.
            if next.is_some_and(|next| {
                next.tick == it.tick && next.by == it.by && next.entry.deed == Deed::Shot
            }) {
                taken = restart;
                continue;
            }
        }
        let is_by_hand = matches!(kind, TouchKind::Catch | TouchKind::Parry)
            || restart == Some(RestartKind::ThrowIn);
        let part = if is_by_hand { Part::Hands } else { Part::Foot };
        let touch = Touch { by, kind, part, meant_for: it.receiver };
        events.push(located(&row, it.entry.at, Happening::Touch { touch, restart }));
        events.extend(arrival(course, (it, by), next, later));
    }
    events.sort_by_key(|event| event.tick);
    events
}

fn ruling(course: &Course, it: &Fitted, row: &Row, earlier: &[MatchEvent]) -> Option<Happening> {
    let side = it.entry.side;
    Some(match it.entry.deed {
        Deed::Goal => Happening::Goal { side, by: it.by },
        Deed::YellowCard => Happening::Card { to: it.by?, card: Card::Yellow },
        Deed::RedCard => Happening::Card { to: it.by?, card: Card::Red },
        Deed::Foul => {
            let by = it.by?;
            let on =
                row.nearest(row.people[by.index()].at, |other| other.side() != side).map(|it| it.0);
            Happening::Foul(Foul {
                by,
                on,
                kind: FoulKind::Unstated,
                severity: Severity::Careless,
                stops: Threat::Nothing,
            })
        }
        Deed::Offside => {
            let by = it.by?;
            let (passer, played_at) = earlier.iter().rev().find_map(|event| match event.what {
                Happening::Touch { touch, .. } if touch.by.side() == side && touch.by != by => {
                    Some((touch.by, event.tick.min(it.tick)))
                }
                _ => None,
            })?;
            let then = course.at(played_at);
            let theirs = then.players().filter(|(other, _)| other.side() != side);
            let mut depths: Vec<_> = theirs.map(|(_, at)| side.turn(at).x).collect();
            depths.sort_by(|a, b| b.total_cmp(a));
            let line = depths.get(1).unwrap_or(&0.0).max(side.turn(then.ball.truncate()).x);
            let margin_m = side.turn(then.people[by.index()].at).x - line;
            Happening::Offside { by, passer, played_at, margin_m, touched: true }
        }
        _ => return None,
    })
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
    let is_stopped = later.first().is_some_and(|first| kind_of(first.entry.deed).is_none());
    let is_logged_goal = || {
        later
            .iter()
            .take_while(|goal| goal.tick <= it.tick + LONGEST_FLIGHT)
            .any(|it| it.entry.deed == Deed::Goal)
    };
    let what = match entry.outcome? {
        Outcome::Goal if is_logged_goal() => return None,
        Outcome::Goal => Happening::Goal { side, by: Some(by) },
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
            next.by == Some(touch.by) || (next.entry.side != side && touch.by.side() != side)
        }
        _ => false,
    };
    (!next.is_some_and(is_next)).then(|| located(&row, entry.end, what))
}

/// When it is logged to, or else when the ball comes nearest to its end. A still has no later.
fn arrives(course: &Course, it: &Fitted) -> Tick {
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
