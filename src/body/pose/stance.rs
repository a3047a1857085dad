//! A body described by where its feet go and how its trunk and arms turn. Two of these blend.

use bevy::math::{FloatExt, Quat};

use super::*;
use crate::pitch::Vec2;

/// The height of the hips above the grass for someone who stands at ease.
pub(super) const STANDING_M: f32 = 0.95;
/// How far a foot that is flat on the grass points down, in radians.
pub(super) const FLAT: f32 = 0.13;
/// The sign of y on his left and on his right.
pub(super) const OUTWARD: [f32; 2] = [1.0, -1.0];
pub(super) const HIPS_APART_M: f32 = 0.085;
pub(super) const SHOULDERS_APART_M: f32 = 0.195;
const SHOULDERS_UP_M: f32 = TRUNK - 0.06;

pub(super) const BALANCING: Arm = Arm::new(0.3, 0.5, 1.0, 0.9);
/// Round a ball at his chest, and above his head.
pub(super) const CRADLING: Arm = Arm::new(0.42, 1.35, 0.1, -0.4);
pub(super) const OVERHEAD: Arm = Arm::new(2.75, 0.55, 0.05, -0.3);

/// Angles in radians.
#[derive(Clone, Copy, Default)]
pub(super) struct Arm {
    /// The upper arm, forward from hanging straight down.
    pub swing: f32,
    pub bend: f32,
    /// The upper arm and the forearm, away from his side.
    pub out: Vec2,
    /// A place for the hand, from the grass under him, and how much of the way to it the hand goes.
    pub hand: Vec3,
    pub reach: f32,
}

impl Arm {
    pub(super) const fn new(swing: f32, bend: f32, upper_out: f32, fore_out: f32) -> Self {
        Self { swing, bend, out: Vec2::new(upper_out, fore_out), hand: Vec3::ZERO, reach: 0.0 }
    }

    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        let (swing, bend) =
            (self.swing.lerp(other.swing, share), self.bend.lerp(other.bend, share));
        let reach = self.reach.lerp(other.reach, share);
        let hand = self.hand.lerp(other.hand, other.reach * share / reach.max(1e-6));
        Self { swing, bend, out: self.out.lerp(other.out, share), hand, reach }
    }

    pub(super) fn reaching(self, hand: Vec3) -> Self {
        Self { hand, reach: 1.0, ..self }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Foot {
    /// From the pelvis.
    pub toe: Vec3,
    /// Radians by which it points down.
    pub pitch: f32,
    /// Radians by which it points to his left.
    pub yaw: f32,
}

impl Foot {
    pub(super) const fn new(x: f32, y: f32, z: f32, pitch: f32) -> Self {
        Self { toe: Vec3::new(x, y, z), pitch, yaw: 0.0 }
    }

    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        let (pitch, yaw) = (self.pitch.lerp(other.pitch, share), self.yaw.lerp(other.yaw, share));
        Self { toe: self.toe.lerp(other.toe, share), pitch, yaw }
    }

    /// At full stretch it points the way of the leg.
    pub(super) fn stretched_to(toe: Vec3, pitch: f32) -> Self {
        let yaw = toe.y.atan2(toe.x.abs() + 0.1) * ease(0.35, 0.7, toe.truncate().length());
        Self { toe, pitch, yaw }
    }

    /// From the ankle to the toe.
    pub(super) fn sole(&self) -> Vec3 {
        (Vec2::from_angle(self.yaw) * self.pitch.cos()).extend(-self.pitch.sin()) * FOOT
    }
}

/// About the pelvis, with x forward, y to his left and z up. Pairs are left, then right.
#[derive(Clone, Copy, Default)]
pub(super) struct Stance {
    /// Of the pelvis above the grass. He is lifted further if any part would be under it.
    pub height: f32,
    /// Of the pelvis from where he stands, when he stretches.
    pub offset: Vec2,
    /// The trunk bent forward and to his left.
    pub lean: Vec2,
    /// The shoulders turned to his left.
    pub twist: f32,
    /// The head bowed forward of the spine.
    pub nod: f32,
    /// The whole body tipped forward and to its left.
    pub tip: Vec2,
    pub feet: [Foot; 2],
    pub arms: [Arm; 2],
}

