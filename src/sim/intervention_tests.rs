//! A coach's interventions, in the match and in its recording.

use super::*;
use crate::{
    agent::{
        feelings::{Craft, Dial, Turn},
        network::Duty,
    },
    files::DataFolder,
    pitch::Strategy,
    record::{Recorder, Recording},
    scenario::Choices,
    timeline::verify,
};

const ALL_OUT: &str =
    r#"(version: 1, states: [(name: "all out", acts: [Order(strategy: Chase, push_m: 15)])])"#;
const IDLE: &str = r#"(version: 1, states: [
    (name: "start", exits: [(go: "idle")]),
    (name: "idle", acts: [Do("keep shape")]),
])"#;

fn kick_off(choices: &Choices) -> Match {
    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), choices).unwrap()), 5)
}

fn play(game: &mut Match, seconds: f32) {
    (0..Tick::from_seconds(seconds).0).for_each(|_| game.step());
}

#[test]
fn every_feeling_and_trait_can_be_frozen_and_let_go() {
    use Dial::*;
    let (mut game, player) = (kick_off(&Choices::default()), PlayerId::new(Side::Away, 6));
    let mate = game.sheets()[Side::Away].numbers[3];
    let feelings = [Mood, Anger, Fear, Happiness(mate), Trust(mate), Capability(mate, Craft::Pass)];
    let dials = feelings.into_iter().chain([Cheer, Sensitivity, Temper, Nerve, Ambition]);
    let levels: Vec<_> = dials.zip((80_u8..).map(|level| f32::from(level) / 100.0)).collect();
    for &(dial, level) in &levels {
        game.intervene(Intervention::Feeling { player, dial, turn: Turn::Freeze(level) }).unwrap();
    }
    play(&mut game, 5.0);
    for &(dial, level) in &levels {
        assert_eq!(game.dial(player, dial), Some((level, true)), "{dial:?}");
    }
    assert_eq!(game.mind_of(player).0.outlook.ambition, 0.9);

    game.intervene(Intervention::Feeling { player, dial: Mood, turn: Turn::Set(0.0) }).unwrap();
    play(&mut game, 5.0);
    assert!(game.dial(player, Mood).is_some_and(|(mood, is_frozen)| mood > 0.0 && !is_frozen));
    assert_eq!(game.dial(player, Trust(0)), None);
    let unfeeling = kick_off(&Choices { no_feelings: true, ..Choices::default() });
    assert_eq!(unfeeling.dial(player, Mood), None);
}

#[test]
fn a_brain_can_be_put_in_and_taken_out_again_in_play() {
    let (mut game, player) = (kick_off(&Choices::default()), PlayerId::new(Side::Home, 4));
    let (side, duty) = (Side::Home, Duty::Brain);
    let by_rules = |game: &Match| game.explain(player).unwrap().ranking[0].case == "Rules: idle";
    play(&mut game, 2.0);
    game.intervene(Intervention::Network { side, duty, text: IDLE.into() }).unwrap();
    play(&mut game, 2.0);
    assert!(by_rules(&game) && game.network(Side::Away, duty).is_none());
    assert_eq!(game.read_network(player, duty).unwrap().route, [0, 1]);

    game.intervene(Intervention::NoNetwork { side, duty }).unwrap();
    play(&mut game, 2.0);
    assert!(!by_rules(&game) && game.read_network(player, duty).is_none());
}

#[test]
fn a_recording_keeps_feelings_and_interventions_and_plays_the_same_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, choices) = (folder.path().join("coached.tlr"), Choices::default());
    let (mut game, player) = (kick_off(&choices), PlayerId::new(Side::Home, 9));
    let mut recorder = Recorder::create(&path, &game).unwrap();
    let network =
        |duty, text: &str| Intervention::Network { side: Side::Away, duty, text: text.into() };
    // The first is before any play, and the second falls between two blocks of the recording.
    let script = [
        (Tick(0), Intervention::Feeling { player, dial: Dial::Mood, turn: Turn::Freeze(0.1) }),
        (Tick(500), network(Duty::Strategy, ALL_OUT)),
        (Tick(620), network(Duty::Brain, IDLE)),
        (Tick(620), Intervention::Feeling { player, dial: Dial::Temper, turn: Turn::Set(1.0) }),
        (Tick(900), Intervention::NoNetwork { side: Side::Away, duty: Duty::Brain }),
    ];
    while game.tick() < Tick(1101) {
        let now = game.tick();
        for (_, intervention) in script.iter().filter(|(tick, _)| *tick == now) {
            game.intervene(intervention.clone()).unwrap();
        }
        game.step();
        recorder.add(&game).unwrap();
    }
    recorder.finish().unwrap();

    let recording = Recording::open(&path).unwrap();
    assert!(recording.interventions().eq(script.iter().map(|(tick, it)| (*tick, it))));
    let (kept, live) = (recording.spirits().last().unwrap(), game.spirits());
    assert_eq!((kept.tick, kept.strategies[1]), (live.tick, Strategy::Chase));
    for (kept, live) in kept.players.iter().zip(&live.players) {
        let pairs = kept.trust.iter().zip(&live.trust).chain([(&kept.mood, &live.mood)]);
        assert!(pairs.into_iter().all(|(kept, live)| (kept - live).abs() < 0.006));
    }
    assert!(recording.spirits().all(|spirits| spirits.players[player.index()].mood == 0.1));
    let frames = recording.frames_between(Tick(1000), Tick(1000)).unwrap();
    assert!(frames.iter().all(|frame| frame.players[player.index()].spirit < -0.7));

    verify(&recording, &DataFolder::shipped()).unwrap();
    let mut left_alone = kick_off(&choices);
    (0..game.tick().0).for_each(|_| left_alone.step());
    assert_ne!(left_alone.digest(), game.digest());

    let shirt = game.sheets().shirt(player);
    assert_eq!(script[0].1.in_words(game.sheets()), format!("{shirt}'s mood frozen at 10"));
    assert!(script[2].1.is_like(&script[4].1) && !script[0].1.is_like(&script[3].1));
}
