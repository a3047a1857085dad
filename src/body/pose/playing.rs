//! Meeting the ball with boot, thigh, chest or head. At the contact its middle is at `reach.to`.

use bevy::math::FloatExt;

use super::{
    BOOT_RADIUS, HEAD_RADIUS, NECK, THIGH, TRUNK,
    capsules::{THIGH_RADIUS, TRUNK_RADIUS},
    stance::{
        Arm, BALANCING, FLAT, Foot, HIPS_APART_M, OUTWARD, STANDING_M, Stance, ease, ramp, tipped,
    },
};
use crate::pitch::{Figure, Gesture, Reach, Vec2, Vec3, geometry::BALL_RADIUS};

/// The ball gives by this much.
const GIVE_M: f32 = 0.03;
/// From the ball's middle to what it presses on.
const TO_THE_SKIN_M: f32 = BALL_RADIUS - GIVE_M;

/// Into `met` by the contact, and out of it again from `leaves`.
pub(super) fn through(stance: Stance, met: Stance, progress: f32, leaves: f32) -> Stance {
    stance.toward(met, ramp(0.0, Gesture::CONTACT, progress) - ease(leaves, 1.0, progress))
}

/// The unit direction of a place, which fades where the place is so near that it could be any way.
pub(super) fn way_to(place: Vec2) -> Vec2 {
    place / place.length().max(0.2)
}

/// On both feet with his hips here, or off the ground if they are too high for that.
pub(super) fn standing_at(pelvis: Vec3) -> Stance {
    let planted = |side: f32| {
        let under = Vec2::new(0.12 + 0.1 * side, 0.17 * side) - 0.5 * pelvis.truncate();
        Foot::new(under.x, under.y, BOOT_RADIUS - pelvis.z, FLAT)
    };
    let hanging = [Foot::new(-0.25, 0.13, -0.72, 1.1), Foot::new(-0.02, -0.13, -0.84, 0.8)];
    let aloft = ease(STANDING_M, STANDING_M + 0.2, pelvis.z);
    Stance {
        height: pelvis.z,
        offset: pelvis.truncate(),
        feet: [0, 1].map(|side| planted(OUTWARD[side]).toward(hanging[side], aloft)),
        ..Stance::default()
    }
}

/// Upright, and low enough to put a foot out to `to`.
pub(super) fn ready_for(stance: Stance, to: Vec3) -> Stance {
    let stretch = ease(0.45, 1.0, to.truncate().length()) * (1.0 - ease(0.15, 0.6, to.z));
    let hips_m = stance.height.clamp(0.85, 0.9).lerp(0.74, stretch);
    // He draws his hips back from a high ball that is too near for his leg to fold up to.
    let cramped_m =
        (0.65 - to.truncate().length()).max(0.0) * ease(0.3, 0.7, to.z) * ease(-0.5, -0.1, to.x);
    let back = Vec2::NEG_X * cramped_m - stance.offset;
    Stance { tip: Vec2::ZERO, ..stance.crouched(stance.height - hips_m).moved(back.extend(0.0)) }
}

/// The boot against the ball: the toe if that is in front of him, and the heel if it is behind.
fn foot_on(ball: Vec3) -> Foot {
    let way = way_to(ball.truncate() + Vec2::X * 0.1);
    let point =
        (ball.truncate() - way * (TO_THE_SKIN_M + BOOT_RADIUS)).extend((ball.z - 0.03).max(0.07));
    let foot = Foot::stretched_to(point, 0.35 - 0.6 * ease(0.2, 0.6, ball.z));
    let behind = 0.5 - 0.5 * way.dot(Vec2::from_angle(foot.yaw));
    Foot { toe: point + foot.sole().with_z(0.0) * behind, ..foot }
}

/// With no effort the foot goes on with the ball, and with all of it the foot gives way.
pub(super) fn touch(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let after = Vec3::X * (0.1 - 0.35 * reach.effort) * ease(Gesture::CONTACT, 0.7, progress);
    let ready = Stance {
        nod: 0.5,
        arms: stance.arms.map(|arm| arm.toward(BALANCING, 0.1 + 0.15 * reach.effort)),
        ..ready_for(stance, reach.to)
    };
    let foot = foot_on(reach.to);
    let met = ready.with_foot(reach.side(), Foot { toe: foot.toe + after, ..foot });
    through(stance, met, progress, 0.56)
}