/// From 0 at `from` to 1 at `to`, starting and ending gently.
pub(super) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The same at a steadier rate, for a limb that has far to go in little time.
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0).lerp(ease(from, to, value), 0.3)
}

/// The whole body's tip, about one axis.
pub(super) fn toppled(by: Vec2) -> Quat {
    Quat::from_scaled_axis(by.perp().extend(0.0))
}

pub(super) fn tipped(by: Vec2) -> Quat {
    Quat::from_rotation_x(-by.y) * Quat::from_rotation_y(by.x)
}

/// A leg that gets as near to its foot's place as it can, with the knee forward.
fn leg(root: Vec3, foot: Foot) -> (Limb, Vec3) {
    let sole = foot.sole();
    let wanted = foot.toe - sole - root;
    let (way, span) = (wanted.normalize_or(Vec3::NEG_Z), wanted.length().clamp(0.2, THIGH + SHIN));
    let along = (span * span + THIGH * THIGH - SHIN * SHIN) / (2.0 * span);
    let forward = Quat::from_rotation_arc(Vec3::NEG_Z, way) * Vec3::X;
    let middle = root + way * along + forward * (THIGH * THIGH - along * along).max(0.0).sqrt();
    let end = root + way * span;
    (Limb { root, middle, end }, end + sole)
}

/// The arm with its hand as near to `hand` as it goes. Its elbow tends toward `elbow` when it points
/// along `ahead`, and turns with it from there, so that it flips for no place that a hand can get to.
fn arm_to(arm: Limb, hand: Vec3, ahead: Vec3, elbow: Vec3) -> Limb {
    let (root, wanted) = (arm.root, hand - arm.root);
    let (way, span) =
        (wanted.normalize_or(Vec3::NEG_Z), wanted.length().clamp(0.12, UPPER_ARM + FOREARM));
    let along = (span * span + UPPER_ARM * UPPER_ARM - FOREARM * FOREARM) / (2.0 * span);
    let elbow = Quat::from_rotation_arc(ahead, way) * elbow;
    let aside = (arm.middle - root + elbow).reject_from_normalized(way);
    let aside = aside.normalize_or(way.any_orthonormal_vector());
    let middle = root + way * along + aside * (UPPER_ARM.powi(2) - along * along).max(0.0).sqrt();
    Limb { root, middle, end: root + way * span }
}

