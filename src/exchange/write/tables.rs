//! The tables format: a folder with `tracking.csv` and `events.csv`.
//!
//! Every cell is a number or one of our own words, so nothing needs quoting.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    finish, logged,
    samples::{Sample, each_sample},
};
use crate::{
    exchange::{about, events::Logged, result::MatchResult},
    files::{Draft, FileError},
    pitch::{PlayerId, TeamSheets},
    record::Recording,
};

/// Writes the tables, with tracking at `rate` frames a second, and returns their paths.
pub(crate) fn export_tables(
    recording: &Recording,
    rate: f64,
    folder: &Path,
) -> Result<Vec<PathBuf>, FileError> {
    let mut tracking = Draft::create(&folder.join("tracking.csv"))?;
    tracking.write(|file| writeln!(file, "period,time,team,number,keeper,x,y,z,in_play"))?;
    each_sample(recording, rate, |sample| tracking.write(|file| write_frame(file, sample)))?;
    let mut events = Draft::create(&folder.join("events.csv"))?;
    events.write(|file| {
        writeln!(file, "period,time,type,team,number,x,y,end_time,end_x,end_y,outcome,receiver")?;
        logged(recording).iter().try_for_each(|(row, sheets)| write_event(file, row, sheets))
    })?;
    let mut about = Draft::create(&folder.join(about::NAME))?;
    let result = MatchResult::of(recording)?;
    about.write(|file| about::write(file, recording, &result))?;
    finish([about, tracking, events])
}

fn write_frame(file: &mut dyn Write, sample: &Sample) -> io::Result<()> {
    let (when, in_play) =
        (format!("{},{}", sample.period(), sample.time_s), u8::from(sample.is_in_play()));
    let (ball, height) = sample.ball();
    let ball = ball.map_or(",".to_owned(), |ball| format!("{:.2},{:.2}", ball.x, ball.y));
    let height = height.map_or(String::new(), |height| format!("{height:.2}"));
    writeln!(file, "{when},ball,,0,{ball},{height},{in_play}")?;
    sample.players().try_for_each(|(player, number, at)| {
        let (side, keeper) = (player.side(), u8::from(player.is_keeper()));
        writeln!(file, "{when},{side},{number},{keeper},{:.2},{:.2},,{in_play}", at.x, at.y)
    })
}

fn write_event(file: &mut dyn Write, row: &Logged, sheets: &TeamSheets) -> io::Result<()> {
    let number = |player: Option<PlayerId>| {
        player.map_or(String::new(), |it| sheets.shirt(it).number.to_string())
    };
    let end = row.end.map_or(",,".to_owned(), |(clock, at)| {
        // A still has no later frame for its ball to arrive in.
        let is_known = clock != row.clock || at == row.at;
        let time = if is_known { clock.elapsed.seconds().to_string() } else { String::new() };
        format!("{time},{:.2},{:.2}", at.x, at.y)
    });
    let (Logged { clock, side, at, .. }, kind) = (row, row.kind.name());
    writeln!(
        file,
        "{},{},{kind},{side},{},{:.2},{:.2},{end},{},{}",
        clock.period,
        clock.elapsed.seconds(),
        number(row.player),
        at.x,
        at.y,
        row.outcome_name().unwrap_or_default(),
        row.incoming.map_or(number(row.receiver), |on| on.to_string()),
    )
}
