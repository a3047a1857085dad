use proptest::prelude::*;

use super::*;
use crate::{
    agent::{Role, cases::Family},
    files::{DataFolder, Source},
    pitch::{Clock, MatchEvent, Part, Purpose, Side, Tick, Touch, TouchKind, Vec2},
};

const NUMBERS: [u8; TEAM_SIZE] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];

fn home(number: usize) -> PlayerId {
    PlayerId::new(Side::Home, number - 1)
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> T {
    Source { path: "test.ron".into(), text: text.into() }.parse().unwrap()
}

/// Runs a test on the feelings of a number 9 among eleven strikers.
fn with_striker(personality: &str, test: impl FnOnce(&mut Feelings, Team)) {
    let config = DataFolder::shipped().config("feelings.ron").unwrap().parse().unwrap();
    let position: Position = parse("(role: Striker, attack: (1, 0), defence: (1, 0))");
    assert_eq!(position.role, Role::Striker);
    let team =
        Team { numbers: &NUMBERS, positions: &[position; TEAM_SIZE], lead: 0, config: &config };
    test(&mut Feelings::fresh(home(9), &parse(personality), team), team);
}

fn shot(number: usize, outcome: Outcome) -> Deed {
    Deed::new(home(number), Craft::Shoot, outcome, GOAL)
}

#[test]
fn a_goal_lifts_the_belief_in_a_scorer_from_0_509_to_0_602() {
    with_striker("()", |_, team| {
        let retention = team.config.memory.capability_retention;
        assert!((Capability(0.509).after(Outcome::Success, retention).0 - 0.602).abs() < 0.0005);
        assert_eq!(Capability(0.509).after(Outcome::Failure, retention).0, 0.509 * retention);
    });
}

#[test]
fn from_neutral_happiness_moves_by_half_of_the_desires_strength() {
    assert_eq!(jolted(0.5, Outcome::Success, 0.5), 0.75);
    assert_eq!(jolted(0.5, Outcome::Failure, 0.5), 0.25);
}

#[test]
fn half_of_a_feeling_is_left_after_its_half_life_whatever_the_steps() {
    for steps in [1, 50, 3000] {
        let mut feeling = 1.0;
        (0..steps).for_each(|_| Lasting::over(60.0 / steps as f32, 60.0).ease(&mut feeling, 0.0));
        assert!((feeling - 0.5).abs() < 0.001, "{steps}: {feeling}");
    }
}

#[test]
fn a_striker_who_keeps_missing_loses_his_nerve_and_a_team_mate_his_trust() {
    with_striker("()", |feelings, team| {
        let before = feelings.outlook(team.config);
        for _ in 0..4 {
            feelings.appraise(&shot(9, Outcome::Failure), team);
            feelings.appraise(&shot(10, Outcome::Failure), team);
            (0..60).for_each(|_| feelings.pass_time(1.0, team));
        }
        let after = feelings.outlook(team.config);
        let sway = |plan| after.sway(home(9), plan, team.config);
        assert!(after.morale.mood < 0.42 && after.confidence(home(9)) < 0.45, "{after:?}");
        assert!(after.nerves(home(9), team.config) > before.nerves(home(9), team.config));
        let [shooting, to_ten, to_eleven] =
            [(Family::Shot, None), (Family::Pass, Some(home(10))), (Family::Pass, Some(home(11)))]
                .map(sway);
        assert!(shooting.total < -0.02 && to_ten.total < -0.01 && to_eleven.total.abs() < 1e-4);
        assert_eq!(to_eleven.reason_over(&shooting), "he is short of confidence");
        assert_eq!(to_eleven.reason_over(&to_ten), "he has lost trust in the other receiver");
    });
}

#[test]
fn the_priority_follows_the_ball_and_bends_to_fear() {
    with_striker("()", |feelings, team| {
        let priority = |feelings: &Feelings, attacking, x| {
            feelings.outlook(team.config).priority(attacking, (Vec2::X * x, 0), team.config)
        };
        let calm = [(true, -45.0), (true, 0.0), (true, 40.0), (false, 0.0), (false, -40.0)]
            .map(|(attacking, x)| priority(feelings, attacking, x));
        assert_eq!(
            calm,
            [
                Desire::KeepBall,
                Desire::Progress,
                Desire::Finish,
                Desire::WinBall,
                Desire::ProtectGoal
            ]
        );
        feelings.turn(Dial::Fear, Turn::Set(0.8), team);
        assert_eq!(priority(feelings, true, 0.0), Desire::KeepBall);
    });
}

#[test]
fn a_frozen_feeling_stays_and_a_set_one_wears_off() {
    with_striker("(set: {Anger: 0.8}, freeze: {Mood: 0.1, Trust(10): 0.9})", |feelings, team| {
        assert_eq!(feelings.morale.anger, 0.8);
        feelings.appraise(&shot(9, Outcome::Success), team);
        feelings.appraise(&shot(10, Outcome::Failure), team);
        feelings.pass_time(600.0, team);
        let Morale { mood, anger, trust, .. } = feelings.morale;
        assert!(mood == 0.1 && trust[9] == 0.9 && anger < 0.3);
        feelings.turn(Dial::Mood, Turn::Set(0.1), team);
        feelings.pass_time(600.0, team);
        assert!(!feelings.is_frozen(Dial::Mood) && feelings.morale.mood > 0.4);
    });
}

#[test]
fn a_pass_is_judged_by_who_touches_it_next_and_a_shot_by_whether_it_goes_in() {
    let away = PlayerId::new(Side::Away, 3);
    let touch = |by, kind| Happening::Touch {
        touch: Touch { by, kind, part: Part::Foot, meant_for: None },
        restart: None,
    };
    let (pass, shoot) = (TouchKind::Strike(Purpose::Pass), TouchKind::Strike(Purpose::Shot));
    let events = [
        touch(home(8), pass),
        touch(home(9), TouchKind::Miscontrol),
        touch(home(9), pass),
        touch(away, TouchKind::Control),
        touch(home(9), TouchKind::Tackle),
        touch(home(9), shoot),
        touch(away, TouchKind::Deflection),
        Happening::Goal { side: Side::Home, by: Some(home(9)) },
    ];
    let clock = Clock { period: 1, elapsed: Tick(0) };
    let mut deeds = Deeds::default();
    deeds.follow(&events.map(|what| MatchEvent {
        tick: Tick(0),
        clock,
        at: Default::default(),
        what,
    }));
    let found: Vec<_> = deeds
        .settled
        .iter()
        .map(|deed| (deed.by, deed.craft, deed.outcome == Outcome::Success))
        .collect();
    let expected = [
        (home(8), Craft::Pass, true),
        (home(9), Craft::Control, false),
        (home(9), Craft::Pass, false),
        (away, Craft::Defend, true),
        (away, Craft::Control, false),
        (home(9), Craft::Defend, true),
        (home(9), Craft::Shoot, true),
        (PlayerId::new(Side::Away, 0), Craft::Defend, false),
    ];
    assert_eq!(found, expected);
}

proptest! {
    #![proptest_config(crate::seeded(32))]

    #[test]
    fn no_run_of_events_takes_a_feeling_or_its_sway_out_of_bounds(
        deeds in proptest::collection::vec((1..=11_usize, 0..4_usize, any::<bool>(), -52.0..52.0_f32), 0..300),
    ) {
        with_striker("(sensitivity: 1, temper: 1, nerve: 0, ambition: 1)", |feelings, team| {
            for (number, craft, came_off, x) in deeds {
                let outcome = if came_off { Outcome::Success } else { Outcome::Failure };
                feelings.appraise(&Deed::new(home(number), Craft::VARIANTS[craft], outcome, Vec2::X * x), team);
                feelings.pass_time(5.0, team);
                let Morale { mood, anger, fear, happiness, trust } = feelings.morale;
                assert!([mood, anger, fear].iter().chain(&happiness).chain(&trust).all(|level| (0.0..=1.0).contains(level)));
                let sway = feelings.outlook(team.config).sway(home(9), (Family::LongBall, Some(home(number))), team.config);
                assert!(sway.total.abs() <= team.config.limits.most_sway);
            }
        });
    }
}
