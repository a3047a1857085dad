//! What the tests share.

use std::{path::Path, process::Command, sync::Arc};

use rayon::prelude::*;
use touchline::{
    DataFolder,
    scenario::{Choices, Setup},
    sim::Match,
};

pub fn short_match(minutes: f32, seed: u64) -> Match {
    let mut choices = Choices::default();
    choices.minutes = Some(minutes);
    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), seed)
}

/// How a run of the command ended.
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Its standard output, given that it succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Vec<serde_json::Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts that it exited with `code` and that its message holds all of `words`.
    #[track_caller]
    pub fn refuses(self, code: i32, words: &[&str]) {
        assert_eq!(self.code, code, "{}", self.err);
        assert!(words.iter().all(|word| self.err.contains(word)), "{}", self.err);
    }
}

/// Runs the command with no display, in `folder`, which is also its data folder.
pub fn touchline(folder: &Path, arguments: &str) -> Ran {
    touchline_with(&[], folder, arguments)
}

/// The same, with these environment variables.
pub fn touchline_with(variables: &[(&str, &Path)], folder: &Path, arguments: &str) -> Ran {
    let output = Command::new(env!("CARGO_BIN_EXE_touchline"))
        .args(["--data", "."])
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .envs(variables.iter().copied())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The same from `sh`, after `prelude`. A signal's code is 128 and its number, as in a shell.
#[cfg(unix)]
pub fn touchline_after(prelude: &str, folder: &Path, arguments: &str) -> Ran {
    use std::os::unix::process::ExitStatusExt;

    let output = Command::new("sh")
        .args([
            "-c",
            &format!("{prelude}; exec \"$0\" --data . \"$@\""),
            env!("CARGO_BIN_EXE_touchline"),
        ])
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    let code = output.status.code().or(output.status.signal().map(|signal| 128 + signal));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: code.unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Whatever `work` finds wrong with any of the numbers below `count`, on all cores.
pub fn faults_among(count: u64, work: impl Fn(u64) -> Result<(), String> + Sync) -> Vec<String> {
    (0..count).par_bridge().filter_map(|number| work(number).err()).collect()
}

/// The root of the package.
pub fn package() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
