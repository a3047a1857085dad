//! Metrica's events: what their types and tags mean, and their CSV.

use std::path::Path;

use super::{
    Reader,
    event_names::{Unused, deed},
    from_top_left,
    metrica::number_in,
    table::{Table, is_unknown, plain},
};
use crate::{
    exchange::{
        conventions::Unit,
        entry::{Booking, Entry, EventKind, Outcome, Written},
        tracking::to_microseconds,
    },
    files::FileError,
    pitch::{RestartKind, Side, Vec2},
};

/// A set piece has a row for the restart, and this soon after another for the kick.
const ONE_KICK_S: f64 = 1.0;

/// The tags that Metrica defines, but for the restarts. Those that are not asked for below say how
/// a thing was done, which a recording does not keep.
const TAGS: &str = "aerial advantage blocked clearance cross deepball direct dismissal dribble endhalf \
    fault forced goal ground handball head indirect interception loss lost offside offtarget ontarget \
    out owngoal red refereehit retaken saved tackle theft throughball volley won woodwork yellow";

/// An event of either of Metrica's forms. Its times run on through the match.
pub(super) struct Event {
    pub line: usize,
    pub kind: String,
    /// Its subtypes, in no order.
    pub tags: Vec<String>,
    pub period: u8,
    pub side: Side,
    pub from: Option<u8>,
    pub to: Option<u8>,
    pub start_s: f64,
    pub end_s: Option<f64>,
    /// As fractions of the pitch from its top left corner.
    pub start: Option<Vec2>,
    pub end: Option<Vec2>,
}

impl Event {
    fn has(&self, tag: &str) -> bool {
        self.tags.iter().any(|it| plain(it) == tag)
    }

    /// What it amounts to. `entry` has its people, times and places.
    fn entries(&self, entry: Entry) -> Vec<Entry> {
        let is = |deed, outcome| Entry { deed, outcome, ..entry };
        let tagged = self
            .tags
            .iter()
            .find_map(|tag| deed(tag).filter(|it| matches!(it, EventKind::Restart(_))));
        let played = |outcome| is(tagged.unwrap_or(EventKind::Pass), Some(outcome));
        let against =
            Entry { side: Some(self.side.opponents()), number: None, ..is(EventKind::Foul, None) };
        let shot = |outcome| {
            let restart = tagged.map(|restart| is(restart, None));
            restart.into_iter().chain([is(EventKind::Shot, Some(outcome))]).collect()
        };
        vec![match plain(&self.kind).as_str() {
            "pass" => played(Outcome::Complete),
            // A goal that is no shot is an own goal, unless it ends in the other net.
            "balllost" | "ballout" if self.has("goal") || self.has("owngoal") => {
                is(EventKind::OwnGoal, None)
            }
            "balllost" if self.has("handball") => is(EventKind::Handball, None),
            "balllost" if self.has("offside") && self.end.is_none() => is(EventKind::Offside, None),
            "balllost" if self.has("offside") => {
                let time_s = entry.end_s.unwrap_or(entry.time_s);
                let flag =
                    Entry { time_s, number: None, at: entry.end, ..is(EventKind::Offside, None) };
                return vec![Entry { end: None, ..played(Outcome::Incomplete) }, flag];
            }
            "balllost" | "ballout" if self.has("clearance") => is(EventKind::Clearance, None),
            "balllost" if tagged.is_some() || self.has("interception") || self.has("cross") => {
                played(Outcome::Incomplete)
            }
            "ballout" => played(Outcome::Incomplete),
            "shot" if self.has("owngoal") => is(EventKind::OwnGoal, None),
            "shot" if self.has("goal") => return shot(Outcome::Goal),
            "shot" if self.has("saved") => return shot(Outcome::Saved),
            "shot" if self.has("blocked") => return shot(Outcome::Blocked),
            "shot" => return shot(Outcome::OffTarget),
            "setpiece" => return Vec::from_iter(tagged.map(|restart| is(restart, None))),
            "recovery" if self.has("saved") => is(EventKind::Catch, None),
            "recovery" if self.has("theft") => is(EventKind::Tackle, None),
            "recovery" => is(EventKind::Recovery, None),
            "challenge" if self.has("fault") && self.has("lost") => is(EventKind::Foul, None),
            "challenge" if self.has("fault") && self.has("won") => against,
            "faultreceived" => against,
            "card" if self.has("red") || self.has("dismissal") => {
                is(EventKind::Card(Booking::Red), None)
            }
            "card" => is(EventKind::Card(Booking::Yellow), None),
            _ => return Vec::new(),
        }]
    }
}

