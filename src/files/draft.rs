//! Atomic saves.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{FileError, Source, source::refuse_newer};

/// Where every draft of this process lies.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A draft's entry in [`UNFINISHED`].
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

/// For a process that is about to end: removes every draft, and holds up any thread that would
/// begin or finish one.
pub(crate) fn abandon_drafts() {
    let paths = unfinished();
    // One that will not go does no harm.
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(paths);
}

/// A file that takes its name only once it is whole, so that a failure loses nothing.
pub(crate) struct Draft {
    pub path: PathBuf,
    file: BufWriter<tempfile::NamedTempFile>,
    _listing: Listing,
}

impl Draft {
    pub(crate) fn create(path: &Path) -> Result<Self, FileError> {
        // The rename would fail only after all the work, or put a plain file in a device's place.
        match path.metadata() {
            Ok(found) if found.is_dir() => {
                return Err(FileError::io(path, io::ErrorKind::IsADirectory.into()));
            }
            Ok(found) if !found.is_file() => {
                return Err(FileError::new(path, "only an ordinary file can be written"));
            }
            _ if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(FileError::new(path, "it names a folder, and a file is needed"));
            }
            Ok(_) => refuse_newer(path)?,
            Err(_) => {}
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => {
                FileError::new(folder, "it is a file, and a folder is needed")
            }
            _ => FileError::io(folder, cause),
        })?;
        let mut prefix = path.file_name().unwrap_or_default().to_owned();
        prefix.push(".");
        let mut listed = unfinished();
        // Opened by hand to get the user's usual permissions, not those of a secret.
        let file = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".part")
            .make_in(folder, |path| fs::File::create_new(path))
            .map_err(|cause| FileError::new(path, cause))?;
        listed.push(file.path().to_owned());
        let listing = Listing(file.path().to_owned());
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), _listing: listing })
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
        error.adding(format_args!("what was written is in {}", self.path_so_far().display()))
    }

    pub(crate) fn finish(self) -> Result<(), FileError> {
        let persist = || -> io::Result<()> {
            let file = self.file.into_inner()?;
            file.as_file().sync_all()?;
            let _not_abandoned = unfinished();
            file.persist(&self.path)?;
            Ok(())
        };
        persist().map_err(|cause| FileError::new(&self.path, cause))
    }
}

/// Refuses a file that is there and that `read` cannot read, since saving would lose it.
pub(crate) fn may_replace<T>(
    path: &Path,
    read: impl FnOnce(&Source) -> Result<T, FileError>,
) -> Result<(), FileError> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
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
