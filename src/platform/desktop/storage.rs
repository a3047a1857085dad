//! Files and folders.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

pub(crate) type Reader = fs::File;

pub(crate) use crate::platform::Stored;

pub(crate) fn inspect(path: &Path) -> io::Result<Stored> {
    let found = path.metadata()?;
    let (is_file, is_folder) = (found.is_file(), found.is_dir());
    Ok(Stored { is_file, is_folder, bytes: found.len(), changed: found.modified().ok() })
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// A rename takes no notice of a file's permissions, and neither does root.
pub(crate) fn is_read_only(path: &Path) -> bool {
    let is_denied = |cause: io::Error| cause.kind() == io::ErrorKind::PermissionDenied;
    path.metadata().is_ok_and(|file| {
        file.is_file()
            && (file.permissions().readonly()
                || fs::OpenOptions::new().write(true).open(path).is_err_and(is_denied))
    })
}

/// Where the user's own files belong.
pub(crate) fn data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "touchline")?.data_dir().to_owned())
}

/// The whole name of something that exists, with no link in it.
pub(crate) fn true_name(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// `None` unless it is a link.
pub(crate) fn link_target(path: &Path) -> Option<PathBuf> {
    path.read_link().ok()
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

pub(crate) fn open(path: &Path) -> io::Result<Reader> {
    fs::File::open(path)
}

/// By one write, so that writers side by side cannot mix their bytes.
pub(crate) fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::OpenOptions::new().create(true).append(true).open(path)?.write_all(bytes)
}

pub(crate) fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Finds out whether a file could be made there, and leaves nothing behind.
pub(crate) fn try_folder_of(destination: &Path) -> io::Result<()> {
    let folder = destination.ancestors().find(|it| it.is_dir());
    folder.map_or(Ok(()), |folder| tempfile::tempfile_in(folder).map(drop))
}

/// Where every [`NewFile`] of this process lies.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An entry in [`UNFINISHED`].
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

/// For a process that is about to end: removes every unfinished file, and holds up any thread that
/// would begin or finish one.
pub(crate) fn abandon_new_files() {
    let paths = unfinished();
    // One that will not go does no harm.
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(paths);
}

/// A file that lies beside its destination until it is whole, and is removed if it is dropped.
pub(crate) struct NewFile {
    destination: PathBuf,
    file: BufWriter<fs::File>,
    /// There is none once it has its name.
    draft: Option<(tempfile::TempPath, Listing)>,
}

impl NewFile {
    pub(crate) fn create(destination: PathBuf) -> io::Result<Self> {
        let mut prefix = destination.file_name().unwrap_or_default().to_owned();
        prefix.push(".");
        let (folder, mut listed) = (destination.parent().unwrap_or(Path::new("")), unfinished());
        // Opened by hand to get the user's usual permissions, not those of a secret.
        let (file, path) = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".part")
            .make_in(folder, |path| fs::File::create_new(path))?
            .into_parts();
        listed.push(path.to_path_buf());
        let listing = Listing(path.to_path_buf());
        Ok(Self { destination, file: BufWriter::new(file), draft: Some((path, listing)) })
    }

    pub(crate) fn writer(&mut self) -> &mut dyn Write {
        &mut self.file
    }

    /// Where it lies now.
    pub(crate) fn path(&self) -> &Path {
        self.draft.as_ref().map_or(&self.destination, |it| &it.0)
    }

    /// It then stays where it lies, even if it is never finished.
    pub(crate) fn keep(&mut self) {
        self.draft.iter_mut().for_each(|it| it.0.disable_cleanup(true));
    }

    /// What has been written is then on the disk under its name, and more can be added.
    pub(crate) fn publish(&mut self) -> io::Result<()> {
        self.file.flush()?;
        let file = self.file.get_ref();
        // Some file systems have neither owners nor permissions.
        if let Ok(old) = self.destination.metadata() {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(file, Some(old.uid()), Some(old.gid()));
            }
            _ = file.set_permissions(old.permissions());
        }
        file.sync_all()?;
        let Some((path, _listing)) = self.draft.take() else { return Ok(()) };
        let _not_abandoned = unfinished();
        Ok(path.persist(&self.destination)?)
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.publish()
    }
}
