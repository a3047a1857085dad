//! The small file that a trainee sends back from a pack, and the key that it is marked by.

use std::{
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use serde::{Deserialize, Serialize};

use super::{Marked, Sitting};
use crate::{
    files::{DataFolder, FileError, Source, Version, counted, save, to_text},
    platform::storage,
    refereeing::{Answer, Kind, Ruling, lesson::Lesson},
    results::{Name, store::check_stamp},
};

/// Some hundred times the size of the longest.
const LARGEST_BYTES: u64 = 1 << 20;

/// The right answers to a pack. It stays with the instructor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Key {
    version: Version<1>,
    /// A hash of the clips, and of nothing that tells an answer.
    pub pack: u32,
    pub title: String,
    pub rulings: Vec<Ruling>,
}

/// `lesson/page.js` writes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnswerFile {
    #[serde(rename = "version")]
    _version: Version<1>,
    pack: u32,
    title: String,
    name: Name,
    started: String,
    pub answers: Vec<Ruling>,
    check: u32,
}

impl Key {
    pub(crate) const EXTENSION: &str = "tlk";

    pub(crate) fn of(lesson: &Lesson) -> Self {
        let rulings = lesson.items.iter().map(|it| it.ruling).collect();
        Self { version: Version, pack: lesson.identity(), title: lesson.name.clone(), rulings }
    }

    fn path(pack: u32, data: &DataFolder) -> PathBuf {
        data.results().with_file_name("keys").join(format!("{pack}.{}", Self::EXTENSION))
    }

    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        Source::read(path)?.parse()
    }

    /// Its pack can then be marked however the lesson is changed.
    pub(crate) fn keep(&self, data: &DataFolder) -> Result<(), FileError> {
        save(&Self::path(self.pack, data), |file| file.write_all(to_text(self).as_bytes()))
    }

    /// A saved lesson that still has the pack's clips goes first, since its rulings may have been
    /// corrected.
    fn find(pack: u32, data: &DataFolder) -> Result<Option<Self>, FileError> {
        let read = |name: String| Lesson::source(data, &name).ok()?.parse::<Lesson>().ok();
        let mut keys =
            data.names_in("lessons").into_iter().filter_map(read).map(|it| Self::of(&it));
        let (path, found) = (Self::path(pack, data), keys.find(|it| it.pack == pack));
        match found {
            None if storage::exists(&path) => Self::read(&path).map(Some),
            found => Ok(found),
        }
    }
}

impl AnswerFile {
    pub(crate) const EXTENSION: &str = "tla";

    /// FNV-1a, of everything that a mark depends on. It finds damage, and is no guard against cheating.
    fn sum(&self) -> u32 {
        let digits =
            |it: &Ruling| format!("{}{}{}", it.decision as u8, it.restart as u8, it.card as u8);
        let text = format!(
            "{}{}{}",
            self.pack,
            self.started,
            String::from_iter(self.answers.iter().map(digits))
        );
        text.bytes()
            .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        if storage::inspect(path).is_ok_and(|it| it.bytes > LARGEST_BYTES) {
            return Err(FileError::new(path, "a file of answers may be 1 MiB at most"));
        }
        let source = Source::read(path)?;
        let file: Self = source.parse()?;
        check_stamp(&file.started, &source)?;
        match file.check == file.sum() {
            true => Ok(file),
            false => {
                Err(source.error_at("check:", "it is damaged or has been edited; ask for it again"))
            }
        }
    }

    pub(crate) fn mark(path: &Path, data: &DataFolder) -> Result<Sitting, FileError> {
        let Self { pack, title, name, started, answers, .. } = Self::read(path)?;
        let Some(key) = Key::find(pack, data)? else {
            let cause = format!(
                "it answers a pack of {title:.80?} that was not made here; mark it where the pack \
                 was made, or import that lesson"
            );
            return Err(FileError::new(path, cause));
        };
        if answers.len() != key.rulings.len() {
            let [given, asked] =
                [counted(answers.len(), "answer"), counted(key.rulings.len(), "clip")];
            return Err(FileError::new(path, format!("it has {given}, and its pack has {asked}")));
        }
        let mut sitting =
            Sitting::other(name, Kind::Lesson, (pack.into(), answers.len()), UNIX_EPOCH);
        let mark = |(ruling, given)| Marked::of(Kind::Lesson, [ruling, given].map(Answer::Whole));
        sitting.answers = key.rulings.into_iter().zip(answers).map(mark).collect();
        (sitting.started, sitting.paper.lesson) = (started, Some(key.title));
        Ok(sitting)
    }
}
