//! The room without a window, on staged incidents.

use std::{fs, path::Path, sync::Arc};

use bevy::math::Vec3;

use super::{Command, Motion, Room};
use crate::{
    files::DataFolder,
    pitch::{Angle, Stock, Tick},
    record::{Recorder, Recording},
    scenario::{Choices, Setup},
    sim::Match,
};

fn staged(scenario: &str) -> Match {
    let choices = Choices { scenario: Some(scenario.to_owned()), ..Choices::default() };
    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), 1)
}

fn record(mut game: Match, path: &Path) -> Recording {
    let mut recorder = Recorder::create(path, &game).unwrap();
    while !game.is_over() {
        game.step();
        recorder.add(&game).unwrap();
    }
    recorder.finish().unwrap();
    Recording::open(path).unwrap()
}

fn room_of(game: Match) -> Room {
    let folder = tempfile::tempdir().unwrap();
    Room::new(record(game, &folder.path().join("a.tlr")), Tick(0)).unwrap()
}

/// Three blocks of whatever play there is.
fn half_a_minute() -> Match {
    let choices = Choices { minutes: Some(0.5), ..Choices::default() };
    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), 1)
}

#[test]
fn the_jump_to_an_offside_stops_at_the_pass_and_measures_what_the_referee_did() {
    let mut room = room_of(staged("tight-offside"));
    room.obey(Command::Incident { forward: true });
    let (incident, snapshot) = (room.incident().unwrap(), room.footage.frames.snapshot());
    assert_eq!((incident.kind, incident.key_tick, room.planes), ("offside", snapshot.tick, true));
    let check = room.footage.check(&snapshot, None).unwrap();
    assert_eq!(check.attacker, incident.people[0].0);
    assert_eq!(check.played.unwrap().touch.by, incident.people[1].0);
    assert_eq!(Some(check.measure.margin_m), incident.margin_m);

    room.obey(Command::Frame { forward: false });
    let before = room.footage.check(&room.footage.frames.snapshot(), None).unwrap();
    assert!(before.played.is_none() && before.measure.margin_m < check.measure.margin_m);
}

#[test]
fn the_offside_camera_sees_the_line_edge_on_and_both_players_whatever_its_shape() {
    let mut room = room_of(staged("tight-offside"));
    room.obey(Command::Incident { forward: true });
    let (frames, snapshot) = (&room.footage.frames, room.footage.frames.snapshot());
    let check = room.footage.check(&snapshot, None).unwrap();
    for aspect in [0.6, 1.0, 2.4] {
        let shot =
            Angle::Stock(Stock::Offside).outlook(frames, &snapshot, Some(&check), aspect).shot;
        for (y, z) in [(-30.0, 0.0), (30.0, 2.0)] {
            assert!(shot.project(Vec3::new(check.measure.line_x, y, z)).unwrap().x.abs() < 1e-3);
        }
        let attacker = shot.project(check.measure.attacker.point).unwrap();
        assert!(attacker.x > 0.0 && attacker.x < aspect / 2.0 && attacker.y.abs() < 0.5);
    }
}

#[test]
fn stepping_visits_every_recorded_frame_both_ways_and_stops_at_the_ends() {
    let mut room = room_of(half_a_minute());
    let frames: Vec<_> = room.footage.frames.recording.frames().flat_map(Result::unwrap).collect();
    for frame in &frames {
        assert_eq!(room.footage.frames.snapshot(), *frame);
        room.obey(Command::Frame { forward: true });
    }
    for frame in frames.iter().rev() {
        assert_eq!(room.footage.frames.snapshot(), *frame);
        room.obey(Command::Frame { forward: false });
    }
    assert_eq!(room.now().tick(), Tick(0));
}

#[test]
fn slow_motion_in_reverse_runs_back_to_the_start_and_pauses() {
    let mut room = room_of(staged("tight-offside"));
    room.obey(Command::Scrub(Tick(100).into()));
    room.obey(Command::Slower);
    room.obey(Command::Toggle(Motion::Reversing));
    assert_eq!((room.advance(1.0), room.now().tick()), (-0.5, Tick(75)));
    assert_eq!((room.advance(9.0), room.is_paused()), (-1.5, true));
}

#[test]
fn an_instant_replay_runs_up_to_the_last_incident_and_leaves_the_recording_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut game) = (folder.path().join("a.tlr"), staged("tight-offside"));
    let mut recorder = Recorder::create(&path, &game).unwrap();
    let mut last = None;
    while !game.is_over() {
        if game.tick().0.is_multiple_of(33) {
            last = Some(Room::instant(recorder.so_far().unwrap()).unwrap());
        }
        game.step();
        recorder.add(&game).unwrap();
    }
    recorder.finish().unwrap();
    let room = last.unwrap();
    assert_eq!((room.incident().unwrap().kind, room.is_paused()), ("offside", false));
    assert_eq!(room.warning, None);

    let (watched, plain) = (Recording::open(&path).unwrap(), folder.path().join("b.tlr"));
    let frames =
        |recording: &Recording| recording.frames().flat_map(Result::unwrap).collect::<Vec<_>>();
    assert_eq!(frames(&watched), frames(&record(staged("tight-offside"), &plain)));
    assert_eq!(room.review.unwrap().path, folder.path().join("a.review"));
    assert_eq!(room.footage.frames.recording.identity(), watched.identity());
}

#[test]
fn a_recording_that_was_cut_short_plays_to_its_last_whole_block_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tlr");
    let whole = record(half_a_minute(), &path).last_tick();
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    let room = Room::new(Recording::open(&path).unwrap(), whole).unwrap();
    assert_eq!(room.now().tick(), Tick(whole.0 / 500 * 500));
    assert!(room.warning.unwrap().contains("cut short"));
}
