//! Reports on data that shows only a part of its match.

use std::{fs, path::Path};

use tempfile::{TempDir, tempdir};

use super::{cells, report};
use crate::support::{package, touchline};

const DASHES: [&str; 3] = ["–"; 3];

/// A match of two minutes, as `match-1.tlr` and as tables.
fn exported() -> TempDir {
    let folder = tempdir().unwrap();
    touchline(folder.path(), "simulate --minutes 2 --out .").ok();
    touchline(folder.path(), "export match-1.tlr --format tables --rate 5 --out all").ok();
    folder
}

/// A row of either table.
struct Line<'a> {
    period: &'a str,
    seconds: f64,
    /// The team in tracking, and the type in events.
    what: &'a str,
    cells: &'a [&'a str],
}

type Keeps<'a> = &'a dyn Fn(Line) -> bool;

/// Imports the rows of the tracking and of the events that are kept as `NAME.tlr`, and gives its page.
fn partial(folder: &Path, name: &str, tracking: Keeps, events: Keeps) -> String {
    fs::create_dir(folder.join(name)).unwrap();
    for (file, keeps) in [("tracking.csv", tracking), ("events.csv", events)] {
        let text = fs::read_to_string(folder.join("all").join(file)).unwrap();
        let is_kept = |line: &&str| {
            let cells = Vec::from_iter(line.split(','));
            let Ok(seconds) = cells[1].parse() else { return true };
            keeps(Line { period: cells[0], seconds, what: cells[2], cells: &cells })
        };
        let lines = Vec::from_iter(text.lines().filter(is_kept));
        if lines.len() > 1 {
            fs::write(folder.join(name).join(file), lines.join("\n") + "\n").unwrap();
        }
    }
    touchline(folder, &format!("import {name} --partial --unit m --pitch 105x68 --out {name}.tlr"))
        .ok();
    report(folder, &format!("{name}.tlr")).0
}

fn figure(page: &str, label: &str, column: usize) -> f64 {
    let cells = cells(page, label);
    cells[column].trim_end_matches(['%', ' ', 'm']).parse().expect(label)
}

#[track_caller]
fn assert_dashes(page: &str, labels: &[&str]) {
    labels.iter().for_each(|label| assert_eq!(cells(page, label)[..3], DASHES, "{label}"));
}

fn is_judged(page: &str) -> bool {
    page.contains(">low<") || page.contains(">high<")
}

#[test]
fn two_clips_are_52_seconds_of_play_and_say_nothing_of_fouls() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for file in ["tracking.csv", "events.csv"] {
        fs::copy(package().join("tests/inputs/import/report-gaps").join(file), folder.join(file))
            .unwrap();
    }
    touchline(folder, "import tracking.csv events.csv --out in.tlr").ok();
    let (page, _) = report(folder, "in.tlr");
    assert!(page.contains("Play lasted 52 seconds") && !is_judged(&page));
    assert_dashes(&page, &["Fouls", "Offsides", "Yellow cards", "Red cards"]);
    assert_eq!(cells(&page, "Goals")[..3], ["1", "1", "2"]);
    assert!(
        page.contains("– Feelings are recorded only")
            && page.contains("– Decisions are recorded only")
    );
}

#[test]
fn a_late_start_a_gap_and_a_half_without_players_are_no_play() {
    let folder = exported();
    let folder = folder.path();
    let is_shown = |line: &Line| {
        line.period == "1" && [10.0..=25.0, 40.0..=55.0].iter().any(|it| it.contains(&line.seconds))
    };
    let with_a_lone_ball =
        |line: Line| is_shown(&line) || line.period == "2" && line.what == "ball";
    let page = partial(folder, "clips", &with_a_lone_ball, &|line| is_shown(&line));
    assert!(page.contains("It shows 30 seconds of play, between 00:10 and 00:55"));
    let passes = "Passes in open play";
    assert_eq!(figure(&page, passes, 3), 180.0 * figure(&page, passes, 2));
    assert!(figure(&page, "Minutes with the ball in play", 3) <= 90.0);
}

