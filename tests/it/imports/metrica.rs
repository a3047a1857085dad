//! Metrica's events, in CSV and in JSON.

use std::fs;

use serde_json::{Value, json};

use super::Files;

#[track_caller]
fn has_every_event(files: &Files) {
    assert_eq!(files.score(), [0, 1]);
    assert_eq!(files.summaries("goal"), ["goal for away, an own goal by home:11"]);
    assert_eq!(["offside", "handball"].map(|kind| files.summaries(kind).len()), [1, 1]);
    files.run("export in.tlr --out out").ok();
    assert!(files.read("out/events.csv").contains(",goal_kick,home,6,"));
}

/// A row of the CSV as the JSON has it.
fn item(row: &str) -> Value {
    let cells = Vec::from_iter(row.split(','));
    let number = |place: usize| cells[place].parse::<f64>().ok().filter(|it| it.is_finite());
    let player = |place: usize| (!cells[place].is_empty()).then(|| json!({"name": cells[place]}));
    let tags = Vec::from_iter(
        cells[2].split('-').filter(|it| !it.is_empty()).map(|it| json!({"name": it})),
    );
    json!({
        "team": {"name": cells[0]}, "type": {"name": cells[1]}, "period": 1,
        "subtypes": match &tags[..] { [] => Value::Null, [one] => one.clone(), _ => json!(tags) },
        "start": {"time": number(5), "x": number(10), "y": number(11)},
        "end": {"time": number(7), "x": number(12), "y": number(13)},
        "from": player(8), "to": player(9),
    })
}

#[test]
fn an_own_goal_a_goal_kick_an_offside_and_a_handball_are_read_from_either_form() {
    let files = Files::of("metrica-events-lost");
    has_every_event(&files);
    let items = Vec::from_iter(files.read("in/events.csv").lines().skip(1).map(item));
    let files =
        Files::of("metrica-events-lost").write("events.json", &json!({"data": items}).to_string());
    fs::remove_file(files.0.path().join("in/events.csv")).unwrap();
    has_every_event(&files);
}

#[test]
fn the_json_goes_with_epts_and_names_players_by_the_metadatas_ids() {
    let files = Files::of("epts-unit-name");
    let meta = files.read("in/meta.xml");
    let id_after = |tag: &str| {
        let element = &meta[meta.rfind(tag).unwrap()..];
        element.split_once(" id=\"").unwrap().1.split('"').next().unwrap().to_owned()
    };
    let event = |kind: &str, tag: &str| {
        json!({
            "team": {"id": id_after("<Team "), "name": "Team B"}, "type": {"name": kind},
            "subtypes": [{"name": "ON TARGET"}, {"name": tag}], "period": 1,
            "start": {"time": 1.0}, "end": {"time": null}, "from": {"id": id_after("<Player ")}, "to": null,
        })
    };
    let events = json!({"data": [event("CARRY", ""), event("SHOT", "GOAL")]});
    let files = files.write("events.json", &events.to_string());
    assert!(files.notes("").contains("carry (1)"));
    assert_eq!(files.summaries("goal"), ["goal for away, scored by away:11"]);
}

#[test]
fn the_three_rows_of_a_foul_and_the_two_of_a_set_piece_are_one_each() {
    let files = Files::of("metrica-events-lost").edit("events.csv", |it| {
        let rows = "Away,CHALLENGE,GROUND-FAULT-LOST,1,3,1.2,3,1.2,Player4,,0.4,0.5,NaN,NaN\n\
            Home,CHALLENGE,GROUND-FAULT-WON,1,3,1.2,3,1.2,Player6,,0.4,0.5,NaN,NaN\n\
            Home,FAULT RECEIVED,,1,4,1.6,4,1.6,Player6,,0.4,0.5,NaN,NaN\n\
            Home,PASS,,1,6,2.4,10,3.8,Player7,Player10,0.40363,0.36970,0.44281,0.22701\n\
            Home,SET PIECE,FREE KICK,1,5,2.1,0,0,Player7,,NaN,NaN,NaN,NaN\n";
        format!("{}\n{rows}", it.lines().next().unwrap())
    });
    files.notes("");
    files.run("export in.tlr --out out").ok();
    let events = files.read("out/events.csv");
    let counts = [",foul,", ",foul,away,4,", ",free_kick,home,7,", ",pass,home,7,"]
        .map(|it| events.matches(it).count());
    assert_eq!(counts, [1, 1, 1, 0], "{events}");
}

#[test]
fn a_title_is_no_team_and_a_tag_that_means_nothing_here_is_named() {
    let files = Files::of("metrica-events-lost")
        .edit("home.csv", |it| format!("Our match,3 May\n{}", it.split_once('\n').unwrap().1))
        .edit("events.csv", |it| it.replacen("OFFSIDE", "OFFSIDE-NUTMEG", 1));
    assert!(files.notes("").contains("the tag nutmeg (1)"));
    files.run("export in.tlr --out out").ok();
    assert!(!files.read("out/about.txt").contains("Our match"));
}

#[test]
fn events_that_cannot_be_read_are_not_passed_over() {
    let files = Files::of("metrica-events-lost").write("events.json", "// ours\n{\"data\": []}");
    fs::remove_file(files.0.path().join("in/events.csv")).unwrap();
    files.run("import in --out in.tlr").refuses(1, &["events.json", "no title or comment"]);
}
