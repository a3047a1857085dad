//! A mark out of ten for one player's match, from what he did with and to the ball.

use crate::{
    exchange::{Booking, EventKind, Outcome, events::log},
    pitch::{Happening, MatchEvent, PlayerId, Tick},
};

/// The mark of somebody who does nothing that is counted.
const PAR: f32 = 6.0;

/// Each kind of deed, with what one adds to the mark.
const DEEDS: [(&str, f32); 13] = [
    ("Goals", 1.0),
    ("Assists", 0.6),
    ("Shots on target", 0.15),
    ("Shots wide or blocked", -0.03),
    ("Passes completed", 0.05),
    ("Passes lost", -0.1),
    ("Tackles and clearances", 0.15),
    ("Saves and catches", 0.25),
    ("Fouls and offsides", -0.1),
    ("Yellow cards", -0.4),
    ("Red cards", -1.5),
    ("Goals let in as keeper", -0.4),
    ("Own goals", -0.5),
];

/// How often he did each of [`DEEDS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rating([u16; DEEDS.len()]);

impl Rating {
    /// `him` says whose deeds count at a tick.
    pub(crate) fn of(events: &[MatchEvent], him: impl Fn(Tick) -> Option<PlayerId>) -> Self {
        let (rows, mut counts) = (log(events), [0; DEEDS.len()]);
        for event in events {
            if let (Happening::Goal { side, by }, Some(him)) = (event.what, him(event.tick)) {
                let is_against = side != him.side();
                counts[if is_against { 12 } else { 0 }] += u16::from(by == Some(him));
                counts[11] += u16::from(is_against && him.is_keeper());
            }
        }
        for (place, row) in rows.iter().enumerate() {
            if row.player.is_none() || row.player != him(row.tick) {
                continue;
            }
            let sets_up_a_goal = rows.get(place + 1).is_some_and(|next| {
                next.outcome == Some(Outcome::Goal)
                    && next.player.is_some()
                    && next.player == row.receiver
            });
            counts[1] += u16::from(sets_up_a_goal);
            let deed = match (row.kind, row.outcome) {
                (EventKind::Shot, Some(Outcome::Saved)) => 2,
                (EventKind::Shot, Some(Outcome::Blocked | Outcome::OffTarget)) => 3,
                (_, Some(Outcome::Complete)) => 4,
                (EventKind::Pass, _) => 5,
                (EventKind::Tackle | EventKind::Clearance, _) => 6,
                (EventKind::Parry | EventKind::Catch, _) => 7,
                (EventKind::Foul | EventKind::Offside, _) => 8,
                (EventKind::Card(Booking::Yellow), _) => 9,
                (EventKind::Card(Booking::Red), _) => 10,
                _ => continue,
            };
            counts[deed] += 1;
        }
        Self(counts)
    }

    /// What he did at all, with how often and what that added.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (&'static str, u16, f32)> {
        let all = DEEDS.into_iter().zip(self.0).filter(|&(_, count)| count > 0);
        all.map(|((name, worth), count)| (name, count, worth * f32::from(count)))
    }

    pub(crate) fn mark(&self) -> f32 {
        (PAR + self.lines().map(|(.., added)| added).sum::<f32>()).clamp(1.0, 10.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pitch::{Clock, Part, Purpose, Side, Touch, TouchKind, Vec3};

    #[test]
    fn a_goal_counts_for_its_scorer_its_maker_and_the_beaten_keeper() {
        let [maker, scorer, keeper] = [8, 9, 11].map(PlayerId::at);
        let strike = |by, purpose| {
            let touch =
                Touch { by, kind: TouchKind::Strike(purpose), part: Part::Foot, meant_for: None };
            Happening::Touch { touch, restart: None }
        };
        let goal = Happening::Goal { side: Side::Home, by: Some(scorer) };
        let (tick, clock) = (Tick(1), Clock { period: 1, elapsed: Tick(1) });
        let events = [strike(maker, Purpose::Pass), strike(scorer, Purpose::Shot), goal]
            .map(|what| MatchEvent { tick, clock, at: Vec3::ZERO, what });
        let marks = [Some(scorer), Some(maker), Some(keeper), None]
            .map(|him| Rating::of(&events, |_| him).mark());
        assert_eq!(marks.map(|mark| (100.0 * mark).round()), [700.0, 665.0, 560.0, 600.0]);

        let defender = PlayerId::at(15);
        let what = Happening::Goal { side: Side::Home, by: Some(defender) };
        let own_goal = [MatchEvent { tick, clock, at: Vec3::ZERO, what }];
        let lines: Vec<_> = Rating::of(&own_goal, |_| Some(defender)).lines().collect();
        assert_eq!(lines, [("Own goals", 1, -0.5)]);
    }
}
