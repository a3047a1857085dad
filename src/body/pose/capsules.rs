//! A pose as solid shapes, and Rapier's answers to what touches what.

use bevy_rapier3d::parry::{
    math::Pose as Placement,
    query::{
        ShapeCastOptions, cast_shapes, details::closest_points_segment_segment_with_locations_nD,
    },
    shape,
};

use super::{ARM_RADIUS, BOOT_RADIUS, HEAD_RADIUS, HIP_RADIUS, Limb, Pose, SHOULDER_RADIUS};
use crate::pitch::{Segment, Vec3, geometry::BALL_RADIUS};

/// Between the depth of the drawn chest and its width, which the shoulders and hips make up.
pub(super) const TRUNK_RADIUS: f32 = 0.14;
pub(super) const THIGH_RADIUS: f32 = 0.075;
const SHIN_RADIUS: f32 = 0.052;
const HAND_RADIUS: f32 = 0.045;
/// Things this near are touching. It is less than a picture can show.
pub(crate) const SKIN_M: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    pub ends: [Vec3; 2],
    pub radius: f32,
}

/// Where two capsules are nearest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Below zero they overlap.
    pub metres: f32,
    pub at: Vec3,
    /// The unit direction from the first to the second.
    pub way: Vec3,
}

impl Capsule {
    pub(crate) fn ball(at: Vec3) -> Self {
        Self { ends: [at; 2], radius: BALL_RADIUS }
    }

    pub(crate) fn middle(&self) -> Vec3 {
        self.ends[0].midpoint(self.ends[1])
    }

    pub(crate) fn gap_to(&self, other: &Self) -> Gap {
        let [mine, his] = [self, other].map(|it| shape::Segment::new(it.ends[0], it.ends[1]));
        let places =
            closest_points_segment_segment_with_locations_nD((&mine.a, &mine.b), (&his.a, &his.b));
        let (from, to) = (mine.point_at(&places.0), his.point_at(&places.1));
        let (metres, way) =
            (from.distance(to) - self.radius - other.radius, (to - from).normalize_or(Vec3::X));
        Gap { metres, at: from + way * (self.radius + 0.5 * metres), way }
    }

    /// How far along its path, from 0 to 1, a ball first touches it.
    fn stops(&self, path: [Vec3; 2]) -> Option<f32> {
        let nearest = self.gap_to(&Self { ends: path, radius: BALL_RADIUS });
        if nearest.metres > SKIN_M {
            return None;
        }
        let solid = shape::Capsule::new(self.ends[0], self.ends[1], self.radius);
        let (ball, start) = (shape::Ball::new(BALL_RADIUS), Placement::from_translation(path[0]));
        let options = ShapeCastOptions {
            compute_impact_geometry_on_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let travel = path[1] - path[0];
        let cast =
            cast_shapes(&start, travel, &ball, &Placement::IDENTITY, Vec3::ZERO, &solid, options);
        // One that only grazes it touches where it is nearest.
        let grazes = || (nearest.at - path[0]).dot(travel) / travel.length_squared().max(1e-9);
        Some(cast.ok().flatten().map_or_else(grazes, |hit| hit.time_of_impact).clamp(0.0, 1.0))
    }
}

impl Pose {
    pub(crate) fn capsule(&self, segment: Segment) -> Capsule {
        use Segment::*;
        let capsule =
            |from, to, radius: f32| Capsule { ends: [from, to], radius: radius * self.size };
        let across = |[left, right]: [Limb; 2], radius| capsule(left.root, right.root, radius);
        let is_right = Segment::LEG[1].contains(&segment) || Segment::ARM[1].contains(&segment);
        let side = usize::from(is_right);
        let (leg, arm) = (self.legs[side], self.arms[side]);
        let along_forearm = |share: f32| arm.middle.lerp(arm.end, share);
        match segment {
            LeftBoot | RightBoot => capsule(leg.end, self.toes[side], BOOT_RADIUS),
            LeftShin | RightShin => capsule(leg.middle, leg.end, SHIN_RADIUS),
            LeftThigh | RightThigh => capsule(leg.root, leg.middle, THIGH_RADIUS),
            Hips => across(self.legs, HIP_RADIUS),
            Trunk => {
                let up = |share: f32| self.pelvis.lerp(self.neck, share);
                capsule(up(0.1), up(0.76), TRUNK_RADIUS)
            }
            Shoulders => across(self.arms, SHOULDER_RADIUS),
            Head => capsule(self.head, self.head, HEAD_RADIUS),
            LeftUpperArm | RightUpperArm => capsule(arm.root, arm.middle, ARM_RADIUS),
            LeftForearm | RightForearm => capsule(arm.middle, along_forearm(0.8), 0.04),
            LeftHand | RightHand => capsule(along_forearm(0.95), along_forearm(1.06), HAND_RADIUS),
        }
    }

    /// The ends of every capsule lie among these, or between two of them.
    fn extremities(&self) -> impl Iterator<Item = Vec3> {
        let limbs = self.legs.into_iter().chain(self.arms);
        let joints = limbs.flat_map(|limb| [limb.root, limb.middle, limb.end]);
        let fingers =
            [Segment::LeftHand, Segment::RightHand].map(|hand| self.capsule(hand).ends[1]);
        joints.chain(self.toes).chain(fingers).chain([self.head])
    }

    /// The furthest that any part of him has moved since another pose.
    pub(crate) fn furthest_from(&self, earlier: &Self) -> f32 {
        let steps = self.extremities().zip(earlier.extremities());
        steps.map(|(a, b)| a.distance_squared(b)).fold(0.0, f32::max).sqrt()
    }

    /// The one of `segments` that is nearest to `other`.
    pub(crate) fn nearest(&self, segments: &[Segment], other: &Capsule) -> (Segment, Gap) {
        let gaps = segments.iter().map(|&segment| (segment, self.capsule(segment).gap_to(other)));
        gaps.min_by(|a, b| a.1.metres.total_cmp(&b.1.metres)).expect("some segment is asked about")
    }

    /// The pair of his segments and another's that are nearest.
    pub(crate) fn nearest_pair(
        &self,
        mine: &[Segment],
        (other, his): (&Self, &[Segment]),
    ) -> ([Segment; 2], Gap) {
        let pairs = his.iter().map(|&met| {
            let (with, gap) = self.nearest(mine, &other.capsule(met));
            ([with, met], gap)
        });
        pairs.min_by(|a, b| a.1.metres.total_cmp(&b.1.metres)).expect("some segment is asked about")
    }

    /// The first of `segments` that a ball on this path touches, and how far along the path.
    pub(crate) fn stops(&self, segments: &[Segment], path: [Vec3; 2]) -> Option<(Segment, f32)> {
        let hits = segments.iter().filter_map(|&it| Some((it, self.capsule(it).stops(path)?)));
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
