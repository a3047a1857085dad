//! The scenarios in `tests/inputs/laws`, as a referee reads them from the command line.

use std::fs;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::support::{package, touchline};

/// A folder with the scenario played as `match-1.tlr`.
pub fn played(name: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let scenario = package().join(format!("tests/inputs/laws/{name}.ron"));
    fs::copy(scenario, folder.path().join("a.ron")).unwrap();
    touchline(folder.path(), "simulate --scenario a.ron --out .").ok();
    folder
}

/// Each ruling's words, without its time and place.
fn rulings(name: &str) -> Vec<String> {
    let text = touchline(played(name).path(), "incidents match-1.tlr").ok();
    text.lines().filter_map(|line| Some(line.split_once(")  ")?.1.to_owned())).collect()
}

#[track_caller]
fn first_ruling(name: &str, begins: &str, ends: &str) {
    let all = rulings(name);
    assert!(all[0].starts_with(begins) && all[0].ends_with(&format!(": {ends}")), "{all:#?}");
}

#[test]
fn stopping_a_ball_that_is_going_in_is_a_save_however_calmly_it_is_done() {
    for name in ["calm-save-and-offside", "slow-shot-cleared-off-line"] {
        first_ruling(name, "home:9 was offside", "indirect free kick to away");
    }
}

#[test]
fn handball_outside_the_area_can_deny_a_goal() {
    let outcome = "red card for away:1, direct free kick to home";
    first_ruling("keeper-handles-shot-outside-area", "away:1 handled", outcome);
}

#[test]
fn a_player_who_stands_before_an_empty_net_has_an_obvious_chance() {
    first_ruling("held-before-empty-net", "away:4 held", "red card for away:4, penalty to home");
}

#[test]
fn handling_to_score_is_a_caution_and_failing_to_stop_a_goal_by_hand_is_none() {
    let outcome = "yellow card for home:9, direct free kick to away";
    first_ruling("attacker-handles-to-score", "home:9 handled", outcome);
    let all = rulings("failed-handball-goal");
    assert!(all.iter().any(|it| it.starts_with("goal for home, scored by home:9")), "{all:#?}");
    assert!(all.iter().all(|it| !it.contains("card")), "{all:#?}");
}

#[test]
fn a_second_touch_by_hand_is_handball() {
    first_ruling("taker-handles-in-own-area", "away:4 handled", "penalty to home");
}

#[test]
fn a_keeper_may_not_pick_up_his_own_kick_but_may_cut_out_a_pass_to_another() {
    first_ruling("keeper-picks-up-own-kick", "away:1", "indirect free kick to home");
    assert_eq!(rulings("pass-not-to-keeper"), [""; 0]);
}

#[test]
fn a_shot_that_goes_in_off_the_keeper_is_the_shooters_in_every_output() {
    let folder = played("parried-goal");
    let (folder, read) =
        (folder.path(), |name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(touchline(folder, "incidents match-1.tlr --json").json()[0]["people"][0], "home:9");
    for job in [
        "export match-1.tlr --out tables",
        "export match-1.tlr --format cdf --out cdf",
        "export match-1.tlr --format sportscode --out codes.xml",
        "report match-1.tlr --out report.html",
    ] {
        touchline(folder, job).ok();
    }
    assert!(read("tables/events.csv").contains(",goal,home,9,"));
    let goal =
        &serde_json::from_str::<Value>(&read("cdf/match.json")).unwrap()["events"]["goals"][0];
    assert_eq!((&goal["player_id"], &goal["is_own_goal"]), (&"home_9".into(), &false.into()));
    for name in ["codes.xml", "report.html"] {
        assert!(!read(name).replace(['\u{a0}', '_'], " ").to_lowercase().contains("own goal"));
    }
}

#[test]
fn a_stand_in_keeper_is_no_substitute() {
    let folder = played("stand-in-keeper");
    let folder = folder.path();
    let all = touchline(folder, "incidents match-1.tlr --json").json();
    let kinds = Vec::from_iter(all.iter().map(|it| it["type"].as_str().unwrap()));
    assert!(kinds.contains(&"stand_in_keeper") && !kinds.contains(&"substitution"), "{kinds:?}");
    touchline(folder, "export match-1.tlr --out a").ok();
    assert!(!fs::read_to_string(folder.join("a/events.csv")).unwrap().contains("substitution"));
}

#[test]
fn a_shoot_out_on_a_slippery_pitch_is_decided_in_minutes() {
    let folder = played("shoot-out");
    let folder = folder.path();
    let body = fs::read_to_string(package().join("config/body.ron")).unwrap();
    let (before, after) = body.split_once("braking_mps2:").unwrap();
    fs::create_dir(folder.join("config")).unwrap();
    let slippery = format!("{before}braking_mps2: 1,{}", after.split_once(',').unwrap().1);
    fs::write(folder.join("config/body.ron"), slippery).unwrap();
    for game in touchline(folder, "simulate --scenario a.ron --matches 3 --json").json() {
        let kicks = game.get("shoot_out").unwrap_or(&game["score"]);
        assert!(kicks[0] != kicks[1] && game["played_s"].as_f64().unwrap() < 1200.0, "{game}");
    }
}

#[test]
fn a_shoot_out_in_which_nobody_kicks_ends_and_says_so() {
    let folder = played("shoot-out");
    let idle = "simulate --scenario a.ron --home-cases none --away-cases none";
    let line = touchline(folder.path(), idle).ok();
    assert!(line.contains("with no winner: 10 kicks in a row were not taken"), "{line}");
}
