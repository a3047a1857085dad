//! A recording in other programs' formats.

mod cdf;
mod cdf_events;
mod cdf_sheet;
mod poses;
mod samples;
mod sportscode;
mod tables;

use std::path::PathBuf;

pub(crate) use cdf::export_cdf;
pub(crate) use poses::{POSES_HEADER, export_poses};
pub(crate) use sportscode::{Clip, export_sportscode};
pub(crate) use tables::export_tables;

use super::{
    about,
    events::{Logged, log},
};
use crate::{
    files::{Draft, FileError},
    pitch::TeamSheets,
    record::Recording,
};

/// The files of each export. The first names the source and the teams.
pub(crate) const TABLES_FILES: [&str; 3] = [about::NAME, "tracking.csv", "events.csv"];
pub(crate) const CDF_FILES: [&str; 4] =
    ["meta.json", "match.json", "tracking.jsonl", "events.jsonl"];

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

/// No file takes its name until all are written.
fn finish(drafts: impl IntoIterator<Item = Draft>) -> Result<Vec<PathBuf>, FileError> {
    let finish = |draft: Draft| {
        let path = draft.path.clone();
        draft.finish().map(|()| path)
    };
    drafts.into_iter().map(finish).collect()
}
