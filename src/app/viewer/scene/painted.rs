//! A mesh built from flat-coloured shapes.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::SUNLIGHT;

/// Quads with a colour and a place on a pattern at each corner. They face whoever sees their
/// corners go anticlockwise.
#[derive(Default)]
pub(super) struct Painted {
    corners: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
    uvs: Vec<Vec2>,
}

impl Painted {
    pub(super) fn patterned(&mut self, corners: [Vec3; 4], uvs: [Vec2; 4], colours: [Color; 4]) {
        self.corners.extend(corners);
        self.uvs.extend(uvs);
        self.colours.extend(colours.map(|colour| colour.to_linear().to_f32_array()));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    pub(super) fn quad(&mut self, corners: [Vec3; 4], colour: Color) {
        self.fade(corners, colour, colour);
    }

    /// A quad that fades from its first two corners to its last two.
    pub(super) fn fade(&mut self, corners: [Vec3; 4], from: Color, to: Color) {
        self.patterned(corners, default(), [from, from, to, to]);
    }

    /// An upright quad from one height to another, facing whoever has `a` on his left.
    pub(super) fn wall(&mut self, [a, b]: [Vec2; 2], [low, high]: [f32; 2], colour: Color) {
        self.quad([a.extend(low), b.extend(low), b.extend(high), a.extend(high)], colour);
    }

    /// A round bar, darker on the side away from the sun.
    pub(super) fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, colour: Color) {
        let sides = if radius < 0.03 { 4 } else { 10 };
        let (u, v) = (to - from).normalize().any_orthonormal_pair();
        let outward = |side: u8| {
            let turn = Vec2::from_angle(TAU * f32::from(side) / f32::from(sides));
            u * turn.x + v * turn.y
        };
        for side in 0..sides {
            let [a, b] = [side, side + 1].map(outward);
            let [dim_a, dim_b] =
                [a, b].map(|it| colour.darker(0.2 * colour.luminance() * (1.0 + it.dot(SUNLIGHT))));
            let [a, b] = [a, b].map(|direction| direction * radius);
            self.patterned(
                [from + a, from + b, to + b, to + a],
                default(),
                [dim_a, dim_b, dim_b, dim_a],
            );
        }
    }
}

impl From<Painted> for Mesh {
    fn from(painted: Painted) -> Self {
        let quads = (0..painted.corners.len() as u32).step_by(4);
        let indices = quads.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        Self::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_indices(Indices::U32(indices.collect()))
            .with_inserted_attribute(Self::ATTRIBUTE_POSITION, painted.corners)
            .with_inserted_attribute(Self::ATTRIBUTE_COLOR, painted.colours)
            .with_inserted_attribute(Self::ATTRIBUTE_UV_0, painted.uvs)
    }
}
