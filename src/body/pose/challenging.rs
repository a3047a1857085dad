//! Going for an opponent or his ball. The boot, hand or shoulder goes to `reach.to`.

use bevy::math::FloatExt;

use super::{
    BOOT_RADIUS,
    falling::get_up,
    playing::{ready_for, through, way_to},
    stance::{Arm, BALANCING, FLAT, Foot, OUTWARD, SHOULDERS_APART_M, Stance, ramp},
};
use crate::pitch::{Reach, Vec2, Vec3};

/// With effort the toes come up and the studs lead.
fn tackling_foot(Reach { to, effort, .. }: Reach) -> Foot {
    let toe = to.with_z(to.z.max(BOOT_RADIUS + 0.02) + 0.17 * effort);
    Foot::stretched_to(toe, 0.25.lerp(-1.2, effort))
}

pub(super) fn shield(stance: Stance) -> Stance {
    Stance {
        lean: Vec2::X * 0.3,
        arms: [Arm::new(-0.6, 0.35, 0.85, 0.8); 2],
        ..stance.crouched(0.09)
    }
}

/// His weight stays over the back foot.
pub(super) fn lunge(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let (side, way) = (reach.side(), way_to(reach.to.truncate()));
    let mut set = Stance { nod: 0.45, ..ready_for(stance, reach.to).crouched(0.05) };
    set.lean = way * 0.1.lerp(-0.35, reach.effort);
    let under = Vec2::Y * OUTWARD[1 - side] * 0.14 + Vec2::X * 0.1 - way * 0.15;
    set.feet[1 - side] = Foot::new(under.x, under.y, BOOT_RADIUS - set.height, FLAT + 0.3);
    set.arms[1 - side] = Arm::new(0.2, 0.7, 0.45, 0.2);
    set.arms[side] = Arm::new(-0.4, 0.5, 0.35, 0.2);
    through(stance, set.with_foot(side, tackling_foot(reach)), progress, 0.68)
}

/// On one hip, with that leg tucked under him and the other out in front.
pub(super) fn slide(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let (side, under) = (reach.side(), OUTWARD[1 - reach.side()]);
    // A raised boot comes down before he gets up on it.
    let raised_m = (reach.to.z - 0.2).max(0.0) * ramp(0.58, 0.76, progress);
    let reach = Reach { to: reach.to - Vec3::Z * raised_m, ..reach };
    let mut low = Stance {
        height: 0.17 + 0.6 * (reach.to.z - 0.25).max(0.0),
        lean: Vec2::new(-0.85, 0.25 * under),
        nod: 0.7,
        ..Stance::default()
    };
    low.feet[1 - side] = Foot::new(0.6, 0.22 * under, -0.11, 0.3);
    low.arms[1 - side] = Arm::new(-0.5, 0.3, 0.55, 0.5);
    low.arms[side] = Arm::new(0.9, 0.7, 0.6, 0.4);
    let down = low.with_foot(side, tackling_foot(reach));
    get_up(stance.toward(down, ramp(0.0, 0.45, progress)), stance, progress, 0.74)
}

/// The near arm is tucked in, and the far one is out for balance.
pub(super) fn charge(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let (side, way) = (reach.side(), reach.to.truncate().normalize_or(Vec2::X));
    let mut met = stance.moved((way * 0.08).extend(-0.05));
    met.lean = 0.6 * stance.lean + way * 0.33;
    met.twist = -OUTWARD[side] * 0.9 * way.x.max(0.0);
    met.arms[side] = Arm::new(0.1, 1.5, 0.05, -0.4);
    met.arms[1 - side] = BALANCING;
    through(stance, met, progress, 0.6)
}

/// Still running, and leaning toward what his hands are to reach from `shoulder` across his chest.
fn leaning_to(stance: Stance, to: Vec3, shoulder: f32) -> Stance {
    let (way, distance) = to.truncate().normalize_and_length();
    let lean = way * (0.6 * (distance - 0.45)).clamp(0.0, 0.4);
    Stance { lean, twist: 0.0, tip: Vec2::ZERO, ..stance }.within_arms_of(to - Vec3::Y * shoulder)
}

pub(super) fn push(stance: Stance, progress: f32, Reach { to, .. }: Reach) -> Stance {
    let across = to.truncate().normalize_or(Vec2::X).perp().extend(0.0) * 0.08;
    let arms = OUTWARD.map(|side| Arm::new(0.9, 0.8, 0.3, 0.0).reaching(to + across * side));
    through(stance, Stance { arms, ..leaning_to(stance, to, 0.0) }, progress, 0.72)
}

pub(super) fn grab(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let side = reach.side();
    let mut met = leaning_to(stance, reach.to, OUTWARD[side] * SHOULDERS_APART_M);
    met.arms[side] = Arm::new(1.2, 0.3, 0.3, 0.1).reaching(reach.to);
    through(stance, met, progress, 0.8)
}
