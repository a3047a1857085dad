//! A manager's instructions, in the match and in its recording.

use super::*;
use crate::{
    files::DataFolder,
    pitch::{Happening, Strategy, TouchKind},
    record::{Recorder, Recording},
    scenario::Choices,
    timeline::verify,
};

fn instructed(minutes: f32, seed: u64, instructions: &[Instruction]) -> Match {
    let choices = Choices { minutes: Some(minutes), ..Choices::default() };
    let setup = Setup::load(&DataFolder::shipped(), &choices).unwrap();
    let mut game = Match::new(Arc::new(setup), seed);
    instructions.iter().for_each(|&it| game.intervene(Intervention::Instruction(it)).unwrap());
    game
}

fn play_out(game: &mut Match, mut each_tick: impl FnMut(&Match)) {
    while !game.is_over() {
        game.step();
        each_tick(game);
    }
}

#[test]
fn a_substitute_comes_on_once_and_the_recording_plays_the_same() {
    let (place, folder) = (PlayerId::new(Side::Home, 9), tempfile::tempdir().unwrap());
    let change = Instruction::Substitute { place, on: 14 };
    let easy = Instruction::Difficulty(Side::Away, Difficulty::Easy);
    let mut game = instructed(3.0, 2, &[change, easy, Instruction::Brisk]);
    let again = Instruction::Substitute { place: PlayerId::new(Side::Home, 3), on: 14 };
    let refusal = game.intervene(Intervention::Instruction(again)).unwrap_err();
    assert!(refusal.to_string().contains("not on the bench"), "{refusal}");

    let path = folder.path().join("a.tlr");
    let mut recorder = Recorder::create(&path, &game).unwrap();
    play_out(&mut game, |game| recorder.add(game).unwrap());
    recorder.finish().unwrap();
    let mut expected = game.setup().sheets()[Side::Home].numbers;
    expected[9] = 14;
    assert_eq!(game.sheets()[Side::Home].numbers, expected);
    assert_eq!(game.substitutes(Side::Home).count(), 3);
    verify(&Recording::open(&path).unwrap(), &DataFolder::shipped()).unwrap();
}

#[test]
fn a_team_keeps_to_the_strategy_that_it_is_given() {
    let strategy = Some(Strategy::SitDeep);
    let mut game =
        instructed(2.0, 1, &[Instruction::Tactics { side: Side::Away, strategy, line_m: -6.0 }]);
    play_out(&mut game, |game| assert_eq!(game.spirits().strategies[1], Strategy::SitDeep));
}

#[test]
fn brisk_restarts_leave_more_of_the_match_in_play() {
    let [real, brisk] = [&[][..], &[Instruction::Brisk]].map(|instructions| {
        let (mut game, mut dead) = (instructed(8.0, 3, instructions), 0.0);
        play_out(&mut game, |game| dead += f64::from(game.snapshot().restart.is_some()));
        dead / f64::from(game.tick().0)
    });
    assert!(brisk < 0.7 * real, "the ball is dead for {brisk} and {real} of the time");
}

#[test]
fn beginners_misplay_the_ball_more_often_and_run_as_fast() {
    let [beginner, hard] = [Difficulty::Beginner, Difficulty::Hard].map(|level| {
        let mut game =
            instructed(8.0, 4, &[Instruction::Difficulty(Side::Away, level), Instruction::Brisk]);
        for (now, was) in game.play().abilities.iter().zip(&game.setup().abilities) {
            assert_eq!((now.pace, now.stamina), (was.pace, was.stamina));
        }
        let (mut clean, mut lost) = (0.0, 0.0);
        play_out(&mut game, |game| {
            for event in game.events() {
                if let Happening::Touch { touch, .. } = event.what
                    && touch.by.side() == Side::Away
                {
                    clean += f32::from(touch.kind == TouchKind::Control);
                    lost += f32::from(touch.kind == TouchKind::Miscontrol);
                }
            }
        });
        lost / (lost + clean)
    });
    assert!(beginner > 1.5 * hard, "{beginner} and {hard} of first touches are lost");
}

#[test]
fn any_two_teams_meet_by_name() {
    let load = |scenario: &str| {
        let choices = Choices { scenario: Some(scenario.to_owned()), ..Choices::default() };
        Setup::load(&DataFolder::shipped(), &choices)
    };
    let setup = load("Foundry v riverside").unwrap();
    assert_eq!(Side::BOTH.map(|side| &*setup.sheets()[side].name), ["Foundry", "Riverside"]);
    let refusal = load("harbor v uplands").unwrap_err().to_string();
    assert!(refusal.contains("did you mean `harbour`?"), "{refusal}");
}
