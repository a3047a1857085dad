//! Drills in play.

use super::*;
use crate::{
    pitch::{Call, Controls, Layout, Side, Snapshot, Tick, Vec2},
    scenario::Choices,
    sim::{Intervention, Match},
};

fn ending(drill: &Drill) -> (bool, String) {
    let verdict = played(Repetition::new(set_up(drill), 1)).verdict().cloned().unwrap();
    (verdict.is_success, verdict.why)
}

#[test]
fn with_all_players_free_each_shipped_drill_sometimes_succeeds_and_never_repeats() {
    for name in DataFolder::shipped().names_in("drills") {
        let preview = Preview::of(&set_up(&shipped(&name).freed()), 1..1 + USUAL_REPETITIONS);
        assert!((15..=85).contains(&preview.percent()), "{name}: {preview}");
        assert_eq!(preview.different, preview.repetitions, "{name}");
    }
}

#[test]
fn a_smaller_rondo_is_harder() {
    let successes = |side: f32| {
        let mut rondo = shipped("rondo-4v2");
        rondo.resize(Vec2::splat(side));
        Preview::of(&set_up(&rondo), 0..100).successes
    };
    assert!(successes(8.0) + 15 < successes(16.0));
}

#[test]
fn a_touch_too_many_ends_it() {
    let dribbler = |touches| {
        written(&format!(
            r#"pitch: (40, 20), rules: (seconds: 9, touches: {touches}), ball: (at: (-15, 0)),
            success: [HasBallIn(Home, "end")], zones: [(name: "end", from: (5, -9), to: (19, 9))],
            players: [(who: "home:9", at: (-15.6, 0), plays: Scripted, script: [Run((15, 0), 4)])]"#
        ))
    };
    assert!(ending(&dribbler("None")).0);
    assert_eq!(
        ending(&dribbler("2")),
        (false, "home: took more touches than the drill allows".into())
    );
}

#[test]
fn offside_counts_only_when_it_is_on() {
    let pass = |offside| {
        written(&format!(
            r#"pitch: (60, 40), goals: (5, 2), rules: (seconds: 5, offside: {offside}),
            ball: (at: (2, 0)), success: [After(4)], players: [
                (who: "home:9", at: (1.4, 0), skill: 1, plays: Scripted, script: [Pass("home:7")]),
                (who: "home:7", at: (14, 0), plays: Scripted),
                (who: "away:1", at: (29, 0), role: Keeper, plays: Scripted),
                (who: "away:4", at: (5, 15), plays: Scripted)]"#
        ))
    };
    assert!(ending(&pass(false)).0);
    assert_eq!(ending(&pass(true)), (false, "home is caught offside".into()));
}

#[test]
fn a_player_waits_for_his_trigger_and_a_locked_one_keeps_to_his_zone() {
    let drill = written(
        r#"pitch: (40, 20), rules: (seconds: 6), ball: (at: (-15, 0)), success: [After(6)],
        zones: [(name: "pen", from: (-5, -9), to: (5, -3))], players: [
            (who: "home:9", at: (-15.6, 0), plays: Scripted),
            (who: "away:4", at: (-11, 6), plays: Until(After(3))),
            (who: "away:5", at: (0, -6), locked_in: "pen", plays: Scripted, script: [Press(9)])]"#,
    );
    let take = played(Repetition::new(set_up(&drill), 1));
    let at = |who, seconds| {
        take.frame(Tick::from_seconds(seconds)).players[place(&drill, who).index()].position
    };
    assert!(at("away:4", 2.9).distance(at("away:4", 0.0)) < 0.3);
    assert!(at("away:4", 6.0).distance(at("away:4", 0.0)) > 3.0);
    let locked = at("away:5", 6.0);
    assert!(drill.zones[0].area().inflate(0.5).contains(locked) && locked.x < -3.0, "{locked}");
}

#[test]
fn a_neutral_plays_for_whoever_has_the_ball() {
    let mut drill = shipped("pressing");
    (drill.success, drill.stop) = (vec![crate::scenario::drill::When::After(12.0)], Vec::new());
    let setup = set_up(&drill);
    let takes = (0..30).map(|seed| played(Repetition::new(setup.clone(), seed)));
    let is_homes = |frame: &&Snapshot| frame.holder.is_some_and(|it| it.side() == Side::Home);
    let won = |it: Repetition| {
        Some(
            [it.frame(Tick(0)), it.beats.iter().map(|it| &it.frame).rfind(is_homes)?]
                .map(Snapshot::clone),
        )
    };
    let [first, last] = { takes }.find_map(won).unwrap();
    for [home, away] in &setup.layout.neutrals {
        assert!(first.is_playing(*away) && !first.is_playing(*home));
        assert!(last.is_playing(*home) && !last.is_playing(*away));
    }
}

