//! Trainees' answers: as they are saved, as they come back from a pack, and added up.

mod answer_file;
mod report;
mod sitting;

use std::path::{Path, PathBuf};

pub(crate) use answer_file::{AnswerFile, Key};
pub(crate) use report::{Report, export_csv};
pub(crate) use sitting::{Marked, Sitting};

use crate::{
    files::{DataFolder, Gathered, has_extension},
    results::ResultsFile,
};

/// The sittings in these files and folders, by name and time. Answers to a pack are marked by the
/// keys and lessons in `data`.
pub(crate) fn gather(paths: &[PathBuf], data: &DataFolder) -> (Vec<Sitting>, Gathered) {
    let read = |path: &Path| match has_extension(path, AnswerFile::EXTENSION) {
        true => AnswerFile::mark(path, data),
        false => Sitting::read(path),
    };
    Sitting::gather_by(paths, &[Sitting::EXTENSION, AnswerFile::EXTENSION], read)
}
