//! Reads the events of the tables format.

use std::path::Path;

use super::{
    Reader,
    event_names::{Unused, deed, outcome},
    table::{Table, plain},
};
use crate::{
    exchange::entry::{Entry, EventKind, Written},
    files::FileError,
    pitch::Clock,
};

const NOT_A_GOAL: [&str; 5] = ["disallowed", "cancelled", "ruledout", "nogoal", "offside"];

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
        let (result, receiver, mut unused) = (result?, receiver?, Unused::default());
        path.clone_into(&mut self.tracking.entries_path);
        while table.advance()? {
            let name = table.known(kind).ok_or_else(|| table.fault(kind, "a kind of event"))?;
            let (word, mut side) = (table.known(result), table.side(team));
            let deed = match (deed(name), word.and_then(deed)) {
                (Some(EventKind::Goal), _)
                    if word.is_some_and(|it| NOT_A_GOAL.contains(&&*plain(it))) =>
                {
                    unused.add("disallowed goal");
                    continue;
                }
                // A goal's team is always the one whose score goes up.
                (Some(EventKind::Goal), Some(EventKind::OwnGoal)) => {
                    side = side.map(|side| side.opponents());
                    EventKind::OwnGoal
                }
                (
                    Some(EventKind::Shot | EventKind::Pass | EventKind::Clearance),
                    Some(own @ EventKind::OwnGoal),
                )
                | (Some(EventKind::Card(_)), Some(own @ EventKind::Card(_))) => own,
                (Some(deed), _) => deed,
                (None, _) => {
                    unused.add(name);
                    continue;
                }
            };
            let is_a_shot = matches!(deed, EventKind::Shot | EventKind::ShootOutKick);
            let word = word
                .filter(|_| is_a_shot || matches!(deed, EventKind::Pass | EventKind::Restart(_)));
            let wanted = "complete, incomplete, goal, saved, blocked or off_target";
            let outcome = word
                .map(|word| outcome(word, is_a_shot).ok_or_else(|| table.fault(result, wanted)));
            if side.is_none() && deed != EventKind::FullTime {
                return Err(table.fault(team, "home or away"));
            }
            let period = table.period(period)?;
            self.tracking.log(Entry {
                written: Written::InLog(table.lines.number),
                period: if deed == EventKind::ShootOutKick { Clock::SHOOT_OUT } else { period },
                time_s: table.needed_time(time)?,
                deed,
                side,
                number: table.shirt_number(number)?,
                at: table.point(x, y)?,
                end_s: table.time(end_time)?,
                end: table.point(end_x, end_y)?,
                outcome: outcome.transpose()?,
                receiver: table.shirt_number(receiver)?,
            })?;
        }
        unused.name(&mut self.tracking);
        table.name_unused_columns(&mut self.tracking);
        Ok(())
    }
}
