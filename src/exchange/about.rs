//! `about.txt`, which may lie beside tables and says what their columns cannot.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{SIMULATED, tracking::Tracking};
use crate::{
    files::{FileError, Source},
    pitch::Side,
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

pub(super) fn write(file: &mut dyn Write, recording: &Recording) -> io::Result<()> {
    let size = 2.0 * recording.layout().field.corner();
    writeln!(file, "source: {}\npitch: {}x{}", source_of(recording), size.x, size.y)?;
    writeln!(file, "minutes: {:.3}", recording.half_length().seconds() / 30.0)?;
    Side::BOTH.into_iter().try_for_each(|side| {
        writeln!(file, "{side}: {}", recording.sheets()[side].name.replace(char::is_control, " "))
    })
}

/// Lines that are not ours are passed over, since the name is one that anybody may use.
pub(super) fn read(folder: &Path, tracking: &mut Tracking) -> Result<(), FileError> {
    let Ok(source) = Source::read(&folder.join(NAME)) else { return Ok(()) };
    for (text, line) in source.text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let Some((key, value)) = text.split_once(':') else { continue };
        match (key.trim().to_lowercase().as_str(), value.trim()) {
            ("source", name) => tracking.is_simulated = name == SIMULATED,
            ("pitch", size) => {
                let size = size.parse().map_err(|it| FileError::at_line(&source.path, line, it));
                tracking.pitch = Some(size?);
            }
            ("minutes", minutes) => {
                let minutes = minutes.replace(',', ".").parse().ok();
                let cause = || FileError::at_line(&source.path, line, "give 0.1 to 2880 minutes");
                tracking.minutes =
                    Some(minutes.filter(|it| MINUTES.contains(it)).ok_or_else(cause)?);
            }
            ("home", name) => tracking.names[0] = Some(name.to_owned()),
            ("away", name) => tracking.names[1] = Some(name.to_owned()),
            _ => {}
        }
    }
    Ok(())
}
