//! How a trainee's results are kept: one file for each sitting, saved again as it grows.

use std::{
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    files::{
        FileError, Gathered, Reach, Source, Wanted, counted_once, gather, has_extension, save,
    },
    platform::storage,
};

/// In UTC, as `2026-08-01T18:30:00Z`.
pub(crate) fn stamp(now: SystemTime) -> String {
    DateTime::<Utc>::from(now).to_rfc3339_opts(SecondsFormat::Secs, true)
}

pub(crate) fn check_stamp(started: &str, source: &Source) -> Result<(), FileError> {
    let refuse = |_| source.error_at("started:", "write a time like 2026-08-01T18:30:00Z");
    DateTime::parse_from_rfc3339(started).map(drop).map_err(refuse)
}

pub(crate) trait ResultsFile: Serialize + DeserializeOwned {
    const EXTENSION: &str;

    fn started(&self) -> &str;

    /// Its file's name, before the time.
    fn stem(&self) -> String;

    /// What tells it from every other sitting, however far it got. Sittings are sorted by it.
    fn identity(&self) -> impl Ord;

    /// How many answers or repetitions it has.
    fn length(&self) -> usize;

    /// Refuses what no sitting could have held.
    fn check(&self, source: &Source) -> Result<(), FileError>;

    fn path(&self, folder: &Path) -> PathBuf {
        let time: String = self.started().chars().filter(char::is_ascii_alphanumeric).collect();
        folder.join(format!("{}-{time}.{}", self.stem(), Self::EXTENSION))
    }

    /// Writes all of it. It replaces no file but an earlier save of this same sitting.
    fn save(&self, folder: &Path) -> Result<(), FileError> {
        let path = self.path(folder);
        let old = storage::exists(&path).then(|| Self::read(&path)).transpose()?;
        if old.as_ref().is_some_and(|old| old.identity() != self.identity()) {
            return Err(FileError::new(path, "it holds someone else's results"));
        }
        let style = ron::ser::PrettyConfig::new()
            .depth_limit(2)
            .extensions(ron::extensions::Extensions::IMPLICIT_SOME);
        save(&path, |file| {
            writeln!(file, "{}", ron::ser::to_string_pretty(self, style).map_err(io::Error::other)?)
        })
    }

    fn read(path: &Path) -> Result<Self, FileError> {
        let source = Source::read(path)?;
        let kept: Self = source.parse()?;
        check_stamp(kept.started(), &source)?;
        kept.check(&source).map(|()| kept)
    }

    /// The sittings in these files and directly in these folders, and the errors of those that
    /// cannot be read. One that was handed in twice counts once, as far as it got.
    fn gather(paths: &[PathBuf]) -> (Vec<Self>, Vec<FileError>) {
        let (all, gathered) = Self::gather_with_notes(paths);
        (all, gathered.errors)
    }

    /// The same, with what was left out.
    fn gather_with_notes(paths: &[PathBuf]) -> (Vec<Self>, Gathered) {
        Self::gather_by(paths, &[Self::EXTENSION], Self::read)
    }

    /// The same from files with any of these endings, each of which `read` makes into one.
    fn gather_by(
        paths: &[PathBuf],
        endings: &[&str],
        read: impl Fn(&Path) -> Result<Self, FileError>,
    ) -> (Vec<Self>, Gathered) {
        let kind = &format!(".{} file of results", endings.join(" or ."));
        let is_one = &|file: &Path| endings.iter().any(|it| has_extension(file, it));
        let mut gathered = gather(paths, Wanted { kind, is_one, reach: Reach::Files });
        let Gathered { sources, notes, errors, .. } = &mut gathered;
        let read = |file| read(file).map(|it| (it, file)).map_err(|it| errors.push(it)).ok();
        let mut all = Vec::from_iter(sources.iter().map(PathBuf::as_path).filter_map(read));
        all.sort_by(|(a, _), (b, _)| {
            a.identity().cmp(&b.identity()).then(b.length().cmp(&a.length()))
        });
        all.dedup_by(|(a, again), (b, first)| {
            let is_same = a.identity() == b.identity();
            notes.extend(is_same.then(|| counted_once(again, first)));
            is_same
        });
        (all.into_iter().map(|(kept, _)| kept).collect(), gathered)
    }
}
