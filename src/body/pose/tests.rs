//! Feet that stay put, boots that meet the ball, and bones that keep their length.

use proptest::prelude::*;

use super::*;
use crate::pitch::{Gesture, Reach, TICK_S, Vec2};

fn facing_upfield() -> Figure {
    Figure { facing: Vec2::X, gaze: Vec2::X, ..Figure::default() }
}

/// The toes in each tick of four seconds at a steady velocity.
fn toes_while_moving(velocity: Vec2) -> Vec<[Vec3; 2]> {
    let (mut figure, speed) = (Figure { velocity, ..facing_upfield() }, velocity.length());
    let tick = |_| {
        figure.position += velocity * TICK_S;
        figure.stride = (figure.stride + speed * TICK_S / Figure::stride_m(speed, 1.0)).fract();
        Pose::of(&figure).toes
    };
    (0..200).map(tick).collect()
}

#[test]
fn a_planted_foot_stays_put_at_any_pace_and_in_any_direction() {
    let ways =
        [(1.3, 0.0), (4.0, 0.0), (8.5, 0.0), (-2.5, 0.0), (0.0, 2.5), (0.0, -1.0), (-2.0, 2.0)];
    for velocity in ways.map(Vec2::from) {
        let (toes, mut slid_m, mut ticks_down) = (toes_while_moving(velocity), 0.0, 0_u16);
        for (before, after) in
            toes.windows(2).flat_map(|pair| [0, 1].map(|it| (pair[0][it], pair[1][it])))
        {
            if before.z.max(after.z) < BOOT_RADIUS + 0.004 {
                (slid_m, ticks_down) = (slid_m + before.distance(after), ticks_down + 1);
            }
        }
        let slip = slid_m / (f32::from(ticks_down) * TICK_S * velocity.length());
        assert!(ticks_down > 50 && slip < 0.05, "{velocity}: down {ticks_down} times, slip {slip}");
    }
}

#[test]
fn a_walker_keeps_a_foot_down_a_sprinter_flies_and_side_steps_do_not_cross() {
    let is_flying = |toes: &[Vec3; 2]| toes.iter().all(|toe| toe.z > BOOT_RADIUS + 0.03);
    assert!(!toes_while_moving(Vec2::X * 1.2).iter().any(is_flying));
    assert!(toes_while_moving(Vec2::X * 8.0).iter().filter(|toes| is_flying(toes)).count() > 80);
    for speed in [-3.5, -1.0, 1.0, 3.5] {
        assert!(toes_while_moving(Vec2::Y * speed).iter().all(|[left, right]| left.y > right.y));
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_kick_starts_with_the_boot_on_the_ball(
        angle in -1.6_f32..1.6, distance in 0.25_f32..0.9, height in 0.11_f32..0.8, speed in 0.0_f32..8.0,
    ) {
        let figure = Figure { gesture: Gesture::Kick, velocity: Vec2::X * speed, ..facing_upfield() };
        let ball = (Vec2::from_angle(angle) * distance).extend(height);
        let gap = Pose::playing(&figure, ball).toes[1].distance(ball) - BALL_RADIUS - BOOT_RADIUS;
        prop_assert!(gap < 0.06, "{gap}");
    }

    #[test]
    fn a_header_starts_with_the_head_on_the_ball(
        angle in -1.6_f32..1.6, distance in 0.0_f32..0.55, height in 1.7_f32..2.35,
    ) {
        let figure = Figure { gesture: Gesture::Header, ..facing_upfield() };
        let ball = (Vec2::from_angle(angle) * distance).extend(height);
        let gap = Pose::playing(&figure, ball).head.distance(ball) - BALL_RADIUS - HEAD_RADIUS;
        prop_assert!(gap < 0.06, "{gap}");
    }

    #[test]
    fn an_elbow_does_not_flip_as_a_hand_goes_round_his_side(
        gesture in prop::sample::select(vec![Gesture::Push, Gesture::Grab]),
        height in 1.0_f32..1.5, progress in 0.25_f32..0.5,
    ) {
        let elbow = |step: i16| {
            let reach = Reach { to: Vec3::new(0.02 * f32::from(step), -0.5, height), ..Reach::default() };
            Pose::of(&Figure { gesture, progress, reach, ..facing_upfield() }).arms[1].middle
        };
        prop_assert!((-15..25).all(|step| elbow(step).distance(elbow(step + 1)) < 0.08));
    }

    #[test]
    fn no_gesture_stretches_a_bone_or_buries_a_limb(
        gesture in 0..=Gesture::Tumble as u8, progress in 0.0_f32..1.0, stride in 0.0_f32..1.0,
        velocity in prop::array::uniform2(-6.0_f32..6.0), ball in prop::array::uniform3(-3.0_f32..3.0),
    ) {
        let gesture = Gesture::from_repr(gesture).unwrap();
        let reach = Reach { to: Vec3::from(ball).abs().with_x(ball[0]) * Vec3::new(0.3, 0.3, 0.7), effort: stride, is_left: true };
        let figure = Figure { gesture, progress, stride, reach, velocity: velocity.into(), ..facing_upfield() };
        let pose = Pose::playing(&figure, Vec3::from(ball).with_z(ball[2].abs()));
        for (leg, toe) in pose.legs.iter().zip(pose.toes) {
            let bones = [(leg.root, leg.middle, THIGH), (leg.middle, leg.end, SHIN), (leg.end, toe, FOOT)];
            for (from, to, length) in bones {
                prop_assert!((from.distance(to) - length).abs() < 1e-3 && to.z > BOOT_RADIUS - 1e-3);
            }
        }
        prop_assert!(pose.head.z > HEAD_RADIUS - 0.02);
    }
}
