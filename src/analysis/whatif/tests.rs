//! Branches of a staged moment, and of a recorded match.

use std::sync::Arc;

use super::{Change, Fork, Order, Trial, rates::Verdict};
use crate::{
    agent::cases::Skill,
    files::DataFolder,
    pitch::{Happening, PlayerId, Purpose, Side, Tick, TouchKind, Vec2},
    record::{Provenance, Recorder, Recording},
    scenario::{Choices, Setup},
    sim::Match,
};

const TRIAL: Trial = Trial { runs: 60, seconds: 5.0, seed: 1 };

pub(super) fn teams() -> Setup {
    Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap()
}

/// Home's place 6 passes to 7, who has two men on him. Place 8, as far off, has nobody near.
fn marked_and_free() -> (Fork, Order) {
    let teams = teams();
    let mut moment = Match::new(Arc::new(teams.clone()), 1).snapshot();
    let [passer, marked, free] = [6, 7, 8].map(|place| PlayerId::new(Side::Home, place));
    let [marker, screen] = [6, 7].map(|place| PlayerId::new(Side::Away, place));
    for (player, x, y) in [
        (passer, -12.0, 0.0),
        (marked, -6.0, 15.0),
        (free, -14.0, -16.0),
        (marker, -6.6, 14.0),
        (screen, -7.2, 11.0),
    ] {
        moment.players[player.index()].position = Vec2::new(x, y);
    }
    (moment.restart, moment.holder, moment.ball.position.x) = (None, Some(passer), -11.6);
    let pass_to = |mate| Order { player: passer, skill: Skill::Pass, with: Some(mate) };
    (Fork::of_a_still(moment, Some(pass_to(marked)), &teams), pass_to(free))
}

#[test]
fn an_unchanged_branch_shows_no_difference() {
    let (fork, _) = marked_and_free();
    for change in [Change::default(), Change { order: fork.played, moves: vec![] }] {
        let comparison = fork.compare(&change, TRIAL, || true).unwrap();
        assert!(comparison.rows.iter().all(|row| row.verdict == Verdict::Same), "{comparison:?}");
    }
}

#[test]
fn a_pass_to_a_free_player_beats_one_to_a_marked_player() {
    let (fork, order) = marked_and_free();
    let change = Change { order: Some(order), moves: vec![] };
    let rows = fork.compare(&change, TRIAL, || true).unwrap().rows;
    assert_eq!([rows[0].verdict, rows[1].verdict], [Verdict::More, Verdict::Less], "{rows:?}");
}

#[test]
fn moving_the_markers_away_lets_the_same_pass_arrive() {
    let (fork, _) = marked_and_free();
    let moves =
        [6, 7].map(|place| (PlayerId::new(Side::Away, place), Vec2::new(25.0, place as f32)));
    let rows =
        fork.compare(&Change { order: None, moves: moves.into() }, TRIAL, || true).unwrap().rows;
    assert_eq!(rows[0].verdict, Verdict::More, "{rows:?}");
}

#[test]
fn a_comparison_that_is_called_off_gives_nothing() {
    assert_eq!(marked_and_free().0.compare(&Change::default(), TRIAL, || false), None);
}

#[test]
fn a_fork_finds_the_nearest_pass_and_a_run_is_saved_with_its_ghost() {
    let folder = tempfile::tempdir().unwrap();
    let [path, branch] = ["match.tlr", "branch.tlr"].map(|name| folder.path().join(name));
    let mut game = Match::new(Arc::new(teams()), 3);
    let mut recorder = Recorder::create(&path, &game).unwrap();
    for _ in 0..2000 {
        game.step();
        recorder.add(&game).unwrap();
    }
    recorder.finish().unwrap();
    let recording = Recording::open(&path).unwrap();
    let mut passes = recording.events().filter_map(|event| match event.what {
        Happening::Touch { touch, restart: None }
            if touch.kind == TouchKind::Strike(Purpose::Pass) =>
        {
            Some((event.tick, touch))
        }
        _ => None,
    });
    let (tick, pass) = passes.next().unwrap();
    let fork = Fork::at(&recording, tick + Tick(10), 1.0, &DataFolder::shipped()).unwrap();
    assert!(fork.moment.tick < tick && fork.notes.is_empty(), "{:?}", fork.notes);
    assert_eq!(fork.played.map(|it| (it.player, it.with)), Some((pass.by, pass.meant_for)));

    fork.record((&Change::default(), 1), 4.0, &branch).unwrap();
    let run = Recording::open(&branch).unwrap();
    let Provenance::Branch(branch) = run.provenance() else { panic!("{:?}", run.provenance()) };
    assert_eq!(run.first_tick(), fork.moment.tick);
    assert_eq!(run.time_at(run.first_tick()), recording.time_at(fork.moment.tick));
    assert_eq!(branch.happened()[40].players, fork.happened[40].players);
}
