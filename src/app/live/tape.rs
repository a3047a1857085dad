//! The recording of the match in the window. A failure stops the recording, never the match.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{files::FileError, record::Recorder, sim::Match};

/// The open recording, if there is one, and what has become of the last.
#[derive(Resource, Default)]
pub(in crate::app) struct Tape {
    open: Option<(Recorder, PathBuf)>,
    /// Where the last recording was saved, or why it was lost.
    pub outcome: Option<Result<PathBuf, FileError>>,
}

impl Tape {
    pub(super) fn start(&mut self, folder: &Path, seed: u64, game: &Match) {
        self.finish();
        self.outcome = None;
        let path = unused_path(folder, seed);
        match Recorder::create(&path, game) {
            Ok(recorder) => self.open = Some((recorder, path)),
            Err(error) => self.conclude(Err(error)),
        }
    }

    pub(super) fn add(&mut self, game: &Match) {
        if let Some((recorder, _)) = &mut self.open
            && let Err(error) = recorder.add(game)
        {
            self.open = None;
            self.conclude(Err(error));
        }
    }

    pub(super) fn finish(&mut self) {
        if let Some((recorder, path)) = self.open.take() {
            self.conclude(recorder.finish().map(|_| path));
        }
    }

    /// A sentence on how the last recording ended.
    pub(in crate::app) fn report(&self) -> Option<String> {
        self.outcome.as_ref().map(|outcome| match outcome {
            Ok(path) => format!("Saved the recording as {}", path.display()),
            Err(error) => format!("This match is not recorded: {error}"),
        })
    }

    fn conclude(&mut self, outcome: Result<PathBuf, FileError>) {
        self.outcome = Some(outcome);
        eprintln!("{}", self.report().unwrap_or_default());
    }
}

/// A match that a person played cannot be made again from its seed, so none is overwritten.
fn unused_path(folder: &Path, seed: u64) -> PathBuf {
    let mut path = folder.join(format!("match-{seed}.tlr"));
    let mut copy = 1;
    while path.exists() {
        copy += 1;
        path = folder.join(format!("match-{seed}-{copy}.tlr"));
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_match_with_one_seed_gets_a_name_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["match-7.tlr", "match-7-2.tlr", "match-7-3.tlr"] {
            let path = unused_path(folder.path(), 7);
            assert_eq!(path, folder.path().join(name));
            std::fs::write(path, "").unwrap();
        }
    }
}
