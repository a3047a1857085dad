//! What providers call their events and the outcomes of them.

use std::collections::BTreeMap;

use super::table::plain;
use crate::{
    exchange::{
        entry::{Booking, EventKind, Outcome},
        tracking::Tracking,
    },
    pitch::RestartKind,
};

/// By its name in any of the formats.
pub(super) fn deed(name: &str) -> Option<EventKind> {
    Some(match plain(name).as_str() {
        "pass" | "cross" => EventKind::Pass,
        "shot" => EventKind::Shot,
        "kickoff" => EventKind::Restart(RestartKind::KickOff),
        "throwin" => EventKind::Restart(RestartKind::ThrowIn),
        "goalkick" => EventKind::Restart(RestartKind::GoalKick),
        "corner" | "cornerkick" => EventKind::Restart(RestartKind::Corner),
        "freekick" => EventKind::Restart(RestartKind::FreeKick),
        "penalty" | "penaltykick" => EventKind::Restart(RestartKind::Penalty),
        "droppedball" | "dropball" => EventKind::Restart(RestartKind::DroppedBall),
        "clearance" => EventKind::Clearance,
        "tackle" => EventKind::Tackle,
        "parry" | "save" => EventKind::Parry,
        "catch" | "claim" => EventKind::Catch,
        "recovery" | "interception" => EventKind::Recovery,
        "goal" => EventKind::Goal,
        "owngoal" | "og" => EventKind::OwnGoal,
        "shootoutkick" => EventKind::ShootOutKick,
        "foul" | "foulcommitted" => EventKind::Foul,
        "handball" => EventKind::Handball,
        "offside" => EventKind::Offside,
        "yellowcard" | "yellow" | "caution" | "booking" | "card" => {
            EventKind::Card(Booking::Yellow)
        }
        "secondyellowcard" | "secondyellow" | "yellowred" => EventKind::Card(Booking::SecondYellow),
        "redcard" | "red" | "sendingoff" | "dismissal" => EventKind::Card(Booking::Red),
        "finalwhistle" | "fulltime" => EventKind::FullTime,
        _ => return None,
    })
}

/// Of a pass, or with `is_a_shot` of a ball that is struck at goal.
pub(super) fn outcome(word: &str, is_a_shot: bool) -> Option<Outcome> {
    Some(match plain(word).as_str() {
        "successful" if is_a_shot => Outcome::Goal,
        "unsuccessful" if is_a_shot => Outcome::OffTarget,
        "complete" | "completed" | "successful" => Outcome::Complete,
        "incomplete" | "unsuccessful" => Outcome::Incomplete,
        "goal" | "scored" => Outcome::Goal,
        "saved" => Outcome::Saved,
        "blocked" => Outcome::Blocked,
        "offtarget" | "wide" | "missed" | "woodwork" | "post" => Outcome::OffTarget,
        _ => return None,
    })
}

/// The events that a reader has no use for, by their kinds.
#[derive(Default)]
pub(super) struct Unused(BTreeMap<String, usize>);

impl Unused {
    pub(super) fn add(&mut self, kind: &str) {
        *self.0.entry(kind.trim().to_lowercase()).or_default() += 1;
    }

    pub(super) fn name(self, tracking: &mut Tracking) {
        let kinds = self.0.into_iter().map(|(kind, count)| match kind.as_str() {
            "substitution" => format!("{kind} ({count}, read from the tracking)"),
            _ => format!("{kind:.40} ({count})"),
        });
        tracking.name_unused("Events", kinds);
    }
}
