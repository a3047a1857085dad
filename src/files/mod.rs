//! Reading and writing files: shipped data, the user's overrides, errors that name the place.

mod tunables;

use std::{
    fs,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Deserializer, de::DeserializeOwned};

pub(crate) use tunables::{Within, tunables};

/// Room for several hundred thousand cases.
const LARGEST_TEXT_BYTES: u64 = 256 << 20;
/// Our formats nest six deep at most.
const DEEPEST_NESTING: usize = 32;

static SHIPPED_CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static SHIPPED_CONFIG: Dir = include_dir!("$CARGO_MANIFEST_DIR/config");

/// A file that cannot be used, with the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), place.map_or(String::new(), |(line, column)| format!(":{line}:{column}")))]
pub struct FileError {
    path: PathBuf,
    place: Option<(usize, usize)>,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self { path: path.into(), place: None, cause: cause.to_string() }
    }
}

/// The text of one file, shipped or the user's.
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let fail = |cause: io::Error| FileError::new(path, cause);
        let file = fs::File::open(path).map_err(fail)?;
        let too_large = || FileError::new(path, "a text file may be 256 MiB at most");
        if file.metadata().map_err(fail)?.len() > LARGEST_TEXT_BYTES {
            return Err(too_large());
        }
        let mut text = String::new();
        file.take(LARGEST_TEXT_BYTES + 1).read_to_string(&mut text).map_err(fail)?;
        if text.len() as u64 > LARGEST_TEXT_BYTES {
            return Err(too_large());
        }
        Ok(Self { path: path.to_owned(), text })
    }

    /// Types check themselves as they are read, so that every error has a line.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        ron::Options::default()
            .with_recursion_limit(DEEPEST_NESTING)
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
            .from_str(self.text.trim_start_matches('\u{feff}'))
            .map_err(|error| FileError {
                path: self.path.clone(),
                place: Some((error.span.end.line, error.span.end.col)),
                cause: error.code.to_string(),
            })
    }

    /// An error found after parsing, placed where `words` first stand in the file.
    pub(crate) fn error_at(&self, words: &str, cause: impl ToString) -> FileError {
        let mut lines = self.text.lines().zip(1..);
        let place = lines.find_map(|(text, line)| Some((line, text.find(words)? + 1)));
        FileError { place, ..FileError::new(&self.path, cause) }
    }
}

/// The `version` field of a text format whose newest version is `NEWEST`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Version<const NEWEST: u32>;

impl<const NEWEST: u32> serde::Serialize for Version<NEWEST> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(NEWEST)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if (1..=NEWEST).contains(&version) => Ok(Self),
            version => Err(serde::de::Error::custom(format!(
                "the file is version {version}, and this Touchline reads version {NEWEST}"
            ))),
        }
    }
}

/// Where `cases/` and `config/` come from: a user's file replaces the shipped one of its name.
#[derive(Clone, Debug, Default)]
pub struct DataFolder(Option<PathBuf>);

impl DataFolder {
    /// The shipped files alone.
    pub fn shipped() -> Self {
        Self(None)
    }

