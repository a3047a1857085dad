//! Catching, diving and throwing. At the contact the ball's middle is at `reach.to`.

use super::{
    falling::get_up,
    playing::{standing_at, through},
    stance::{Arm, CRADLING, Foot, OUTWARD, OVERHEAD, STANDING_M, Stance, ease, ramp, toppled},
};
use crate::pitch::{Gesture, Reach, Vec2, Vec3};

/// From the ball's middle to the middle of each hand.
const HAND_M: f32 = 0.125;

/// With a hand on each side of the ball, and his hips near enough for that.
fn round_the_ball(stance: Stance, ball: Vec3, arm: Arm) -> Stance {
    let left = toppled(stance.tip) * Vec3::Y * HAND_M;
    let arms = OUTWARD.map(|side| arm.reaching((ball + left * side).max(Vec3::MIN.with_z(0.04))));
    Stance { arms, ..stance.within_arms_of(ball) }
}

/// He stoops for a low ball and jumps for a high one.
pub(super) fn gather(stance: Stance, progress: f32, Reach { to, .. }: Reach) -> Stance {
    let (low, way) = (ease(1.2, 0.2, to.z), to.truncate() + Vec2::X * 0.2);
    let bent = 0.05 + 0.85 * low + 0.35 * ease(0.6, 1.1, way.length()) * (1.0 - low);
    let hips_m = STANDING_M - 0.03 - 0.45 * low + (to.z - 2.0).max(0.0);
    let set = Stance { lean: way.normalize_or(Vec2::X) * bent, ..standing_at(Vec3::Z * hips_m) };
    let arm = CRADLING.toward(OVERHEAD, ease(1.3, 2.1, to.z));
    through(stance, round_the_ball(set, to, arm), progress, 0.56)
}

/// Stretched out from his hips to the ball.
fn stretched(ball: Vec3, hips_m: f32) -> Stance {
    let way = (ball - Vec3::Z * hips_m).normalize_or(Vec3::Z);
    let flying = Stance {
        height: hips_m,
        tip: way.truncate().normalize_or(Vec2::X)
            * way.z.acos().min(1.6)
            * ease(0.0, 0.7, ball.truncate().length()),
        ..Stance::default()
    };
    let feet = [Foot::new(-0.06, 0.12, -0.9, 0.9), Foot::new(0.12, -0.12, -0.84, 0.9)];
    Stance { feet, ..round_the_ball(flying, ball, Arm::new(2.8, 0.15, 0.05, -0.15)) }
}

/// He flies at the ball, lands, and gets up. With effort he has it in his arms.
pub(super) fn leap(stance: Stance, progress: f32, Reach { to, effort, .. }: Reach) -> Stance {
    let flying = stretched(to, (0.22 + 0.48 * to.z).min(1.45));
    let out = to.truncate().normalize_or(Vec2::X) * to.truncate().length().clamp(0.95, 1.3);
    let down = stance
        .toward(flying, ramp(0.0, Gesture::CONTACT, progress))
        .toward(stretched(out.extend(0.22), 0.22), ease(0.52, 0.68, progress));
    let mut rising = get_up(down, stance, progress, 0.74);
    let held = down.arms.map(|arm| arm.toward(CRADLING, ease(0.7, 0.85, progress)));
    rising.arms = [0, 1].map(|side| rising.arms[side].toward(held[side], effort));
    rising
}

/// Back behind the head, over it, and on.
pub(super) fn release(mut stance: Stance, progress: f32) -> Stance {
    let (back, over) = (ease(0.0, 0.28, progress), ease(0.28, 0.72, progress));
    let thrown = OVERHEAD
        .toward(Arm { swing: 2.9, bend: 1.4, ..OVERHEAD }, back)
        .toward(Arm { swing: 1.6, bend: 0.05, ..OVERHEAD }, over);
    let left = 1.0 - ease(0.72, 1.0, progress);
    stance.arms = stance.arms.map(|arm| arm.toward(thrown, left));
    stance.lean.x += (0.55 * over - 0.25 * back) * left;
    stance
}
