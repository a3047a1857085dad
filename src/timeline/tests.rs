use super::*;
use crate::{
    files::DataFolder,
    pitch::{Side, Vec2},
    record::Recording,
    scenario::{Choices, Setup},
};

fn kick_off() -> Timeline {
    let setup = Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap();
    Timeline::new(Match::new(Arc::new(setup), 3))
}

fn three_players() -> [PlayerId; 3] {
    [(Side::Home, 2), (Side::Home, 3), (Side::Away, 2)]
        .map(|(side, place)| PlayerId::new(side, place))
}

/// Each seat runs its player across the pitch at a pace of its own.
fn run_across(timeline: &mut Timeline, way: f32, ticks: u32) {
    for (player, seat) in three_players().into_iter().zip(0..) {
        let run = Vec2::Y * way * (2.0 + f32::from(seat));
        timeline.drive(Seat(seat), Some((player, Controls { run, ..Controls::default() })));
    }
    (0..ticks).for_each(|_| timeline.step());
}

fn speeds_across(game: &Match) -> [f32; 3] {
    three_players().map(|player| game.snapshot().players[player.index()].velocity.y.round())
}

#[test]
fn three_seats_drive_three_players_through_a_rewind_a_branch_and_a_recording_that_verifies() {
    let mut timeline = kick_off();
    (0..600).for_each(|_| timeline.step());
    run_across(&mut timeline, 1.0, 90);
    assert_eq!(speeds_across(timeline.game()), [2.0, 3.0, 4.0]);
    let (fork, digest) = (timeline.now(), timeline.game().digest());

    run_across(&mut timeline, 1.0, 130);
    let first_ending = timeline.game().digest();
    let mut branch = timeline.branch(fork).run(None);
    (0..130).for_each(|_| branch.step());
    assert_eq!(branch.digest(), first_ending);

    timeline.rewind(fork);
    assert_eq!(timeline.game().digest(), digest);
    timeline.intervene(Intervention::MoveBall { to: Vec2::new(5.0, -30.0) }).unwrap();
    run_across(&mut timeline, -1.0, 130);
    assert_eq!(speeds_across(timeline.game()), [-2.0, -3.0, -4.0]);
    timeline.drive(Seat(1), None);
    (0..20).for_each(|_| timeline.step());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("three.tlr");
    timeline.record(&path).unwrap();
    let recording = Recording::open(&path).unwrap();
    verify(&recording, &DataFolder::shipped()).unwrap();
    assert_eq!(recording.digests().last(), Some((Tick(840), timeline.game().digest())));
    let driven = |tick| three_players().map(|player| recording.is_driven(player, Tick(tick)));
    assert_eq!([600, 601, 840].map(driven), [[false; 3], [true; 3], [true, false, true]]);
}

#[test]
fn a_seat_that_takes_anothers_player_leaves_that_seat_empty() {
    let (mut timeline, [player, ..]) = (kick_off(), three_players());
    [0, 7]
        .into_iter()
        .for_each(|seat| timeline.drive(Seat(seat), Some((player, Controls::default()))));
    assert_eq!(Vec::from_iter(timeline.game().seats().map(|(seat, _)| seat)), [Seat(7)]);
}

#[test]
fn any_tick_of_a_long_match_under_a_budget_comes_back_as_it_was() {
    let (mut timeline, mut digests) = (kick_off(), vec![0]);
    for _ in 0..8000 {
        timeline.begin_frame(Some(Duration::ZERO));
        timeline.step();
        digests.push(timeline.game().digest());
    }
    assert!(timeline.checkpoints.len() <= MOST_CHECKPOINTS && !timeline.inputs.is_empty());
    for tick in [8000, 6531, 3264, 51, 0] {
        timeline.rewind(timeline.point_at(Tick(tick)));
        assert_eq!(timeline.game().digest(), digests[tick as usize]);
    }
}

#[test]
fn a_point_leaves_out_a_change_that_was_made_after_it_in_the_same_tick() {
    let (mut timeline, [player, ..]) = (kick_off(), three_players());
    (0..10).for_each(|_| timeline.step());
    let (before, to) = (timeline.now(), Vec2::new(-9.0, 9.0));
    timeline.intervene(Intervention::Move { player, to }).unwrap();
    timeline.step();
    let is_moved = |point| timeline.at(point).snapshot().players[player.index()].position == to;
    assert_eq!([before, timeline.point_at(Tick(10))].map(is_moved), [false, true]);
}

#[test]
fn a_stored_recording_still_knows_whom_each_seat_drove() {
    let sample =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v2/recordings/three-seats.tlr");
    let recording = Recording::open(&sample).unwrap();
    let driven = |tick| three_players().map(|player| recording.is_driven(player, Tick(tick)));
    assert_eq!([600, 601, 840].map(driven), [[false; 3], [true; 3], [true, false, true]]);
    assert_eq!(recording.interventions().count(), 1);
}
