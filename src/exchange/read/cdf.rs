//! The football Common Data Format: JSON about the match, and a line of JSON for each frame.
//!
//! Names that changed between its versions 0.2 and 0.3 are read under both.

use std::{borrow::Cow, collections::HashMap, path::Path};

use chrono::{DateTime, Utc};
use serde::{Deserialize, de::DeserializeOwned};

use super::{Reader, Squads, lines::Lines};
use crate::{
    exchange::{
        CDF_PERIODS, SIMULATED,
        tracking::{Frame, Mark, PitchSize, Who},
    },
    files::{FileError, Source},
    pitch::{Colour, Side, Vec2},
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
}

#[derive(Deserialize)]
struct Period {
    period: String,
    play_direction: Option<String>,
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

#[derive(Deserialize)]
struct Line<'a> {
    frame_id: f64,
    timestamp: Option<String>,
    period: Option<String>,
    #[serde(rename = "match")]
    game: Option<Id<'a>>,
    #[serde(borrow)]
    teams: Option<Both<Eleven<'a>>>,
    ball: Option<Ball>,
    ball_status: Option<bool>,
    #[serde(alias = "referees")]
    officials: Option<Vec<Spot<'a>>>,
}

#[derive(Deserialize)]
struct Eleven<'a> {
    #[serde(borrow, default)]
    players: Vec<Spot<'a>>,
}

#[derive(Deserialize)]
struct Spot<'a> {
    #[serde(borrow)]
    id: Cow<'a, str>,
    x: Option<f32>,
    y: Option<f32>,
}

#[derive(Deserialize)]
struct Ball {
    x: Option<f32>,
    y: Option<f32>,
    z: Option<f32>,
    status: Option<bool>,
}

/// What the meta file says that the other files are read by.
#[derive(Default)]
pub(super) struct Register {
    id: String,
    pub teams: [String; 2],
    /// By id, each with whether he keeps goal.
    pub people: HashMap<String, (Who, bool)>,
    /// When each period began, in seconds of UTC and in frames.
    pub starts: [(Option<f64>, Option<f64>); 5],
    rate_hz: Option<f64>,
    last_frame: Option<f64>,
}

/// The parser's complaint without its place, which is given apart.
fn complaint(error: &serde_json::Error) -> String {
    let words = error.to_string();
    let words = words.rsplit_once(" at line ").map_or(words.as_str(), |(words, _)| words);
    if error.is_eof() { "the JSON is cut short".to_owned() } else { words.to_owned() }
}

pub(super) fn document<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    serde_json::from_str(Source::read(path)?.text.trim_start_matches('\u{feff}'))
        .map_err(|error| FileError::at_line(path, error.line(), complaint(&error)))
}

/// Goes to the next line. Python writes a missing number as NaN, which JSON does not have.
pub(super) fn advance(lines: &mut Lines) -> Result<bool, FileError> {
    let more = lines.advance()?;
    if lines.text.contains("NaN") {
        lines.text = lines.text.replace(": NaN", ":null").replace(":NaN", ":null");
    }
    Ok(more)
}

pub(super) fn parse<'a, T: Deserialize<'a>>(lines: &'a Lines) -> Result<T, FileError> {
    serde_json::from_str(&lines.text).map_err(|error| lines.fault(complaint(&error)))
}

