//! Which files a command may replace, and which sources it reads.

mod recordings;
mod replacing;
mod slips;
mod sources;

use std::path::PathBuf;

use crate::support::{copy, package};

fn input(name: &str) -> PathBuf {
    package().join("tests/inputs/outputs").join(name)
}

fn sample(name: &str) -> PathBuf {
    package().join("tests/samples/v1").join(name)
}
