//! A hidden list in each folder of which job wrote which file, so that the files carry no mark.

use std::{
    io::{self, BufRead, BufReader, Read},
    path::{Component, Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::Version;
use crate::platform::storage;

const LIST: &str = ".touchline-outputs";
/// Room for some hundred thousand receipts.
const LARGEST_LIST_BYTES: u64 = 64 << 20;

/// What tells one job from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Signature {
    pub command: String,
    /// Empty unless its output stands for one match. They are from the list's folder, so that a
    /// folder of work can be moved as a whole.
    pub sources: Vec<PathBuf>,
}

/// One line of the list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Receipt {
    pub version: Version<1>,
    pub name: String,
    pub hash: String,
    pub job: Signature,
}

/// Of all of a file's bytes.
pub(super) fn hash_of(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) =
        (BufReader::with_capacity(1 << 16, storage::open(path)?), Xxh3Default::new());
    while let piece @ [_, ..] = file.fill_buf()? {
        hash.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(format!("{:032x}", hash.digest128()))
}

/// The way to `path` from `folder`, which has no links in its name. Those in `path` are kept.
pub(super) fn way_to(path: &Path, folder: &Path) -> PathBuf {
    let path = storage::true_name(Path::new(".")).unwrap_or_default().join(path);
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path;
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way = PathBuf::from_iter(up.chain(path.components().skip(shared)));
    way.to_string_lossy().into_owned().into()
}

impl Signature {
    /// Whether `new` does this job again. It may have more sources, and lack those that are gone.
    pub(super) fn is_renewed_by(&self, new: &Self, folder: &Path) -> bool {
        let found = |way: &PathBuf| storage::true_name(&folder.join(way));
        let named = Vec::from_iter(new.sources.iter().filter_map(found));
        let is_kept = |old: &PathBuf| {
            new.sources.contains(old)
                || found(old).is_some_and(|old| named.iter().any(|new| old.starts_with(new)))
        };
        self.command == new.command
            && (self.sources.is_empty() || self.sources.iter().any(is_kept))
            && self.sources.iter().all(|old| is_kept(old) || found(old).is_none())
    }
}

fn list_in(folder: &Path) -> Option<PathBuf> {
    let list = Some(folder.join(LIST)).filter(|list| storage::link_target(list).is_none());
    list.filter(|list| storage::is_file(list) || !storage::exists(list))
}

impl Receipt {
    /// Oldest first. A line that cannot be read vouches for nothing.
    pub(super) fn all_in(folder: &Path) -> Vec<Self> {
        let Some(list) = list_in(folder).and_then(|list| storage::open(&list).ok()) else {
            return Vec::new();
        };
        let lines = BufReader::new(list.take(LARGEST_LIST_BYTES)).split(b'\n');
        lines.map_while(Result::ok).filter_map(|line| serde_json::from_slice(&line).ok()).collect()
    }

    /// The list only grows, by one write, so that jobs side by side and a kill cannot spoil it.
    pub(super) fn file_in(&self, folder: &Path) -> io::Result<()> {
        let is_known =
            || Self::all_in(folder).iter().rfind(|it| it.name == self.name) == Some(self);
        let Some(list) = list_in(folder).filter(|_| !is_known()) else { return Ok(()) };
        // The line break comes first, to end any line that a full disk cut short.
        let line = format!("\n{}", serde_json::to_string(self)?);
        storage::append(&list, line.as_bytes())
    }
}
