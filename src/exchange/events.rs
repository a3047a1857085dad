//! Touches and rulings, read as the passes and shots that an analyst would log.

use super::{Booking, EventKind, Outcome};
use crate::pitch::{
    Card, Clock, Happening, MatchEvent, Part, PlayerId, Purpose, Side, Tick, TouchKind, Vec2,
};

/// One row of an event table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Logged {
    /// Its place among the events that it was read from.
    pub index: usize,
    pub tick: Tick,
    pub clock: Clock,
    pub kind: EventKind,
    pub side: Side,
    pub player: Option<PlayerId>,
    /// What he touched the ball with.
    pub part: Option<Part>,
    pub at: Vec2,
    pub end: Option<(Clock, Vec2)>,
    pub outcome: Option<Outcome>,
    pub receiver: Option<PlayerId>,
    /// The number of a substitute who comes on.
    pub incoming: Option<u8>,
}

impl Logged {
    /// As the tables format has it.
    pub(super) fn outcome_name(&self) -> Option<&'static str> {
        match (self.kind, self.outcome?) {
            (EventKind::ShootOutKick, Outcome::OffTarget) => Some("missed"),
            (_, outcome) => Some(outcome.into()),
        }
    }
}

fn ends_a_ball(what: Happening) -> bool {
    use Happening::{Abandoned, Awarded, Goal, Offence, Offside, Out, PeriodEnd, Touch};
    matches!(
        what,
        Touch { .. }
            | Out { .. }
            | Goal { .. }
            | Offside { .. }
            | Offence { .. }
            | PeriodEnd { .. }
            | Abandoned { .. }
            | Awarded { .. }
    )
}

/// The next touch, or whatever stops play first.
fn ending(later: &[MatchEvent]) -> Option<&MatchEvent> {
    later.iter().find(|event| ends_a_ball(event.what))
}

fn shot_outcome(by: PlayerId, later: &[MatchEvent]) -> Outcome {
    // A shot that goes in off a defender, the keeper or the frame is still a goal.
    let is_his = |what| matches!(what, Happening::Goal { side, by: scorer } if side == by.side() && scorer.is_none_or(|it| it == by));
    let settled = later.iter().find(|event| match event.what {
        Happening::Touch { touch, .. } => touch.by.side() == by.side(),
        what => ends_a_ball(what),
    });
    if settled.is_some_and(|event| is_his(event.what)) {
        return Outcome::Goal;
    }
    let first =
        later.iter().find(|event| ends_a_ball(event.what) || event.what == Happening::Woodwork);
    match first.map(|event| event.what) {
        Some(Happening::Touch { touch, .. })
            if touch.by.is_keeper() && touch.by.side() != by.side() =>
        {
            Outcome::Saved
        }
        Some(Happening::Touch { .. }) => Outcome::Blocked,
        _ => Outcome::OffTarget,
    }
}

pub(crate) fn log(events: &[MatchEvent]) -> Vec<Logged> {
    let mut rows = Vec::new();
    for (index, event) in events.iter().enumerate() {
        let later = &events[index + 1..];
        let row = |kind, side, player| Logged {
            index,
            tick: event.tick,
            part: if let Happening::Touch { touch, .. } = event.what {
                Some(touch.part)
            } else {
                None
            },
            clock: event.clock,
            kind,
            side,
            player,
            at: event.at.truncate(),
            end: None,
            outcome: None,
            receiver: None,
            incoming: None,
        };
        let by_player = |kind, player: PlayerId| row(kind, player.side(), Some(player));
        match event.what {
            Happening::Touch { touch, restart } if event.clock.period != Clock::SHOOT_OUT => {
                let next = ending(later);
                // A whistle is not where the ball is.
                let on_ball = |next: &&MatchEvent| {
                    matches!(
                        next.what,
                        Happening::Touch { .. } | Happening::Out { .. } | Happening::Goal { .. }
                    )
                };
                let end = next.filter(on_ball).map(|next| (next.clock, next.at.truncate()));
                let receiver = next.and_then(|next| match next.what {
                    Happening::Touch { touch: next, .. } => Some(next.by),
                    _ => None,
                });
                let receiver =
                    receiver.filter(|&next| next != touch.by && next.side() == touch.by.side());
                let outcome =
                    Some(if receiver.is_some() { Outcome::Complete } else { Outcome::Incomplete });
                let played = |kind| Logged { end, outcome, receiver, ..by_player(kind, touch.by) };
                rows.extend(restart.map(|kind| played(EventKind::Restart(kind))));
                rows.extend(match touch.kind {
                    TouchKind::Strike(Purpose::Shot) => {
                        let outcome = Some(shot_outcome(touch.by, later));
                        Some(Logged { end, outcome, ..by_player(EventKind::Shot, touch.by) })
                    }
                    _ if restart.is_some() => None,
                    TouchKind::Strike(Purpose::Pass) => Some(played(EventKind::Pass)),
                    TouchKind::Strike(Purpose::Clearance) => {
                        Some(Logged { end, ..by_player(EventKind::Clearance, touch.by) })
                    }
                    TouchKind::Tackle => Some(by_player(EventKind::Tackle, touch.by)),
                    TouchKind::Parry => Some(by_player(EventKind::Parry, touch.by)),
                    TouchKind::Catch => Some(by_player(EventKind::Catch, touch.by)),
                    _ => None,
                });
            }
            Happening::Goal { side, by } => {
                rows.push(row(EventKind::Goal, side, by.filter(|by| by.side() == side)));
                rows.extend(
                    by.filter(|by| by.side() != side).map(|by| by_player(EventKind::OwnGoal, by)),
                );
            }
            Happening::Foul(foul) => rows.push(by_player(EventKind::Foul, foul.by)),
            Happening::Substitution { place, on, .. } => rows
                .push(Logged { incoming: Some(on), ..by_player(EventKind::Substitution, place) }),
            Happening::ShootOutKick { by, scored } => {
                rows.push(Logged {
                    outcome: Some(if scored { Outcome::Goal } else { Outcome::OffTarget }),
                    ..by_player(EventKind::ShootOutKick, by)
                });
            }
            Happening::Offside { by, .. } => rows.push(by_player(EventKind::Offside, by)),
            Happening::Card { to, card: Card::Yellow } => {
                rows.push(by_player(EventKind::Card(Booking::Yellow), to))
            }
            Happening::Card { to, card: Card::Red } => {
                rows.push(by_player(EventKind::Card(Booking::Red), to))
            }
            _ => {}
        }
    }
    rows
}
