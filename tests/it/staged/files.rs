//! Scenario files that stage an incident, from the command line.

use std::fs;

use tempfile::tempdir;

use crate::support::touchline;

#[test]
fn the_shipped_incidents_are_listed_with_law_and_margin() {
    let folder = tempdir().unwrap();
    let listed = |scenario: &str, option: &str| {
        touchline(folder.path(), &format!("simulate --scenario {scenario} --out .")).ok();
        touchline(folder.path(), &format!("incidents match-1.tlr {option}"))
    };
    let offside = &listed("tight-offside", "--json").json()[0];
    assert_eq!(
        (&offside["type"], &offside["law"], &offside["people"][0]),
        (&"offside".into(), &11.into(), &"home:9".into())
    );
    assert!(
        offside["margin_cm"].as_i64().unwrap() > 0 && offside["review_at"] == "00:01.00",
        "{offside}"
    );
    let foul = &listed("last-man", "--json").json()[0];
    assert_eq!((&foul["offence"], &foul["contact"]["ball_first"]), (&"trip".into(), &false.into()));
    assert!(foul["review_at"].as_str().unwrap().starts_with("00:00."), "{foul}");
    let foul = listed("last-man", "").ok();
    assert!(
        foul.contains("Law 12") && foul.contains("red card for away:4, direct free kick to home"),
        "{foul}"
    );
}

#[test]
fn a_stage_that_names_a_missing_shirt_or_a_place_off_the_ground_is_refused_with_its_line() {
    let folder = tempdir().unwrap();
    for (player, cause) in [
        (r#""home:77": (at: (0, 0))"#, "nobody wears home:77"),
        (r#""home:9": (at: (500, 0))"#, "out of range"),
    ] {
        let text = format!(
            "(version: 1, home: \"harbour\", away: \"uplands\",\nstage: (seconds: 1, ball: (at: (0, 0), side: Home), players: {{\n{player}}}))"
        );
        fs::write(folder.path().join("s.ron"), text).unwrap();
        touchline(folder.path(), "check s.ron").refuses(1, &["s.ron:3:", cause]);
    }
}
