//! The Common Data Format's events, and its official match sheet.

use std::{collections::BTreeSet, path::Path};

use serde::Deserialize;

use super::{
    Reader,
    cdf::{Both, Id, Register, Team, advance, document, parse, period_number, utc_seconds},
    lines::Lines,
    tables_events::{deed, note_unused},
};
use crate::{
    exchange::{
        entry::{Deed, Entry, Outcome},
        tracking::Who,
    },
    files::FileError,
    pitch::{Side, Vec2},
};

#[derive(Deserialize)]
struct Line {
    #[serde(rename = "match")]
    game: Option<Id<'static>>,
    event: Event,
}

/// A line of the events file, or a goal or a card on the match sheet.
#[derive(Deserialize)]
struct Event {
    time: String,
    period: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    sub_type: Option<String>,
    is_successful: Option<bool>,
    is_own_goal: Option<bool>,
    outcome_type: Option<String>,
    player_id: Option<String>,
    team_id: Option<String>,
    receiver_id: Option<String>,
    receiver_time: Option<String>,
    x: Option<f32>,
    y: Option<f32>,
    x_end: Option<f32>,
    y_end: Option<f32>,
}

#[derive(Deserialize)]
pub(super) struct Sheet {
    #[serde(rename = "match")]
    game: Id<'static>,
    teams: Both<Team>,
    events: Official,
}

#[derive(Deserialize)]
struct Official {
    goals: Option<Vec<Event>>,
    cards: Option<Vec<Event>>,
}

impl Event {
    /// A set piece that is struck at goal is two deeds.
    fn deeds(&self) -> Vec<Deed> {
        let [kind, sub_type, outcome] = [&self.kind, &self.sub_type, &self.outcome_type]
            .map(|name| name.as_deref().and_then(deed));
        match (kind, sub_type) {
            (Some(Deed::Shot), Some(restart @ Deed::Restart(_))) => vec![restart, Deed::Shot],
            (Some(Deed::Pass), Some(restart @ Deed::Restart(_))) => vec![restart],
            _ => Vec::from_iter(kind.or(sub_type).or(outcome)),
        }
    }

    /// None if it is of no team, as the referee's events are, or of a period that has no start.
    fn entry(&self, deed: Deed, register: &Register, line: usize) -> Result<Option<Entry>, String> {
        let shirt = |id: &Option<String>| match id.as_deref().map(|id| register.person(id)) {
            Some(Ok((Who::Player(shirt), _))) => Ok(Some(shirt)),
            Some(Err(cause)) => Err(cause),
            _ => Ok(None),
        };
        let scorer = self.player_id.clone().filter(|_| self.is_own_goal != Some(true));
        let (player, receiver) = (shirt(&scorer)?, shirt(&self.receiver_id)?);
        let is_theirs =
            |side: &Side| self.team_id.as_ref() == Some(&register.teams[*side as usize]);
        let side = Side::BOTH.into_iter().find(is_theirs).or(player.map(|shirt| shirt.side));
        let period = period_number(&self.period)?;
        let (Some(side), Some(start)) = (side, register.starts[usize::from(period) - 1].0) else {
            return Ok(None);
        };
        let since = |time: &str| utc_seconds(time).map(|it| ((it - start) * 1e4).round() / 1e4);
        let outcome = match (deed, self.is_successful, self.outcome_type.as_deref()) {
            (Deed::Shot, _, Some("successful")) => Some(Outcome::Goal),
            (Deed::Shot, _, Some("saved")) => Some(Outcome::Saved),
            (Deed::Shot, _, Some("blocked")) => Some(Outcome::Blocked),
            (Deed::Shot, ..) => Some(Outcome::OffTarget),
            (Deed::Pass | Deed::Restart(_), Some(true), _) => Some(Outcome::Complete),
            (Deed::Pass | Deed::Restart(_), Some(false), _) => Some(Outcome::Incomplete),
            // A successful parry or tackle need not reach a team-mate.
            _ => None,
        };
        Ok(Some(Entry {
            line,
            period,
            time_s: since(&self.time)?.max(0.0),
            deed,
            side,
            number: player.filter(|shirt| shirt.side == side).map(|shirt| shirt.number),
            at: self.x.zip(self.y).map(Vec2::from),
            end_s: self.receiver_time.as_deref().map(since).transpose()?,
            end: self.x_end.zip(self.y_end).map(Vec2::from),
            outcome,
            receiver: receiver.filter(|shirt| shirt.side == side).map(|shirt| shirt.number),
        }))
    }
}

impl Sheet {
    /// Also tells the register who the keepers are.
    pub(super) fn read(path: &Path, register: &mut Register) -> Result<Self, FileError> {
        let sheet: Self = document(path)?;
        register.check_match(Some(&sheet.game)).map_err(|cause| FileError::new(path, cause))?;
        for member in sheet.teams.home.players.iter().chain(&sheet.teams.away.players) {
            if let Some((_, is_keeper)) = register.people.get_mut(&member.id) {
                let position = member.position.as_ref().or(member.position_group.as_ref());
                *is_keeper = position.is_some_and(|position| position == "GK");
            }
        }
        Ok(sheet)
    }

    /// Adds the goals and cards that the events do not already have.
    pub(super) fn add_to(
        &self,
        entries: &mut Vec<Entry>,
        register: &Register,
    ) -> Result<(), String> {
        let goals = self.events.goals.iter().flatten().map(|goal| (goal, Some(Deed::Goal)));
        let cards = self.events.cards.iter().flatten().map(|card| (card, card.deeds().pop()));
        for (event, deed) in goals.chain(cards) {
            let entry = deed.map(|deed| event.entry(deed, register, 0)).transpose()?.flatten();
            let is_new = |new: &Entry| {
                let what = |it: &Entry| (it.deed, it.period, it.side, it.number);
                entries
                    .iter()
                    .all(|old| what(old) != what(new) || (old.time_s - new.time_s).abs() > 5.0)
            };
            entries.extend(entry.filter(is_new));
        }
        Ok(())
    }
}

impl Reader<'_> {
    pub(super) fn cdf_events(&mut self, path: &Path, register: &Register) -> Result<(), FileError> {
        path.clone_into(&mut self.tracking.entries_path);
        let (mut lines, mut others) = (Lines::open(path, self.progress)?, BTreeSet::new());
        while advance(&mut lines)? {
            let Line { game, event } = parse(&lines)?;
            register.check_match(game.as_ref()).map_err(|cause| lines.fault(cause))?;
            let deeds = event.deeds();
            if deeds.is_empty() && event.kind.as_deref() != Some("referee") {
                others.extend(
                    event
                        .sub_type
                        .as_ref()
                        .or(event.kind.as_ref())
                        .map(|it| super::table::plain(it)),
                );
            }
            for deed in deeds {
                let entry = event.entry(deed, register, lines.number);
                self.tracking.entries.extend(entry.map_err(|cause| lines.fault(cause))?);
            }
        }
        note_unused(&mut self.tracking, others);
        Ok(())
    }
}
