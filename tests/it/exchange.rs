//! Matches out to other formats and in again, as providers and spreadsheets leave them.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::{support::touchline, tracks::Tracks};

/// A folder with a short match as `match-4.tlr`, and as tables in `a/`.
fn exported() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    touchline(folder.path(), "simulate --seed 4 --minutes 1.5 --out .").ok();
    touchline(folder.path(), "export match-4.tlr --format tables --rate 12.5 --out a").ok();
    folder
}

/// The positions that come out of whatever is in `source`, and the notes of its import.
fn imported(folder: &Path, source: &str) -> (Tracks, String) {
    let ran = touchline(folder, &format!("import {source} --out in.tlr"));
    assert_eq!(ran.code, 0, "{}", ran.err);
    touchline(folder, "export in.tlr --format tables --rate 12.5 --out again").ok();
    (Tracks::read(&folder.join("again")), ran.err)
}

/// Writes `b/tracking.csv` from `a`'s, with each row's cells edited. An emptied row is left out.
fn rewrite(folder: &Path, edit: impl Fn(&mut Vec<String>)) {
    let text = fs::read_to_string(folder.join("a/tracking.csv")).unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    let rows = rows.lines().map(|line| {
        let mut cells = Vec::from_iter(line.split(',').map(str::to_owned));
        edit(&mut cells);
        cells.join(",") + if cells.is_empty() { "" } else { "\n" }
    });
    fs::create_dir_all(folder.join("b")).unwrap();
    fs::write(folder.join("b/tracking.csv"), format!("{header}\n{}", String::from_iter(rows)))
        .unwrap();
}

fn scale(cells: &mut [String], factor: f32) {
    for cell in &mut cells[5..7] {
        *cell = cell.parse::<f32>().map_or(String::new(), |value| (value * factor).to_string());
    }
}

#[test]
fn export_then_import_gives_back_the_same_positions_and_passes() {
    let folder = exported();
    let (folder, original) = (folder.path(), Tracks::read(&folder.path().join("a")));
    touchline(folder, "export match-4.tlr --format cdf --rate 25 --out cdf").ok();
    let passes = |tables: &str| {
        let events = fs::read_to_string(folder.join(tables).join("events.csv")).unwrap();
        events.lines().filter(|line| line.contains(",pass,")).count()
    };
    for source in ["a", "cdf"] {
        assert_eq!(original.furthest_from(&imported(folder, source).0), 0.0, "{source}");
        assert_eq!(passes("again"), passes("a"), "{source}");
        assert!(fs::read_to_string(folder.join("again/about.txt")).unwrap().contains("simulated"));
    }
}

#[test]
fn the_sparsest_export_is_imported_as_stills() {
    let folder = exported();
    let folder = folder.path();
    touchline(folder, "export match-4.tlr --rate 0.1 --out sparse").ok();
    let (_, notes) = imported(folder, "sparse");
    assert!(notes.contains("The frames are stills"), "{notes}");
    touchline(folder, "export match-4.tlr --rate 0.01 --out sparser").refuses(2, &["--rate"]);
}

#[test]
fn a_short_match_keeps_its_clock_and_a_wrong_unit_is_refused() {
    let folder = exported();
    let folder = folder.path();
    let summary = touchline(folder, "import a --out in.tlr").ok();
    // The last frame may fall just short of the whistle.
    assert!(
        ["01:29", "01:30"].iter().any(|end| summary.contains(&format!("00:00 to {end}"))),
        "{summary}"
    );
    touchline(folder, "import a --unit cm --out in.tlr").refuses(1, &["tracking.csv", "--unit"]);
}

#[test]
fn after_a_successful_parry_in_cdf_the_keeper_is_still_the_last_to_touch() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let stage = r#"(version: 1, home: "harbour", away: "uplands", stage: (seconds: 4,
        ball: (at: (41, -27), side: Away, velocity: (0, -14, 0)),
        players: {"away:1": (at: (40, -26)), "away:4": (at: (42, -29)), "home:9": (at: (38, -31))}))"#;
    fs::write(folder.join("out.ron"), stage).unwrap();
    touchline(folder, "simulate --scenario out.ron --out .").ok();
    touchline(folder, "export match-1.tlr --format cdf --out cdf").ok();
    let parry = r#"{"event": {"time": "2000-01-01T00:00:00.040Z", "period": "first_half",
        "type": "goalkeeping", "sub_type": "parry", "is_successful": true,
        "outcome_type": "successful", "player_id": "away_1"}}"#;
    fs::write(folder.join("cdf/events.jsonl"), parry.replace('\n', "") + "\n").unwrap();
    touchline(folder, "import cdf --out in.tlr").ok();
    let incidents = touchline(folder, "incidents in.tlr").ok();
    assert!(incidents.contains("off away:1: throw-in to home"), "{incidents}");
    fs::write(folder.join("cdf/events.jsonl"), "{}").unwrap();
    touchline(folder, "import cdf --out in.tlr").refuses(1, &["events.jsonl"]);
}

#[test]
fn tables_saved_again_by_a_spreadsheet_read_the_same() {
    let folder = exported();
    let (folder, original) = (folder.path(), Tracks::read(&folder.path().join("a")));
    let text = fs::read_to_string(folder.join("a/tracking.csv")).unwrap();
    let text = text.replace(',', ";").replace('.', ",").replace('\n', "\r\n").to_uppercase();
    fs::write(folder.join("a/tracking.csv"), format!("\u{feff}Our match;;\r\n;;\r\n{text};;;\r\n"))
        .unwrap();
    assert_eq!(original.furthest_from(&imported(folder, "a").0), 0.0);
}

