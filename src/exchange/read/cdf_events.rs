//! The Common Data Format's events.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::{
    Reader,
    cdf::{Id, Register, advance, parse, period_number, utc_seconds},
    event_names::{Unused, deed, outcome},
    lines::Lines,
    table::LATEST_S,
};
use crate::{
    exchange::{
        CDF_UNKNOWN,
        entry::{Entry, EventKind, Outcome, Written},
        tracking::Who,
    },
    files::FileError,
    pitch::{Shirt, Side, Vec2},
};

#[derive(Deserialize)]
struct Line {
    #[serde(rename = "match")]
    game: Option<Id<'static>>,
    event: Event,
}

/// A line of the events file, or a goal or a card on the match sheet.
#[derive(Deserialize, PartialEq)]
pub(super) struct Event {
    time: String,
    period: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    sub_type: Option<String>,
    is_successful: Option<bool>,
    /// In version 0.2, whether it was successful.
    outcome: Option<Value>,
    #[serde(alias = "outcome_detailed")]
    outcome_type: Option<String>,
    pub is_own_goal: Option<bool>,
    /// After a goal. It tells two in one minute apart.
    score: Option<Value>,
    player_id: Option<String>,
    team_id: Option<String>,
    receiver_id: Option<String>,
    receiver_time: Option<String>,
    x: Option<f32>,
    y: Option<f32>,
    x_end: Option<f32>,
    y_end: Option<f32>,
}

impl Event {
    fn outcome_name(&self) -> Option<&str> {
        self.outcome_type.as_deref().or(self.outcome.as_ref().and_then(Value::as_str))
    }

    /// A set piece that is struck at goal is two deeds, and so is a foul with its card.
    pub(super) fn deeds(&self) -> Vec<EventKind> {
        let [kind, sub_type, outcome] =
            [self.kind.as_deref(), self.sub_type.as_deref(), self.outcome_name()]
                .map(|name| name.and_then(deed));
        match (kind, sub_type, outcome) {
            (_, _, Some(EventKind::OwnGoal)) | (_, Some(EventKind::OwnGoal), _) => {
                vec![EventKind::OwnGoal]
            }
            (
                _,
                Some(foul @ (EventKind::Foul | EventKind::Handball)),
                Some(card @ EventKind::Card(_)),
            ) => {
                vec![foul, card]
            }
            (_, _, Some(card @ EventKind::Card(_))) => vec![card],
            (_, Some(EventKind::Foul), Some(EventKind::Handball)) => vec![EventKind::Handball],
            (Some(EventKind::Shot), Some(restart @ EventKind::Restart(_)), _) => {
                vec![restart, EventKind::Shot]
            }
            (Some(EventKind::Pass), Some(restart @ EventKind::Restart(_)), _) => vec![restart],
            // A keeper's outcome may name the goal that he let in.
            (None, None, Some(EventKind::Goal)) => Vec::new(),
            _ => Vec::from_iter(kind.or(sub_type).or(outcome)),
        }
    }

    fn outcome(&self, deed: EventKind) -> Option<Outcome> {
        let is_successful = self.is_successful.or(self.outcome.as_ref().and_then(Value::as_bool));
        let named = self.outcome_name().and_then(|name| outcome(name, deed == EventKind::Shot));
        match deed {
            EventKind::Shot => named
                .or(is_successful.map(|it| if it { Outcome::Goal } else { Outcome::OffTarget })),
            EventKind::Pass | EventKind::Restart(_) => {
                is_successful.map(|it| if it { Outcome::Complete } else { Outcome::Incomplete })
            }
            // A successful parry or tackle need not reach a team-mate.
            _ => None,
        }
    }

    /// When it was, in its period and in seconds of UTC.
    pub(super) fn when(&self) -> Result<(u8, f64), String> {
        Ok((period_number(&self.period)?, utc_seconds(&self.time)?))
    }

