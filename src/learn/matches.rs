//! The matches to learn from, each once, whether it comes as a recording, as tables or as both.

use std::path::{Path, PathBuf};

use super::sources::Log;
use crate::{
    files::{FileError, Gathered, Reach, Wanted, counted_once, gather, list_folder},
    pitch::{Shirt, Vec2},
    platform::storage,
    record::Recording,
};

/// An export and an import may each move a ball's time and its end by this much.
const DRIFT_S: f64 = 0.25;
const DRIFT_M: f32 = 3.0;
/// Two sources are one match if this share of the balls in the longer are in the other too.
const SHARED: f64 = 0.8;

/// What any format keeps of a ball that was played.
struct Ball {
    period: u8,
    time_s: f64,
    by: Option<Shirt>,
    end: Option<Vec2>,
}

/// In order of time.
fn balls(source: &Path) -> Result<Vec<Ball>, FileError> {
    let mut balls = Vec::from_iter(Log::read(source)?.plays.iter().map(|play| {
        let by = play.scene.as_ref().map(|(player, frame)| Shirt {
            side: player.side(),
            number: frame.players[player.index()].number,
        });
        Ball { period: play.period, time_s: play.time_s, by, end: play.end }
    }));
    balls.sort_by(|a, b| a.period.cmp(&b.period).then(a.time_s.total_cmp(&b.time_s)));
    Ok(balls)
}

fn are_one_match(ours: &[Ball], theirs: &[Ball]) -> bool {
    let is_shared = |ball: &&Ball| {
        let [from, to] = [-DRIFT_S, DRIFT_S].map(|drift| {
            theirs.partition_point(|it| (it.period, it.time_s) < (ball.period, ball.time_s + drift))
        });
        theirs[from..to].iter().any(|other| {
            other.by.zip(ball.by).is_none_or(|(a, b)| a == b)
                && other.end.zip(ball.end).is_none_or(|(a, b)| a.distance(b) < DRIFT_M)
        })
    };
    let shared = ours.iter().filter(is_shared).count();
    shared > 0 && shared as f64 >= SHARED * ours.len().max(theirs.len()) as f64
}

/// Recordings, and folders of tables. Of two forms of one match the fuller is kept: a recording
/// that was played here, or else the first.
pub(super) fn each_once(paths: &[PathBuf]) -> Result<Gathered, FileError> {
    for path in paths {
        storage::inspect(path).map_err(|cause| FileError::io(path, cause))?;
    }
    let wanted =
        Wanted { kind: "recording", is_one: &Recording::is_listed, reach: Reach::FilesAndFolder };
    let mut gathered = gather(paths, wanted).whole()?;
    let Gathered { sources, notes, .. } = &mut gathered;
    let (mut originals, mut others) = (Vec::new(), Vec::new());
    for source in sources.clone() {
        let recording = Recording::is_one(&source).then(|| Recording::open(&source)).transpose()?;
        notes.extend(recording.as_ref().and_then(Recording::warning));
        match recording.is_some_and(|it| it.provenance().imported().is_none()) {
            true => originals.push(source),
            false => others.push(source),
        }
    }
    if others.is_empty() || sources.len() == 1 {
        return Ok(gathered);
    }
    // Repetitions of a drill may be much alike, so originals are not held against each other.
    let read = originals.into_iter().map(|source| Ok((balls(&source)?, source)));
    let mut kept = read.collect::<Result<Vec<_>, FileError>>()?;
    for source in others {
        let holds_recordings =
            || list_folder(&source).is_ok_and(|all| all.iter().any(|it| Recording::is_listed(it)));
        match balls(&source) {
            Ok(new) => match kept.iter().find(|(old, _)| are_one_match(old, &new)) {
                Some((_, first)) if storage::is_folder(&source) => notes.push(format!(
                    "the match whose tables are in {}",
                    counted_once(&source, first)
                )),
                Some((_, first)) => notes.push(counted_once(&source, first)),
                None => kept.push((new, source)),
            },
            Err(error) if holds_recordings() => notes.push(left_out(&source, &error)?),
            Err(error) => return Err(error),
        }
    }
    sources.retain(|source| kept.iter().any(|(_, kept)| kept == source));
    Ok(gathered)
}

fn left_out(folder: &Path, why: &FileError) -> Result<String, FileError> {
    let mut files = list_folder(folder)?;
    files.retain(|file| storage::is_file(file) && !Recording::is_listed(file));
    Ok(format!("{} ({why})", crate::files::left_out(folder, &files, "recording or match data")))
}