#[test]
fn stills_have_passes_and_shape_but_no_time_running_or_possession() {
    let folder = exported();
    let folder = folder.path();
    let is_a_still = |line: Line| line.seconds % 3.0 == 0.0;
    let is_at_one = |line: Line| line.what == "pass" && (line.seconds + 0.9) % 3.0 < 1.8;
    let page = partial(folder, "stills", &is_a_still, &is_at_one);
    assert!(page.contains("stills") && !page.contains("Per 90") && !page.contains("Possession"));
    assert_dashes(&page, &["Minutes with the ball in play", "Time walking", "Fouls"]);
    assert!(figure(&page, "Passes in open play", 2) > 0.0 && figure(&page, "Own width", 2) > 20.0);
}

#[test]
fn without_a_ball_or_a_log_there_is_only_running() {
    let folder = exported();
    let page = partial(folder.path(), "no-ball", &|line| line.what != "ball", &|_| false);
    assert_dashes(
        &page,
        &["Goals", "Shots", "Passes in open play", "Corners", "Minutes with the ball in play"],
    );
    assert!(page.contains("does not give the score") && page.contains("does not show shots"));
    assert!(!page.contains(">0–0<") && !page.contains("Possession"));
    assert!((5.0..16.0).contains(&figure(&page, "Kilometres a player in 90 min", 2)));
}

#[test]
fn touches_that_are_inferred_are_of_the_half_in_which_the_ball_is_seen() {
    let folder = exported();
    let page =
        partial(folder.path(), "half", &|line| line.what != "ball" || line.period == "1", &|_| {
            false
        });
    let passes = "Passes in open play";
    let scale = figure(&page, passes, 3) / figure(&page, passes, 2);
    assert!((80.0..=92.0).contains(&scale), "{scale}");
    assert!(page.contains("Only the goals that were tracked"));
    assert_dashes(&page, &["Fouls", "Yellow cards"]);
}

#[test]
fn the_players_on_television_are_not_a_teams_shape() {
    let folder = exported();
    let is_on_screen =
        |line: Line| line.what == "ball" || line.cells[5].parse::<f32>().unwrap().abs() < 14.0;
    let page = partial(folder.path(), "television", &is_on_screen, &|_| false);
    assert_dashes(&page, &["Own length", "Opponents' width", "Kilometres a player in 90 min"]);
    assert!(page.contains("players are in view") && !page.contains("Last man"));
}

#[test]
fn what_one_match_of_a_season_cannot_tell_is_not_pooled_as_zero() {
    let folder = exported();
    let folder = folder.path();
    partial(folder, "no-ball", &|line| line.what != "ball", &|_| false);
    let [(alone, _), (both, _)] =
        ["match-1.tlr", "match-1.tlr no-ball.tlr"].map(|it| report(folder, it));
    for label in ["Passes in open play", "Completed", "Minutes with the ball in play", "Fouls"] {
        assert_eq!(
            [2, 3].map(|it| figure(&both, label, it)),
            [2, 3].map(|it| figure(&alone, label, it))
        );
    }
    assert!(both.contains("Goals in 1 of them") && !both.contains("can no longer be read"));
}

#[test]
fn a_what_if_is_as_long_as_its_run_and_a_drill_is_no_match() {
    let folder = exported();
    let folder = folder.path();
    touchline(folder, "whatif match-1.tlr --at 01:10 --runs 1 --seconds 4 --out run.tlr").ok();
    let (page, _) = report(folder, "run.tlr");
    let lasted = page.split("Play lasted ").nth(1).unwrap().split_once(" seconds").unwrap().0;
    assert!((4..60).contains(&lasted.parse::<u32>().unwrap()), "{lasted}");
    assert!(page.contains("– Decisions are recorded only"));

    touchline(folder, "simulate --scenario rondo-4v2 --out drill").ok();
    let (page, _) = report(folder, "drill");
    assert!(figure(&page, "Passes in open play", 2) > 0.0 && !page.contains("Per 90"));
}
