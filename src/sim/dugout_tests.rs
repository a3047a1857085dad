//! A manager's instructions, in the match and in its recording.

use super::*;
use crate::{
    files::DataFolder,
    pitch::{Happening, Strategy, TouchKind, Vec2},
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
fn a_substitute_does_not_come_on_where_somebody_stands() {
    let (player, field) =
        (PlayerId::new(Side::Home, 1), instructed(1.0, 1, &[]).setup().body.field);
    let usual = rulings::entrance(player, [].iter(), &field);
    let leaver = [Body::standing(usual + Vec2::X * 0.1, Vec2::NEG_Y)];
    let spot = rulings::entrance(player, leaver.iter(), &field);
    assert!((0.7..2.0).contains(&spot.distance(leaver[0].figure.position)), "{spot}");
}

#[test]
fn a_team_keeps_to_the_strategy_that_it_is_given() {
    let strategy = Some(Strategy::SitDeep);
    let mut game =
        instructed(2.0, 1, &[Instruction::Tactics { side: Side::Away, strategy, line_m: -6.0 }]);
    play_out(&mut game, |game| assert_eq!(game.spirits().strategies[1], Strategy::SitDeep));
}

#[test]
fn brisk_restarts_are_taken_sooner() {
    let [real, brisk] = [&[][..], &[Instruction::Brisk]].map(|instructions| {
        let (mut game, mut dead) = (instructed(20.0, 3, instructions), Tick(0));
        play_out(&mut game, |game| dead.0 += u32::from(game.play().referee.restart().is_some()));
        dead.seconds() / f64::from(game.play().referee.stoppages)
    });
    assert!(brisk < 0.7 * real, "a stoppage lasts {brisk} and {real} s");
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

/// Away's last man and its width while it defends, on average.
fn defending_shape(instructions: &[Instruction]) -> (f32, f32) {
    let mut game = instructed(60.0, 5, &[instructions, &[Instruction::Brisk]].concat());
    let (mut last_man, mut width, mut count) = (0.0, 0.0, 0.0);
    play_out(&mut game, |game| {
        let frame = game.snapshot();
        if frame.restart.is_none()
            && game.possession() == Side::Home
            && frame.ball.position.x.abs() < 15.0
        {
            let outfield = Side::Away.players().skip(1).filter(|&it| frame.is_playing(it));
            let places = outfield.map(|it| frame.players[it.index()].position);
            let (least, most) =
                places.fold((Vec2::MAX, Vec2::MIN), |(a, b), it| (a.min(it), b.max(it)));
            (last_man, width, count) = (last_man + most.x, width + most.y - least.y, count + 1.0);
        }
    });
    (last_man / count, width / count)
}

#[test]
fn a_team_defends_as_high_and_as_wide_as_it_is_told() {
    let [deep, high] = [-8.0, 8.0].map(|metres| {
        let line = Instruction::Tactics {
            side: Side::Away,
            strategy: Some(Strategy::Balanced),
            line_m: metres,
        };
        defending_shape(&[line, Instruction::Width(Side::Away, metres)])
    });
    assert!(deep.0 > high.0 + 7.0 && high.1 > deep.1 + 7.0, "{deep:?} against {high:?}");
}
