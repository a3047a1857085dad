//! Origins, units, directions, clocks and channels.

use touchline::pitch::{Snapshot, Vec2};

use super::Files;

fn keeper(frame: &Snapshot) -> Vec2 {
    frame.players[0].position
}

/// With each row's cells changed.
fn with_rows(files: Files, edit: impl Fn(&mut Vec<String>)) -> Files {
    files.edit("tracking.csv", |text| {
        let (header, rows) = text.split_once('\n').unwrap();
        let rows = rows.lines().map(|row| {
            let mut cells = Vec::from_iter(row.split(',').map(str::to_owned));
            edit(&mut cells);
            cells.join(",") + "\n"
        });
        format!("{header}\n{}", String::from_iter(rows))
    })
}

#[track_caller]
fn runs(files: &Files, options: &str, times: &str) {
    let summary = files.import(options).ok();
    assert!(summary.contains(times), "{summary}");
}

#[test]
fn an_origin_that_cannot_be_told_is_asked_for_and_then_used() {
    for (name, known, origin, centre) in [
        ("origin-7v7", "", "--origin corner --pitch 60x40", Vec2::new(30.0, 20.0)),
        ("origin-goal-line", "--unit m", "--origin 52.5,0", Vec2::new(52.5, 0.0)),
    ] {
        let files = Files::of(name);
        files.import(known).refuses(1, &["tracking.csv", "--origin"]);
        files.notes(&format!("{known} {origin}"));
        let text = files.read("in/tracking.csv");
        let row =
            Vec::from_iter(text.lines().find(|row| row.contains(",home,1,")).unwrap().split(','));
        let written = Vec2::new(row[5].parse().unwrap(), row[6].parse().unwrap());
        assert!(keeper(&files.frames()[0]).distance(written - centre) < 0.02, "{name}");
    }
}

#[test]
fn play_in_one_quarter_of_a_pitch_that_is_measured_from_its_corner_is_not_taken_for_the_centre() {
    let files = Files::of("origin-quarter");
    files.notes("--unit m --pitch 105x68");
    let keeper = keeper(&files.frames()[0]);
    assert!(keeper.x < -40.0 && keeper.y.abs() < 8.0, "{keeper}");
}

#[test]
fn the_second_half_is_turned_though_no_keeper_is_named_or_tracked() {
    let files = Files::of("ends-not-turned-without-keepers");
    files.notes("");
    let frames = files.frames();
    let second = frames.iter().find(|frame| frame.clock.period == 2).unwrap();
    for (first, second) in frames[0].players.iter().zip(&second.players).filter(|it| it.0.playing) {
        assert!(first.position.distance(second.position) < 0.02);
    }
}

#[test]
fn a_clock_that_runs_on_is_rebased_for_halves_of_any_length() {
    runs(&Files::of("second-half-from-2700"), "", "00:00 to 45:04");
    for (start_s, times) in [(1500.0, "00:00 to 25:04"), (2400.0, "00:00 to 40:04")] {
        let files = with_rows(Files::of("second-half-from-2700"), |cells| {
            let time: f64 = cells[1].parse().unwrap();
            cells[1] = if cells[0] == "2" { time - 2700.0 + start_s } else { time }.to_string();
        });
        runs(&files, "", times);
    }
}

#[test]
fn a_periods_stated_start_is_kept_and_frames_before_it_are_left_out() {
    runs(&Files::of("cdf-02-time-start"), "", "10:00 to 10:07");
    let files = Files::of("negative-times-refused");
    assert!(files.notes("").contains("Frames before a kick-off, left out: 2"));
    runs(&files, "", "00:00 to 00:03");
}

#[test]
fn a_player_who_shares_an_officials_id_is_kept() {
    let files = Files::of("cdf-official-id");
    files.notes("");
    assert!(files.frames()[0].players.iter().all(|player| player.playing));
}

#[test]
fn a_half_without_players_is_noted_and_an_unreadable_about_file_is_refused() {
    assert!(
        Files::of("half-without-players").notes("").contains("Period 2 has no player's position")
    );
    Files::of("about-cp1252").import("").refuses(1, &["about.txt:2:8", "UTF-8"]);
}

#[test]
fn epts_is_read_as_its_metadata_declares() {
    let first = |name| {
        let files = Files::of(name);
        files.notes("");
        files.frames().remove(0)
    };
    let [channels, heights, separator, unit] =
        ["epts-scisports-channels", "epts-z-unit", "epts-separator", "epts-unit-name"].map(first);
    assert_eq!((channels.ball.position.z, channels.restart.is_some()), (2.0, true));
    assert_eq!((heights.ball.position.z, heights.restart.is_some()), (2.0, false));
    for frame in [&channels, &heights, &separator, &unit] {
        assert_eq!(frame.ball.position.truncate(), Vec2::new(3.0, 2.0));
        assert_eq!(keeper(frame), keeper(&channels));
    }
    runs(&Files::of("epts-periods-by-time"), "", "00:00 to 45:01");
}
