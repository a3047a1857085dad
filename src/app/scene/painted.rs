//! A mesh built from flat-coloured shapes.

use std::f32::consts::TAU;

use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};

use super::SUNLIGHT;

/// The material of a [`Painted`] mesh, seen from both sides. It fills nearly the whole picture,
/// and the standard material is slow on a software renderer even when unlit.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub(super) struct Paint {}

impl Material for Paint {
    fn fragment_shader() -> ShaderRef {
        "embedded://touchline/app/scene/paint.wgsl".into()
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        pipeline.primitive.cull_mode = None;
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "paint.wgsl");
    app.add_plugins(MaterialPlugin::<Paint>::default());
}

/// Triangles with a colour at each corner.
#[derive(Default)]
pub(super) struct Painted {
    corners: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
}

impl Painted {
    pub(super) fn triangle(&mut self, corners: [Vec3; 3], colour: Color) {
        self.corners.extend(corners);
        self.colours.extend([colour.to_linear().to_f32_array(); 3]);
    }

    pub(super) fn quad(&mut self, corners: [Vec3; 4], colour: Color) {
        self.fade(corners, colour, colour);
    }

    /// A quad that fades from its first two corners to its last two.
    pub(super) fn fade(&mut self, corners: [Vec3; 4], from: Color, to: Color) {
        for corner in [0, 1, 2, 0, 2, 3] {
            self.corners.push(corners[corner]);
            self.colours.push(if corner < 2 { from } else { to }.to_linear().to_f32_array());
        }
    }

    /// An upright quad on the line between two points, from one height to another.
    pub(super) fn wall(&mut self, [a, b]: [Vec2; 2], [low, high]: [f32; 2], colour: Color) {
        self.quad([a.extend(low), b.extend(low), b.extend(high), a.extend(high)], colour);
    }

    /// A level line through `path`, with square ends.
    pub(super) fn stroke(&mut self, path: &[Vec2], width: f32, height: f32, colour: Color) {
        let ways: Vec<_> = path.windows(2).map(|ends| (ends[1] - ends[0]).normalize()).collect();
        for (piece, &way) in ways.iter().enumerate() {
            // Each piece runs on just far enough to fill the outside of the bend.
            let overrun = |neighbour: Option<&Vec2>| {
                let bend = neighbour.map_or(1.0, |&other| (way.angle_to(other).abs() / 2.0).tan());
                way * bend.abs().min(1.0) * width / 2.0
            };
            let from = path[piece] - overrun(ways[..piece].last());
            let to = path[piece + 1] + overrun(ways.get(piece + 1));
            let across = way.perp() * width / 2.0;
            let corners = [from - across, to - across, to + across, from + across];
            self.quad(corners.map(|corner| corner.extend(height)), colour);
        }
    }

    /// A round bar, darker on the side away from the sun.
    pub(super) fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, colour: Color) {
        // Cords are too thin for their roundness to show.
        let sides = if radius < 0.02 { 3 } else { 8 };
        let (u, v) = (to - from).normalize().any_orthonormal_pair();
        let outward = |side: u8| {
            let turn = Vec2::from_angle(TAU * f32::from(side) / f32::from(sides));
            u * turn.x + v * turn.y
        };
        for side in 0..sides {
            let [a, b] = [side, side + 1].map(outward);
            let shade = 0.12 * (1.0 + a.dot(SUNLIGHT));
            let [a, b] = [a, b].map(|direction| direction * radius);
            self.quad([from + a, from + b, to + b, to + a], colour.darker(shade));
        }
    }
}

impl From<Painted> for Mesh {
    fn from(painted: Painted) -> Self {
        Self::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Self::ATTRIBUTE_POSITION, painted.corners)
            .with_inserted_attribute(Self::ATTRIBUTE_COLOR, painted.colours)
            .with_computed_flat_normals()
    }
}

/// Points along part of an ellipse, between two angles in radians.
pub(super) fn arc(centre: Vec2, radii: Vec2, from: f32, to: f32) -> Vec<Vec2> {
    let steps = ((to - from).abs() / 0.1).ceil() as u16;
    let angle = |step| from.lerp(to, f32::from(step) / f32::from(steps));
    (0..=steps).map(|step| centre + radii * Vec2::from_angle(angle(step))).collect()
}