#[test]
fn team_mates_answer_a_call_for_the_ball_and_one_for_support() {
    let drill = |holder_x: f32| {
        written(&format!(
            r#"pitch: (60, 40), goals: (5, 2), rules: (seconds: 4), success: [Gets("home:9")],
            ball: (at: ({holder_x}, 0)), vary: (place_m: 0.5), players: [
                (who: "home:9", at: (-20.6, 0)), (who: "home:8", at: (-8.6, 0), facing: (0, 1)),
                (who: "home:7", at: (5, 12)), (who: "away:4", at: (25, 0), plays: Scripted)]"#
        ))
    };
    let stand = |drill: &Drill, call, seed| {
        let mut take = Repetition::new(set_up(drill), seed);
        let act = crate::pitch::Act::Control(Vec2::ZERO);
        let controls = Controls { call, act, ..Controls::default() };
        (0..200).for_each(|_| take.step(Some(Steering { controls, ..Steering::default() })));
        take
    };
    let passes_to_him = |call| {
        let meant = |take: Repetition| take.frame(Tick(200)).ball.position.x < -14.0;
        (0..8).filter(|&seed| meant(stand(&drill(-8.0), call, seed))).count()
    };
    assert!(passes_to_him(Some(Call::ForBall)) >= passes_to_him(None) + 4);
    let mut holding = drill(-20.0);
    holding.success = vec![crate::scenario::drill::When::After(4.0)];
    let gaps = |call| {
        let gap = |take: Repetition| {
            let (frame, me) = (take.frame(Tick(200)), take.trainee);
            let at = |player: PlayerId| frame.players[player.index()].position;
            team_mates(frame, me).map(|mate| at(mate).distance(at(me))).sum::<f32>()
        };
        (0..4).map(|seed| gap(stand(&holding, call, seed))).sum::<f32>() / 4.0
    };
    let [called, not] = [Some(Call::ForSupport), None].map(gaps);
    assert!(called + 2.0 < not, "{called} {not}");
}

#[test]
fn a_rewound_repetition_plays_the_same_again_unless_somebody_is_moved() {
    let drill = shipped("counter-3v2");
    let first = played(Repetition::new(set_up(&drill), 3));
    let again = |change: Option<Intervention>| {
        let mut take = played(Repetition::new(set_up(&drill), 3));
        take.rewind(Tick(73));
        assert_eq!(take.game().snapshot(), *first.frame(Tick(73)));
        change.into_iter().for_each(|change| take.change(change));
        played(take)
    };
    assert_eq!(again(None).game().digest(), first.game().digest());
    let (player, to) = (place(&drill, "away:4"), Vec2::new(10.0, 30.0));
    let mut moved = again(Some(Intervention::Move { player, to }));
    let digest = moved.game().digest();
    assert_ne!(digest, first.game().digest());
    assert!(moved.frame(Tick(74)).players[player.index()].position.distance(to) < 0.5);
    // The move is on the repetition, and so survives a later rewind.
    moved.rewind(Tick(90));
    assert_eq!(played(moved).game().digest(), digest);
}

#[test]
fn any_moment_of_a_match_becomes_a_drill_that_ends() {
    let setup = Arc::new(Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap());
    let mut game = Match::new(setup, 2);
    for _ in 0..30 {
        (0..417).for_each(|_| game.step());
        let moment = game.snapshot();
        let drill = Drill::of_moment(&moment, &Layout::default(), "A moment".into());
        assert_eq!(drill.faults(), [], "at tick {}", moment.tick.0);
        let opening = drill.opening();
        for (then, now) in moment.players.iter().zip(&opening.players) {
            let on_the_grass = crate::pitch::geometry::within_lines(then.position, -1.0);
            assert!(on_the_grass.distance(now.position) < 0.2 && then.number == now.number);
        }
        assert!(played(Repetition::new(set_up(&drill), 1)).last_tick() <= Tick::from_seconds(16.0));
    }
}
