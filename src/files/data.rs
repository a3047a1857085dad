//! The shipped files, and the user's that replace them.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use include_dir::{Dir, DirEntry, include_dir};

use super::{FileError, Source, folder_of, is_ron, list_folder, read_folder, save, suggestion};
use crate::platform::storage;

static SHIPPED_CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static SHIPPED_CONFIG: Dir = include_dir!("$CARGO_MANIFEST_DIR/config");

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
        Self(storage::data_folder())
    }

    /// Where matches are saved when the user names no place.
    pub(crate) fn recordings(&self) -> PathBuf {
        self.0.clone().unwrap_or_default().join("recordings")
    }

    /// Where trainees' results are saved.
    pub(crate) fn results(&self) -> PathBuf {
        self.0.clone().unwrap_or_default().join("results")
    }

    /// A file under `config/` or `cases/`: the user's, or else the shipped one.
    pub(crate) fn find(&self, path: &str) -> Result<Source, FileError> {
        let path = Path::new(path);
        // Names are asked for in lower case, and the user's file may not be.
        let is_it = |own: &&PathBuf| {
            own.file_name().zip(path.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        match (self.own_files_beside(path).iter().rfind(is_it), shipped_at(path)) {
            (Some(own), _) => Source::read(own),
            (None, Some(DirEntry::File(file))) => Ok(shipped(path.to_owned(), file)),
            _ => Err(self.missing(path)),
        }
    }

    /// The file `config/{name}`.
    pub(crate) fn config(&self, name: &str) -> Result<Source, FileError> {
        self.find(&format!("config/{name}"))
    }

    /// Whether this is a file as it is shipped, and none of the user's.
    pub(crate) fn is_shipped(source: &Source) -> bool {
        let file = shipped_at(&source.path).and_then(DirEntry::as_file);
        file.is_some_and(|file| file.contents() == source.text.as_bytes())
    }

    /// The file `cases/styles/{name}.ron`.
    pub(crate) fn style(&self, name: &str) -> Result<Source, FileError> {
        self.find(&format!("cases/styles/{}.ron", name.to_lowercase()))
    }

    /// The file `cases/drills/{name}.ron`.
    pub(crate) fn drill_cases(&self, name: &str) -> Result<Source, FileError> {
        self.find(&format!("cases/drills/{name}.ron"))
    }

    /// The names of the shipped and the user's files in `config/{folder}/`.
    pub(crate) fn names_in(&self, folder: &str) -> Vec<String> {
        self.names_under(Path::new("config").join(folder))
    }

    /// The same for a folder under `config/` or `cases/`.
    pub(crate) fn names_under(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let own = self.own_files_beside(&folder.as_ref().join("any"));
        let shipped = shipped_at(folder.as_ref()).map_or(&[][..], DirEntry::children);
        let files = own.iter().map(PathBuf::as_path).chain(shipped.iter().map(DirEntry::path));
        Vec::from_iter(BTreeSet::from_iter(files.filter(|it| is_ron(it)).map(stem)))
    }

    fn own_files_beside(&self, path: &Path) -> Vec<PathBuf> {
        let folder = self.0.as_ref().map(|own| own.join(folder_of(path)));
        folder.and_then(|folder| list_folder(&folder).ok()).unwrap_or_default()
    }

    /// The names in `cases/styles/`.
    pub(crate) fn style_names(&self) -> Vec<String> {
        self.names_under("cases/styles")
    }

    /// Where anything else of the user's belongs, if there is a data folder.
    pub(crate) fn own(&self, path: &str) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(path))
    }

    /// Says which names there are, among the shipped and the user's files, beside a missing one.
    fn missing(&self, path: &Path) -> FileError {
        let known = self.names_under(folder_of(path));
        let mut cause = "no such file is shipped or in the data folder".to_owned();
        if !known.is_empty() {
            let nearest = suggestion(&stem(path), known.iter().map(String::as_str));
            cause += &format!("; there are {}{nearest}", known.join(", "));
        }
        FileError::new(path, cause)
    }

    /// Writes every shipped file under a folder. Returns how many were written, and how many were
    /// left because a file there differs and is not to be replaced.
    pub(crate) fn write_shipped(folder: &Path, replaces: bool) -> Result<[usize; 2], FileError> {
        let (mut counts, mut waiting) =
            ([0; 2], vec![("cases", &SHIPPED_CASES), ("config", &SHIPPED_CONFIG)]);
        while let Some((top, files)) = waiting.pop() {
            waiting.extend(files.dirs().map(|inner| (top, inner)));
            for file in files.files() {
                let path = folder.join(top).join(file.path());
                let is_as_shipped =
                    || Source::read(&path).is_ok_and(|it| it.text.as_bytes() == file.contents());
                let is_kept = !replaces && storage::exists(&path) && !is_as_shipped();
                if !is_kept {
                    save(&path, |out| out.write_all(file.contents()))?;
                }
                counts[usize::from(is_kept)] += 1;
            }
        }
        Ok(counts)
    }

    /// Every file of `cases/`, by name.
    pub(crate) fn cases(&self) -> Result<Vec<Source>, FileError> {
        let own = self.0.as_ref().map(|folder| folder.join("cases"));
        let mut sources = match own {
            Some(folder) if storage::is_folder(&folder) => read_folder(&folder)?,
            _ => Vec::new(),
        };
        for file in SHIPPED_CASES.files() {
            if sources.iter().all(|own| own.path.file_name() != file.path().file_name()) {
                sources.push(shipped(Path::new("cases").join(file.path()), file));
            }
        }
        sources.sort_by(|a, b| a.path.file_name().cmp(&b.path.file_name()));
        Ok(sources)
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn shipped_at(path: &Path) -> Option<&'static DirEntry<'static>> {
    let all = [("cases", &SHIPPED_CASES), ("config", &SHIPPED_CONFIG)];
    all.into_iter().find_map(|(folder, all)| all.get_entry(path.strip_prefix(folder).ok()?))
}

fn shipped(path: PathBuf, file: &include_dir::File) -> Source {
    Source { path, text: String::from_utf8_lossy(file.contents()).into_owned() }
}
