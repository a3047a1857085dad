//! A recording in other programs' formats.

mod cdf;
mod cdf_events;
mod samples;
mod sportscode;
mod tables;

use std::path::{Path, PathBuf};

pub(crate) use cdf::export_cdf;
pub(crate) use sportscode::{Clip, export_sportscode};
pub(crate) use tables::export_tables;

use super::{
    SOURCE_MARK,
    events::{Logged, log},
};
use crate::{
    files::{Draft, FileError, Source},
    pitch::TeamSheets,
    record::Recording,
};

/// Each logged event, with the teams as they were when it began.
fn logged(recording: &Recording) -> Vec<(Logged, TeamSheets)> {
    let events: Vec<_> = recording.events().copied().collect();
    let (mut sheets, mut heard) = (recording.sheets().clone(), 0);
    let with_sheets = |row: Logged| {
        events[heard..row.index].iter().for_each(|event| sheets.note(event));
        heard = row.index;
        (row, sheets.clone())
    };
    log(&events).into_iter().map(with_sheets).collect()
}

/// Refuses to replace any of these files, unless the first shows them to be an earlier export.
fn may_fill(folder: &Path, names: &[&str]) -> Result<(), FileError> {
    let is_ours =
        Source::read(&folder.join(names[0])).is_ok_and(|it| it.text.contains(SOURCE_MARK));
    match names.iter().map(|name| folder.join(name)).find(|path| path.is_file()) {
        Some(path) if !is_ours => {
            Err(not_ours(&path).adding("it is left as it is, so choose another folder"))
        }
        _ => Ok(()),
    }
}

fn not_ours(path: &Path) -> FileError {
    FileError::new(path, "Touchline did not export it")
}

/// No file takes its name until all are written.
fn finish(drafts: impl IntoIterator<Item = Draft>) -> Result<Vec<PathBuf>, FileError> {
    let finish = |draft: Draft| {
        let path = draft.path.clone();
        draft.finish().map(|()| path)
    };
    drafts.into_iter().map(finish).collect()
}
