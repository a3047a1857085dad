//! A person's meshes and the bones that move them. In any direction along the grass they reach as
//! far as the pose that the referee measures, so a build changes his girth and only the pose his height.

mod head;
mod limbs;
mod outfit;
mod sculpture;
mod trunk;

use bevy::prelude::*;

use self::sculpture::Sculpture;
use crate::body::pose::{Limb, Pose};

pub(super) use outfit::Outfit;

pub(super) const BONES: usize = 13;

/// A bone's x axis points forward and its y axis to his left. The trunk's two bones rise from the
/// pelvis along z, and a limb's hang down it. Limbs carry 0 for the left and 1 for the right.
#[derive(Clone, Copy)]
enum Bone {
    Hips,
    Chest,
    Head,
    Thigh(u16),
    Shin(u16),
    Foot(u16),
    UpperArm(u16),
    Forearm(u16),
}

impl Bone {
    const FIRST_OF_THE_ARMS: u16 = 9;

    fn index(self) -> u16 {
        match self {
            Self::Hips => 0,
            Self::Chest => 1,
            Self::Head => 2,
            Self::Thigh(side) => 3 + side,
            Self::Shin(side) => 5 + side,
            Self::Foot(side) => 7 + side,
            Self::UpperArm(side) => Self::FIRST_OF_THE_ARMS + side,
            Self::Forearm(side) => Self::FIRST_OF_THE_ARMS + 2 + side,
        }
    }
}

/// His body, and then his head.
pub(super) fn meshes(outfit: &Outfit) -> [Mesh; 2] {
    sculpt(outfit).map(Mesh::from)
}

fn sculpt(outfit: &Outfit) -> [Sculpture; 2] {
    let [mut body, mut head] = [0; 2].map(|_| Sculpture::new(outfit.quality.sides()));
    trunk::add(&mut body, outfit);
    for side in 0..2 {
        limbs::add_leg(&mut body, outfit, side);
        limbs::add_arm(&mut body, outfit, side);
    }
    head::add(&mut head, outfit);
    [body, head]
}

/// Where each bone is, by [`Bone::index`].
pub(super) fn bones(pose: &Pose, gaze: Vec2) -> [Transform; BONES] {
    let frame = |at: Vec3, up: Vec3, left: Vec3| {
        let z = up.normalize_or(Vec3::Z);
        let x = left.cross(z).normalize_or(z.any_orthonormal_vector());
        Transform::from_translation(at)
            .with_rotation(Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)))
            .with_scale(Vec3::splat(pose.size))
    };
    let across = |[left, right]: [Limb; 2]| (left.root - right.root).normalize_or(Vec3::Y);
    let (hips, shoulders, spine) = (across(pose.legs), across(pose.arms), pose.neck - pose.pelvis);
    let hanging = |from: Vec3, to: Vec3, left| frame(from, from - to, left);
    let upper = |limb: Limb, left| hanging(limb.root, limb.middle, left);
    let lower = |limb: Limb, left| hanging(limb.middle, limb.end, left);
    let ([left_leg, right_leg], [left_arm, right_arm]) = (pose.legs, pose.arms);
    // Off his feet his head goes with his shoulders.
    let crown = (pose.head - pose.neck).normalize_or(Vec3::Z);
    let ears = shoulders.lerp(gaze.perp().extend(0.0), (2.0 * crown.z - 0.6).clamp(0.0, 1.0));
    [
        frame(pose.pelvis, spine, hips),
        frame(pose.pelvis, spine, shoulders),
        frame(pose.head, crown, ears),
        upper(left_leg, hips),
        upper(right_leg, hips),
        lower(left_leg, hips),
        lower(right_leg, hips),
        hanging(left_leg.end, pose.toes[0], hips),
        hanging(right_leg.end, pose.toes[1], hips),
        upper(left_arm, shoulders),
        upper(right_arm, shoulders),
        lower(left_arm, shoulders),
        lower(right_arm, shoulders),
    ]
}

/// Measures the corners of the meshes that are drawn, and uses nothing of the referee's way.
#[cfg(test)]
pub(crate) struct MeshCorners(Vec<(u16, Vec3)>);

#[cfg(test)]
impl MeshCorners {
    /// For the body that goes with a shirt number.
    pub(crate) fn of(number: u8) -> Self {
        let corners = sculpt(&Outfit::plain(number)).into_iter().flat_map(Sculpture::corners);
        // An arm counts down to the armpit.
        let counts = |&(bone, at): &(u16, Vec3)| match bone.checked_sub(Bone::FIRST_OF_THE_ARMS) {
            Some(of_the_arms) => of_the_arms < 2 && at.z > -0.01,
            None => true,
        };
        Self(corners.filter(counts).collect())
    }

    /// How far the drawn body reaches along x, times `forward`.
    pub(crate) fn reach(&self, pose: &Pose, gaze: Vec2, forward: f32) -> f32 {
        let bones = bones(pose, gaze);
        let corners = self.0.iter().map(|&(bone, at)| bones[usize::from(bone)] * at);
        corners.map(|corner| corner.x * forward).fold(f32::MIN, f32::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pitch::{Figure, Gesture, Reach};

    #[test]
    fn every_build_reaches_as_far_as_the_judged_pose() {
        let tapes = Vec::from_iter((1..12).map(MeshCorners::of));
        for (trial, tape) in (0..2000_u16).zip(tapes.iter().cycle()) {
            // Irrational steps spread the trials evenly over every combination.
            let spread = |step: f32| (f32::from(trial) * step).fract();
            let turned = |step: f32| Vec2::from_angle(spread(step) * std::f32::consts::TAU);
            let facing = turned(0.618_034);
            let figure = Figure {
                facing,
                gaze: Vec2::from_angle(spread(0.732_051) * 2.0 - 1.0).rotate(facing),
                velocity: facing * spread(0.414_214) * 6.0 + turned(0.302_776) * 3.0,
                stride: spread(0.236_068),
                progress: spread(0.645_751),
                spirit: spread(0.162_278) * 2.0 - 1.0,
                gesture: Gesture::from_repr((trial % 24 + trial / 1000 * 16) as u8)
                    .unwrap_or_default(),
                reach: Reach {
                    to: (turned(0.316_625) * 0.6).extend(0.3 + spread(0.472_136)),
                    ..default()
                },
                ..default()
            };
            let pose = Pose::of(&figure);
            let (drawn, judged) = (tape.reach(&pose, figure.gaze, 1.0), pose.foremost(1.0));
            // Lying flat, his hair stands out beyond what is judged, and an arm may hide a shoulder.
            let is_low = (pose.head - pose.neck).normalize().z < 0.85
                || matches!(figure.gesture, Gesture::Tackle | Gesture::Slide | Gesture::Stumble);
            let slack_m = if is_low { 0.045 } else { 0.03 };
            assert!(
                (drawn - judged.point.x).abs() < slack_m,
                "{drawn} for {judged:?} of {figure:?}"
            );
        }
    }
}
