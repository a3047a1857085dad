//! Movements that start at their contact, for recordings that know of no wind-up.
//! `ball` is as the player sees it: forward, left and up.

use std::f32::consts::PI;

use bevy::math::FloatExt;

use super::{
    BOOT_RADIUS,
    falling::get_up,
    stance::{Arm, BALANCING, FLAT, Foot, OUTWARD, OVERHEAD, Stance, ease},
};
use crate::pitch::{Figure, Vec2, Vec3, geometry::BALL_RADIUS};

/// The furthest from under his hips that a toe goes for the ball.
const TOE_REACH_M: f32 = 0.82;

pub(super) fn throw(mut stance: Stance, progress: f32) -> Stance {
    let thrown = OVERHEAD.toward(Arm::new(1.3, 0.1, 0.0, -0.1), ease(0.0, 0.45, progress));
    stance.arms = stance.arms.map(|arm| thrown.toward(arm, ease(0.55, 1.0, progress)));
    stance.lean.x += 0.35 * (progress * PI).sin();
    stance
}

/// One foot at the ball's near side, or as far toward it as it goes. `z` is the toe's height.
fn reaching(stance: Stance, side: usize, ball: Vec2, z: f32) -> Stance {
    let distance = (ball.length() - BALL_RADIUS - BOOT_RADIUS).clamp(0.0, TOE_REACH_M);
    let stretch = ease(0.35, TOE_REACH_M, distance) * (1.0 - ease(0.1, 0.5, z));
    let hips_m = stance.height.min(0.9.lerp(0.74, stretch));
    let mut stance = stance.crouched(stance.height - hips_m);
    let toe = (ball.normalize_or(Vec2::X) * distance).extend(z - hips_m);
    // At full stretch the foot points at the ball.
    let yaw = toe.y.atan2(toe.x.abs()) * ease(0.35, 0.7, distance);
    stance.feet[side] = Foot { toe, pitch: 0.35 - 0.6 * ease(0.2, 0.6, z), yaw };
    stance
}

/// With whichever foot was coming forward, or on the chest.
pub(super) fn prod(stance: Stance, figure: &Figure, ball: Vec3) -> Stance {
    let speed = figure.velocity.length();
    let at_the_touch =
        figure.stride - 0.25 * figure.progress * speed / Figure::stride_m(speed, 1.0);
    let side = usize::from((0.1..0.6).contains(&at_the_touch.rem_euclid(1.0)));
    let mut chest = Stance { lean: Vec2::X * -0.3, nod: 0.6, arms: [BALANCING; 2], ..stance };
    chest = chest.crouched(0.05);
    let touch = reaching(stance, side, ball.truncate(), ball.z.clamp(0.08, 0.8));
    stance
        .toward(touch.toward(chest, ease(0.8, 1.0, ball.z)), 1.0 - ease(0.0, 0.8, figure.progress))
}

/// The toe starts on the ball and swings through after it. Left-siders kick with the left.
pub(super) fn kick(stance: Stance, figure: &Figure, ball: Vec3) -> Stance {
    let (side, progress) = (usize::from(!matches!(figure.number, 3 | 11)), figure.progress);
    let z = ball.z.clamp(0.09, 1.15).lerp(0.62, ease(0.0, 0.35, progress));
    let mut kicking = reaching(stance, side, ball.truncate(), z);
    let left_behind = (0.45 * progress * figure.velocity.length()).min(0.6);
    kicking.feet[1 - side] = Foot::new(
        0.14 - left_behind,
        OUTWARD[1 - side] * 0.14,
        BOOT_RADIUS - kicking.height,
        FLAT + left_behind,
    );
    kicking.lean = Vec2::new(-0.08 - 0.22 * z, OUTWARD[1 - side] * 0.14);
    (kicking.nod, kicking.twist) = (0.5, OUTWARD[side] * 0.45 * ease(0.0, 0.4, progress));
    kicking.arms[1 - side] = Arm::new(0.7, 0.45, 1.05, 0.7);
    kicking.arms[side] = Arm::new(-0.55, 0.4, 0.4, 0.3);
    stance.toward(kicking, 1.0 - ease(0.4, 1.0, progress))
}

/// He is at the top of his jump as he meets it.
pub(super) fn header(progress: f32, ball: Vec3) -> Stance {
    let after = ease(0.0, 0.25, progress);
    let toward =
        ball.truncate().clamp_length_max(0.62) * (1.0 - 0.22 / ball.truncate().length().max(0.22));
    let lean = (toward / 0.72).map(f32::asin).lerp(Vec2::X * 0.4, after);
    let top_m = (ball.z - 0.12 - 0.72 * lean.length().cos()).clamp(0.8, 1.6).lerp(1.28, after);
    Stance {
        height: top_m - 0.4 * progress * progress,
        lean,
        feet: [Foot::new(-0.25, 0.13, -0.72, 1.1), Foot::new(-0.02, -0.13, -0.84, 0.8)],
        arms: [Arm::new(0.2 - 0.8 * after, 1.3, 0.9, 0.3); 2],
        ..Stance::default()
    }
}

/// A lunge at walking pace and a slide at speed, from which he rises as he slows.
pub(super) fn tackle(figure: &Figure) -> Stance {
    let lunge = Stance {
        height: 0.66,
        lean: Vec2::X * 0.2,
        nod: 0.2,
        feet: [Foot::new(-0.22, 0.16, -0.615, 0.8), Foot::new(0.8, -0.08, -0.56, -0.2)],
        arms: [BALANCING, Arm::new(-0.5, 0.5, 0.6, 0.5)],
        ..Stance::default()
    };
    let slide = Stance {
        height: 0.16,
        lean: Vec2::new(-0.85, 0.25),
        nod: 0.7,
        feet: [Foot::new(0.72, 0.2, -0.1, 0.1), Foot::new(1.0, -0.1, 0.06, -0.8)],
        arms: [Arm::new(-0.5, 0.3, 0.55, 0.5), Arm::new(1.2, 0.7, 0.7, 0.4)],
        ..Stance::default()
    };
    lunge.toward(slide, ease(1.5, 4.0, figure.velocity.length()))
}

/// `way` is 1 to his left. He flies at the ball's height while it is near, and then lands.
pub(super) fn dive(stance: Stance, way: f32, progress: f32, ball: Vec3) -> Stance {
    let high = 0.4.lerp(ease(0.2, 2.3, ball.z), 1.0 - ease(3.0, 9.0, ball.truncate().length()));
    let landed = ease(0.2, 0.44, progress);
    let flying = Stance {
        height: (0.35 + 0.95 * high).lerp(0.2, landed),
        tip: Vec2::Y * way * (1.55 - 0.75 * high).lerp(1.52, landed),
        feet: OUTWARD.map(|side| Foot::new(0.06 - 0.14 * side * way, side * 0.12, -0.92, 0.9)),
        arms: [Arm::new(2.8, 0.15, 0.05, -0.15); 2],
        ..Stance::default()
    };
    get_up(stance.toward(flying, ease(0.0, 0.14, progress)), stance, progress, 0.62)
}

pub(super) fn fall(stance: Stance, progress: f32) -> Stance {
    let prone = Stance {
        height: 0.14,
        lean: Vec2::X * -0.22,
        tip: Vec2::X * 1.55,
        feet: [Foot::new(-0.1, 0.16, -1.02, 1.3), Foot::new(-0.42, -0.14, -0.72, 2.0)],
        arms: [Arm::new(2.2, 0.95, 0.55, 0.1); 2],
        ..Stance::default()
    };
    get_up(stance.toward(prone, ease(0.0, 0.18, progress)), stance, progress, 0.66)
}