#[test]
fn centimetres_and_a_change_of_ends_are_put_right_and_told() {
    let folder = exported();
    let (folder, original) = (folder.path(), Tracks::read(&folder.path().join("a")));
    rewrite(folder, |cells| {
        let factor = if cells[0] == "2" { -100.0 } else { 100.0 };
        scale(cells, factor);
    });
    let (tracks, notes) = imported(folder, "b");
    let is_on_the_pitch =
        |((.., who), [_, y]): &((u8, u32, String), [f32; 2])| who != "ball:" && y.abs() < 34.0;
    let players = Tracks(original.0.into_iter().filter(is_on_the_pitch).collect());
    assert!(players.furthest_from(&tracks) < 0.011);
    for told in ["centimetres", "In period 2", "turned round", "touches are inferred"] {
        assert!(notes.contains(told), "{notes}");
    }
}

#[test]
fn a_lost_ball_and_a_referee_are_not_taken_for_play() {
    let folder = exported();
    let folder = folder.path();
    rewrite(folder, |cells| {
        let is_lost = cells[0] == "1" && (20.0..25.0).contains(&cells[1].parse::<f32>().unwrap());
        if cells[2] == "ball" && is_lost {
            cells[5..7].fill("-9999".to_owned());
        } else if cells[2] == "ball" {
            cells[8] = format!("{0}\n{1},{2},referee,,0,3,4,,{0}", cells[8], cells[0], cells[1]);
        }
    });
    let (tracks, notes) = imported(folder, "b");
    assert!(notes.contains("Ball positions far off the pitch"), "{notes}");
    let at = |time| tracks.0.keys().filter(|key| (key.0, key.1) == (1, time)).count();
    assert_eq!([at(1600), at(2240)], [23, 22]);
}

#[test]
fn most_passes_are_inferred_from_tracking_alone() {
    let folder = exported();
    let folder = folder.path();
    rewrite(folder, |_| {});
    imported(folder, "b");
    let passes = |tables: &str| -> Vec<(String, f32)> {
        let events = fs::read_to_string(folder.join(tables).join("events.csv")).unwrap();
        let rows = events.lines().map(|line| Vec::from_iter(line.split(',')));
        let rows = rows.filter(|row| row[2] == "pass" && row[10] == "complete");
        rows.map(|row| ([0, 3, 4, 11].map(|it| row[it]).join(" "), row[1].parse().unwrap()))
            .collect()
    };
    let (real, found) = (passes("a"), passes("again"));
    let is_found = |(who, time): &&(String, f32)| {
        found.iter().any(|it| it.0 == *who && (it.1 - time).abs() < 0.6)
    };
    assert!(
        real.len() > 5 && 10 * real.iter().filter(is_found).count() >= 7 * real.len(),
        "{real:?}\n{found:?}"
    );
}

#[test]
fn a_cut_or_mismatched_file_is_refused_by_its_line_and_leaves_nothing() {
    let folder = exported();
    let folder = folder.path();
    let text = fs::read_to_string(folder.join("a/tracking.csv")).unwrap();
    let end = text.match_indices('\n').nth(1000).unwrap().0 - 9;
    fs::create_dir(folder.join("b")).unwrap();
    fs::write(folder.join("b/tracking.csv"), &text[..end]).unwrap();
    touchline(folder, "import b --out cut.tlr").refuses(1, &["tracking.csv:1001"]);

    touchline(folder, "simulate --seed 5 --minutes 1.5 --out .").ok();
    touchline(folder, "export match-5.tlr --out c").ok();
    touchline(folder, "import a/tracking.csv c/events.csv --out cut.tlr")
        .refuses(1, &["events.csv:", "not of one match"]);
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.into_iter().all(|name| !name.to_string_lossy().starts_with("cut")));
}

#[test]
fn an_imported_match_is_reported_taught_from_branched_and_made_a_drill() {
    let folder = exported();
    let folder = folder.path();
    imported(folder, "a");
    touchline(folder, "report in.tlr --out in.html").ok();
    assert!(fs::read_to_string(folder.join("in.html")).unwrap().contains("tracking from"));
    touchline(folder, "teach in.tlr --out style.ron").ok();
    let events = fs::read_to_string(folder.join("a/events.csv")).unwrap();
    let pass = events.lines().filter(|line| line.contains(",pass,")).nth(3).unwrap();
    let at = format!("00:{:05.2}", pass.split(',').nth(1).unwrap().parse::<f32>().unwrap());
    let asked = format!("whatif in.tlr --at {at} --runs 10 --seconds 3 --json");
    let result =
        &touchline(folder, &format!("{asked} --do shoot --out run.tlr --drill moment.ron")).json()
            [0];
    assert!(
        result["as_played"].as_str().unwrap().contains(" to home:")
            || result["as_played"].as_str().unwrap().contains(" to away:")
    );
    assert_eq!(
        (&result["rows"][2]["verdict"], &result["simulated"]),
        (&"more".into(), &true.into())
    );
    assert!(touchline(folder, "check moment.ron run.tlr style.ron").ok().contains("a drill"));
    touchline(folder, &format!("{asked} --pass-to 77"))
        .refuses(1, &["in.tlr at 00:", "nobody wears"]);
    touchline(folder, &format!("{asked} --move away:4=300,0")).refuses(1, &["off the pitch"]);
    touchline(folder, &format!("{asked} --out in.tlr")).refuses(1, &["own inputs"]);
}
