//! What the tests share.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use proptest::test_runner::{Config, RngSeed};
use rayon::prelude::*;
use touchline::{
    DataFolder,
    scenario::{Choices, Setup},
    sim::Match,
};

const BINARY: &str = env!("CARGO_BIN_EXE_touchline");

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
    run(Command::new(BINARY).envs(variables.iter().copied()), folder, arguments)
}

/// The same from `sh`, after `prelude`. A signal's code is 128 and its number.
pub fn touchline_after(prelude: &str, folder: &Path, arguments: &str) -> Ran {
    let script = format!("({prelude}; exec \"$0\" \"$@\"); exit $?");
    run(Command::new("sh").args(["-c", &script, BINARY]), folder, arguments)
}

fn run(command: &mut Command, folder: &Path, arguments: &str) -> Ran {
    let output = command
        .args(["--data", "."])
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code().unwrap(),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

/// Whatever `work` finds wrong with any of the numbers below `count`, on all cores.
pub fn faults_among(count: u64, work: impl Fn(u64) -> Result<(), String> + Sync) -> Vec<String> {
    (0..count).par_bridge().filter_map(|number| work(number).err()).collect()
}

/// Every file under a folder, with its bytes.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.is_dir() {
        true => contents(&path),
        false => [(path.clone(), fs::read(path).unwrap())].into(),
    };
    paths.flat_map(read).collect()
}

/// Copies a file or a whole folder, as new files of the user's own.
pub fn copy(from: &Path, to: &Path) {
    if !from.is_dir() {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        return fs::write(to, fs::read(from).unwrap()).unwrap();
    }
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

/// So many cases of a property, the same in every run. Each runs the command, so few are shrunk.
pub fn seeded(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(1);
    Config { cases, rng_seed, max_shrink_iters: 20, failure_persistence: None, ..Config::default() }
}

/// The root of the package.
pub fn package() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