/// The standing foot goes down beside the ball, and the other swings from behind and through it.
pub(super) fn strike(stance: Stance, figure: &Figure) -> Stance {
    let Figure { progress, reach, .. } = *figure;
    let (side, effort, foot @ Foot { toe, .. }) = (reach.side(), reach.effort, foot_on(reach.to));
    let mut set = ready_for(stance, reach.to);
    let passed =
        (0.45 * (progress - Gesture::CONTACT) * figure.velocity.length()).clamp(-0.35, 0.55);
    let (across, down) = (OUTWARD[1 - side] * 0.15, BOOT_RADIUS - set.height);
    set.feet[1 - side] = Foot::new(0.2 - passed, across, down, FLAT + passed.max(0.0));
    set.lean = Vec2::new(0.08 - 0.3 * toe.z - 0.15 * effort, OUTWARD[1 - side] * 0.14);
    set.nod = 0.55;
    set.arms[1 - side] =
        stance.arms[1 - side].toward(Arm::new(0.7, 0.45, 1.15, 0.8), 0.5 + 0.5 * effort);
    set.arms[side] = Arm::new(-0.45, 0.4, 0.35, 0.3);
    let swung = |foot: Foot, twist: f32| {
        Stance { twist: OUTWARD[side] * twist, ..set }.with_foot(side, foot)
    };
    let lifted = Foot::new(
        (toe.x - 0.3 - 0.65 * effort).max(-0.65),
        toe.y,
        0.16 + 0.3 * effort,
        0.6 + effort,
    );
    let follow = Vec3::new(0.05 + 0.2 * effort, 0.0, (0.1 + 0.45 * effort) * (1.0 - toe.z));
    let followed = Foot { toe: toe + follow, pitch: 0.0, ..foot };
    let swinging = stance
        .toward(swung(lifted, -0.3 * effort), ramp(0.0, Gesture::BACK_LIFT, progress))
        .toward(swung(foot, 0.0), ramp(Gesture::BACK_LIFT, Gesture::CONTACT, progress))
        .toward(swung(followed, 0.45 * effort), ramp(Gesture::CONTACT, 0.68, progress));
    swinging.toward(stance, ease(0.66, 1.0, progress))
}

/// The knee comes up under it, and drops away with it.
pub(super) fn thigh(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let (side, raised) = (reach.side(), Vec2::from_angle(-0.35));
    let hip = Vec3::Y * OUTWARD[side] * HIPS_APART_M;
    let along = |metres: f32| Vec3::new(raised.x, 0.0, raised.y) * metres;
    let above = Vec3::new(-raised.y, 0.0, raised.x) * (TO_THE_SKIN_M + THIGH_RADIUS);
    let mut met = standing_at(reach.to - hip - along(0.34) - above);
    met.feet[side] =
        Foot { toe: hip + along(THIGH) + Vec3::new(0.08, 0.0, -0.56), pitch: 0.7, yaw: 0.0 };
    (met.nod, met.arms) = (0.6, [Arm::new(0.2, 0.6, 0.6, 0.5); 2]);
    through(stance, met, progress, Gesture::CONTACT)
}

/// He leans back under a near ball, and out toward a far one.
pub(super) fn chest(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let way = (reach.to.truncate() + Vec2::X * 0.1).normalize_or(Vec2::X);
    let middle = reach.to - (way * 0.95).extend(0.3) * (TO_THE_SKIN_M + TRUNK_RADIUS);
    let lean = way * (1.2 * middle.truncate().dot(way) - 0.3).clamp(-0.3, 0.35);
    let met = Stance {
        lean,
        nod: 0.55,
        arms: [Arm::new(-0.1, 0.9, 0.55, 0.3); 2],
        ..standing_at(middle - tipped(lean) * Vec3::Z * 0.36)
    };
    through(stance, met, progress, Gesture::CONTACT)
}

/// He arches back on the way up, and nods through the ball. Effort raises one elbow.
pub(super) fn jump(stance: Stance, progress: f32, reach: Reach) -> Stance {
    let way = (reach.to.truncate() + Vec2::X * 0.1).normalize_or(Vec2::X);
    let head = reach.to - (way * 0.8).extend(0.6) * (TO_THE_SKIN_M + HEAD_RADIUS);
    let stoop = 0.5 * ease(1.55, 1.0, head.z);
    let lean = (head.truncate() * 1.1).clamp_length_max(0.5) + way * stoop;
    let mut met = standing_at(head - tipped(lean) * Vec3::Z * (TRUNK + NECK));
    let snap = ease(0.25, Gesture::CONTACT, progress) + ease(Gesture::CONTACT, 0.7, progress) - 1.0;
    met.lean = lean + Vec2::X * 0.3 * snap;
    met.arms = [Arm::new(0.1, 1.3, 0.5, 0.2); 2];
    met.arms[reach.side()] = met.arms[0].toward(Arm::new(1.2, 1.0, 1.75, 0.9), reach.effort);
    through(stance, met, progress, Gesture::CONTACT)
}
