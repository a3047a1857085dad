//! The football Common Data Format: a folder with its meta, match, tracking and event files.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, UNIX_EPOCH},
};

use chrono::{DateTime, SecondsFormat, Utc};
use serde_json::{Value, json};

use super::{
    cdf_events::{write_events, write_final_whistle},
    cdf_sheet::match_sheet,
    finish, logged,
    samples::{Sample, each_sample},
};
use crate::{
    exchange::{CDF_PERIODS, about::source_of, result::MatchResult},
    files::{Draft, FileError},
    pitch::{Colour, Shirt, Side, Tick},
    record::Recording,
};

const CDF_VERSION: &str = "0.3.2";
/// A recording has no date, so its match kicks off as the year 2000 begins.
const KICK_OFF_S: f64 = 946_684_800.0;
const INTERVAL_S: f64 = 900.0;

/// One period, as far as it has been written.
#[derive(Clone, Copy)]
struct Period {
    began: Tick,
    first_frame: u64,
    last_frame: u64,
    last_s: f64,
}

/// What the files must agree on.
pub(super) struct Register {
    pub id: String,
    pub source: String,
    periods: BTreeMap<u8, Period>,
    /// For each side, by number: whether he started, and whether he kept goal.
    pub squads: [BTreeMap<u8, (bool, bool)>; 2],
}

pub(super) fn player_id(shirt: Shirt) -> String {
    format!("{}_{}", shirt.side, shirt.number)
}

pub(super) fn period_name(period: u8) -> &'static str {
    CDF_PERIODS[usize::from(period.clamp(1, 5)) - 1]
}

/// To a centimetre.
pub(super) fn metres(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}

impl Register {
    /// A time in a period, in UTC.
    pub(super) fn utc(&self, period: u8, time_s: f64) -> String {
        let began = self.periods.get(&period).map_or(0.0, |period| period.began.seconds());
        let seconds =
            KICK_OFF_S + began + INTERVAL_S * f64::from(period.saturating_sub(1)) + time_s;
        let time = UNIX_EPOCH + Duration::from_millis((seconds * 1000.0).round() as u64);
        DateTime::<Utc>::from(time).to_rfc3339_opts(SecondsFormat::Millis, true)
    }

    pub(super) fn has_period(&self, period: u8) -> bool {
        self.periods.contains_key(&period)
    }

