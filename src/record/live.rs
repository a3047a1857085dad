//! The recording of a match that people are in. A failure stops the recording, never the match.

use std::path::{Path, PathBuf};

use super::{Recorder, Recording, unused_path};
use crate::{files::FileError, sim::Match};

/// The open recording, if there is one, and what has become of the last.
#[derive(Default)]
pub(crate) struct LiveRecording {
    open: Option<(Recorder, PathBuf)>,
    /// Where the last recording was saved, or why it was lost.
    pub outcome: Option<Result<PathBuf, FileError>>,
    has_branched: bool,
}

impl LiveRecording {
    pub(crate) fn start(folder: &Path, game: &Match) -> Self {
        let (mut recording, path) = (Self::default(), unused_path(folder, game.seed()));
        match Recorder::create(&path, game) {
            Ok(recorder) => recording.open = Some((recorder.live(), path)),
            Err(error) => recording.conclude(Err(error)),
        }
        recording
    }

    pub(crate) fn add(&mut self, game: &Match) {
        if let Some((recorder, _)) = &mut self.open
            && let Err(error) = recorder.add(game)
        {
            self.open = None;
            self.conclude(Err(error));
        }
    }

    pub(crate) fn finish(&mut self) {
        if let Some((recorder, path)) = self.open.take() {
            self.conclude(recorder.finish().map(|_| path));
        }
    }

    /// Ends the recording where the match goes back to a saved moment, and says how it ended.
    pub(crate) fn branch(&mut self) -> Option<String> {
        self.finish();
        self.has_branched = true;
        self.report()
    }

    /// The match up to now, unless it is no longer being recorded.
    pub(crate) fn so_far(&mut self) -> Option<Result<Recording, FileError>> {
        match (&mut self.open, &self.outcome) {
            (Some((recorder, _)), _) => Some(recorder.so_far()),
            (None, Some(Ok(path))) if !self.has_branched => Some(Recording::open(path)),
            _ => None,
        }
    }

    /// A sentence on how the last recording ended.
    pub(crate) fn report(&self) -> Option<String> {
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

impl Drop for LiveRecording {
    fn drop(&mut self) {
        self.finish();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        files::DataFolder,
        pitch::Tick,
        scenario::{Choices, Setup},
    };

    #[test]
    fn it_is_on_the_disk_as_it_grows_and_is_finished_if_it_is_dropped() {
        let (folder, setup) = (
            tempfile::tempdir().unwrap(),
            Setup::load(&DataFolder::shipped(), &Choices::default()),
        );
        let mut game = Match::new(Arc::new(setup.unwrap()), 1);
        let mut recording = LiveRecording::start(folder.path(), &game);
        let stored = || {
            Recording::open(&folder.path().join("match-1.tlr"))
                .map(|it| (it.last_tick(), it.is_whole()))
                .unwrap()
        };
        for _ in 0..1200 {
            game.step();
            recording.add(&game);
        }
        assert!(stored() >= (Tick(500), false) && !stored().1);
        drop(recording);
        assert_eq!(stored(), (Tick(1200), true));
    }
}
