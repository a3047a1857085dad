//! Atomic saves.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{FileError, Source, folder_of, source::refuse_newer};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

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

/// The file that a save at `path` writes: its whole name, with every link followed.
pub(super) fn destination(path: &Path) -> Result<PathBuf, FileError> {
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
    if let Some(file) = folder_of(path).ancestors().find(|it| it.is_file()) {
        return Err(FileError::new(file, "it is a file, and a folder is needed"));
    }
    // A link may lead to a file that is yet to be written.
    let mut end = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        match end.read_link() {
            Ok(target) => end = folder_of(&end).join(target),
            Err(_) => {
                let known = |start: &Path| {
                    let (mut whole, rest) = (start.canonicalize().ok()?, end.strip_prefix(start));
                    whole.extend(rest.ok()?);
                    Some(whole)
                };
                return Ok(end.ancestors().find_map(known).unwrap_or(end.clone()));
            }
        }
    }
    Err(FileError::new(path, "its links lead round in a circle"))
}

/// Finds out whether a file could be made there, and leaves nothing behind.
pub(super) fn try_folder_of(destination: &Path) -> io::Result<()> {
    let folder = destination.ancestors().find(|it| it.is_dir());
    folder.map_or(Ok(()), |folder| tempfile::tempfile_in(folder).map(drop))
}

/// A rename takes no notice of a file's permissions, and neither does root.
pub(super) fn is_read_only(path: &Path) -> bool {
    let is_denied = |cause: io::Error| cause.kind() == io::ErrorKind::PermissionDenied;
    path.metadata().is_ok_and(|file| {
        file.is_file()
            && (file.permissions().readonly()
                || fs::OpenOptions::new().write(true).open(path).is_err_and(is_denied))
    })
}

/// For a save in the window, which has no `--force`.
pub(crate) fn refuse_read_only(path: &Path) -> Result<(), FileError> {
    match is_read_only(path) {
        true => Err(FileError::new(path, "it is read-only, and is left as it is")),
        false => Ok(()),
    }
}

/// A file that takes its name only once it is whole, so that a failure loses nothing.
pub(crate) struct Draft {
    pub path: PathBuf,
    destination: PathBuf,
    file: BufWriter<tempfile::NamedTempFile>,
    _listing: Listing,
}

impl Draft {
    pub(crate) fn create(path: &Path) -> Result<Self, FileError> {
        let destination = destination(path)?;
        let folder = folder_of(&destination);
        fs::create_dir_all(folder).map_err(|cause| FileError::io(folder_of(path), cause))?;
        let mut prefix = destination.file_name().unwrap_or_default().to_owned();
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
        let file = BufWriter::new(file);
        Ok(Self { path: path.to_owned(), destination, file, _listing: listing })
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
            // Some file systems have neither owners nor permissions.
            if let Ok(old) = self.destination.metadata() {
                #[cfg(unix)]
                {
                    use std::os::unix::fs::{MetadataExt, fchown};
                    _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
                }
                _ = file.as_file().set_permissions(old.permissions());
            }
            file.as_file().sync_all()?;
            let _not_abandoned = unfinished();
            file.persist(&self.destination)?;
            Ok(())
        };
        persist().map_err(|cause| FileError::new(&self.path, cause))
    }
}

/// For an editor's Save: refuses a file that is read-only, or that `read` cannot read, since saving
/// would lose it.
pub(crate) fn may_replace<T>(
    path: &Path,
    read: impl FnOnce(&Source) -> Result<T, FileError>,
) -> Result<(), FileError> {
    refuse_read_only(path)?;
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