    /// A frame's number counts at the export's rate from its period's start.
    fn write_frame(&mut self, file: &mut dyn Write, sample: &Sample, rate: f64) -> io::Result<()> {
        let (number, is_first) = (sample.period(), self.periods.is_empty());
        let first_frame = self.periods.values().last().map_or(0, |period| period.last_frame + 1);
        let fresh =
            Period { began: sample.period_began(), first_frame, last_frame: 0, last_s: 0.0 };
        let period = self.periods.entry(number).or_insert(fresh);
        let frame = period.first_frame + (sample.time_s * rate).round() as u64;
        (period.last_frame, period.last_s) = (frame, sample.time_s);
        let (time, name, id) = (self.utc(number, sample.time_s), period_name(number), &self.id);
        write!(
            file,
            r#"{{"frame_id":{frame},"timestamp":"{time}","period":"{name}","match":{{"id":"{id}"}},"teams":{{"#
        )?;
        for (side, end) in Side::BOTH.into_iter().zip(["]},", "]}},"]) {
            write!(file, r#""{side}":{{"id":"{side}","players":["#)?;
            let team = sample.players().filter(|(player, ..)| player.side() == side);
            for (index, (player, number, at)) in team.enumerate() {
                let member = self.squads[side as usize].entry(number).or_insert((is_first, false));
                member.1 |= player.is_keeper();
                let (comma, id) =
                    (if index > 0 { "," } else { "" }, player_id(Shirt { side, number }));
                write!(file, r#"{comma}{{"id":"{id}","x":{:.2},"y":{:.2}}}"#, at.x, at.y)?;
            }
            file.write_all(end.as_bytes())?;
        }
        let (ball, height) = sample.ball();
        let [x, y, z] = [ball.map(|at| at.x), ball.map(|at| at.y), height].map(|it| it.map(metres));
        writeln!(
            file,
            r#""ball":{}}}"#,
            json!({"x": x, "y": y, "z": z, "status": sample.is_in_play()})
        )
    }

    /// A side's players as the meta file lists them, each with what `more` adds.
    pub(super) fn players(&self, side: Side, more: impl Fn(&mut Value, Shirt, bool)) -> Vec<Value> {
        let player = |(&number, &(is_starter, is_keeper)): (&u8, &(bool, bool))| {
            let shirt = Shirt { side, number };
            let mut player = json!({
                "id": player_id(shirt), "team_id": side.to_string(),
                "jersey_number": number, "is_starter": is_starter,
            });
            more(&mut player, shirt, is_keeper);
            player
        };
        self.squads[side as usize].iter().map(player).collect()
    }

    fn meta(&self, recording: &Recording, rate: f64) -> Value {
        let (mut periods, mut whistles) = (Vec::new(), Vec::new());
        for (&number, period) in &self.periods {
            let [start, end] = [0.0, period.last_s.max(1e-3)].map(|time| self.utc(number, time));
            periods.push(json!({
                "period": period_name(number), "play_direction": "left_right",
                "start_time": start, "end_time": end,
                "frame_id_start": period.first_frame, "frame_id_end": period.last_frame,
            }));
            whistles.extend([("start", start), ("end", end)].map(|(which, time)| {
                json!({"type": period_name(number), "sub_type": which, "time": time})
            }));
        }
        let [home, away] = Side::BOTH.map(|side| {
            let (sheet, players) = (&recording.sheets()[side], self.players(side, |_, _, _| {}));
            let Colour(red, green, blue) = sheet.kit.shirt;
            let colour = format!("#{red:02X}{green:02X}{blue:02X}");
            json!({"id": side.to_string(), "name": sheet.name, "jersey_colour": colour, "players": players})
        });
        let (size, version) = (2.0 * recording.layout().field.corner(), env!("CARGO_PKG_VERSION"));
        let maker = json!({"name": self.source, "version": version});
        let (mut event, kick_off) = (maker.clone(), self.utc(0, 0.0));
        event["collection_timing"] = json!("post_match");
        let mut tracking = event.clone();
        tracking["fps"] = json!(rate as u32);
        json!({
            "competition": {"id": "touchline", "name": self.source},
            "season": {"id": "touchline"},
            "match": {"id": self.id, "kickoff_time": kick_off, "periods": periods, "whistles": whistles},
            "teams": {"home": home, "away": away},
            "venue": {"id": "touchline", "pitch_length": metres(size.x), "pitch_width": metres(size.y)},
            "officials": [{"id": "referee", "type": "main_referee"}],
            "meta": {
                "tracking": tracking, "event": event, "meta": maker, "cdf": {"version": CDF_VERSION},
                "video": null, "landmarks": null, "ball": null,
            },
        })
    }
}

/// Writes the four files, with tracking at `rate` frames a second, and returns their paths.
pub(crate) fn export_cdf(
    recording: &Recording,
    rate: f64,
    folder: &Path,
) -> Result<Vec<PathBuf>, FileError> {
    if rate.fract() != 0.0 {
        return Err(FileError::new(
            folder,
            format!("CDF needs a whole number of frames a second, not {rate}"),
        ));
    }
    let source = source_of(recording);
    let kind = if recording.provenance().is_simulated() { "simulated" } else { "imported" };
    let id = format!("{kind}_{:016x}", recording.identity());
    let mut register =
        Register { id, source, periods: BTreeMap::new(), squads: Default::default() };
    let mut tracking = Draft::create(&folder.join("tracking.jsonl"))?;
    each_sample(recording, rate, |sample| {
        tracking.write(|file| register.write_frame(file, sample, rate))
    })?;
    let mut rows = logged(recording);
    rows.retain(|(row, _)| register.has_period(row.clock.period));
    for (row, sheets) in &rows {
        let incoming = row.incoming.map(|number| Shirt { side: row.side, number });
        let named = row.player.into_iter().chain(row.receiver).map(|it| sheets.shirt(it));
        // At a low rate, somebody may be in no frame.
        for shirt in named.chain(incoming) {
            register.squads[shirt.side as usize].entry(shirt.number).or_default();
        }
    }
    let mut events = Draft::create(&folder.join("events.jsonl"))?;
    events.write(|file| {
        write_events(file, &rows, &register)?;
        write_final_whistle(file, recording, &register)
    })?;
    let document = |name: &str, value: Value| {
        let mut draft = Draft::create(&folder.join(name))?;
        draft.write(|file| writeln!(file, "{value:#}")).map(|()| draft)
    };
    let meta = document("meta.json", register.meta(recording, rate))?;
    let sheet = match_sheet(&rows, &register, MatchResult::of(recording)?.shoot_out);
    finish([meta, document("match.json", sheet)?, tracking, events])
}