impl Stance {
    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        Self {
            height: self.height.lerp(other.height, share),
            offset: self.offset.lerp(other.offset, share),
            lean: self.lean.lerp(other.lean, share),
            twist: self.twist.lerp(other.twist, share),
            nod: self.nod.lerp(other.nod, share),
            tip: self.tip.lerp(other.tip, share),
            feet: [0, 1].map(|side| self.feet[side].toward(other.feet[side], share)),
            arms: [0, 1].map(|side| self.arms[side].toward(other.arms[side], share)),
        }
    }

    /// With the hips lower by this much. A heel that is tucked up under them goes down with them, or
    /// its knee would whip round.
    pub(super) fn crouched(mut self, metres: f32) -> Self {
        self.feet.iter_mut().for_each(|it| it.toe.z -= metres * ease(-0.8, -0.45, it.toe.z));
        self.moved(Vec3::NEG_Z * metres)
    }

    /// With the hips moved by this much and the feet where they were.
    pub(super) fn moved(mut self, by: Vec3) -> Self {
        (self.offset, self.height) = (self.offset + by.truncate(), self.height + by.z);
        self.feet.iter_mut().for_each(|foot| foot.toe -= by);
        self
    }

    /// From the grass under him.
    pub(super) fn pelvis(&self) -> Vec3 {
        self.offset.extend(self.height)
    }

    /// With one foot at a place, from the grass under him. His hips follow if the leg is too short.
    pub(super) fn with_foot(mut self, side: usize, foot: Foot) -> Self {
        let foot = Foot { toe: foot.toe - self.pelvis(), ..foot };
        let leg = foot.toe - foot.sole() - Vec3::Y * OUTWARD[side] * HIPS_APART_M;
        self.feet[side] = foot;
        self.moved(leg - leg.clamp_length_max(THIGH + SHIN - 0.005))
    }

    /// With his hips brought near enough for bent arms to get to a place.
    pub(super) fn within_arms_of(self, place: Vec3) -> Self {
        let shoulders = toppled(self.tip) * tipped(self.lean) * Vec3::Z * SHOULDERS_UP_M;
        let way = place - self.pelvis() - shoulders;
        self.moved(way - way.clamp_length_max(0.54))
    }

    pub(super) fn joints(&self, figure: &Figure) -> Pose {
        let trunk = tipped(self.lean);
        let legs = [0, 1].map(|side| leg(Vec3::Y * OUTWARD[side] * HIPS_APART_M, self.feet[side]));
        let arms = [0, 1].map(|side| {
            let Arm { swing, bend, out, .. } = self.arms[side];
            let hanging = |swing: f32, out: f32| {
                Vec3::new(
                    swing.sin() * out.cos(),
                    OUTWARD[side] * out.sin(),
                    -swing.cos() * out.cos(),
                )
            };
            let shoulder = Vec3::new(0.0, OUTWARD[side] * SHOULDERS_APART_M, SHOULDERS_UP_M);
            let root = trunk * Quat::from_rotation_z(self.twist) * shoulder;
            let middle = root + hanging(swing, out.x) * UPPER_ARM;
            Limb { root, middle, end: middle + hanging(swing + bend, out.y) * FOREARM }
        });
        let neck = trunk * Vec3::Z * TRUNK;
        let head = neck + tipped(self.lean + Vec2::X * self.nod) * Vec3::Z * NECK;

        let facing = Quat::from_rotation_z(figure.facing.to_angle());
        let turn = if self.tip == Vec2::ZERO { facing } else { facing * toppled(self.tip) };
        let lowest = [0, 1].into_iter().flat_map(|side| {
            let ((leg, toe), arm) = (legs[side], arms[side]);
            let parts = [(leg.middle, KNEE_RADIUS), (leg.end, BOOT_RADIUS), (toe, BOOT_RADIUS)];
            // A hand that has a place to go to holds nobody up.
            let hand = (arm.end, -self.arms[side].reach);
            let upper = [(leg.root, HIP_RADIUS), (arm.root, SHOULDER_RADIUS), hand];
            parts.into_iter().chain(upper).map(|(centre, radius)| (turn * centre).z - radius)
        });
        let on_the_pitch = |point: Vec3| figure.position.extend(0.0) + facing * point;
        let height = lowest.fold(self.height, |height, z| height.max(-z));
        let pelvis = on_the_pitch(self.offset.extend(height));
        let place = |point: Vec3| pelvis + turn * point;
        let place_limb = |limb: Limb| Limb {
            root: place(limb.root),
            middle: place(limb.middle),
            end: place(limb.end),
        };
        Pose {
            pelvis,
            size: 1.0,
            neck: place(neck),
            head: place(head),
            legs: legs.map(|(leg, _)| place_limb(leg)),
            toes: legs.map(|(_, toe)| place(toe)),
            arms: [0, 1].map(|side| {
                let (arm, Arm { hand, reach, .. }) = (place_limb(arms[side]), self.arms[side]);
                if reach == 0.0 {
                    return arm;
                }
                let ahead = turn * Vec3::new(1.0, OUTWARD[side], 0.0).normalize();
                let elbow = turn * Vec3::new(-1.0, OUTWARD[side], -1.0) * 0.35 * reach;
                arm_to(arm, arm.end.lerp(on_the_pitch(hand), reach), ahead, elbow)
            }),
        }
    }
}
