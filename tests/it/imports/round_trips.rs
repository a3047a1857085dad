//! A cup tie keeps its result through export and import, whatever becomes of its log's rows.

use std::{fs, path::Path};

use proptest::{prelude::*, test_runner::TestRunner};
use serde_json::Value;
use tempfile::tempdir;
use touchline::record::Recording;

use crate::{
    staged::rulings::played,
    support::{copy, faults_among, package, seeded, touchline},
};

const FORMATS: [&str; 2] = ["tables", "cdf"];

#[derive(Debug, Default, PartialEq)]
struct Record {
    score: [u16; 2],
    shoot_out: Option<[u16; 2]>,
    /// Each goal and each kick of the shoot-out, in words.
    goals: Vec<String>,
    cards: Vec<String>,
    is_finished: bool,
}

fn result(folder: &Path, name: &str) -> Record {
    let recording = Recording::open(&folder.join(name)).unwrap();
    let end = recording.last_tick();
    let last = recording.frames_between(end, end).unwrap().pop().unwrap();
    let mut result = Record {
        score: last.score,
        shoot_out: last.shoot_out.map(|it| it.scored),
        ..Record::default()
    };
    for incident in touchline(folder, &format!("incidents {name} --json")).json() {
        let Value::String(summary) = &incident["summary"] else { panic!("{incident}") };
        if incident["type"] == "goal" || incident["type"] == "shoot_out_kick" {
            result.goals.push(format!("{} {summary}", incident["period"]));
        }
        let cards = incident["cards"].as_array().unwrap().iter();
        result.cards.extend(cards.map(|card| format!("{} {card}", incident["period"])));
        result.is_finished |= summary == "full time";
    }
    result.cards.sort();
    result
}

/// The result of the recording, if it comes back from both formats.
fn round_trip(folder: &Path, name: &str, rate: u8) -> Result<Record, String> {
    let original = result(folder, name);
    for format in FORMATS {
        touchline(folder, &format!("export {name} --format {format} --rate {rate} --out {format}"))
            .ok();
        let ran = touchline(folder, &format!("import {format} --out {format}.tlr"));
        let again = (ran.code == 0).then(|| result(folder, &format!("{format}.tlr")));
        if again.as_ref() != Some(&original) {
            return Err(format!("{name} as {format}: {original:?} became {again:?}: {}", ran.err));
        }
    }
    Ok(original)
}

#[test]
fn a_shoot_out_an_own_goal_and_a_second_caution_come_back() {
    for name in ["shoot-out", "cdf-export-own-goal", "cdf-export-second-yellow", "parried-goal"] {
        let folder = played(name);
        let result = round_trip(folder.path(), "match-1.tlr", 5).unwrap();
        assert!(!result.goals.is_empty() || result.cards.len() == 2, "{name}");
    }
}

