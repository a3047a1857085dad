//! What providers call their events and the outcomes of them.

use std::collections::BTreeMap;

use super::table::plain;
use crate::{
    exchange::{
        entry::{Booking, Deed, Outcome},
        tracking::Tracking,
    },
    pitch::RestartKind,
};

/// By its name in any of the formats.
pub(super) fn deed(name: &str) -> Option<Deed> {
    Some(match plain(name).as_str() {
        "pass" | "cross" => Deed::Pass,
        "shot" => Deed::Shot,
        "kickoff" => Deed::Restart(RestartKind::KickOff),
        "throwin" => Deed::Restart(RestartKind::ThrowIn),
        "goalkick" => Deed::Restart(RestartKind::GoalKick),
        "corner" | "cornerkick" => Deed::Restart(RestartKind::Corner),
        "freekick" => Deed::Restart(RestartKind::FreeKick),
        "penalty" | "penaltykick" => Deed::Restart(RestartKind::Penalty),
        "droppedball" | "dropball" => Deed::Restart(RestartKind::DroppedBall),
        "clearance" => Deed::Clearance,
        "tackle" => Deed::Tackle,
        "parry" | "save" => Deed::Parry,
        "catch" | "claim" => Deed::Catch,
        "recovery" | "interception" => Deed::Recovery,
        "goal" => Deed::Goal,
        "owngoal" | "og" => Deed::OwnGoal,
        "shootoutkick" => Deed::ShootOutKick,
        "foul" | "foulcommitted" => Deed::Foul,
        "handball" => Deed::Handball,
        "offside" => Deed::Offside,
        "yellowcard" | "yellow" | "caution" | "booking" | "card" => Deed::Card(Booking::Yellow),
        "secondyellowcard" | "secondyellow" | "yellowred" => Deed::Card(Booking::SecondYellow),
        "redcard" | "red" | "sendingoff" | "dismissal" => Deed::Card(Booking::Red),
        "finalwhistle" | "fulltime" => Deed::FullTime,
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
