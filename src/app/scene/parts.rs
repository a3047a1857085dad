//! The capsules that a body is drawn from. They reach as far as the pose that the referee measures.

use bevy::prelude::*;

use super::{SHADOW_HEIGHT, shadow_of};
use crate::body::pose::{
    ARM_RADIUS, BOOT_RADIUS, HEAD_RADIUS, HIP_RADIUS, KNEE_RADIUS, Pose, SHOULDER_RADIUS,
};

/// A part of the body. Limbs carry 0 for the left and 1 for the right.
#[derive(Component, Clone, Copy, Debug)]
pub(in crate::app) enum Part {
    Trunk,
    Shoulders,
    Hips,
    Neck,
    Head,
    Hair,
    Sleeve(usize),
    UpperArm(usize),
    Forearm(usize),
    Shorts(usize),
    Thigh(usize),
    Sock(usize),
    Boot(usize),
}

impl Part {
    pub(in crate::app) fn all() -> impl Iterator<Item = Self> {
        use Part::*;
        let limbs = [Sleeve, UpperArm, Forearm, Shorts, Thigh, Sock, Boot];
        [Trunk, Shoulders, Hips, Neck, Head, Hair]
            .into_iter()
            .chain(limbs.into_iter().flat_map(|l| [l(0), l(1)]))
    }

    /// The two ends of its capsule's axis.
    fn ends(self, pose: &Pose, gaze: Vec2) -> [Vec3; 2] {
        let spine = |share| pose.pelvis.lerp(pose.neck, share);
        let skull = |shift: Vec3| [-0.01, 0.01].map(|z| pose.head + shift + Vec3::Z * z);
        let (arms, legs) = (&pose.arms, &pose.legs);
        match self {
            Self::Trunk => [spine(0.27), spine(0.8)],
            Self::Shoulders => arms.map(|arm| arm.root),
            Self::Hips => legs.map(|leg| leg.root),
            Self::Neck => [pose.neck, pose.head],
            Self::Head => skull((gaze * 0.004).extend(0.0)),
            Self::Hair => skull((gaze * -0.004).extend(0.008)),
            Self::Sleeve(side) => [arms[side].root, arms[side].root.midpoint(arms[side].middle)],
            Self::UpperArm(side) => [arms[side].root, arms[side].middle],
            Self::Forearm(side) => [arms[side].middle, arms[side].end],
            Self::Shorts(side) => [legs[side].root, legs[side].root.midpoint(legs[side].middle)],
            Self::Thigh(side) => [legs[side].root, legs[side].middle],
            Self::Sock(side) => {
                [0.1, 0.92].map(|share| legs[side].middle.lerp(legs[side].end, share))
            }
            Self::Boot(side) => [legs[side].end, pose.toes[side]],
        }
    }

    pub(super) fn radius(self) -> f32 {
        match self {
            Self::Trunk | Self::Hips => HIP_RADIUS,
            Self::Head | Self::Hair => HEAD_RADIUS - 0.002,
            Self::Shoulders => SHOULDER_RADIUS,
            Self::Shorts(_) => HIP_RADIUS.midpoint(KNEE_RADIUS) + 0.003,
            Self::Thigh(_) => KNEE_RADIUS + 0.003,
            Self::Sock(_) => BOOT_RADIUS + 0.005,
            Self::Boot(_) => BOOT_RADIUS + 0.001,
            Self::Sleeve(_) => ARM_RADIUS + 0.01,
            Self::Neck | Self::UpperArm(_) | Self::Forearm(_) => ARM_RADIUS - 0.003,
        }
    }

    /// The length of its axis, which no movement changes.
    pub(super) fn length(self) -> f32 {
        let [from, to] = self.ends(&Pose::of(&default()), Vec2::X);
        from.distance(to)
    }

    /// How much wider it is from side to side than from front to back.
    pub(super) fn breadth(self) -> f32 {
        if matches!(self, Self::Trunk) { 1.8 } else { 1.0 }
    }

    /// Parts that would fill the picture when it is seen through his own eyes.
    pub(super) fn is_at_the_eyes(self) -> bool {
        use Part::*;
        matches!(self, Head | Hair | Neck | Shoulders | Trunk | Sleeve(_) | UpperArm(_))
    }

    /// Its y axis runs along the part and its x axis to his right, so z points behind the trunk.
    pub(in crate::app) fn upright(self, pose: &Pose, gaze: Vec2) -> Transform {
        let [from, to] = self.ends(pose, gaze);
        let right = match self {
            Self::Shoulders | Self::Hips => pose.neck - pose.pelvis,
            _ => pose.arms[1].root - pose.arms[0].root,
        };
        Transform::from_translation(from.midpoint(to))
            .aligned_by(Vec3::Y, to - from, Vec3::X, right)
            .with_scale(Vec3::new(self.breadth(), 1.0, 1.0))
    }

    /// The place of its shadow.
    pub(super) fn flattened(self, pose: &Pose, gaze: Vec2) -> Transform {
        let ends = self.ends(pose, gaze);
        let [from, to] = ends.map(shadow_of);
        let caps = 2.0 * self.radius();
        let stretch = (from.distance(to) + caps) / (ends[0].distance(ends[1]) + caps);
        Transform {
            translation: from.midpoint(to).extend(SHADOW_HEIGHT),
            rotation: Quat::from_rotation_z((from - to).perp().to_angle()),
            scale: Vec3::new(self.breadth(), stretch, 0.001),
        }
    }

    pub(in crate::app) fn mesh(self) -> Mesh {
        let is_round = matches!(self, Self::Head | Self::Hair | Self::Hips);
        let (around, along) = if is_round { (16, 10) } else { (12, 6) };
        Capsule3d::new(self.radius(), self.length())
            .mesh()
            .longitudes(around)
            .latitudes(along)
            .into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pitch::{Figure, Gesture};

    #[test]
    fn the_drawn_body_reaches_as_far_as_the_judged_one_to_a_centimetre() {
        let is_arm =
            |part: &Part| matches!(part, Part::Sleeve(_) | Part::UpperArm(_) | Part::Forearm(_));
        let meshes: Vec<_> =
            Part::all().filter(|part| !is_arm(part)).map(|part| (part, part.mesh())).collect();
        for trial in 0..3000_u16 {
            // Irrational steps spread the trials evenly over every combination.
            let spread = |step: f32| (f32::from(trial) * step).fract();
            let facing = Vec2::from_angle(spread(0.618_034) * std::f32::consts::TAU);
            let figure = Figure {
                facing,
                gaze: Vec2::from_angle(spread(0.732_051) * 2.0 - 1.0).rotate(facing),
                velocity: facing * (spread(0.414_214) * 11.0 - 2.0),
                stride: spread(0.236_068),
                progress: spread(0.645_751),
                gesture: Gesture::from_repr((trial % 24) as u8).unwrap_or_default(),
                ..default()
            };
            let pose = Pose::of(&figure);
            let reach = |(part, mesh): &(Part, Mesh)| {
                let place = part.upright(&pose, figure.gaze);
                let corners =
                    mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
                corners
                    .iter()
                    .map(|&corner| (place * Vec3::from(corner)).x)
                    .fold(f32::MIN, f32::max)
            };
            let drawn = meshes.iter().map(reach).fold(f32::MIN, f32::max);
            let judged = pose.foremost(1.0);
            assert!((drawn - judged.point.x).abs() < 0.01, "{drawn} for {judged:?} of {figure:?}");
        }
    }
}