#[test]
fn cdf_names_the_player_of_an_own_goal_and_has_one_card_for_a_second_caution() {
    let exported = |name| {
        let folder = played(name);
        touchline(folder.path(), "export match-1.tlr --format cdf --out cdf").ok();
        let [sheet, events] = ["match.json", "events.jsonl"]
            .map(|it| fs::read_to_string(folder.path().join("cdf").join(it)).unwrap());
        (serde_json::from_str::<Value>(&sheet).unwrap()["events"].clone(), events)
    };
    let (sheet, events) = exported("cdf-export-own-goal");
    let goal = &sheet["goals"][0];
    assert!(
        goal["player_id"] == "away_4" && goal["is_own_goal"] == true && goal["team_id"] == "home"
    );
    let shot = events.lines().find(|line| line.contains(r#""outcome_type":"own_goal""#)).unwrap();
    assert!(shot.contains(r#""type":"shot""#) && shot.contains("away_4"), "{shot}");
    let (sheet, _) = exported("cdf-export-second-yellow");
    let kinds = Vec::from_iter(sheet["cards"].as_array().unwrap().iter().map(|card| &card["type"]));
    assert_eq!(kinds, ["second_yellow_card"]);
}

/// The referee is strict, so that short matches have cards of every kind.
#[test]
#[ignore = "plays, exports and imports fifty matches"]
fn fifty_cup_ties_keep_their_scores_scorers_cards_and_shoot_outs() {
    let minutes = std::env::var("TOUCHLINE_TIE_MINUTES").unwrap_or("10".to_owned());
    let totals = std::sync::Mutex::new([0; 5]);
    let faults = faults_among(50, |number| {
        let (folder, seed) = (tempdir().unwrap(), 9000 + number);
        let folder = folder.path();
        let referee = fs::read_to_string(package().join("config/referee.ron")).unwrap();
        let strict = referee.replace("reckless_mps: 7.7", "reckless_mps: 3.0");
        fs::create_dir(folder.join("config")).unwrap();
        fs::write(
            folder.join("config/referee.ron"),
            if number % 2 == 0 { strict } else { referee },
        )
        .unwrap();
        touchline(
            folder,
            &format!("simulate --scenario cup-tie --minutes {minutes} --seed {seed} --out ."),
        )
        .ok();
        let result =
            round_trip(folder, &format!("match-{seed}.tlr"), [1, 2, 5][number as usize % 3])?;
        let count = |all: &[String], word| all.iter().filter(|it| it.contains(word)).count();
        let counts = [
            count(&result.goals, "goal for"),
            count(&result.goals, "own goal"),
            count(&result.cards, "yellow"),
            count(&result.cards, "red"),
            result.shoot_out.iter().count(),
        ];
        totals.lock().unwrap().iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        Ok(())
    });
    let [goals, own, yellow, red, shoot_outs] = *totals.lock().unwrap();
    println!(
        "{goals} goals, {own} own goals, {yellow} yellow and {red} red cards, {shoot_outs} shoot-outs"
    );
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(goals > 0 && yellow > 0 && shoot_outs > 0);
}

/// How many copies of a row there are, and where each goes.
fn fates() -> impl Strategy<Value = Vec<Vec<u16>>> {
    (0..=10_u32).prop_flat_map(|dropped| {
        let copies = |count| prop::collection::vec(any::<u16>(), count);
        let fate = prop_oneof![dropped + 1 => copies(0), 8 => copies(1), 2 => copies(3)];
        prop::collection::vec(fate, 400)
    })
}

#[test]
fn with_rows_dropped_repeated_and_shuffled_the_score_is_right_or_the_import_says_why_not() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    copy(&package().join("tests/samples/v1/recordings/cup-tie.tlr"), &folder.join("tie.tlr"));
    let right = result(folder, "tie.tlr");
    let exports = [
        ("tables", 2.5, "events.csv", "about.txt"),
        ("cdf", 2.0, "events.jsonl", "match.json"),
        ("tables", 0.2, "events.csv", ""),
    ];
    for (place, (format, rate, ..)) in exports.iter().enumerate() {
        touchline(folder, &format!("export tie.tlr --format {format} --rate {rate} --out {place}"))
            .ok();
    }
    let cases = (0..exports.len(), any::<bool>(), fates());
    let outcome = TestRunner::new(seeded(36)).run(&cases, |(place, states_the_score, fates)| {
        let ((_, _, log, sheet), edited) = (exports[place], tempdir().unwrap());
        let edited = edited.path();
        copy(&folder.join(place.to_string()), &edited.join("in"));
        let text = fs::read_to_string(edited.join("in").join(log)).unwrap();
        let mut lines = text.split_inclusive('\n');
        let header = if log.ends_with("csv") { lines.next().unwrap() } else { "" };
        let mut rows = Vec::from_iter(
            lines.zip(&fates).flat_map(|(row, places)| places.iter().map(move |it| (it, row))),
        );
        rows.sort();
        fs::write(
            edited.join("in").join(log),
            String::from_iter([header].into_iter().chain(rows.iter().map(|it| it.1))),
        )
        .unwrap();
        if !states_the_score && !sheet.is_empty() {
            fs::remove_file(edited.join("in").join(sheet)).unwrap();
        }
        let ran = touchline(edited, "import in --out in.tlr");
        if ran.code != 0 {
            prop_assert!(ran.err.contains("stated as 1–1, and the events"), "{}", ran.err);
            return Ok(());
        }
        let found = result(edited, "in.tlr");
        prop_assert_eq!(found.score, right.score, "{}", ran.err);
        let doubts_the_kicks =
            ["some may be missing", "is not known"].iter().any(|it| ran.err.contains(it));
        prop_assert!(
            found.shoot_out == right.shoot_out || doubts_the_kicks,
            "{found:?} {}",
            ran.err
        );
        Ok(())
    });
    outcome.unwrap();
}
