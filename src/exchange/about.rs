//! `about.txt`, which may lie beside tables and says what their columns cannot.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{SIMULATED, result::MatchResult, tracking::Tracking};
use crate::{
    files::{FileError, Source},
    pitch::Side,
    platform::storage,
    record::Recording,
};

pub(super) const NAME: &str = "about.txt";
/// An imported period may be far longer than a simulated one.
const MINUTES: std::ops::RangeInclusive<f32> = 0.1..=2880.0;

/// Who made the data, as an export names him.
pub(super) fn source_of(recording: &Recording) -> String {
    match recording.provenance().imported() {
        Some(imported) if !imported.is_simulated => format!("Touchline (from {})", imported.format),
        _ => SIMULATED.to_owned(),
    }
}

pub(super) fn write(
    file: &mut dyn Write,
    recording: &Recording,
    result: &MatchResult,
) -> io::Result<()> {
    let size = 2.0 * recording.layout().field.corner();
    writeln!(file, "source: {}\npitch: {}x{}", source_of(recording), size.x, size.y)?;
    writeln!(file, "minutes: {:.3}", recording.half_length().seconds() / 30.0)?;
    for (key, score) in [("score", result.stated_score()), ("shoot-out", result.shoot_out)] {
        score.map_or(Ok(()), |[home, away]| writeln!(file, "{key}: {home}-{away}"))?;
    }
    Side::BOTH.into_iter().try_for_each(|side| {
        writeln!(file, "{side}: {}", recording.sheets()[side].name.replace(char::is_control, " "))
    })
}

fn score(text: &str) -> Result<[u16; 2], String> {
    let goals = |part: &str| part.trim().parse().ok();
    let both =
        text.split_once(['-', '–', ':']).and_then(|(home, away)| goals(home).zip(goals(away)));
    both.map(Into::into).ok_or_else(|| "write home's goals and then away's, as in 2-1".to_owned())
}

/// Reads what it knows, and names the rest, since the file's name is one that anybody may use.
pub(super) fn read(path: &Path, tracking: &mut Tracking) -> Result<(), FileError> {
    if storage::inspect(path).is_ok_and(|file| file.bytes <= "\u{feff}\r\n".len() as u64) {
        return Ok(());
    }
    let (source, mut unused) = (Source::read(path)?, Vec::new());
    path.clone_into(&mut tracking.stated.path);
    let text = source.text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (text, line) in text.split(['\n', '\r']).zip(1..).filter(|it| !it.0.trim().is_empty()) {
        let fault = |cause: String| FileError::at_line(path, line, cause);
        let (key, value) = text.split_once([':', '=']).unwrap_or_default();
        match (key.trim().to_lowercase().as_str(), value.trim()) {
            ("source", name) => tracking.made_by(name),
            ("pitch", size) => tracking.pitch = Some(size.parse().map_err(fault)?),
            ("minutes", minutes) => {
                let minutes = minutes.replace(',', ".").parse().ok();
                let cause = || fault("give 0.1 to 2880 minutes".to_owned());
                tracking.minutes =
                    Some(minutes.filter(|it| MINUTES.contains(it)).ok_or_else(cause)?);
            }
            ("score" | "result", goals) => {
                tracking.stated.score = Some(score(goals).map_err(fault)?)
            }
            ("shoot-out" | "shootout" | "penalties", goals) => {
                tracking.stated.shoot_out = Some(score(goals).map_err(fault)?);
            }
            ("home", name) => tracking.names[0] = Some(name.to_owned()),
            ("away", name) => tracking.names[1] = Some(name.to_owned()),
            ("direction", word) if word.eq_ignore_ascii_case("unknown") => {
                tracking.ways = [None; _]
            }
            _ => unused.push(line.to_string()),
        }
    }
    tracking.name_unused(format_args!("Lines of {NAME}"), unused);
    Ok(())
}
