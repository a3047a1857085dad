//! Metrica's events.

use std::path::Path;

use super::{
    Reader, from_top_left,
    metrica::number_in,
    table::{Table, plain},
    tables_events::deed,
};
use crate::{
    exchange::entry::{Deed, Entry, Outcome},
    files::FileError,
};

impl Reader<'_> {
    pub(super) fn metrica_events(
        &mut self,
        path: &Path,
        starts: [Option<f64>; 5],
    ) -> Result<(), FileError> {
        let mut table = Table::open(path, self.progress)?;
        let [team, kind, subtype, period, start, end, from, to] =
            ["Team", "Type", "Subtype", "Period", "Start Time", "End Time", "From", "To"]
                .map(|name| table.required(name));
        let (team, kind, subtype, period) = (team?, kind?, subtype?, period?);
        let (start, end, from, to) = (start?, end?, from?, to?);
        let [x, y, end_x, end_y] =
            ["Start X", "Start Y", "End X", "End Y"].map(|name| table.required(name));
        let (x, y, end_x, end_y) = (x?, y?, end_x?, end_y?);
        path.clone_into(&mut self.tracking.entries_path);
        let entries = &mut self.tracking.entries;
        while table.advance()? {
            let (period, words) = (table.period(period)?, table.text(subtype).to_lowercase());
            let Some(began) = starts[usize::from(period) - 1] else { continue };
            let Some((deed, outcome)) = meaning(&plain(table.text(kind)), &words) else { continue };
            let since = |time: f64| (((time - began) * 1e6).round() / 1e6).max(0.0);
            let entry = Entry {
                line: table.lines.number,
                period,
                time_s: since(table.needed_time(start)?),
                deed,
                side: table.side(team).ok_or_else(|| table.fault(team, "Home or Away"))?,
                number: number_in(table.text(from)),
                at: table.point(x, y)?.map(from_top_left),
                end_s: table.time(end)?.filter(|&time| time > began).map(since),
                end: table.point(end_x, end_y)?.map(from_top_left),
                outcome,
                receiver: number_in(table.text(to)),
            };
            // A set piece is one row for the restart and another for the kick.
            match entries.last_mut().map(|last| (last.deed, last)) {
                Some((restart @ Deed::Restart(_), last))
                    if deed == Deed::Pass && last.time_s == entry.time_s =>
                {
                    *last = Entry { deed: restart, ..entry };
                }
                _ => entries.push(entry),
            }
        }
        Ok(())
    }
}

/// What a type and its subtypes amount to.
fn meaning(kind: &str, words: &str) -> Option<(Deed, Option<Outcome>)> {
    let has = |word| words.split('-').any(|part| part.trim() == word);
    Some(match kind {
        "pass" => (Deed::Pass, Some(Outcome::Complete)),
        "balllost" | "ballout" if has("clearance") => (Deed::Clearance, None),
        "balllost" if has("interception") || has("cross") => {
            (Deed::Pass, Some(Outcome::Incomplete))
        }
        "ballout" => (Deed::Pass, Some(Outcome::Incomplete)),
        "shot" if has("goal") => (Deed::Shot, Some(Outcome::Goal)),
        "shot" if has("saved") => (Deed::Shot, Some(Outcome::Saved)),
        "shot" if has("blocked") => (Deed::Shot, Some(Outcome::Blocked)),
        "shot" => (Deed::Shot, Some(Outcome::OffTarget)),
        "setpiece" => (words.split('-').find_map(deed)?, None),
        "recovery" if has("saved") => (Deed::Catch, None),
        "recovery" if has("theft") => (Deed::Tackle, None),
        "recovery" => (Deed::Recovery, None),
        "challenge" if has("fault") && has("lost") => (Deed::Foul, None),
        "card" if has("yellow") => (Deed::YellowCard, None),
        "card" if has("red") => (Deed::RedCard, None),
        _ => return None,
    })
}
