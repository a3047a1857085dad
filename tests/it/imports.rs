//! Providers' files with a known right answer, from `tests/inputs/import`.

mod goals;
mod metrica;
mod places;
mod round_trips;

use std::fs;

use serde_json::Value;
use tempfile::{TempDir, tempdir};
use touchline::{pitch::Snapshot, record::Recording};

use crate::support::{Ran, copy, package, touchline};

/// A folder with a copy of some files in `in/`, which may be edited before they are imported.
struct Files(TempDir);

impl Files {
    fn of(name: &str) -> Self {
        let folder = tempdir().unwrap();
        copy(&package().join("tests/inputs/import").join(name), &folder.path().join("in"));
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(self, name: &str, text: &str) -> Self {
        fs::write(self.0.path().join("in").join(name), text).unwrap();
        self
    }

    fn edit(self, name: &str, edit: impl FnOnce(&str) -> String) -> Self {
        let before = self.read(&format!("in/{name}"));
        let after = edit(&before);
        assert_ne!(before, after, "the edit changes nothing");
        self.write(name, &after)
    }

    fn run(&self, command: &str) -> Ran {
        touchline(self.0.path(), command)
    }

    fn import(&self, options: &str) -> Ran {
        self.run(&format!("import in --out in.tlr {options}"))
    }

    /// Imports them, and gives the notes.
    #[track_caller]
    fn notes(&self, options: &str) -> String {
        let ran = self.import(options);
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.err
    }

    fn frames(&self) -> Vec<Snapshot> {
        let recording = Recording::open(&self.0.path().join("in.tlr")).unwrap();
        recording.frames().flat_map(Result::unwrap).collect()
    }

    #[track_caller]
    fn score(&self) -> [u16; 2] {
        self.notes("");
        self.frames().last().unwrap().score
    }

    fn incidents(&self) -> Vec<Value> {
        self.run("incidents in.tlr --json").json()
    }

    /// The words of each ruling of a kind.
    fn summaries(&self, kind: &str) -> Vec<String> {
        let incidents = self.incidents().into_iter().filter(|it| it["type"] == kind);
        incidents.map(|it| it["summary"].as_str().unwrap().to_owned()).collect()
    }
}
