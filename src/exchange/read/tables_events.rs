//! Reads the events of the tables format.

use std::{collections::BTreeSet, path::Path};

use super::{
    Reader,
    table::{Table, plain},
};
use crate::{
    exchange::{
        entry::{Deed, Entry, Outcome},
        tracking::Tracking,
    },
    files::FileError,
    pitch::RestartKind,
};

impl Reader<'_> {
    pub(super) fn tables_events(&mut self, path: &Path) -> Result<(), FileError> {
        let mut table = Table::open(path, self.progress)?;
        let [period, time, kind, team, number] =
            ["period", "time", "type", "team", "number"].map(|name| table.required(name));
        let (period, time, kind, team, number) = (period?, time?, kind?, team?, number?);
        let [x, y, end_time, end_x, end_y, result, receiver] =
            ["x", "y", "end_time", "end_x", "end_y", "outcome", "receiver"]
                .map(|name| table.optional(name));
        let (x, y, end_time, end_x, end_y) = (x?, y?, end_time?, end_x?, end_y?);
        let (result, receiver, mut others) = (result?, receiver?, BTreeSet::new());
        path.clone_into(&mut self.tracking.entries_path);
        while table.advance()? {
            let name = table.known(kind).ok_or_else(|| table.fault(kind, "a kind of event"))?;
            let Some(deed) = deed(name) else {
                others.insert(plain(name));
                continue;
            };
            let has_outcome = matches!(deed, Deed::Pass | Deed::Shot | Deed::Restart(_));
            let word = table.known(result).filter(|_| has_outcome);
            let wanted = "complete, incomplete, goal, saved, blocked or off_target";
            let outcome = word.map(|word| outcome(word).ok_or_else(|| table.fault(result, wanted)));
            self.tracking.entries.push(Entry {
                line: table.lines.number,
                period: table.period(period)?,
                time_s: table.needed_time(time)?,
                deed,
                side: table.side(team).ok_or_else(|| table.fault(team, "home or away"))?,
                number: table.shirt_number(number)?,
                at: table.point(x, y)?,
                end_s: table.time(end_time)?,
                end: table.point(end_x, end_y)?,
                outcome: outcome.transpose()?,
                receiver: table.shirt_number(receiver)?,
            });
        }
        // Who is on the pitch is read from the tracking.
        others.remove("substitution");
        note_unused(&mut self.tracking, others);
        Ok(())
    }
}

pub(super) fn note_unused(tracking: &mut Tracking, kinds: BTreeSet<String>) {
    if !kinds.is_empty() {
        let kinds = Vec::from_iter(kinds.into_iter().take(12)).join(", ");
        tracking.note(format!("Events of these kinds are not used: {kinds}."));
    }
}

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
        "droppedball" => Deed::Restart(RestartKind::DroppedBall),
        "clearance" => Deed::Clearance,
        "tackle" => Deed::Tackle,
        "parry" | "save" => Deed::Parry,
        "catch" | "claim" => Deed::Catch,
        "recovery" | "interception" => Deed::Recovery,
        "goal" => Deed::Goal,
        "foul" => Deed::Foul,
        "offside" => Deed::Offside,
        "yellowcard" => Deed::YellowCard,
        "redcard" | "secondyellowcard" => Deed::RedCard,
        _ => return None,
    })
}

fn outcome(word: &str) -> Option<Outcome> {
    Some(match plain(word).as_str() {
        "complete" | "completed" => Outcome::Complete,
        "incomplete" => Outcome::Incomplete,
        "goal" => Outcome::Goal,
        "saved" => Outcome::Saved,
        "blocked" => Outcome::Blocked,
        "offtarget" => Outcome::OffTarget,
        _ => return None,
    })
}
