//! Moments played out again from the command line.

use std::{fs, path::Path};

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::support::touchline;

/// Two banks of players, from each team's own goal.
const PLACES: [(f32, f32); 11] = [
    (-48.0, 0.0),
    (-30.0, -22.0),
    (-33.0, -8.0),
    (-33.0, 8.0),
    (-30.0, 22.0),
    (-14.5, 0.0),
    (-18.0, -15.0),
    (-18.0, 15.0),
    (4.0, -20.0),
    (6.0, 5.0),
    (4.0, 22.0),
];

/// Ten seconds in which nobody moves, and home's 6 passes to 7 from 67 m out. `is_tracked` is asked
/// of each team and number.
fn standing(is_tracked: impl Fn(&str, usize) -> bool) -> TempDir {
    let folder = tempdir().unwrap();
    let mut tracking = "period,time,team,number,keeper,x,y,z,in_play\n".to_owned();
    for time in (0..=50_u8).map(|frame| f32::from(frame) / 5.0) {
        if is_tracked("ball", 0) {
            let share = (time - 5.0).clamp(0.0, 1.0);
            tracking +=
                &format!("1,{time},ball,,0,{},{},0.11,1\n", -14.3 - 3.7 * share, -15.0 * share);
        }
        for (team, turn) in [("home", 1.0), ("away", -1.0)] {
            for ((x, y), number) in PLACES.into_iter().zip(1..).filter(|it| is_tracked(team, it.1))
            {
                let keeper = u8::from(number == 1);
                tracking +=
                    &format!("1,{time},{team},{number},{keeper},{},{},,1\n", x * turn, y * turn);
            }
        }
    }
    let events = "period,time,type,team,number,x,y,end_time,end_x,end_y,outcome,receiver\n\
        1,5,pass,home,6,-14.3,0,6,-18,-15,complete,7\n";
    fs::write(folder.path().join("tracking.csv"), tracking).unwrap();
    fs::write(folder.path().join("events.csv"), events).unwrap();
    touchline(folder.path(), "import tracking.csv events.csv --unit m --pitch 105x68 --out in.tlr")
        .ok();
    folder
}

fn rows(folder: &Path, options: &str) -> Vec<Value> {
    let asked = format!("whatif in.tlr --at 00:05 --json {options}");
    touchline(folder, &asked).json()[0]["rows"].as_array().unwrap().clone()
}

fn row<'a>(rows: &'a [Value], measure: &str) -> &'a Value {
    rows.iter().find(|row| row["measure"].as_str().unwrap().starts_with(measure)).unwrap()
}

fn changed(rows: &[Value], measure: &str) -> f64 {
    row(rows, measure)["changed"]["mean"].as_f64().unwrap()
}

#[test]
fn a_shot_from_67_metres_loses_the_ball_and_is_better_by_no_measure_however_short_the_run() {
    let folder = standing(|_, _| true);
    for seconds in [1, 6] {
        let rows = rows(folder.path(), &format!("--do shoot --runs 30 --seconds {seconds}"));
        assert!(changed(&rows, "Ball lost") > 80.0 && changed(&rows, "Ground") < 10.0, "{rows:?}");
        assert_eq!(row(&rows, "Ball lost")["verdict"], "more");
        assert_eq!([changed(&rows, "Shot,"), changed(&rows, "Shot in the box")], [100.0, 0.0]);
        assert!(rows.iter().all(|row| row["is_better"] != true), "{rows:?}");
    }
}

#[test]
fn a_keeper_whom_the_camera_does_not_show_is_still_in_goal() {
    let folder = standing(|team, number| team == "ball" || number > 5);
    let ran = touchline(
        folder.path(),
        "whatif in.tlr --at 00:05 --do shoot --runs 20 --json --drill d.ron",
    );
    assert!(
        ran.err.contains("away keeper is not tracked") && ran.err.contains("Only 6 of"),
        "{}",
        ran.err
    );
    let rows = ran.json()[0]["rows"].as_array().unwrap().clone();
    assert!(changed(&rows, "Goal,") <= 10.0 && changed(&rows, "Ball lost") > 70.0, "{rows:?}");
    touchline(folder.path(), "check d.ron").ok();
}

#[test]
fn a_handful_of_runs_gives_wide_intervals_and_no_verdict() {
    let folder = standing(|_, _| true);
    for runs in [1, 3] {
        for row in rows(folder.path(), &format!("--do shoot --runs {runs} --seconds 2")) {
            assert!(row["verdict"] == "too close to call" || row["changed"].is_null(), "{row}");
            for interval in ["as_played", "changed", "difference"].map(|it| &row[it]) {
                let width = interval["high"].as_f64().zip(interval["low"].as_f64());
                assert!(width.is_none_or(|(high, low)| high - low > 30.0), "{row}");
            }
        }
    }
}

#[test]
fn no_goal_in_either_branch_does_not_show_that_they_are_alike() {
    let folder = standing(|_, _| true);
    let rows = rows(folder.path(), "--pass-to 8 --runs 200 --seconds 1");
    let goal = row(&rows, "Goal,");
    assert_eq!(goal["difference"], serde_json::json!({ "mean": 0.0, "low": -1.9, "high": 1.9 }));
    assert_eq!(goal["verdict"], "too close to call");
}

#[test]
fn a_moment_with_no_ball_is_refused() {
    let folder = standing(|team, _| team != "ball");
    touchline(folder.path(), "whatif in.tlr --at 00:01 --exact --runs 1")
        .refuses(1, &["in.tlr", "the ball is not tracked at 00:01"]);
}
