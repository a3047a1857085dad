use super::*;
use crate::{
    agent::{
        feelings::{Dial, Turn},
        network::Duty,
    },
    files::DataFolder,
    pitch::{Gesture, Morale, Strategy},
    scenario::Choices,
};

fn game(choices: &Choices) -> Match {
    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), choices).unwrap()), 3)
}

fn play(game: &mut Match, seconds: f32) {
    (0..Tick::from_seconds(seconds).0).for_each(|_| game.step());
}

#[test]
fn feelings_move_in_play_and_stay_neutral_when_they_are_off() {
    let [mut with, mut without] =
        [false, true].map(|no_feelings| game(&Choices { no_feelings, ..Choices::default() }));
    let player = PlayerId::new(Side::Home, 9);
    for game in [&mut with, &mut without] {
        game.intervene(Intervention::Feeling { player, dial: Dial::Mood, turn: Turn::Freeze(0.1) })
            .unwrap();
        play(game, 90.0);
    }
    assert!(without.spirits().players.iter().all(|morale| *morale == Morale::default()));
    assert!(with.spirits().players.iter().all(|morale| morale.trust != Morale::default().trust));
    assert!(with.snapshot().players[player.index()].spirit < -0.7);
    assert_eq!(with.explain(player).unwrap().felt.mood, 10);
}

#[test]
fn an_edited_network_takes_effect_at_once_and_a_broken_one_changes_nothing() {
    let mut game = game(&Choices::default());
    play(&mut game, 10.0);
    let edit = |text: &str| Intervention::Network {
        side: Side::Away,
        duty: Duty::Strategy,
        text: text.into(),
    };
    assert!(
        game.intervene(edit("(version: 1, states: [])")).is_err()
            && game.interventions().is_empty()
    );
    let network = r#"(version: 1,
        percepts: [
            (name: "fresh at the back", from: Least(Stamina, [CentreBack, FullBack]), curve: [(0.5, 0), (0.9, 1)]),
            (name: "tired", from: Not("fresh at the back")),
        ],
        states: [
            (name: "start", exits: [(when: "tired", go: "drop"), (go: "find nobody"), (go: "chase")]),
            (name: "drop", acts: [Order(strategy: SitDeep)]),
            (name: "find nobody", acts: [Select(only_if: ["partner(A)", "not partner(A)"], by: Nearest)]),
            (name: "chase", acts: [Select(only_if: ["partner(A)", "role(A) is striker"], by: Foremost), Order(strategy: Chase, push_m: 9)]),
        ])"#;
    game.intervene(edit(network)).unwrap();
    play(&mut game, 1.1);
    let player = PlayerId::new(Side::Away, 4);
    let (reading, orders) =
        (game.read_network(player, Duty::Strategy).unwrap(), game.mind_of(player).0.orders);
    assert_eq!((reading.route, reading.percepts[0].1, reading.percepts[1].1), (vec![3], 1.0, 0.0));
    assert!(
        orders.push_m == 9.0 && orders.target.is_some_and(|target| target.side() == Side::Away)
    );
    assert!(
        matches!(game.spirits().strategies, [home, Strategy::Chase] if home != Strategy::Chase)
    );
}

#[test]
fn a_team_that_is_behind_late_on_chases_and_the_other_sits_deep() {
    let mut game = game(&Choices { minutes: Some(20.0), ..Choices::default() });
    play(&mut game, 5.0);
    let mut game = Match::resume(&game.save().with_score([0, 4]));
    play(&mut game, 10.0);
    assert!(!game.spirits().strategies.contains(&Strategy::Chase));
    let mut seen = Vec::new();
    while game.snapshot().clock
        < (crate::pitch::Clock { period: 2, elapsed: Tick::from_seconds(597.0) })
    {
        play(&mut game, 1.0);
        seen.push(game.spirits().strategies);
    }
    // A team that sits deep still breaks when it can.
    assert!(seen.contains(&[Strategy::Chase, Strategy::SitDeep]));
    assert_eq!(game.spirits().strategies[0], Strategy::Chase);
}

#[test]
fn the_referee_points_for_the_free_kick_and_then_shows_the_card() {
    let mut game = game(&Choices { scenario: Some("last-man".to_owned()), ..Choices::default() });
    let mut signals = Vec::new();
    while !game.is_over() {
        game.step();
        signals.push(game.snapshot().officials[0].gesture);
    }
    signals.retain(|&it| it != Gesture::None);
    signals.dedup();
    assert_eq!(signals, [Gesture::Point, Gesture::ShowRed]);
}
