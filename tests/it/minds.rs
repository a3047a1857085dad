//! Feelings, networks and retaining, from the command line.

use std::{fs, path::Path};

use tempfile::tempdir;
use touchline::{pitch::Morale, record::Recording};

use crate::support::{package, touchline};

/// The second case is a hundredth less similar than the first, whatever the play.
const RUN_OR_CLEAR: &str = r#"(version: 1, cases: [
    (name: "Run with it", like: {"partner(me)": 1}, plan: ["carry forward"]),
    (name: "Get rid of it", like: {"partner(me)": 99, "restart is penalty": 1}, plan: ["clear"]),
])"#;

const STAND_STILL: &str = r#"(version: 1,
    percepts: [(name: "under way", from: Sense(Minute), curve: [(-1, 1)])],
    states: [
        (name: "start", exits: [(when: "under way", go: "stay put")]),
        (name: "stay put", acts: [Do("keep shape")]),
    ],
)"#;

/// Puts home's team file in the data folder, with these personalities in place of its own.
fn give_home(folder: &Path, personalities: &str) {
    let team = fs::read_to_string(package().join("config/teams/harbour.ron")).unwrap();
    let (players, _) = team.split_once("personalities:").unwrap();
    fs::create_dir_all(folder.join("config/teams")).unwrap();
    let team = format!("{players}personalities: {{{personalities}}})");
    fs::write(folder.join("config/teams/harbour.ron"), team).unwrap();
}

#[test]
fn explain_says_how_he_felt_and_that_fear_overturned_the_most_similar_case() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| touchline(folder.path(), arguments);
    fs::write(folder.path().join("two.ron"), RUN_OR_CLEAR).unwrap();
    give_home(folder.path(), "9: (freeze: {Fear: 1, Mood: 0.3})");
    let explain = "explain match-1.tlr --at 00:05 --player home:9";

    run("simulate --minutes 0.3 --home-cases two.ron --out .").ok();
    let words = run(explain).ok();
    for phrase in [
        "chose \"Get rid of it\"",
        "He was in a bad mood and afraid",
        "A feeling overturned the most similar case: he is afraid.",
        "he would have chosen \"Run with it\"",
    ] {
        assert!(words.contains(phrase), "{words}");
    }
    let json = &run(&format!("{explain} --json")).json()[0];
    assert!(json["overturned_because"] == "he is afraid" && json["felt"]["fear"] == 100, "{json}");

    run("simulate --minutes 0.3 --home-cases two.ron --out . --no-feelings").ok();
    let words = run(explain).ok();
    assert!(words.contains("chose \"Run with it\"") && words.contains("He was calm"), "{words}");
    assert!(!words.contains("overturned"), "{words}");
}

#[test]
fn a_recording_holds_feelings_and_with_no_feelings_they_are_all_neutral() {
    let folder = tempdir().unwrap();
    give_home(folder.path(), "9: (set: {Anger: 0.9})");
    let morale = |option: &str| {
        touchline(folder.path(), &format!("simulate --minutes 1 --out . {option}")).ok();
        touchline(folder.path(), "verify match-1.tlr").ok();
        let recording = Recording::open(&folder.path().join("match-1.tlr")).unwrap();
        let striker = recording.sheets().wearer("home:9".parse().unwrap()).unwrap();
        recording.spirits().map(|spirits| spirits.players[striker.index()]).collect::<Vec<_>>()
    };
    let felt = morale("");
    assert!(felt.len() >= 30 && felt[0].anger == 0.9 && felt[2].anger < 1.0);
    assert!(felt.iter().any(|later| later.anger != felt[0].anger));
    assert!(morale("--no-feelings").iter().all(|morale| *morale == Morale::default()));
}

#[test]
fn either_team_can_play_by_the_rules_network_or_by_one_from_a_file() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| touchline(folder.path(), arguments);
    fs::write(folder.path().join("still.ron"), STAND_STILL).unwrap();
    let case_of = |player: &str| {
        let json = run(&format!("explain match-1.tlr --at 00:05 --player {player} --json")).json();
        json[0]["winner"]["case"].as_str().unwrap().to_owned()
    };

    run("simulate --minutes 0.3 --away-brain rules --out .").ok();
    assert!(case_of("away:1").starts_with("Rules: ") && !case_of("home:1").starts_with("Rules"));
    run("verify match-1.tlr").ok();

    let both = "simulate --minutes 0.3 --home-brain still.ron --away-brain Rules --out . --json";
    assert_eq!(run(both).json()[0]["decisions_from_cases"], 0);
    assert_eq!(case_of("home:9"), "Rules: stay put");

    run("simulate --home-brain gone").refuses(1, &["gone.ron"]);
    run("simulate --home-brain strategy").refuses(1, &["strategy.ron", "cannot be a brain"]);
    let tree = include_str!("../samples/v1/tree.ron").replace("numbers: []", "numbers: [77]");
    fs::write(folder.path().join("tree.ron"), tree).unwrap();
    run("simulate --home-brain tree.ron").refuses(1, &["tree.ron:4", "nobody in Harbour"]);
}

#[test]
fn a_network_is_checked_and_a_broken_one_is_named_with_its_line_and_cause() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| touchline(folder.path(), arguments);
    let save = |text: &str| fs::write(folder.path().join("still.ron"), text).unwrap();
    save(STAND_STILL);
    assert!(run("check still.ron").ok().contains("still.ron: ok, a network"));

    for (sound, broken, line, cause) in [
        (r#"go: "stay put""#, r#"go: "stay putt""#, 4, "did you mean `stay put`?"),
        ("keep shape", "keep shap", 5, "unknown step"),
        ("(-1, 1)", "(-1, 2)", 2, "from 0 to 1"),
        ("Minute", "Hour", 2, "Hour"),
        ("version: 1", "version: 2", 1, "version 2"),
    ] {
        save(&STAND_STILL.replace(sound, broken));
        for command in ["check still.ron", "simulate --away-brain still.ron"] {
            run(command).refuses(1, &[&format!("still.ron:{line}:"), cause]);
        }
    }
}

#[test]
fn a_retained_base_has_records_is_the_same_whatever_the_jobs_and_can_be_played() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| touchline(folder.path(), arguments);
    let retain = |options: &str, file: &str| {
        let ran = run(&format!("simulate --minutes 2 --matches 2 {options} --retain {file}"));
        assert!(ran.code == 0 && ran.err.contains("retained"), "{}", ran.err);
        fs::read_to_string(folder.path().join(file)).unwrap()
    };
    let tries = |text: &str| -> u32 {
        let counts = text.split("tried: ").skip(1);
        counts.map(|rest| rest.split(',').next().unwrap().parse::<u32>().unwrap()).sum()
    };
    let first = retain("--jobs 1", "first.ron");
    assert!(tries(&first) > 0);
    assert_eq!(first, retain("--jobs 2", "again.ron"));
    assert!(run("check first.ron").ok().contains("cases"));
    assert!(tries(&retain("--home-cases first.ron --seed 3", "first.ron")) > tries(&first));

    run("simulate --retain first.ron/under-a-file.ron").refuses(1, &["first.ron"]);
}
