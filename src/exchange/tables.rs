//! The tables format: a folder with `tracking.csv` and `events.csv`.
//!
//! Every cell is a number or one of our own words, so nothing needs quoting.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::events::{Logged, log};
use crate::{
    files::{Draft, FileError},
    pitch::{PlayerId, Snapshot},
    record::Recording,
};

/// Writes both tables, with tracking at `rate` frames a second, and returns their paths.
pub(crate) fn export_tables(
    recording: &Recording,
    rate: f64,
    folder: &Path,
) -> Result<[PathBuf; 2], FileError> {
    let mut tracking = Draft::create(&folder.join("tracking.csv"))?;
    tracking.write(|file| writeln!(file, "period,time,team,number,keeper,x,y,z,in_play"))?;
    let mut before: Option<Snapshot> = None;
    let mut sample = 0_u32;
    for frames in recording.frames() {
        for frame in frames? {
            let last = before.take().filter(|last| last.clock.period == frame.clock.period);
            if last.is_none() {
                sample = 0;
            }
            let due = |sample: u32| f64::from(sample) / rate;
            while due(sample) <= frame.clock.elapsed.seconds() + 1e-9 {
                let pair = (last.as_ref().unwrap_or(&frame), &frame);
                tracking.write(|file| write_frame(file, pair, due(sample)))?;
                sample += 1;
            }
            before = Some(frame);
        }
    }
    let mut events = Draft::create(&folder.join("events.csv"))?;
    events.write(|file| {
        writeln!(file, "period,time,type,team,number,x,y,end_time,end_x,end_y,outcome,receiver")?;
        let rows = log(&recording.events().copied().collect::<Vec<_>>());
        let mut numbers = PlayerId::all()
            .map(|player| recording.sheets().shirt(player).number)
            .collect::<Vec<_>>();
        rows.iter().try_for_each(|row| {
            write_event(file, row, &numbers)?;
            if let (Some(place), Some(on)) = (row.player, row.incoming) {
                numbers[place.index()] = on;
            }
            Ok(())
        })
    })?;
    let paths = [tracking.path.clone(), events.path.clone()];
    tracking.finish()?;
    events.finish()?;
    Ok(paths)
}

/// The rows for a `time` between two frames.
fn write_frame(
    file: &mut dyn Write,
    (from, to): (&Snapshot, &Snapshot),
    time: f64,
) -> io::Result<()> {
    let (start, end) = (from.clock.elapsed.seconds(), to.clock.elapsed.seconds());
    let along = if end > start { ((time - start) / (end - start)) as f32 } else { 1.0 };
    let state = if along > 0.999 { to } else { from };
    let in_play = u8::from(state.restart.is_none());
    let when = format!("{},{}", to.clock.period, (time * 1000.0).round() / 1000.0);
    // A dead ball may be replaced between two frames, and has then been nowhere in between.
    let ball = match to.restart {
        Some(_) if from.restart.is_some() => state.ball.position,
        _ => from.ball.position.lerp(to.ball.position, along),
    };
    writeln!(file, "{when},ball,,0,{:.2},{:.2},{:.2},{in_play}", ball.x, ball.y, ball.z)?;
    for player in PlayerId::all().filter(|player| state.players[player.index()].playing) {
        let [a, b] = [from, to].map(|frame| &frame.players[player.index()]);
        let figure = &state.players[player.index()];
        let place =
            if a.number == b.number { a.position.lerp(b.position, along) } else { figure.position };
        let (side, keeper) = (player.side(), u8::from(player.is_keeper()));
        writeln!(
            file,
            "{when},{side},{},{keeper},{:.2},{:.2},,{in_play}",
            figure.number, place.x, place.y
        )?;
    }
    Ok(())
}

fn write_event(file: &mut dyn Write, row: &Logged, numbers: &[u8]) -> io::Result<()> {
    let number =
        |player: Option<PlayerId>| player.map_or(String::new(), |p| numbers[p.index()].to_string());
    let end = row.end.map_or(",,".to_owned(), |(clock, at)| {
        format!("{},{:.2},{:.2}", clock.elapsed.seconds(), at.x, at.y)
    });
    let Logged { clock, kind, side, at, .. } = row;
    writeln!(
        file,
        "{},{},{kind},{side},{},{:.2},{:.2},{end},{},{}",
        clock.period,
        clock.elapsed.seconds(),
        number(row.player),
        at.x,
        at.y,
        row.outcome.unwrap_or_default(),
        row.incoming.map_or(number(row.receiver), |on| on.to_string()),
    )
}
