//! Files as each release stored them. None of them may ever be written again.
//!
//! Beside each recording is a text of what the release that made it read from it.

mod contents;

use std::{fs, path::PathBuf};

use touchline::record::Recording;

use self::contents::contents;
use crate::support::{package, touchline};

/// What a release got wrong and a migration puts right: the sample, what it said, and what is so.
const CORRECTIONS: [(&str, &str, &str); 2] = [
    ("v1/recordings/parried-goal.tlr", "Some(PlayerId(11))", "Some(PlayerId(9))"),
    (
        "v1/recordings/stand-in-keeper.tlr",
        "Substitution { place: PlayerId(11),",
        "WentInGoal { from: PlayerId(21),",
    ),
];

fn samples(folder: &str, extension: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(package().join("tests/samples").join(folder)).unwrap();
    let mut paths = Vec::from_iter(files.map(|file| file.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    assert!(!paths.is_empty(), "{folder}");
    paths
}

fn recordings() -> Vec<PathBuf> {
    [
        samples("v1/recordings", "tlr"),
        samples("v2/recordings", "tlr"),
        samples("v3/recordings", "tlr"),
        samples("v4/recordings", "tlr"),
    ]
    .concat()
}

#[test]
fn every_recording_opens_with_the_same_places_events_and_decisions() {
    for path in recordings() {
        let mut expected = fs::read_to_string(path.with_extension("txt")).unwrap();
        for (_, said, is) in CORRECTIONS.iter().filter(|(name, ..)| path.ends_with(name)) {
            assert!(expected.contains(said), "{}", path.display());
            expected = expected.replace(said, is);
        }
        assert_eq!(contents(&path), expected, "{}", path.display());
        assert!(Recording::open(&path).unwrap().is_whole());
    }
}

#[test]
fn every_recording_is_reported_and_exported() {
    for path in recordings() {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(&path, folder.path().join("a.tlr")).unwrap();
        for job in ["incidents a.tlr", "export a.tlr --rate 1 --out a", "report a.tlr --out a.html"]
        {
            touchline(folder.path(), job).ok();
        }
        assert_eq!(fs::read(folder.path().join("a.tlr")).unwrap(), fs::read(path).unwrap());
    }
}

#[test]
fn every_drill_and_scenario_is_played() {
    let folder = tempfile::tempdir().unwrap();
    for path in [
        samples("v1/drills", "ron"),
        samples("v1/scenarios", "ron"),
        samples("v2/scenarios", "ron"),
    ]
    .concat()
    {
        fs::copy(&path, folder.path().join("a.ron")).unwrap();
        let minutes = if path.ends_with("cup-tie.ron") { "--minutes 0.1" } else { "" };
        let played =
            touchline(folder.path(), &format!("simulate --scenario a.ron --json {minutes}"));
        assert!(played.json()[0]["played_s"].as_f64().unwrap() > 1.0, "{}", path.display());
    }
}

#[test]
fn a_stored_list_of_outputs_still_vouches_for_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, samples) = (folder.path(), package().join("tests/samples"));
    fs::copy(samples.join("v1/results.tlp"), folder.join("a.tlp")).unwrap();
    fs::copy(samples.join("v1/outputs/progress.csv"), folder.join("progress.csv")).unwrap();
    let job = "progress a.tlp --csv progress.csv";
    touchline(folder, job).refuses(1, &["--force"]);
    let list = ".touchline-outputs";
    fs::copy(samples.join("v1/outputs").join(list), folder.join(list)).unwrap();
    touchline(folder, job).ok();
}

#[test]
fn every_later_text_file_passes_the_check() {
    let folder = tempfile::tempdir().unwrap();
    let later = [
        samples("v2", "ron"),
        samples("v2", "tlq"),
        samples("v3", "ron"),
        samples("v2/config", "ron"),
        samples("v1/config", "ron"),
    ]
    .concat();
    let added = ["session.ron", "lesson.ron", "incident.ron", "player.ron", "answers.tla"];
    for path in later.into_iter().chain(added.map(|it| package().join("tests/samples/v1").join(it)))
    {
        let name = path.file_name().unwrap().to_str().unwrap();
        fs::copy(&path, folder.path().join(name)).unwrap();
        touchline(folder.path(), &format!("check {name}")).ok();
        fs::remove_file(folder.path().join(name)).unwrap();
    }
}

#[test]
fn stored_answers_are_marked_by_their_key_and_refused_by_name_if_foreign_or_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, key) = (folder.path(), &samples("v1/keys", "tlk")[0]);
    let answers = fs::read_to_string(package().join("tests/samples/v1/answers.tla")).unwrap();
    fs::write(folder.join("ann.tla"), &answers).unwrap();
    touchline(folder, "results ann.tla").refuses(1, &["ann.tla", "not made here"]);
    fs::create_dir(folder.join("keys")).unwrap();
    fs::copy(key, folder.join("keys").join(key.file_name().unwrap())).unwrap();
    assert!(touchline(folder, "results ann.tla").ok().contains("1 of 3 right"));
    fs::write(folder.join("ann.tla"), answers.replacen("Penalty", "DirectFreeKick", 1)).unwrap();
    touchline(folder, "results ann.tla").refuses(1, &["ann.tla", "damaged or has been edited"]);
}
