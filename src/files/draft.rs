//! Atomic saves.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{FileError, Source, folder_of, source::refuse_newer};
use crate::platform::storage::{self, NewFile};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The file that a save at `path` writes: its whole name, with every link followed.
pub(super) fn destination(path: &Path) -> Result<PathBuf, FileError> {
    // The rename would fail only after all the work, or put a plain file in a device's place.
    match storage::inspect(path) {
        Ok(found) if found.is_folder => {
            return Err(FileError::io(path, io::ErrorKind::IsADirectory.into()));
        }
        Ok(found) if !found.is_file => {
            return Err(FileError::new(path, "only an ordinary file can be written"));
        }
        _ if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(FileError::new(path, "it names a folder, and a file is needed"));
        }
        Ok(_) => refuse_newer(path)?,
        Err(_) => {}
    }
    if let Some(file) = folder_of(path).ancestors().find(|it| storage::is_file(it)) {
        return Err(FileError::new(file, "it is a file, and a folder is needed"));
    }
    // A link may lead to a file that is yet to be written.
    let mut end = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        let Some(target) = storage::link_target(&end) else {
            let known = |start: &Path| {
                let mut whole = storage::true_name(start)?;
                whole.extend(end.strip_prefix(start).ok()?);
                Some(whole)
            };
            return Ok(end.ancestors().find_map(known).unwrap_or(end.clone()));
        };
        end = folder_of(&end).join(target);
    }
    Err(FileError::new(path, "its links lead round in a circle"))
}

/// For a save in the window, which has no `--force`.
pub(crate) fn refuse_read_only(path: &Path) -> Result<(), FileError> {
    match storage::is_read_only(path) {
        true => Err(FileError::new(path, "it is read-only, and is left as it is")),
        false => Ok(()),
    }
}

/// A file that takes its name only once it is whole, so that a failure loses nothing.
pub(crate) struct Draft {
    pub path: PathBuf,
    file: NewFile,
}

impl Draft {
    pub(crate) fn create(path: &Path) -> Result<Self, FileError> {
        let destination = destination(path)?;
        storage::make_folder(folder_of(&destination))
            .map_err(|cause| FileError::io(folder_of(path), cause))?;
        let file = NewFile::create(destination).map_err(|cause| FileError::new(path, cause))?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub(crate) fn write(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        fill(self.file.writer()).map_err(|cause| FileError::new(&self.path, cause))
    }

    /// Where it lies until it is finished.
    pub(crate) fn path_so_far(&self) -> &Path {
        self.file.path()
    }

    /// Leaves what has been written on the disk, and adds its name to the error.
    pub(crate) fn keep_after(&mut self, error: FileError) -> FileError {
        self.file.keep();
        error.adding(format_args!("what was written is in {}", self.path_so_far().display()))
    }

    /// It takes its name now, and what is added later is kept however the program ends.
    pub(crate) fn publish(&mut self) -> Result<(), FileError> {
        self.file.publish().map_err(|cause| FileError::new(&self.path, cause))
    }

    pub(crate) fn finish(self) -> Result<(), FileError> {
        self.file.finish().map_err(|cause| FileError::new(&self.path, cause))
    }
}

/// For an editor's Save: refuses a file that is read-only, or that `read` cannot read, since saving
/// would lose it.
pub(crate) fn may_replace<T>(
    path: &Path,
    read: impl FnOnce(&Source) -> Result<T, FileError>,
) -> Result<(), FileError> {
    refuse_read_only(path)?;
    if !storage::inspect(path).is_ok_and(|file| file.is_file && file.bytes > 0) {
        return Ok(());
    }
    let old = Source::read(path).map_err(|_| FileError::new(path, "it is another kind of file"));
    let old = old.and_then(|source| read(&source));
    old.map(drop).map_err(|error| error.adding("it is left as it is, so choose another name"))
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