/// Makes one of each set piece's two rows. `entries` are in order of time.
fn join_set_pieces(entries: &mut Vec<Entry>) {
    entries.dedup_by(|kick, restart| {
        let is_one = matches!((restart.deed, restart.outcome), (EventKind::Restart(_), None))
            && (kick.period, kick.side, kick.number)
                == (restart.period, restart.side, restart.number)
            && kick.time_s - restart.time_s <= ONE_KICK_S;
        match kick.deed {
            EventKind::Pass | EventKind::Clearance | EventKind::Restart(_) if is_one => {
                let deed =
                    if let EventKind::Restart(_) = kick.deed { kick.deed } else { restart.deed };
                *restart = Entry { deed, ..*kick };
                return true;
            }
            EventKind::Shot if is_one => restart.time_s = kick.time_s,
            _ => {}
        }
        false
    });
}

impl Reader<'_> {
    /// `starts` says when each period that is tracked began, on the events' clock.
    pub(super) fn metrica_events(
        &mut self,
        path: &Path,
        starts: [Option<f64>; 5],
    ) -> Result<(), FileError> {
        path.clone_into(&mut self.tracking.entries_path);
        let mut events = match super::identify::is_json(path)? {
            true => self.metrica_json(path)?,
            false => self.metrica_csv(path)?,
        };
        let is_later = |event: &Event| plain(&event.kind) != "setpiece";
        events.sort_by(|a, b| {
            a.period
                .cmp(&b.period)
                .then(a.start_s.total_cmp(&b.start_s))
                .then(is_later(a).cmp(&is_later(b)))
        });
        let (mut entries, mut unused) = (Vec::new(), Unused::default());
        let has_fractions = self.tracking.unit == Some(Unit::Fraction);
        for events in events.chunk_by(|a, b| a.period == b.period) {
            let began = starts[usize::from(events[0].period) - 1].unwrap_or(events[0].start_s);
            let since = |time_s: f64| to_microseconds(time_s - began).max(0.0);
            let place = |at: Option<Vec2>| at.filter(|_| has_fractions).map(from_top_left);
            for event in events {
                let these = event.entries(Entry {
                    written: Written::InLog(event.line),
                    period: event.period,
                    time_s: since(event.start_s),
                    deed: EventKind::Restart(RestartKind::KickOff),
                    side: Some(event.side),
                    number: event.from,
                    at: place(event.start),
                    end_s: event.end_s.filter(|&end_s| end_s >= event.start_s).map(since),
                    end: place(event.end),
                    outcome: None,
                    receiver: event.to,
                });
                if these.is_empty() {
                    unused.add(&event.kind);
                }
                entries.extend(these);
                let is_known = |tag: &&String| {
                    let is_listed = TAGS.split(' ').any(|known| known == plain(tag));
                    is_unknown(tag) || is_listed || deed(tag).is_some()
                };
                for tag in event.tags.iter().filter(|tag| !is_known(tag)) {
                    unused.add(&format!("the tag {tag}"));
                }
            }
        }
        join_set_pieces(&mut entries);
        unused.name(&mut self.tracking);
        entries.into_iter().try_for_each(|entry| self.tracking.log(entry))
    }

    /// By `Home` or `Away`, or by the name that the tracking gives it.
    pub(super) fn team_named(&self, name: &str) -> Option<Side> {
        let is_it = |side: &Side| {
            let own = self.tracking.names[*side as usize].as_deref().map(plain);
            plain(name) == side.to_string()
                || own.is_some_and(|own| !own.is_empty() && own == plain(name))
        };
        Side::BOTH.into_iter().find(is_it)
    }

    fn metrica_csv(&mut self, path: &Path) -> Result<Vec<Event>, FileError> {
        let mut table = Table::open(path, self.progress)?;
        let [team, kind, subtype, period, start, end, from, to] =
            ["Team", "Type", "Subtype", "Period", "Start Time", "End Time", "From", "To"]
                .map(|name| table.required(name));
        let (team, kind, subtype, period) = (team?, kind?, subtype?, period?);
        let (start, end, from, to) = (start?, end?, from?, to?);
        let [x, y, end_x, end_y] =
            ["Start X", "Start Y", "End X", "End Y"].map(|name| table.required(name));
        let (x, y, end_x, end_y, mut events) = (x?, y?, end_x?, end_y?, Vec::new());
        // They say the same as the times.
        table.optional("Start Frame").and(table.optional("End Frame"))?;
        while table.advance()? {
            let tags = table.text(subtype).to_lowercase().replace("throw-in", "throw in");
            let side = self.team_named(table.text(team));
            events.push(Event {
                line: table.lines.number,
                kind: table.text(kind).to_owned(),
                tags: tags.replace("kick-off", "kick off").split('-').map(str::to_owned).collect(),
                period: table.period(period)?,
                side: side.ok_or_else(|| table.fault(team, "Home or Away"))?,
                from: number_in(table.text(from)),
                to: number_in(table.text(to)),
                start_s: table.needed_time(start)?,
                end_s: table.time(end)?,
                start: table.point(x, y)?,
                end: table.point(end_x, end_y)?,
            });
        }
        table.name_unused_columns(&mut self.tracking);
        Ok(events)
    }
}