pub(super) fn period_number(name: &str) -> Result<u8, String> {
    let index = CDF_PERIODS.iter().position(|known| known.eq_ignore_ascii_case(name));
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

    /// None before a period begins. One whose start is not stated begins at its first frame.
    fn frame(&mut self, line: &Line, number: usize) -> Result<Option<Frame>, String> {
        self.check_match(line.game.as_ref())?;
        let Some(period) = line.period.as_deref().map(period_number).transpose()? else {
            return Ok(None);
        };
        let (utc, first_frame) = &mut self.starts[usize::from(period) - 1];
        let by_count =
            first_frame.zip(self.rate_hz).map(|(first, hz)| (line.frame_id - first) / hz);
        let time_s = match (line.timestamp.as_deref().map(utc_seconds).transpose()?, self.rate_hz) {
            (Some(now), _) => now - *utc.get_or_insert(now - by_count.unwrap_or(0.0)),
            (None, Some(hz)) => (line.frame_id - *first_frame.get_or_insert(line.frame_id)) / hz,
            (None, None) => return Err("it has no timestamp, and the meta file no fps".to_owned()),
        };
        // Seconds since 1970 are exact to a little under a microsecond.
        let mut frame = Frame::new(number, period, (time_s * 1e4).round() / 1e4);
        let point = |x: Option<f32>, y| x.zip(y).map(Vec2::from);
        if let Some(ball) = &line.ball {
            (frame.ball, frame.height) = (point(ball.x, ball.y), ball.z);
            frame.in_play = ball.status.or(line.ball_status);
        }
        let players =
            line.teams.iter().flat_map(|it| it.home.players.iter().chain(&it.away.players));
        for spot in players {
            let (who, is_keeper) = self.person(&spot.id)?;
            point(spot.x, spot.y).map_or(Ok(()), |at| frame.add(Mark { who, is_keeper, at }))?;
        }
        for (spot, index) in line.officials.iter().flatten().zip(0..8) {
            let who = self.person(&spot.id).map_or(Who::Official(128 + index), |(who, _)| who);
            let mark = point(spot.x, spot.y).map(|at| Mark { who, is_keeper: false, at });
            mark.map_or(Ok(()), |mark| frame.add(mark))?;
        }
        Ok(Some(frame).filter(|frame| frame.time_s >= 0.0))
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
        tracking.is_simulated = about["tracking"]["name"] == SIMULATED;
        for (side, team) in Side::BOTH.into_iter().zip([meta.teams.home, meta.teams.away]) {
            tracking.colours[side as usize] = team.jersey_colour.as_deref().and_then(colour);
            (tracking.names[side as usize], register.teams[side as usize]) = (team.name, team.id);
            for member in team.players {
                let who = squads.enrol(Some(side), member.jersey_number)?;
                register.people.insert(member.id, (who, false));
            }
        }
        for Id { id } in meta.officials.unwrap_or_default() {
            register.people.insert(id.into_owned(), (squads.enrol(None, None)?, false));
        }
        squads.note(tracking);
        if let Some(Venue { pitch_length: Some(length), pitch_width: Some(width) }) = meta.venue {
            tracking.pitch = Some(PitchSize::new(length, width)?);
        }
        for period in meta.game.periods {
            let index = usize::from(period_number(&period.period)?) - 1;
            tracking.home_attacks_right[index] = period.play_direction.map(|it| it != "right_left");
            let start = period.start_time.as_deref().map(utc_seconds).transpose()?;
            register.starts[index] = (start, period.frame_id_start);
            register.last_frame = period.frame_id_end;
        }
        Ok(register)
    }

    pub(super) fn cdf_tracking(
        &mut self,
        path: &Path,
        register: &mut Register,
    ) -> Result<(), FileError> {
        path.clone_into(&mut self.tracking.frames_path);
        let (mut lines, mut last, mut outside) = (Lines::open(path, self.progress)?, 0.0_f64, 0);
        while advance(&mut lines)? {
            let line: Line = parse(&lines)?;
            last = last.max(line.frame_id);
            match register.frame(&line, lines.number).map_err(|cause| lines.fault(cause))? {
                Some(frame) => self.tracking.push(frame)?,
                None => outside += 1,
            }
        }
        self.tracking.tally(outside, "Frames left out because they lie in no period");
        match register.last_frame {
            Some(end) if last + 1.0 < end => {
                self.cut_short(&lines, &format!("it ends at frame {last}, and the match at {end}"))
            }
            _ => Ok(()),
        }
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
