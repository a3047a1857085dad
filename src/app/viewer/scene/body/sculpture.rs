//! A skinned mesh made of round tubes and blobs, each in the frame of its bone.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{
    asset::RenderAssetUsages,
    math::Affine3A,
    mesh::{Indices, PrimitiveTopology, VertexAttributeValues},
    prelude::*,
};

use super::Bone;

/// One cross-section of a tube.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub z: f32,
    /// From front to back, and from side to side.
    pub radii: Vec2,
    /// Of the tube from here to the next ring.
    pub colour: Color,
}

pub(super) fn ring(z: f32, radius: f32, colour: Color) -> Ring {
    Ring { z, radii: Vec2::splat(radius), colour }
}

#[derive(Default)]
pub(super) struct Sculpture {
    sides: u16,
    corners: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
    bones: Vec<[u16; 4]>,
    weights: Vec<Vec4>,
    indices: Vec<u16>,
}

impl Sculpture {
    pub(super) fn new(sides: u16) -> Self {
        Self { sides, ..default() }
    }

    /// Whether it is worth giving him small features.
    pub(super) fn is_fine(&self) -> bool {
        self.sides > 8
    }

    /// The rings of a half ball that closes a tube at its top, from the pole to the equator.
    pub(super) fn dome(&self, z: f32, radius: f32, colour: Color) -> Vec<Ring> {
        let steps = self.sides / 4;
        let angles = (0..=steps).map(|step| FRAC_PI_2 * f32::from(step) / f32::from(steps));
        angles.map(|angle| ring(z + radius * angle.cos(), radius * angle.sin(), colour)).collect()
    }

    /// The same at its bottom, from the equator to the pole.
    pub(super) fn bowl(&self, z: f32, radius: f32, colour: Color) -> Vec<Ring> {
        let dome = self.dome(0.0, radius, colour).into_iter().rev();
        dome.map(|ring| Ring { z: z - ring.z, ..ring }).collect()
    }

    /// `rings` go from the top down.
    pub(super) fn tube(&mut self, bone: Bone, rings: &[Ring]) {
        self.placed_tube(bone, rings, Affine3A::IDENTITY, self.sides);
    }

    /// An ellipsoid of few sides.
    pub(super) fn blob(&mut self, bone: Bone, centre: Vec3, radii: Vec3, colour: Color) {
        let rings = [(1.0, 0.0), (0.55, 0.85), (-0.55, 0.85), (-1.0, 0.0)]
            .map(|(z, radius)| ring(z, radius, colour));
        let place = Affine3A::from_scale_rotation_translation(radii, Quat::IDENTITY, centre);
        self.placed_tube(bone, &rings, place, 6);
    }

    /// The top of an ellipsoid down to `angle` from its pole, with that pole tipped forward.
    pub(super) fn shell(
        &mut self,
        bone: Bone,
        radii: Vec3,
        (tip, angle): (f32, f32),
        colour: Color,
    ) {
        let steps = (angle * f32::from(self.sides) / 5.0).ceil() as u16;
        let angles = (0..=steps).map(|step| angle * f32::from(step) / f32::from(steps));
        let rings: Vec<_> = angles.map(|angle| ring(angle.cos(), angle.sin(), colour)).collect();
        let place = Affine3A::from_scale(radii) * Affine3A::from_rotation_y(tip);
        self.placed_tube(bone, &rings, place, self.sides);
    }

    fn placed_tube(&mut self, bone: Bone, rings: &[Ring], place: Affine3A, sides: u16) {
        let turn_normals = place.matrix3.inverse().transpose();
        for (index, ring) in rings.iter().enumerate() {
            let (above, below) =
                (rings[index.saturating_sub(1)], rings[(index + 1).min(rings.len() - 1)]);
            // A change of colour takes the ring twice, so that its edge is sharp.
            let copies = if above.colour == ring.colour { 1 } else { 2 };
            for (copy, colour) in [above.colour, ring.colour].into_iter().take(copies).enumerate() {
                let first = self.corners.len() as u16;
                for side in 0..sides {
                    let way = Vec2::from_angle(TAU * f32::from(side) / f32::from(sides));
                    let around = (way.perp() * (ring.radii + 1e-4)).extend(0.0);
                    let upward = ((above.radii - below.radii) * way).extend(above.z - below.z);
                    let at = place.transform_point3((way * ring.radii).extend(ring.z));
                    self.corner(bone, at, turn_normals * around.cross(upward), colour);
                    if index > 0 && copy == 0 {
                        let [a, b] = [side, (side + 1) % sides].map(|side| first + side);
                        self.indices.extend([a, b, b - sides, a, b - sides, a - sides]);
                    }
                }
            }
        }
    }

    /// A flat patch, facing whoever sees its corners go anticlockwise.
    pub(super) fn patch(&mut self, bone: Bone, corners: [Vec3; 4], colour: Color) {
        let (first, [a, b, c, _]) = (self.corners.len() as u16, corners);
        corners.into_iter().for_each(|at| self.corner(bone, at, (b - a).cross(c - b), colour));
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    /// The chest's corners follow the hips more the lower they are, so that the waist twists.
    fn corner(&mut self, bone: Bone, at: Vec3, normal: Vec3, colour: Color) {
        let own = if matches!(bone, Bone::Chest) { (at.z / 0.25).clamp(0.0, 1.0) } else { 1.0 };
        self.corners.push(at);
        self.normals.push(normal.normalize_or(Vec3::Z));
        self.colours.push(colour.to_linear().to_f32_array());
        self.bones.push([bone.index(), Bone::Hips.index(), 0, 0]);
        self.weights.push(Vec4::new(own, 1.0 - own, 0.0, 0.0));
    }

    /// Each corner, with the bone that it follows most.
    #[cfg(test)]
    pub(super) fn corners(self) -> impl Iterator<Item = (u16, Vec3)> {
        let bones = self.bones.into_iter().zip(self.weights);
        bones.map(|(bones, weights)| bones[usize::from(weights.x < 0.5)]).zip(self.corners)
    }
}

impl From<Sculpture> for Mesh {
    fn from(made: Sculpture) -> Self {
        Self::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_indices(Indices::U16(made.indices))
            .with_inserted_attribute(Self::ATTRIBUTE_POSITION, made.corners)
            .with_inserted_attribute(Self::ATTRIBUTE_NORMAL, made.normals)
            .with_inserted_attribute(Self::ATTRIBUTE_COLOR, made.colours)
            .with_inserted_attribute(
                Self::ATTRIBUTE_JOINT_INDEX,
                VertexAttributeValues::Uint16x4(made.bones),
            )
            .with_inserted_attribute(Self::ATTRIBUTE_JOINT_WEIGHT, made.weights)
    }
}
