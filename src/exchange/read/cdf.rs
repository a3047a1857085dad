//! The football Common Data Format: its meta file, and what reads its other files.
//!
//! Names that changed between its versions 0.2 and 0.3 are read under both.

use std::{borrow::Cow, collections::HashMap, path::Path};

use chrono::{DateTime, Utc};
use serde::{Deserialize, de::DeserializeOwned};

use super::{Reader, Squads, lines::Lines, table::plain};
use crate::{
    exchange::{
        CDF_PERIODS,
        conventions::{PitchSize, Timing, Way},
        tracking::Who,
    },
    files::{FileError, Source},
    pitch::{Colour, Side},
};

#[derive(Deserialize)]
pub(super) struct Id<'a> {
    pub id: Cow<'a, str>,
}

#[derive(Deserialize)]
pub(super) struct Both<T> {
    pub home: T,
    pub away: T,
}

#[derive(Deserialize)]
struct Meta {
    #[serde(rename = "match")]
    game: Game,
    teams: Both<Team>,
    #[serde(alias = "stadium")]
    venue: Option<Venue>,
    #[serde(alias = "referees")]
    officials: Option<Vec<Id<'static>>>,
    meta: Option<serde_json::Value>,
}

#[derive(Deserialize)]
struct Game {
    id: String,
    periods: Vec<Period>,
    whistles: Option<Vec<Whistle>>,
}

#[derive(Deserialize)]
struct Whistle {
    #[serde(rename = "type")]
    kind: Option<String>,
    sub_type: Option<String>,
    time: Option<String>,
}

#[derive(Deserialize)]
struct Period {
    period: String,
    play_direction: Option<String>,
    #[serde(alias = "time_start")]
    start_time: Option<String>,
    #[serde(alias = "start_frame_id")]
    frame_id_start: Option<f64>,
    #[serde(alias = "end_frame_id")]
    frame_id_end: Option<f64>,
}

#[derive(Deserialize)]
pub(super) struct Team {
    id: String,
    name: Option<String>,
    jersey_colour: Option<String>,
    pub players: Vec<Member>,
}

#[derive(Deserialize)]
pub(super) struct Member {
    pub id: String,
    jersey_number: Option<f64>,
    pub position: Option<String>,
    pub position_group: Option<String>,
}

#[derive(Deserialize)]
struct Venue {
    pitch_length: Option<f32>,
    pitch_width: Option<f32>,
}

/// What the meta file says that the other files are read by.
#[derive(Default)]
pub(super) struct Register {
    id: String,
    pub teams: [String; 2],
    /// By id, each with whether he keeps goal.
    pub people: HashMap<String, (Who, bool)>,
    /// Ids need differ only within a team, and among the officials, who have no side.
    pub members: HashMap<(Option<Side>, String), Who>,
    /// When each period began, in seconds of UTC and in frames.
    pub starts: [(Option<f64>, Option<f64>); 5],
    pub rate_hz: Option<f64>,
    pub last_frame: Option<f64>,
}

/// The parser's complaint without its place, which is given apart.
fn complaint(error: &serde_json::Error) -> String {
    let words = error.to_string();
    let words = words.rsplit_once(" at line ").map_or(words.as_str(), |(words, _)| words);
    if error.is_eof() { "the JSON is cut short".to_owned() } else { words.to_owned() }
}

pub(super) fn document<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    serde_json::from_str(&without_nan(Source::read(path)?.text.trim_start_matches('\u{feff}')))
        .map_err(|error| FileError::at_line(path, error.line(), complaint(&error)))
}

/// Python writes a missing number as NaN, which JSON does not have.
fn without_nan(text: &str) -> String {
    text.replace(": NaN", ":null").replace(":NaN", ":null")
}

/// Goes to the next line.
pub(super) fn advance(lines: &mut Lines) -> Result<bool, FileError> {
    let more = lines.advance()?;
    if lines.text.contains("NaN") {
        lines.text = without_nan(&lines.text);
    }
    Ok(more)
}

pub(super) fn parse<'a, T: Deserialize<'a>>(lines: &'a Lines) -> Result<T, FileError> {
    serde_json::from_str(&lines.text).map_err(|error| lines.fault(complaint(&error)))
}

pub(super) fn period_number(name: &str) -> Result<u8, String> {
    let index = CDF_PERIODS.iter().position(|known| plain(known) == plain(name));
    index.map(|index| index as u8 + 1).ok_or_else(|| {
        format!("the period is `{name:.40}`, and must be one of {}", CDF_PERIODS.join(", "))
    })
}

/// A time with no offset is in UTC.
pub(super) fn utc_seconds(time: &str) -> Result<f64, String> {
    let read = time.parse::<DateTime<Utc>>().or_else(|_| format!("{time}Z").parse());
    read.map(|it| it.timestamp_micros() as f64 / 1e6)
        .map_err(|_| format!("`{time:.40}` is not a time such as 2024-05-15T19:45:00.040Z"))
}

