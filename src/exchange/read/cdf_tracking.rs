//! The Common Data Format's tracking: a line of JSON for each frame.

use std::{borrow::Cow, collections::BTreeSet, path::Path};

use serde::Deserialize;
use serde_json::Value;

use super::{
    Reader,
    cdf::{Both, Id, Register, advance, parse, period_number, utc_seconds},
    lines::Lines,
};
use crate::{
    exchange::tracking::{Frame, Mark, Who},
    files::FileError,
    pitch::{Side, Vec2},
};

/// The names that [`Line`] reads, at any depth.
const USED: [&str; 18] = [
    "frame_id",
    "timestamp",
    "period",
    "match",
    "id",
    "teams",
    "home",
    "away",
    "players",
    "x",
    "y",
    "z",
    "ball",
    "status",
    "ball_status",
    "officials",
    "referees",
    "team_id",
];
/// One line in this many is searched for other names, which is slow.
const SEARCHED_EVERY: usize = 100;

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

fn find_unused(value: &Value, unused: &mut BTreeSet<String>) {
    value.as_array().into_iter().flatten().for_each(|item| find_unused(item, unused));
    for (name, inner) in value.as_object().into_iter().flatten() {
        match USED.contains(&name.as_str()) {
            true => find_unused(inner, unused),
            false => _ = unused.insert(name.clone()),
        }
    }
}

impl Register {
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
        }
        frame.in_play = line.ball.as_ref().and_then(|ball| ball.status).or(line.ball_status);
        let teams =
            line.teams.iter().flat_map(|it| Side::BOTH.into_iter().zip([&it.home, &it.away]));
        for (side, spot) in
            teams.flat_map(|(side, it)| it.players.iter().map(move |spot| (side, spot)))
        {
            let (who, is_keeper) = self.member(side, &spot.id)?;
            point(spot.x, spot.y).map_or(Ok(()), |at| frame.add(Mark { who, is_keeper, at }))?;
        }
        for (spot, index) in line.officials.iter().flatten().zip(128..=u8::MAX) {
            let who = self.members.get(&(None, spot.id.to_string())).copied();
            let who = who.unwrap_or(Who::Official(index));
            let mark = point(spot.x, spot.y).map(|at| Mark { who, is_keeper: false, at });
            mark.map_or(Ok(()), |mark| frame.add(mark))?;
        }
        Ok(Some(frame).filter(|frame| frame.time_s >= 0.0))
    }
}

impl Reader<'_> {
    pub(super) fn cdf_tracking(
        &mut self,
        path: &Path,
        register: &mut Register,
    ) -> Result<(), FileError> {
        path.clone_into(&mut self.tracking.frames_path);
        let (mut lines, mut last, mut outside) = (Lines::open(path, self.progress)?, 0.0_f64, 0);
        let is_unstated = register.starts.map(|start| start == (None, None));
        let mut unused = BTreeSet::new();
        while advance(&mut lines)? {
            let line: Line = parse(&lines)?;
            if self.tracking.frames.len().is_multiple_of(SEARCHED_EVERY) {
                find_unused(&parse(&lines)?, &mut unused);
            }
            last = last.max(line.frame_id);
            match register.frame(&line, lines.number).map_err(|cause| lines.fault(cause))? {
                Some(frame) => self.tracking.push(frame)?,
                None => outside += 1,
            }
        }
        self.tracking.tally(outside, "Frames left out because they lie in no period");
        self.tracking.name_unused("Fields of the tracking", unused);
        for index in (0..5).filter(|&it| is_unstated[it] && register.starts[it] != (None, None)) {
            let period = index + 1;
            self.tracking
                .note(format!("No start is stated for period {period}, so it is its first frame."));
        }
        match register.last_frame {
            Some(end) if last + 1.0 < end => {
                self.cut_short(&lines, &format!("it ends at frame {last}, and the match at {end}"))
            }
            _ => Ok(()),
        }
    }
}