    /// Its period must have a start.
    pub(super) fn entry(
        &self,
        deed: EventKind,
        register: &Register,
        written: Written,
    ) -> Result<Entry, String> {
        let is_theirs =
            |side: &Side| self.team_id.as_ref() == Some(&register.teams[*side as usize]);
        let team = Side::BOTH.into_iter().find(is_theirs);
        if let (None, Some(id)) = (team, &self.team_id) {
            return Err(format!("the meta file has no team `{id:.60}`"));
        }
        let shirt = |id: &Option<String>| -> Result<Option<Shirt>, String> {
            let Some(id) = id.as_deref().filter(|id| *id != CDF_UNKNOWN) else { return Ok(None) };
            let (who, _) =
                team.map_or_else(|| register.person(id), |it| register.member(it, id))?;
            Ok(if let Who::Player(shirt) = who { Some(shirt) } else { None })
        };
        let (player, receiver) = (shirt(&self.player_id)?, shirt(&self.receiver_id)?);
        let is_anothers = player.zip(team).is_some_and(|(player, team)| player.side != team);
        let deed = if deed == EventKind::Goal && is_anothers { EventKind::OwnGoal } else { deed };
        // A sheet gives an own goal to the team that gains by it.
        let is_turned = deed == EventKind::OwnGoal && written == Written::OnSheet;
        let team = team.map(|side| if is_turned { side.opponents() } else { side });
        let side = player.map(|shirt| shirt.side).or(team);
        let (period, time) = self.when()?;
        let start = register.starts[usize::from(period) - 1].0.unwrap_or(time);
        let since = |time: f64| (((time - start) * 1e4).round() / 1e4).clamp(0.0, LATEST_S);
        let needs_a_side = !matches!(
            deed,
            EventKind::Foul
                | EventKind::Handball
                | EventKind::Offside
                | EventKind::Card(_)
                | EventKind::FullTime
        );
        if needs_a_side && side.is_none() {
            return Err("the event has neither a team_id nor a player_id".to_owned());
        }
        Ok(Entry {
            written,
            period,
            time_s: since(time),
            deed,
            side,
            number: player.map(|shirt| shirt.number),
            at: self.x.zip(self.y).map(Vec2::from),
            end_s: self.receiver_time.as_deref().map(utc_seconds).transpose()?.map(since),
            end: self.x_end.zip(self.y_end).map(Vec2::from),
            outcome: self.outcome(deed),
            receiver: receiver.filter(|shirt| Some(shirt.side) == side).map(|shirt| shirt.number),
        })
    }
}

impl Register {
    /// A period that is neither tracked nor timed starts with its first event.
    pub(super) fn start_by<'a>(&mut self, events: impl Iterator<Item = &'a Event>) {
        let is_unknown = self.starts.map(|(utc, _)| utc.is_none());
        for (period, time) in events.filter_map(|event| event.when().ok()) {
            let (index, start) =
                (usize::from(period) - 1, &mut self.starts[usize::from(period) - 1].0);
            *start = start.filter(|&start| !is_unknown[index] || start < time).or(Some(time));
        }
    }
}

impl Reader<'_> {
    pub(super) fn cdf_events(
        &mut self,
        path: &Path,
        register: &mut Register,
    ) -> Result<(), FileError> {
        path.clone_into(&mut self.tracking.entries_path);
        let (mut lines, mut events) = (Lines::open(path, self.progress)?, Vec::new());
        let mut unused = Unused::default();
        while advance(&mut lines)? {
            let Line { game, event } = parse(&lines)?;
            register.check_match(game.as_ref()).map_err(|cause| lines.fault(cause))?;
            let is_strange = |name: &&str| outcome(name, true).is_none() && deed(name).is_none();
            let is_a_shot = event.deeds().contains(&EventKind::Shot);
            if let Some(name) = event.outcome_name().filter(is_strange).filter(|_| is_a_shot) {
                unused.add(&format!("a shot's outcome {name}"));
            }
            match event.deeds().is_empty() {
                true => unused.add(
                    event.sub_type.as_ref().or(event.kind.as_ref()).map_or("untyped", |it| it),
                ),
                false => events.push((lines.number, event)),
            }
        }
        register.start_by(events.iter().map(|(_, event)| event));
        for (line, event) in &events {
            for deed in event.deeds() {
                let entry = event.entry(deed, register, Written::InLog(*line));
                self.tracking
                    .log(entry.map_err(|cause| FileError::at_line(path, *line, cause))?)?;
            }
        }
        unused.name(&mut self.tracking);
        Ok(())
    }
}
