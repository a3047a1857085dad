//! Fouls and offsides, each once, with an offender even where the log names none.

use super::apart_s;
use crate::{
    exchange::{
        entry::EventKind,
        import::{course::Course, fit::Fitted},
        tracking::Tracking,
    },
    pitch::{Foul, FoulKind, Happening, MatchEvent, PlayerId, RestartKind, Severity, Threat, Tick},
};

/// The offender's row, the victim's and the referee's are this close together.
const ONE_OFFENCE_S: f32 = 3.0;
/// The free kick comes this soon.
const RESTART_S: f32 = 90.0;
/// An offside pass is this recent. If none is known, it is taken to be this long before the flag.
const LONGEST_PASS_S: f32 = 10.0;
const USUAL_PASS: Tick = Tick(75);

/// Each touch, with who made it and the restart that it took.
fn touches(
    events: &[MatchEvent],
) -> impl DoubleEndedIterator<Item = (Tick, PlayerId, Option<RestartKind>)> {
    events.iter().filter_map(|event| match event.what {
        Happening::Touch { touch, restart } => Some((event.tick, touch.by, restart)),
        _ => None,
    })
}

/// He is of the side that does not get the free kick, or else the side that may commit it, and
/// the nearest of them to its place.
fn likely_offender(course: &Course, it: &Fitted, play: &[MatchEvent]) -> Option<PlayerId> {
    use RestartKind::{FreeKick, IndirectFreeKick, Penalty};
    let (row, (before, after)) =
        (course.at(it.tick), play.split_at(play.partition_point(|event| event.tick <= it.tick)));
    let soon = touches(after).take_while(|(tick, ..)| tick.since(it.tick) <= RESTART_S);
    let restart = soon.into_iter().find_map(|(_, taker, kind)| Some((taker, kind?)));
    let fouled = restart.filter(|(_, kind)| matches!(kind, FreeKick | IndirectFreeKick | Penalty));
    let by_possession = || {
        let holder = touches(before).next_back().map(|(_, by, _)| by);
        let side = holder.or(Some(row.nearest(row.ball.truncate(), |_| true)?.0))?.side();
        Some(if it.entry.deed == EventKind::Offside { side } else { side.opponents() })
    };
    let side = it.entry.side.or(fouled.map(|(taker, _)| taker.side().opponents()));
    let (side, place) = (side.or_else(by_possession)?, it.entry.at.unwrap_or(row.ball.truncate()));
    Some(row.nearest(place, |player| player.side() == side)?.0)
}

fn offside(
    course: &Course,
    (tick, by): (Tick, PlayerId),
    play: &[MatchEvent],
) -> Option<Happening> {
    let side = by.side();
    let is_a_mate = |player: PlayerId| player.side() == side && player != by;
    let before = touches(&play[..play.partition_point(|event| event.tick <= tick)]).rev();
    let mut recent = before.take_while(|(then, ..)| tick.since(*then) <= LONGEST_PASS_S);
    let (played_at, passer) = match recent.find(|&(_, player, _)| is_a_mate(player)) {
        Some((then, passer, _)) => (then, passer),
        None => {
            let then =
                course.at(Tick(tick.0.saturating_sub(USUAL_PASS.0)).max(course.rows[0].tick));
            (then.tick, then.nearest(then.ball.truncate(), is_a_mate)?.0)
        }
    };
    let then = course.at(played_at);
    let theirs = then.players().filter(|(other, _)| other.side() != side);
    let mut depths: Vec<_> = theirs.map(|(_, at)| side.turn(at).x).collect();
    depths.sort_by(|a, b| b.total_cmp(a));
    let line = depths.get(1).unwrap_or(&0.0).max(side.turn(then.ball.truncate()).x);
    let margin_m = side.turn(then.people[by.index()].at).x - line;
    Some(Happening::Offside { by, passer, played_at, margin_m, touched: true })
}

fn foul(course: &Course, it: &Fitted, by: PlayerId) -> Happening {
    let row = course.at(it.tick);
    let nearest = row.nearest(row.people[by.index()].at, |other| other.side() != by.side());
    let (kind, on) = match it.entry.deed {
        EventKind::Handball => (FoulKind::UnstatedHandball, None),
        _ => (FoulKind::Unstated, nearest.map(|(player, _)| player)),
    };
    Happening::Foul(Foul { by, on, kind, severity: Severity::Careless, stops: Threat::Nothing })
}

/// `play` is the touches, in order.
pub(super) fn rulings(
    course: &Course,
    logged: &[Fitted],
    play: &[MatchEvent],
    tracking: &mut Tracking,
) -> Vec<MatchEvent> {
    let is_one = |it: &Fitted| {
        matches!(it.entry.deed, EventKind::Foul | EventKind::Handball | EventKind::Offside)
    };
    let mut offences = Vec::from_iter(logged.iter().copied().filter(is_one));
    offences.dedup_by(|again, first| {
        let (one, other) = (first.entry, again.entry);
        let is_same = apart_s(again.tick, first.tick) <= ONE_OFFENCE_S
            && (one.deed == EventKind::Offside) == (other.deed == EventKind::Offside)
            && one.side.zip(other.side).is_none_or(|(a, b)| a == b)
            && one.number.zip(other.number).is_none_or(|(a, b)| a == b);
        let says = |it: &Fitted| {
            (it.entry.deed == EventKind::Handball, it.by.is_some(), it.entry.side.is_some())
        };
        if is_same && says(again) > says(first) {
            *first = *again;
        }
        is_same
    });
    let (mut events, mut unnamed) = (Vec::new(), 0);
    for it in &offences {
        let unnamed_by = || likely_offender(course, it, play).filter(|_| it.entry.number.is_none());
        let what = it.by.or_else(unnamed_by).and_then(|by| match it.entry.deed {
            EventKind::Offside => offside(course, (it.tick, by), play),
            _ => Some(foul(course, it, by)),
        });
        unnamed += usize::from(what.is_some() && it.by.is_none());
        events.extend(what.map(|what| course.at(it.tick).event_at(it.entry.at, what)));
    }
    tracking.tally(unnamed, "Fouls and offsides that name no player, given to the likeliest");
    let lost = offences.len() - events.len();
    tracking.tally(lost, "Fouls and offsides left out because their players are not tracked");
    events
}