    /// The shipped files under those in `folder`.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(Some(folder.into()))
    }

    /// The shipped files under those in the platform's data folder.
    pub fn user() -> Self {
        let folders = directories::ProjectDirs::from("", "", "touchline");
        Self(folders.map(|folders| folders.data_dir().to_owned()))
    }

    /// Where matches are saved when the user names no place.
    pub(crate) fn recordings(&self) -> PathBuf {
        self.0.clone().unwrap_or_default().join("recordings")
    }

    /// Where the answers to a referee's test are saved.
    pub(crate) fn results(&self) -> PathBuf {
        self.0.clone().unwrap_or_default().join("results")
    }

    /// The file `config/{name}`.
    pub(crate) fn config(&self, name: &str) -> Result<Source, FileError> {
        self.file(("config", &SHIPPED_CONFIG), name)
    }

    /// The file `cases/styles/{name}.ron`.
    pub(crate) fn style(&self, name: &str) -> Result<Source, FileError> {
        self.file(("cases", &SHIPPED_CASES), &format!("styles/{}.ron", name.to_lowercase()))
    }

    fn file(&self, (folder, all): (&str, &Dir), name: &str) -> Result<Source, FileError> {
        let path = Path::new(folder).join(name);
        match self.0.as_ref().map(|folder| folder.join(&path)) {
            Some(own) if own.exists() => Source::read(&own),
            _ => match all.get_file(name) {
                Some(file) => Ok(shipped(folder, file)),
                None => Err(FileError::new(path, "no such file is shipped or in the data folder")),
            },
        }
    }

    /// Every file of `cases/`, by name.
    pub(crate) fn cases(&self) -> Result<Vec<Source>, FileError> {
        let own = self.0.as_ref().map(|folder| folder.join("cases"));
        let mut sources = match own {
            Some(folder) if folder.is_dir() => read_folder(&folder)?,
            _ => Vec::new(),
        };
        for file in SHIPPED_CASES.files() {
            if sources.iter().all(|own| own.path.file_name() != file.path().file_name()) {
                sources.push(shipped("cases", file));
            }
        }
        sources.sort_by(|a, b| a.path.file_name().cmp(&b.path.file_name()));
        Ok(sources)
    }
}

fn shipped(folder: &str, file: &include_dir::File) -> Source {
    Source {
        path: Path::new(folder).join(file.path()),
        text: String::from_utf8_lossy(file.contents()).into_owned(),
    }
}

/// What a folder holds, by name, without hidden files.
pub(crate) fn list_folder(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|cause| FileError::new(folder, cause))?;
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

/// The RON files directly in a folder, by name.
pub(crate) fn read_folder(folder: &Path) -> Result<Vec<Source>, FileError> {
    let paths = list_folder(folder)?;
    paths.iter().filter(|path| is_ron(path)).map(|path| Source::read(path)).collect()
}

/// A file that takes its name only once it is whole, so that a failure loses nothing.
pub(crate) struct Draft {
    pub path: PathBuf,
    file: BufWriter<tempfile::NamedTempFile>,
}

impl Draft {
    pub(crate) fn create(path: &Path) -> Result<Self, FileError> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
        let mut prefix = path.file_name().unwrap_or_default().to_owned();
        prefix.push(".");
        // Opened by hand to get the user's usual permissions, not those of a secret.
        let file = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".part")
            .make_in(folder, |path| fs::File::create_new(path))
            .map_err(|cause| FileError::new(path, cause))?;
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file) })
    }

    pub(crate) fn write(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        fill(&mut self.file).map_err(|cause| FileError::new(&self.path, cause))
    }

    /// Where it lies until it is finished.
    pub(crate) fn path_so_far(&self) -> &Path {
        self.file.get_ref().path()
    }

    /// Leaves what has been written on the disk, and adds its name to the error.
    pub(crate) fn keep_after(&mut self, error: FileError) -> FileError {
        self.file.get_mut().disable_cleanup(true);
        let kept = self.path_so_far().display();
        FileError { cause: format!("{}; what was written is in {kept}", error.cause), ..error }
    }

    pub(crate) fn finish(self) -> Result<(), FileError> {
        let persist = || -> io::Result<()> {
            let file = self.file.into_inner()?;
            file.as_file().sync_all()?;
            file.persist(&self.path)?;
            Ok(())
        };
        persist().map_err(|cause| FileError::new(&self.path, cause))
    }
}

/// Writes a whole file atomically.
pub(crate) fn save(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let mut draft = Draft::create(path)?;
    draft.write(fill)?;
    draft.finish()
}

/// "; did you mean `x`?" for the nearest of `known`, if one is near.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), &name.to_lowercase());
    let nearest = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    nearest
        .filter(|name| likeness(name) > 0.8)
        .map_or(String::new(), |name| format!("; did you mean `{name}`?"))
}
