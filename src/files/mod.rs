//! Reading and writing files: shipped data, the user's overrides, errors that name the place.

mod data;
mod draft;
mod gather;
mod output;
mod receipt;
mod slips;
mod source;
mod tunables;
mod wording;

use std::{
    io,
    path::{Path, PathBuf},
};

pub use data::DataFolder;

pub(crate) use draft::{Draft, may_replace, refuse_read_only, save};
pub(crate) use gather::{Gathered, Reach, Wanted, counted_once, distinct, gather, left_out};
pub(crate) use output::{Existing, Output, OutputJob};
pub(crate) use source::{CASES_VERSION, Source, Version, is_default, to_text};
pub(crate) use tunables::{Within, tunables};

use crate::platform::storage;

/// A file that cannot be used, with the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), written(*place))]
pub struct FileError {
    path: PathBuf,
    place: Option<(usize, usize)>,
    cause: String,
}

fn written(place: Option<(usize, usize)>) -> String {
    place.map_or(String::new(), |(line, column)| format!(":{line}:{column}"))
}

impl FileError {
    pub(crate) fn new(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self { path: path.into(), place: None, cause: cause.to_string() }
    }

    pub(crate) fn at_line(path: impl Into<PathBuf>, line: usize, cause: impl ToString) -> Self {
        Self { place: Some((line.max(1), 1)), ..Self::new(path, cause) }
    }

    /// The usual faults of a path, in plainer words than the system's.
    pub(crate) fn io(path: impl Into<PathBuf>, cause: io::Error) -> Self {
        let cause = match cause.kind() {
            io::ErrorKind::NotFound => "there is no such file".to_owned(),
            io::ErrorKind::IsADirectory => "it is a folder, and a file is needed".to_owned(),
            io::ErrorKind::NotADirectory => "a part of the path is a file, not a folder".to_owned(),
            _ => cause.to_string(),
        };
        Self::new(path, cause)
    }

    /// For a save that would replace the work of a newer Touchline.
    pub(crate) fn newer(path: &Path, version: u32) -> Self {
        Self::new(
            path,
            format!("it is version {version}, from a newer Touchline, and is left as it is"),
        )
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// With a remedy or a further fact after its cause.
    pub(crate) fn adding(self, words: impl std::fmt::Display) -> Self {
        Self { cause: format!("{}; {words}", self.cause), ..self }
    }
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// What a folder holds, by name, without hidden files.
pub(crate) fn list_folder(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = storage::list(folder).map_err(|cause| FileError::io(folder, cause))?;
    paths.retain(|path| !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.'));
    paths.sort();
    Ok(paths)
}

pub(crate) fn is_ron(path: &Path) -> bool {
    has_extension(path, "ron")
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Characters of a name that go into the name of its file.
pub(crate) const LONGEST_STEM: usize = 40;

/// A name as part of a file's: its letters and digits alone, with hyphens between its words.
pub(crate) fn stem_for(name: &str, longest: usize) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(longest).collect()
}

/// `STEM.EXTENSION` in a folder, or if that is taken `STEM-2.EXTENSION`, and so on.
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut copy = 1;
    while storage::exists(&path) {
        copy += 1;
        path = folder.join(format!("{stem}-{copy}.{extension}"));
    }
    path
}

/// The RON files directly in a folder, by name.
pub(crate) fn read_folder(folder: &Path) -> Result<Vec<Source>, FileError> {
    let paths = list_folder(folder)?;
    paths.iter().filter(|path| is_ron(path)).map(|path| Source::read(path)).collect()
}

/// "; did you mean `x`?" for the nearest of `known`, if one is near.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), &name.to_lowercase());
    let nearest = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    nearest
        .filter(|name| likeness(name) > 0.8)
        .map_or(String::new(), |name| format!("; did you mean `{name}`?"))
}

/// "1 pass", "2 passes".
pub(crate) fn counted(count: impl std::fmt::Display, thing: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {thing}"),
        count if thing.ends_with(['s', 'h']) => format!("{count} {thing}es"),
        count => format!("{count} {thing}s"),
    }
}

/// "a", "a and b", or "a, b and c".
pub(crate) fn in_a_row(mut parts: Vec<String>) -> Option<String> {
    let last = parts.pop()?;
    Some(if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) })
}
