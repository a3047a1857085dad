//! Bodies as they are drawn and judged: a row for each capsule of each person, and one for the ball.
//!
//! Every cell is a number or one of our own words, so nothing needs quoting.

use std::{
    io::{self, Write},
    path::Path,
};

use crate::{
    body::pose::{Capsule, Pose},
    files::{FileError, save},
    pitch::{PlayerId, Segment, Snapshot, Tick},
    record::Recording,
};

pub(crate) const POSES_HEADER: &str = "period,time,team,number,part,x1,y1,z1,x2,y2,z2,radius";

/// Writes every recorded frame from one tick to another.
pub(crate) fn export_poses(
    recording: &Recording,
    [from, to]: [Tick; 2],
    path: &Path,
) -> Result<(), FileError> {
    let frames = recording.frames_between(from, to)?;
    save(path, |file| {
        writeln!(file, "{POSES_HEADER}")?;
        let mut wanted = frames.iter().filter(|frame| (from..=to).contains(&frame.tick));
        wanted.try_for_each(|frame| write_frame(file, frame, recording))
    })
}

fn write_frame(file: &mut dyn Write, frame: &Snapshot, recording: &Recording) -> io::Result<()> {
    let when = format!("{},{}", frame.clock.period, frame.clock.elapsed.seconds());
    let mut row = |who: &str, part: &dyn std::fmt::Display, Capsule { ends: [a, b], radius }| {
        let ends =
            format_args!("{:.3},{:.3},{:.3},{:.3},{:.3},{:.3}", a.x, a.y, a.z, b.x, b.y, b.z);
        writeln!(file, "{when},{who},{part},{ends},{radius}")
    };
    if recording.provenance().sees_ball(frame.tick) {
        row("ball,", &"ball", Capsule::ball(frame.ball.position))?;
    }
    let players = PlayerId::all().zip(&frame.players);
    let players =
        players.map(|(player, figure)| (format!("{},{}", player.side(), figure.number), figure));
    let officials =
        (1..).zip(&frame.officials).map(|(number, figure)| (format!("official,{number}"), figure));
    for (who, figure) in players.chain(officials).filter(|(_, figure)| figure.is_drawn()) {
        let pose = Pose::playing(figure, frame.ball.position);
        Segment::ALL.iter().try_for_each(|&segment| row(&who, &segment, pose.capsule(segment)))?;
    }
    Ok(())
}
