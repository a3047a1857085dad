//! Limbs that meet what they go for, and bodies that are solid.

use proptest::prelude::*;

use super::*;
use crate::{
    body::pose::Capsule,
    pitch::{Challenge, Effect, Gesture, Manner, Part, Segment},
};

const ME: PlayerId = PlayerId::at(5);
const HIM: PlayerId = PlayerId::at(16);

fn next_challenge(scene: &mut Scene) -> Option<Challenge> {
    scene.until(|it| if let Some(Clash::Challenge(it)) = it.men { Some(it) } else { None })
}

/// He runs along x with the ball rolling a stride ahead of him.
fn dribbling(seed: u64) -> Scene {
    let ball = struck(Vec3::new(0.6, 0.0, BALL_RADIUS), Vec3::X * 3.4);
    let mut scene = Scene::new(ball, seed).with(HIM, (Vec2::ZERO, Vec2::X * 3.0), Act::None);
    scene.ball.holder = Some(HIM);
    scene
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_ball_in_reach_is_met_by_the_part_that_is_named(
        angle in -3.1_f32..3.1, beside in -0.6_f32..0.6, height in 0.11_f32..2.2, speed in 4.0_f32..14.0,
        act in prop::sample::select(vec![Act::Control(Vec2::X), PASS, Act::Catch]),
    ) {
        // It takes half a second to come, and is at that height as it does.
        let way = Vec2::from_angle(angle);
        let from = (way.perp() * beside - way * speed * 0.5).extend(height);
        let ball = struck(from, (way * speed).extend(if height < 0.3 { 0.0 } else { 2.45 }));
        let mut scene = Scene::new(ball, 1).with(ME, (Vec2::ZERO, Vec2::ZERO), act);
        let touch = scene.next_touch().unwrap();
        let is_named = |it: &&Segment| if touch.part == Part::Hands { it.is_of_an_arm() } else { it.part() == touch.part };
        let named = Vec::from_iter(Segment::ALL.iter().filter(is_named).copied());
        let gap = scene.pose(ME).nearest(&named, &Capsule::ball(scene.ball.state.position)).1.metres;
        prop_assert!(touch.kind != TouchKind::Deflection && gap < 0.03, "{touch:?} {gap}");
    }

    #[test]
    fn two_who_run_into_each_other_do_not_pass_through(
        angle in -3.1_f32..3.1, speeds in prop::array::uniform2(1.0_f32..8.0), beside in -0.3_f32..0.3,
    ) {
        let runs = [Vec2::X * speeds[0], Vec2::from_angle(angle) * speeds[1]];
        let places = [runs[0] * -0.4 + Vec2::Y * beside, runs[1] * -0.4];
        prop_assume!(places[0].distance(places[1]) > 0.7);
        let scene = Scene::new(struck(Vec3::new(30.0, 0.0, BALL_RADIUS), Vec3::ZERO), 1);
        let mut scene = scene.with(ME, (places[0], runs[0]), Act::None).with(HIM, (places[1], runs[1]), Act::None);
        for _ in 0..50 {
            scene.tick();
            let [mine, his] = [ME, HIM].map(|it| scene.pose(it).capsule(Segment::Trunk));
            prop_assert!(mine.gap_to(&his).metres > -0.1);
        }
    }
}

#[test]
fn a_kick_has_a_back_lift_and_the_ball_waits_for_the_boot() {
    let shot = Strike {
        purpose: Purpose::Shot,
        flight: Flight::Driven { speed: 25.0 },
        aim: Vec3::X * 20.0,
        meant_for: None,
    };
    let scene = Scene::new(struck(Vec3::Z * BALL_RADIUS, Vec3::ZERO), 1);
    let mut scene = scene.with(ME, (Vec2::X * -0.45, Vec2::ZERO), Act::Strike(shot));
    let mut toes = Vec::new();
    while scene.tick().ball.is_none() {
        assert_eq!(scene.ball.state.velocity, Vec3::ZERO);
        toes.push(scene.pose(ME).toes[1].x);
    }
    let furthest_back = toes.iter().copied().fold(0.0, f32::min);
    assert!(toes.len() >= 8 && furthest_back < -0.8, "{toes:?}");
}

#[test]
fn a_tackle_from_the_front_usually_wins_the_ball_and_more_often_with_ability() {
    let won = |level: f32| {
        let wins = |&seed: &u64| {
            let mut scene =
                dribbling(seed).with(ME, (Vec2::new(3.0, 0.7), Vec2::ZERO), Act::Tackle);
            scene.abilities[ME.index()] = ability(level);
            scene.next_touch().is_some_and(|touch| touch.kind == TouchKind::Tackle)
        };
        (0..200).filter(wins).count()
    };
    let [poor, good] = [0.0, 1.0].map(won);
    assert!(poor > 60 && good > poor + 30, "{poor} {good}");
}

#[test]
fn nobody_tackles_through_a_man_who_is_between_him_and_the_ball() {
    let mut scene = dribbling(1).with(ME, (Vec2::X * -0.62, Vec2::X * 3.0), Act::Tackle);
    (scene.ball.state.position.x, scene.ball.state.velocity.x) = (0.35, 3.2);
    for _ in 0..20 {
        assert_eq!(
            (scene.tick(), scene.bodies[ME.index()].figure.gesture),
            (Contacts::default(), Gesture::None)
        );
    }
}

#[test]
fn the_harder_a_man_is_run_into_the_less_he_keeps_his_feet() {
    let effect = |speed: f32| {
        let scene = Scene::new(struck(Vec3::new(1.5, 0.0, BALL_RADIUS), Vec3::ZERO), 1);
        // He is too near to step aside.
        let mut scene = scene.with(ME, (Vec2::X * -0.6, Vec2::X * speed), Act::None);
        scene.bodies[HIM.index()] = Body::standing(Vec2::ZERO, Vec2::X);
        let challenge = next_challenge(&mut scene).unwrap_or_else(|| panic!("at {speed} m/s"));
        assert_eq!(
            (challenge.by, challenge.manner, challenge.from_behind > 0.9),
            (ME, Manner::Run, true)
        );
        challenge.effect
    };
    assert_eq!([3.5, 5.8, 8.0].map(effect), [Effect::StaysUp, Effect::Stumbles, Effect::Falls]);
}

#[test]
fn a_hold_has_a_hand_on_the_shirt_and_slows_the_man() {
    let mut scene = dribbling(1).with(ME, (Vec2::new(-0.7, 0.3), Vec2::X * 3.0), Act::Hold);
    let hold = next_challenge(&mut scene).unwrap();
    let gap = scene.pose(ME).capsule(hold.with).gap_to(&scene.pose(HIM).capsule(hold.met));
    assert!(Segment::HANDS.contains(&hold.with) && Segment::TORSO.contains(&hold.met), "{hold:?}");
    assert!(gap.metres < 0.03 && scene.bodies[HIM.index()].figure.velocity.x < 2.5);
}

#[test]
fn a_shield_that_is_given_up_at_once_does_not_snap_out_first() {
    let mut body = [Body::standing(Vec2::ZERO, Vec2::X)];
    let mut pose_after = |gesture| {
        body[0].begin(gesture, f32::INFINITY);
        Body::run_all(&mut body, &[Controls::default()], &[ability(0.5)], &config());
        Pose::of(&body[0].figure)
    };
    let moved_m = pose_after(Gesture::Shield).furthest_from(&pose_after(Gesture::None));
    assert!(moved_m > 0.0 && moved_m < 0.1, "{moved_m}");
}
