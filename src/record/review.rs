//! A reviewer's bookmarks, notes and rulings, kept in a file beside the recording.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{
    files::{FileError, Source, Version, refuse_read_only, save},
    pitch::{Card, Tick},
    platform::storage,
};

/// What the reviewer would have given.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
pub(crate) enum Opinion {
    #[strum(to_string = "Call confirmed")]
    Confirmed,
    #[strum(to_string = "No offence")]
    NoOffence,
    Offside,
    Goal,
    #[strum(to_string = "No goal")]
    NoGoal,
    Advantage,
    #[strum(to_string = "Direct free kick")]
    DirectFreeKick,
    #[strum(to_string = "Indirect free kick")]
    IndirectFreeKick,
    Penalty,
    Retake,
    #[strum(to_string = "Another restart")]
    OtherRestart,
}

/// A moment that the reviewer has marked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bookmark {
    pub tick: u32,
    #[serde(default)]
    pub note: String,
    #[serde(default)]
    pub ruling: Option<Opinion>,
    #[serde(default)]
    pub card: Option<Card>,
}

impl Bookmark {
    pub(crate) fn at(&self) -> Tick {
        Tick(self.tick)
    }
}

/// The file's layout.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: Version<1>,
    recording: String,
    bookmarks: Vec<Bookmark>,
}

impl Stored {
    /// With its bookmarks in order. A second one at a tick could never be seen.
    fn read(source: &Source) -> Result<Self, FileError> {
        let mut stored: Self = source.parse()?;
        stored.bookmarks.sort_by_key(|bookmark| bookmark.tick);
        match stored.bookmarks.windows(2).find(|pair| pair[0].tick == pair[1].tick) {
            Some([Bookmark { tick, .. }, _]) => Err(source
                .error_at_last(&format!("tick: {tick}"), format!("tick {tick} is marked twice"))),
            _ => Ok(stored),
        }
    }
}

/// The bookmarks of one recording, in order of time.
#[derive(Debug)]
pub(crate) struct Review {
    pub path: PathBuf,
    pub bookmarks: Vec<Bookmark>,
    recording: String,
    /// The file as it was last read or written, if there is one.
    on_disk: Option<String>,
}

fn read_if_there(path: &Path) -> Result<Option<Source>, FileError> {
    storage::exists(path).then(|| Source::read(path)).transpose()
}

impl Review {
    /// `identity` tells the recording from another that has since taken its name.
    pub(crate) fn beside(recording: &Path, identity: u64) -> Result<Self, FileError> {
        let (path, recording) = (Self::path_beside(recording), format!("{identity:016x}"));
        let Some(source) = read_if_there(&path)? else {
            return Ok(Self { path, bookmarks: Vec::new(), recording, on_disk: None });
        };
        let stored = Stored::read(&source)?;
        if stored.recording != recording {
            return Err(source.error_at("recording", "this is the review of another recording"));
        }
        Ok(Self { path, bookmarks: stored.bookmarks, recording, on_disk: Some(source.text) })
    }

    pub(crate) fn path_beside(recording: &Path) -> PathBuf {
        recording.with_extension("review")
    }

    /// How many bookmarks a sound file has, whichever recording it is of.
    pub(crate) fn check(path: &Path) -> Result<usize, FileError> {
        Ok(Stored::read(&Source::read(path)?)?.bookmarks.len())
    }

    pub(crate) fn at(&self, tick: Tick) -> Option<&Bookmark> {
        self.bookmarks.iter().find(|bookmark| bookmark.at() == tick)
    }

    /// The bookmark at a tick, made if there is none.
    pub(crate) fn mark(&mut self, tick: Tick) -> &mut Bookmark {
        let place = self.bookmarks.partition_point(|bookmark| bookmark.at() < tick);
        if self.at(tick).is_none() {
            self.bookmarks.insert(place, Bookmark { tick: tick.0, ..Bookmark::default() });
        }
        &mut self.bookmarks[place]
    }

    /// Refuses to replace what someone else has written since, such as a second window.
    pub(crate) fn save(&mut self) -> Result<(), FileError> {
        refuse_read_only(&self.path)?;
        let there = read_if_there(&self.path)?.map(|source| source.text);
        if there.is_some() && there != self.on_disk {
            let cause = "something else has changed it; open the recording again to read it";
            return Err(FileError::new(&self.path, cause));
        }
        let (recording, bookmarks) = (self.recording.clone(), self.bookmarks.clone());
        let layout = ron::ser::PrettyConfig::new().depth_limit(2);
        let text =
            ron::ser::to_string_pretty(&Stored { version: Version, recording, bookmarks }, layout)
                .map_err(|cause| FileError::new(&self.path, cause))?
                + "\n";
        save(&self.path, |file| file.write_all(text.as_bytes()))?;
        self.on_disk = Some(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn notes_and_rulings_come_back_as_they_were_written_and_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Review::beside(&folder.path().join("a.tlr"), 7).unwrap();
        let mut review = open();
        review.mark(Tick(900)).note = "\"Studs up\"\n), tick: 3 — née \\".to_owned();
        review.save().unwrap();
        review.mark(Tick(50)).ruling = Some(Opinion::Penalty);
        review.mark(Tick(900)).card = Some(Card::Red);
        review.save().unwrap();
        assert_eq!(open().bookmarks, review.bookmarks);
        assert_eq!(review.bookmarks.iter().map(|mark| mark.tick).collect::<Vec<_>>(), [50, 900]);
    }

    #[test]
    fn a_broken_newer_or_foreign_file_is_refused_by_name_and_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (recording, path) = (folder.path().join("a.tlr"), folder.path().join("a.review"));
        let mut opened_before = Review::beside(&recording, 7).unwrap();
        for (text, cause) in [
            ("(version: 1, recording: 5", "a.review:1:"),
            ("(version: 2, pages: [])", "version 2"),
            ("(version: 1, recording: \"8\", bookmarks: [])", "another recording"),
        ] {
            fs::write(&path, text).unwrap();
            let error = Review::beside(&recording, 7).unwrap_err().to_string();
            assert!(error.contains("a.review") && error.contains(cause), "{error}");
            assert!(opened_before.save().is_err());
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[test]
    fn the_stored_sample_still_opens() {
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/offside.tlr");
        let review = Review::beside(&sample, 0x0123_4567_89ab_cdef).unwrap();
        let rulings: Vec<_> =
            review.bookmarks.iter().map(|mark| (mark.ruling, mark.card)).collect();
        assert_eq!(rulings[1], (Some(Opinion::DirectFreeKick), Some(Card::Yellow)));
    }
}