fn colour(hex: &str) -> Option<Colour> {
    let digits = hex.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Colour(red, green, blue))
}

impl Register {
    pub(super) fn check_match(&self, game: Option<&Id>) -> Result<(), String> {
        match game {
            Some(Id { id }) if *id != self.id => {
                Err(format!("this is of match `{id:.60}`, and the meta file of `{:.60}`", self.id))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn person(&self, id: &str) -> Result<(Who, bool), String> {
        self.people.get(id).copied().ok_or_else(|| format!("the meta file has nobody `{id:.60}`"))
    }

    /// As [`Self::person`], but where two have the id it is the one of this side.
    pub(super) fn member(&self, side: Side, id: &str) -> Result<(Who, bool), String> {
        match self.person(id)? {
            found @ (Who::Player(shirt), _) if shirt.side == side => Ok(found),
            found => Ok(self
                .members
                .get(&(Some(side), id.to_owned()))
                .map_or(found, |&who| (who, false))),
        }
    }

    fn enrol(&mut self, side: Option<Side>, id: String, person: (Who, bool)) -> Result<(), String> {
        if self.members.insert((side, id.clone()), person.0).is_some() && side.is_some() {
            return Err(format!("two players of one team have the id `{id:.60}`"));
        }
        self.people.entry(id).or_insert(person);
        Ok(())
    }
}

impl Reader<'_> {
    pub(super) fn cdf_meta(&mut self, path: &Path) -> Result<Register, FileError> {
        self.register(document(path)?).map_err(|cause| FileError::new(path, cause))
    }

    fn register(&mut self, meta: Meta) -> Result<Register, String> {
        let (tracking, mut squads) = (&mut self.tracking, Squads::default());
        let about = meta.meta.unwrap_or_default();
        let rate_hz = about["tracking"]["fps"].as_f64().filter(|&rate| rate > 0.0);
        let mut register = Register { id: meta.game.id, rate_hz, ..Register::default() };
        tracking.made_by(about["tracking"]["name"].as_str().unwrap_or_default());
        tracking.timing = Some(Timing::Period);
        for (side, team) in Side::BOTH.into_iter().zip([meta.teams.home, meta.teams.away]) {
            tracking.colours[side as usize] = team.jersey_colour.as_deref().and_then(colour);
            (tracking.names[side as usize], register.teams[side as usize]) = (team.name, team.id);
            for member in team.players {
                let who = squads.enrol(Some(side), member.jersey_number)?;
                let is_keeper =
                    member.position.or(member.position_group).is_some_and(|it| it == "GK");
                register.enrol(Some(side), member.id, (who, is_keeper))?;
            }
        }
        for Id { id } in meta.officials.unwrap_or_default() {
            register.enrol(None, id.into_owned(), (squads.enrol(None, None)?, false))?;
        }
        squads.note(tracking);
        if let Some(Venue { pitch_length: Some(length), pitch_width: Some(width) }) = meta.venue {
            tracking.pitch = Some(PitchSize::new(length, width)?);
        }
        for whistle in meta.game.whistles.unwrap_or_default() {
            let is_start = whistle.sub_type.is_some_and(|it| plain(&it) == "start");
            let period = whistle.kind.and_then(|kind| period_number(&kind).ok());
            if let Some((period, time)) = period.zip(whistle.time).filter(|_| is_start) {
                register.starts[usize::from(period) - 1].0 = utc_seconds(&time).ok();
            }
        }
        for period in meta.game.periods {
            let index = usize::from(period_number(&period.period)?) - 1;
            let way = period.play_direction.map(|it| {
                Way::of_play(&it).ok_or(format!(
                    "play_direction is `{it:.40}`, and must be left_right or right_left"
                ))
            });
            tracking.ways[index] = way.transpose()?;
            let start = period.start_time.as_deref().map(utc_seconds).transpose()?;
            // A whistle is timed more roughly than a frame is.
            let whistle =
                register.starts[index].0.filter(|_| period.frame_id_start.zip(rate_hz).is_none());
            register.starts[index] = (start.or(whistle), period.frame_id_start);
            register.last_frame =
                period.frame_id_end.map(|end| register.last_frame.map_or(end, |it| it.max(end)));
        }
        Ok(register)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_time_reads_the_same_in_any_zone() {
        for time in [
            "1970-01-02T00:00:00.5Z",
            "1970-01-02 00:00:00.500",
            "1970-01-02T05:30:00.5+05:30",
            "1970-01-01T19:00:00.5-0500",
        ] {
            assert_eq!(super::utc_seconds(time), Ok(86_400.5), "{time}");
        }
    }
}
