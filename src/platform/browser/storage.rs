//! Files in the browser's storage. Each is kept under its whole path, and a folder is only the
//! start of some paths. Every write is whole, so none needs a draft.

use std::{
    collections::BTreeSet,
    io::{self, Cursor, ErrorKind, Read, Write},
    path::{Component, Path, PathBuf},
    time::{Duration, UNIX_EPOCH},
};

use super::{background::give_way, page};
pub(crate) use crate::platform::Stored;

pub(super) fn key(path: &Path) -> String {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::ParentDir => _ = parts.pop(),
            _ => {}
        }
    }
    parts.join("/")
}

pub(crate) struct Reader(Cursor<Vec<u8>>);

impl Read for Reader {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        give_way();
        self.0.read(to)
    }
}

pub(crate) fn inspect(path: &Path) -> io::Result<Stored> {
    if let [bytes, milliseconds] = page::inspect(&key(path))[..] {
        let changed = Some(UNIX_EPOCH + Duration::from_millis(milliseconds as u64));
        return Ok(Stored { is_file: true, is_folder: false, bytes: bytes as u64, changed });
    }
    list(path).map(|_| Stored { is_file: false, is_folder: true, bytes: 0, changed: None })
}

pub(crate) fn exists(path: &Path) -> bool {
    inspect(path).is_ok()
}

pub(crate) fn is_file(path: &Path) -> bool {
    !page::inspect(&key(path)).is_empty()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    list(path).is_ok()
}

pub(crate) fn is_read_only(_: &Path) -> bool {
    false
}

pub(crate) fn data_folder() -> Option<PathBuf> {
    Some("files".into())
}

pub(crate) fn true_name(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| key(path).into())
}

pub(crate) fn link_target(_: &Path) -> Option<PathBuf> {
    None
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (start, all) = (PathBuf::from(key(folder)), page::storedPaths());
    let names = all.iter().filter_map(|it| Path::new(it).strip_prefix(&start).ok()?.iter().next());
    let inside =
        Vec::from_iter(BTreeSet::from_iter(names).into_iter().map(|name| folder.join(name)));
    if inside.is_empty() { Err(ErrorKind::NotFound.into()) } else { Ok(inside) }
}

pub(crate) fn open(path: &Path) -> io::Result<Reader> {
    Ok(Reader(Cursor::new(page::read(&key(path)).ok_or(ErrorKind::NotFound)?)))
}

pub(crate) fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write(&key(path), &[&page::read(&key(path)).unwrap_or_default(), bytes].concat());
    Ok(())
}

pub(crate) fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    is_file(path).then(|| page::remove(&key(path))).ok_or(ErrorKind::NotFound.into())
}

pub(crate) fn try_folder_of(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A file that is only in memory until it is finished or published.
pub(crate) struct NewFile {
    destination: PathBuf,
    bytes: Vec<u8>,
}

impl NewFile {
    pub(crate) fn create(destination: PathBuf) -> io::Result<Self> {
        Ok(Self { destination, bytes: Vec::new() })
    }

    pub(crate) fn writer(&mut self) -> &mut dyn Write {
        &mut self.bytes
    }

    pub(crate) fn path(&self) -> &Path {
        &self.destination
    }

    pub(crate) fn keep(&mut self) {
        page::write(&key(&self.destination), &self.bytes);
    }

    pub(crate) fn publish(&mut self) -> io::Result<()> {
        self.keep();
        Ok(())
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.publish()
    }
}
