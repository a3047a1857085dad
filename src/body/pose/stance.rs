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
const HIPS_APART_M: f32 = 0.085;
const SHOULDERS_APART_M: f32 = 0.195;

/// Angles in radians.
#[derive(Clone, Copy, Default)]
pub(super) struct Arm {
    /// The upper arm, forward from hanging straight down.
    pub swing: f32,
    pub bend: f32,
    /// The upper arm and the forearm, away from his side.
    pub out: Vec2,
}

impl Arm {
    pub(super) const fn new(swing: f32, bend: f32, upper_out: f32, fore_out: f32) -> Self {
        Self { swing, bend, out: Vec2::new(upper_out, fore_out) }
    }

    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        let (swing, bend) =
            (self.swing.lerp(other.swing, share), self.bend.lerp(other.bend, share));
        Self { swing, bend, out: self.out.lerp(other.out, share) }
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
}

/// About the pelvis, with x forward, y to his left and z up. Pairs are left, then right.
#[derive(Clone, Copy, Default)]
pub(super) struct Stance {
    /// Of the pelvis above the grass. He is lifted further if any part would be under it.
    pub height: f32,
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

/// A direction on the pitch as it is for him: forward, and to his left.
pub(super) fn seen_by(figure: &Figure, way: Vec2) -> Vec2 {
    let facing = figure.facing.normalize_or(Vec2::X);
    Vec2::new(facing.dot(way), facing.perp_dot(way))
}

/// From 0 at `from` to 1 at `to`, starting and ending gently.
pub(super) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn tipped(by: Vec2) -> Quat {
    Quat::from_rotation_x(-by.y) * Quat::from_rotation_y(by.x)
}

/// A leg that gets as near to its foot's place as it can, with the knee forward.
fn leg(root: Vec3, foot: Foot) -> (Limb, Vec3) {
    let sole = (Vec2::from_angle(foot.yaw) * foot.pitch.cos()).extend(-foot.pitch.sin()) * FOOT;
    let wanted = foot.toe - sole - root;
    let (way, span) = (wanted.normalize_or(Vec3::NEG_Z), wanted.length().clamp(0.2, THIGH + SHIN));
    let along = (span * span + THIGH * THIGH - SHIN * SHIN) / (2.0 * span);
    let forward = way.cross(Vec3::Y).normalize_or(Vec3::X);
    let middle = root + way * along + forward * (THIGH * THIGH - along * along).max(0.0).sqrt();
    let end = root + way * span;
    (Limb { root, middle, end }, end + sole)
}

impl Stance {
    pub(super) fn toward(self, other: Self, share: f32) -> Self {
        Self {
            height: self.height.lerp(other.height, share),
            lean: self.lean.lerp(other.lean, share),
            twist: self.twist.lerp(other.twist, share),
            nod: self.nod.lerp(other.nod, share),
            tip: self.tip.lerp(other.tip, share),
            feet: [0, 1].map(|side| self.feet[side].toward(other.feet[side], share)),
            arms: [0, 1].map(|side| self.arms[side].toward(other.arms[side], share)),
        }
    }

    /// With the hips lower by this much and the feet where they were.
    pub(super) fn crouched(mut self, metres: f32) -> Self {
        self.height -= metres;
        self.feet.iter_mut().for_each(|foot| foot.toe.z += metres);
        self
    }

    pub(super) fn joints(&self, figure: &Figure) -> Pose {
        let trunk = tipped(self.lean);
        let legs = [0, 1].map(|side| leg(Vec3::Y * OUTWARD[side] * HIPS_APART_M, self.feet[side]));
        let arms = [0, 1].map(|side| {
            let Arm { swing, bend, out } = self.arms[side];
            let hanging = |swing: f32, out: f32| {
                Vec3::new(
                    swing.sin() * out.cos(),
                    OUTWARD[side] * out.sin(),
                    -swing.cos() * out.cos(),
                )
            };
            let shoulder = Vec3::new(0.0, OUTWARD[side] * SHOULDERS_APART_M, TRUNK - 0.06);
            let root = trunk * Quat::from_rotation_z(self.twist) * shoulder;
            let middle = root + hanging(swing, out.x) * UPPER_ARM;
            Limb { root, middle, end: middle + hanging(swing + bend, out.y) * FOREARM }
        });
        let neck = trunk * Vec3::Z * TRUNK;
        let head = neck + tipped(self.lean + Vec2::X * self.nod) * Vec3::Z * 0.175;

        let turn = Quat::from_rotation_z(figure.facing.to_angle()) * tipped(self.tip);
        let lowest = [0, 1].into_iter().flat_map(|side| {
            let ((leg, toe), arm) = (legs[side], arms[side]);
            let parts = [(leg.middle, KNEE_RADIUS), (leg.end, BOOT_RADIUS), (toe, BOOT_RADIUS)];
            let upper = [(leg.root, HIP_RADIUS), (arm.root, SHOULDER_RADIUS), (arm.end, 0.0)];
            parts.into_iter().chain(upper).map(|(centre, radius)| (turn * centre).z - radius)
        });
        let pelvis = figure.position.extend(lowest.fold(self.height, |height, z| height.max(-z)));
        let place = |point: Vec3| pelvis + turn * point;
        let place_limb = |limb: Limb| Limb {
            root: place(limb.root),
            middle: place(limb.middle),
            end: place(limb.end),
        };
        Pose {
            pelvis,
            neck: place(neck),
            head: place(head),
            legs: legs.map(|(leg, _)| place_limb(leg)),
            toes: legs.map(|(_, toe)| place(toe)),
            arms: arms.map(place_limb),
        }
    }
}
