//! The one way from the paths that a command is given to its sources: each once, and nothing left
//! out without a word.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{FileError, list_folder, receipt::hash_of};
use crate::platform::storage;

/// How many folders inside folders are followed.
const DEEPEST_FOLDER: usize = 8;
/// A note names this many files, and counts the rest.
const MOST_NAMED: usize = 5;

/// What a command takes from a folder. A file that is named is always taken.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// As in "the folder holds no .tlr recording".
    pub kind: &'a str,
    pub is_one: &'a dyn Fn(&Path) -> bool,
    pub reach: Reach,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    /// The files directly in a folder.
    Files,
    /// Those, and the folder itself for its other files, which may together be a match's tables.
    FilesAndFolder,
    /// The files at any depth. Copies in two folders both count, since each refers to its
    /// neighbours.
    Tree,
}

#[derive(Default)]
pub(crate) struct Gathered {
    /// In the order given, with a folder's `match-9` before its `match-10`.
    pub sources: Vec<PathBuf>,
    /// What was left out, and why.
    pub notes: Vec<String>,
    pub errors: Vec<FileError>,
    repeats: usize,
    /// The first name of each file and folder, by its true one.
    names: HashMap<PathBuf, PathBuf>,
    /// Files of one size may be copies, and only those are hashed.
    by_size: HashMap<(u64, Option<PathBuf>), Vec<Hashed>>,
}

struct Hashed {
    file: PathBuf,
    hash: Option<String>,
}

/// The note for a source that was given more than once.
pub(crate) fn counted_once(again: &Path, first: &Path) -> String {
    let note = format!("{} is counted only once", again.display());
    if again == first { note } else { format!("{note}, as {}", first.display()) }
}

/// The note for what a folder holds besides the files of a `kind`.
pub(crate) fn left_out(folder: &Path, entries: &[PathBuf], kind: &str) -> String {
    let names = entries.iter().take(MOST_NAMED).filter_map(|entry| entry.file_name());
    let mut names = Vec::from_iter(names.map(|name| name.to_string_lossy())).join(", ");
    if entries.len() > MOST_NAMED {
        names += &format!(" and {} more", entries.len() - MOST_NAMED);
    }
    format!("{}: left out, as no {kind}: {names}", folder.display())
}

pub(crate) fn gather(paths: &[PathBuf], wanted: Wanted) -> Gathered {
    let mut gathered = Gathered::default();
    for path in paths {
        let added = gathered.add(path, wanted, 0);
        gathered.errors.extend(added.err());
    }
    gathered
}

/// Each of these files and folders once, with no look inside, and a note on each that is left out.
pub(crate) fn distinct(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<String>) {
    let mut gathered = Gathered::default();
    let first = paths.iter().filter(|path| gathered.is_new(path, Reach::Files)).cloned().collect();
    (first, gathered.notes)
}

impl Gathered {
    /// Itself, if every path gave a source.
    pub(crate) fn whole(mut self) -> Result<Self, FileError> {
        if self.errors.is_empty() { Ok(self) } else { Err(self.errors.remove(0)) }
    }

    fn add(&mut self, path: &Path, wanted: Wanted, depth: usize) -> Result<(), FileError> {
        match self.is_new(path, wanted.reach) {
            true if storage::is_folder(path) => self.add_folder(path, wanted, depth)?,
            true => self.sources.push(path.to_owned()),
            false => self.repeats += 1,
        }
        Ok(())
    }

    fn is_new(&mut self, path: &Path, reach: Reach) -> bool {
        // A pipe has no other name, and whatever reads a missing file says so.
        let true_name = storage::true_name(path).unwrap_or(path.to_owned());
        let first = self.names.get(&true_name).cloned();
        let first = first.or_else(|| self.original_of(&true_name, reach));
        match &first {
            Some(first) => self.notes.push(counted_once(path, first)),
            None => _ = self.names.insert(true_name, path.to_owned()),
        }
        first.is_none()
    }

    /// The earlier source of which this file is a copy.
    fn original_of(&mut self, file: &Path, reach: Reach) -> Option<PathBuf> {
        let size = storage::inspect(file).ok().filter(|it| it.is_file && it.bytes > 0)?.bytes;
        let folder = file.parent().filter(|_| reach == Reach::Tree).map(Path::to_owned);
        let alike = self.by_size.entry((size, folder)).or_default();
        let hash = if alike.is_empty() { None } else { Some(hash_of(file).ok()?) };
        for Hashed { file: earlier, hash: known } in alike.iter_mut() {
            *known = known.take().or_else(|| hash_of(earlier).ok());
            if *known == hash {
                return self.names.get(earlier).cloned();
            }
        }
        alike.push(Hashed { file: file.to_owned(), hash });
        None
    }

    fn add_folder(&mut self, folder: &Path, wanted: Wanted, depth: usize) -> Result<(), FileError> {
        if depth > DEEPEST_FOLDER {
            let cause = format!("folders may be nested {DEEPEST_FOLDER} deep at most");
            return Err(FileError::new(folder, cause));
        }
        let is_taken = |entry: &PathBuf| match storage::is_folder(entry) {
            true => wanted.reach == Reach::Tree,
            false => (wanted.is_one)(entry),
        };
        let (mut taken, mut rest): (Vec<_>, Vec<_>) =
            list_folder(folder)?.into_iter().partition(is_taken);
        if wanted.reach != Reach::Tree {
            taken.sort_by_key(|file| file.as_os_str().len());
        }
        let before = self.sources.len() + self.repeats;
        taken.iter().try_for_each(|entry| self.add(entry, wanted, depth + 1))?;
        let has_files = rest.iter().any(|entry| storage::is_file(entry));
        if wanted.reach == Reach::FilesAndFolder && (has_files || taken.is_empty()) {
            self.sources.push(folder.to_owned());
            rest.retain(|entry| storage::is_folder(entry));
        }
        if depth == 0 && self.sources.len() + self.repeats == before {
            return Err(FileError::new(folder, format!("the folder holds no {}", wanted.kind)));
        }
        self.notes.extend((!rest.is_empty()).then(|| left_out(folder, &rest, wanted.kind)));
        Ok(())
    }
}
