//! Which files a command may replace, and which sources it reads.

mod recordings;
mod replacing;
mod slips;
mod sources;

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::package;

fn input(name: &str) -> PathBuf {
    package().join("tests/inputs/outputs").join(name)
}

fn sample(name: &str) -> PathBuf {
    package().join("tests/samples/v1").join(name)
}

/// Copies a file or a whole folder, as new files of the user's own.
fn copy(from: &Path, to: &Path) {
    if !from.is_dir() {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        return fs::write(to, fs::read(from).unwrap()).unwrap();
    }
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}
