//! Recordings: what goes in comes out, and damage is told apart from a short file.

use std::{fs, time::Duration};

use tempfile::tempdir;
use touchline::{
    pitch::{Controls, PlayerId, Tick, Vec2},
    record::{Recorder, Recording},
};

use crate::support::{package, short_match, touchline};

#[test]
fn a_recording_gives_back_the_frames_events_and_decisions() {
    let folder = tempdir().unwrap();
    let (path, mut game) = (folder.path().join("a.tlr"), short_match(1.0, 3));
    let mut recorder = Recorder::create(&path, &game).unwrap();
    let (mut snapshots, mut events, mut decision) = (vec![game.snapshot()], Vec::new(), None);
    let player = PlayerId::all().nth(17).unwrap();
    while !game.is_over() {
        game.step();
        recorder.add(&game).unwrap();
        snapshots.push(game.snapshot());
        events.extend_from_slice(game.events());
        if game.tick() == Tick(1005) {
            decision = game.explain(player);
        }
    }
    assert!(!path.exists(), "a recording takes its name only when it is whole");
    recorder.finish().unwrap();

    let recording = Recording::open(&path).unwrap();
    assert!(recording.is_whole() && decision.is_some());
    assert_eq!(recording.events().copied().collect::<Vec<_>>(), events);
    assert_eq!(recording.explain(player, Tick(1005)).unwrap(), decision);
    let frames: Vec<_> = recording.frames().flat_map(Result::unwrap).collect();
    assert!(frames.len() > snapshots.len() / 2);
    for frame in frames {
        let live = &snapshots[frame.tick.0 as usize];
        assert_eq!(
            (frame.clock, frame.restart, frame.holder),
            (live.clock, live.restart, live.holder)
        );
        assert!(frame.ball.position.distance(live.ball.position) < 0.01);
        for (kept, was) in frame.players.iter().zip(&live.players) {
            assert!(
                kept.position.distance(was.position) < 0.01 && kept.facing.dot(was.facing) > 0.999
            );
            assert_eq!((kept.gesture, kept.call), (was.gesture, was.call));
        }
    }
}

#[test]
fn a_match_with_a_person_and_budget_cuts_plays_the_same_again() {
    let folder = tempdir().unwrap();
    let mut game = short_match(1.0, 4);
    // No time at all, so that there are cuts on any machine.
    game.set_frame_budget(Some(Duration::ZERO));
    let mut recorder = Recorder::create(&folder.path().join("a.tlr"), &game).unwrap();
    while !game.is_over() {
        let controls = Controls {
            run: Vec2::from_angle(game.tick().0 as f32 / 90.0) * 5.0,
            ..Controls::default()
        };
        game.control(
            (game.tick().0 % 900 < 600).then_some((PlayerId::all().nth(3).unwrap(), controls)),
        );
        game.step();
        recorder.add(&game).unwrap();
    }
    recorder.finish().unwrap();
    assert!(game.effort().longest_wait <= Tick::from_seconds(0.2) && game.effort().decisions > 100);
    let verdict = touchline(folder.path(), "verify a.tlr").ok();
    assert!(verdict.contains("plays the same") && !verdict.contains(" 0 budget cuts"), "{verdict}");
}

#[test]
fn a_short_file_opens_with_a_warning_and_a_damaged_or_newer_one_is_refused_by_name() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| touchline(folder.path(), arguments);
    run("simulate --minutes 1 --out .").ok();
    let whole = fs::read(folder.path().join("match-1.tlr")).unwrap();
    let explain = |bytes: &[u8]| {
        fs::write(folder.path().join("b.tlr"), bytes).unwrap();
        run("explain b.tlr --at 00:08 --player home:9")
    };
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    explain(&whole[..whole.len() / 2]).refuses(0, &["warning", "b.tlr", "cut short"]);
    explain(&changed(whole.len() / 2)).refuses(1, &["b.tlr", "damaged"]);
    explain(&changed(9)).refuses(1, &["b.tlr", "version 516"]);
    explain(b"period,time").refuses(1, &["b.tlr", "not a Touchline recording"]);
    explain(&whole[..40]).refuses(1, &["b.tlr", "before its first whole block"]);
}

#[test]
fn a_file_cut_anywhere_keeps_every_whole_block_before_the_cut() {
    let folder = tempdir().unwrap();
    touchline(folder.path(), "simulate --minutes 0.5 --out .").ok();
    let (path, cut) = (folder.path().join("match-1.tlr"), folder.path().join("cut.tlr"));
    let blocks = |recording: &Recording| recording.frames().map(Result::unwrap).collect::<Vec<_>>();
    let (bytes, all) = (fs::read(&path).unwrap(), blocks(&Recording::open(&path).unwrap()));
    let mut counts = Vec::new();
    for length in (0..bytes.len()).step_by(bytes.len() / 60).chain([bytes.len() - 1]) {
        fs::write(&cut, &bytes[..length]).unwrap();
        counts.push(Recording::open(&cut).map_or(0, |recording| {
            let kept = blocks(&recording);
            assert!(!recording.is_whole() && all.starts_with(&kept), "cut at byte {length}");
            kept.len()
        }));
    }
    counts.dedup();
    assert_eq!(counts, (0..all.len()).collect::<Vec<_>>());
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_blocks_that_fitted() {
    let folder = tempdir().unwrap();
    // With the signal ignored, a limit on a file's size fails a write as a full disk does.
    let limit = "trap '' XFSZ; ulimit -f 400";
    let ran =
        crate::support::touchline_after(limit, folder.path(), "simulate --minutes 10 --out .");
    let kept = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().file_name();
    let kept = kept.to_str().unwrap();
    ran.refuses(1, &[kept]);
    touchline(folder.path(), &format!("incidents {kept}")).refuses(0, &[kept, "cut short"]);
}

#[test]
fn a_match_played_as_text_does_not_replace_an_earlier_one() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("match-7.tlr"), "a match that a person played").unwrap();
    touchline(folder.path(), "play --minutes 0.2 --seed 7 --out .").refuses(0, &["match-7-2.tlr"]);
    assert_eq!(
        fs::read(folder.path().join("match-7.tlr")).unwrap(),
        b"a match that a person played"
    );
    assert!(Recording::open(&folder.path().join("match-7-2.tlr")).unwrap().is_whole());
}

#[test]
#[ignore = "plays a full match"]
fn a_full_match_takes_under_25_megabytes() {
    let folder = tempdir().unwrap();
    touchline(folder.path(), "simulate --out .").ok();
    let bytes = fs::metadata(folder.path().join("match-1.tlr")).unwrap().len();
    assert!(bytes < 25_000_000, "{bytes}");
}

#[test]
fn the_stored_samples_of_each_format_still_open() {
    let samples = package().join("tests/samples/v1");
    let recording = Recording::open(&samples.join("match.tlr")).unwrap();
    assert!(recording.is_whole() && recording.events().count() > 3);
    assert_eq!(
        recording.frames().flat_map(Result::unwrap).last().unwrap().tick,
        recording.last_tick()
    );
    let decision = recording.explain(PlayerId::all().next().unwrap(), Tick(100)).unwrap().unwrap();
    assert_eq!(decision.ranking[0].plan, "guard the goal");
    touchline(&samples, "check .").ok();
    touchline(&samples, "simulate --minutes 0.2 --scenario scenario.ron --home-cases cases.ron")
        .ok();
}
