//! The ball. Its patches show its spin, and a shadow straight under it shows its height.

use bevy::prelude::*;

use super::paint::{Finish, Workshop};
use crate::{
    app::{
        state::Frame,
        viewer::{camera::Rig, shown::Shown},
    },
    pitch::geometry::BALL_RADIUS,
};

/// However far away it is, the ball's radius fills this share of the picture's height.
const LEAST_SHARE: f32 = 0.0062;
/// A face whose middle is within this many radians of a corner of the icosahedron is in a patch.
const PATCH_RAD: f32 = 0.33;

#[derive(Component)]
pub(super) struct Ball;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, place.in_set(Frame::Draw));
}

/// Of radius 1, with twelve dark pentagons.
pub(super) fn mesh() -> Mesh {
    let sphere = |cuts| Sphere::new(1.0).mesh().ico(cuts).expect("it has few enough faces");
    let corners = |mesh: &Mesh| -> Vec<Vec3> {
        let corners = mesh.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|it| it.as_float3());
        corners.unwrap_or_default().iter().copied().map(Vec3::from).collect()
    };
    let (patches, ball) = (corners(&sphere(0)), sphere(5).with_duplicated_vertices());
    let colour = |face: &[Vec3]| {
        let middle: Vec3 = face.iter().sum();
        let is_patch = patches.iter().any(|patch| patch.angle_between(middle) < PATCH_RAD);
        // Brighter than white, so that it stands out even on its shaded side.
        [if is_patch { [0.02, 0.025, 0.06, 1.0] } else { [1.25, 1.25, 1.25, 1.0] }; 3]
    };
    let colours: Vec<[f32; 4]> = corners(&ball).chunks(3).flat_map(colour).collect();
    ball.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}

fn spawn(mut shop: Workshop) {
    shop.make(mesh(), Finish::Lit).insert(Ball);
}

pub(super) fn place(
    shown: Res<Shown>,
    rig: Res<Rig>,
    mut ball: Single<&mut Transform, With<Ball>>,
) {
    let state = shown.snapshot.ball;
    // The closest picture sets its size, so that a close look shows the ball that was judged.
    let heights = rig.outlooks().map(|outlook| outlook.shot.height_at(state.position));
    let radius = BALL_RADIUS.max(LEAST_SHARE * heights.fold(f32::MAX, f32::min));
    ball.translation = state.position.with_z(state.position.z.max(radius));
    ball.scale = Vec3::splat(radius);
    let turn = Quat::from_scaled_axis(state.spin * shown.advanced_s);
    ball.rotation = (turn * ball.rotation).normalize();
}
