//! The names of recordings.

use std::path::{Path, PathBuf};

/// A match that a person played cannot be made again from its seed, so none is overwritten.
pub(crate) fn unused_path(folder: &Path, seed: u64) -> PathBuf {
    crate::files::unused_path(folder, &format!("match-{seed}"), "tlr")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_match_with_one_seed_gets_a_name_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["match-7.tlr", "match-7-2.tlr", "match-7-3.tlr"] {
            let path = unused_path(folder.path(), 7);
            assert_eq!(path, folder.path().join(name));
            std::fs::write(path, "").unwrap();
        }
    }
}
