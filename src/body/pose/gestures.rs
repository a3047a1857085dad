//! What the limbs do besides running. `ball` is as the player sees it: forward, left and up.

use std::f32::consts::PI;

use bevy::math::FloatExt;

use super::{
    BOOT_RADIUS,
    stance::{Arm, FLAT, Foot, OUTWARD, Stance, ease},
};
use crate::pitch::{Figure, Gesture, Vec2, Vec3, geometry::BALL_RADIUS};

/// The furthest from under his hips that a toe goes for the ball.
const TOE_REACH_M: f32 = 0.82;
const BALANCING: Arm = Arm::new(0.3, 0.5, 1.0, 0.9);
const OVERHEAD: Arm = Arm::new(2.75, 0.55, 0.05, -0.3);
const STRAIGHT_UP: Arm = Arm::new(3.0, 0.0, 0.05, 0.05);

pub(super) fn apply(mut stance: Stance, figure: &Figure, ball: Vec3) -> Stance {
    let progress = figure.progress;
    match figure.gesture {
        Gesture::None => {}
        Gesture::Prod => return prod(stance, figure, ball),
        Gesture::Kick => return kick(stance, figure, ball),
        Gesture::Header => {
            return stance.toward(header(progress, ball), 1.0 - ease(0.55, 1.0, progress));
        }
        Gesture::Tackle => {
            return stance
                .toward(tackle(figure), ease(-0.1, 0.1, progress) - ease(0.65, 1.0, progress));
        }
        Gesture::DiveLeft => return dive(stance, 1.0, progress, ball),
        Gesture::DiveRight => return dive(stance, -1.0, progress, ball),
        Gesture::Fall => return fall(stance, progress),
        Gesture::Hold => stance.arms = [Arm::new(0.42, 1.35, 0.1, -0.4); 2],
        Gesture::HoldOverhead => {
            stance.arms = [OVERHEAD; 2];
            stance.lean.x -= 0.08;
        }
        Gesture::Throw => {
            let thrown = OVERHEAD.toward(Arm::new(1.3, 0.1, 0.0, -0.1), ease(0.0, 0.45, progress));
            stance.arms = stance.arms.map(|arm| thrown.toward(arm, ease(0.55, 1.0, progress)));
            stance.lean.x += 0.35 * (progress * PI).sin();
        }
        Gesture::RaiseArm | Gesture::ShowYellow | Gesture::ShowRed => stance.arms[1] = STRAIGHT_UP,
        Gesture::Point => stance.arms[1] = Arm::new(1.9, 0.0, 0.0, 0.0),
        Gesture::PlayOn => stance.arms = [Arm::new(1.5, 0.0, 0.1, 0.1); 2],
    }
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
fn prod(stance: Stance, figure: &Figure, ball: Vec3) -> Stance {
    let speed = figure.velocity.length();
    let at_the_touch = figure.stride - 0.25 * figure.progress * speed / Figure::stride_m(speed);
    let side = usize::from((0.1..0.6).contains(&at_the_touch.rem_euclid(1.0)));
    let mut chest = Stance { lean: Vec2::X * -0.3, nod: 0.6, arms: [BALANCING; 2], ..stance };
    chest = chest.crouched(0.05);
    let touch = reaching(stance, side, ball.truncate(), ball.z.clamp(0.08, 0.8));
    stance
        .toward(touch.toward(chest, ease(0.8, 1.0, ball.z)), 1.0 - ease(0.0, 0.8, figure.progress))
}

/// The toe starts on the ball and swings through after it. Left-siders kick with the left.
fn kick(stance: Stance, figure: &Figure, ball: Vec3) -> Stance {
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
fn header(progress: f32, ball: Vec3) -> Stance {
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
fn tackle(figure: &Figure) -> Stance {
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

/// Down on his haunches, between lying and standing.
fn rising(tip: Vec2) -> Stance {
    Stance {
        height: 0.48,
        lean: Vec2::X * 0.6,
        tip: tip * 0.2,
        feet: [Foot::new(0.3, 0.15, -0.43, FLAT), Foot::new(-0.2, -0.15, -0.43, 1.2)],
        arms: [Arm::new(0.5, 0.3, 0.25, 0.2); 2],
        ..Stance::default()
    }
}

/// Gets up from `down` by way of his haunches, between two points of the gesture.
fn get_up(down: Stance, up: Stance, progress: f32, from: f32) -> Stance {
    let halfway = from.midpoint(1.0);
    down.toward(rising(down.tip), ease(from, halfway, progress))
        .toward(up, ease(halfway, 1.0, progress))
}

/// `way` is 1 to his left. He flies at the ball's height while it is near, and then lands.
fn dive(stance: Stance, way: f32, progress: f32, ball: Vec3) -> Stance {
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

fn fall(stance: Stance, progress: f32) -> Stance {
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

/// Each number has its own way of taking a goal. Nobody celebrates in the middle of a dive.
pub(super) fn react(stance: Stance, figure: &Figure, joy: f32, seconds: f32) -> Stance {
    let beat = (7.0 * seconds + f32::from(figure.number)).sin();
    let (arms, lean, nod) = match (joy > 0.0, figure.number % 3) {
        (true, 0) => ([Arm::new(2.8, 0.2 + 0.15 * beat, 0.45, 0.4); 2], -0.1, -0.3),
        (true, 1) => {
            ([stance.arms[0], Arm::new(2.3 + 0.5 * beat, 0.9 - 0.6 * beat, 0.3, 0.0)], -0.05, -0.2)
        }
        (true, _) => ([Arm::new(2.0 + 0.3 * beat, 1.1, 0.8, 0.05); 2], -0.08, -0.25),
        // Hands on his head, hands on his hips, and arms hanging.
        (false, 0) => ([Arm::new(2.5, 1.3, 0.75, -1.1); 2], 0.03, 0.3),
        (false, 1) => ([Arm::new(-0.35, 0.9, 0.65, -0.7); 2], 0.14, 0.75),
        (false, _) => ([Arm::new(0.08, 0.1, 0.06, 0.02); 2], 0.24, 0.85),
    };
    let felt = Stance { arms, nod, lean: Vec2::X * lean, twist: 0.0, ..stance };
    let is_free = figure.gesture == Gesture::None;
    let free = if is_free { 1.0 } else { ease(0.8, 1.0, figure.progress) };
    stance.toward(felt, joy.abs() * free)
}
