//! The ball, and the shadow straight under it that shows its height.

use bevy::prelude::*;

use super::{PAINT_HEIGHT, SHADOW, flat, matt};
use crate::{
    app::{Frame, camera::Rig, shown::Shown},
    pitch::geometry::BALL_RADIUS,
};

/// However far away it is, the ball's radius fills this share of the picture's height.
const LEAST_SHARE: f32 = 0.0062;

#[derive(Component)]
struct Ball;

#[derive(Component)]
struct BallShadow;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, place.in_set(Frame::Draw));
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let leather = StandardMaterial { emissive: LinearRgba::gray(0.35), ..matt(Color::WHITE) };
    let patch = (
        Mesh3d(meshes.add(Sphere::new(0.5).mesh().uv(10, 6))),
        MeshMaterial3d(materials.add(matt(Color::srgb(0.1, 0.1, 0.15)))),
    );
    commands
        .spawn((
            Ball,
            Mesh3d(meshes.add(Sphere::new(1.0).mesh().uv(20, 12))),
            MeshMaterial3d(materials.add(leather)),
        ))
        .with_children(|ball| {
            for axis in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                ball.spawn((patch.clone(), Transform::from_translation(axis * 0.55)));
            }
        });
    commands.spawn((
        BallShadow,
        Mesh3d(meshes.add(Circle::new(1.15))),
        MeshMaterial3d(materials.add(flat(SHADOW.darker(0.02)))),
    ));
}

fn place(
    shown: Res<Shown>,
    rig: Res<Rig>,
    mut ball: Single<&mut Transform, With<Ball>>,
    mut shadow: Single<&mut Transform, (With<BallShadow>, Without<Ball>)>,
) {
    let state = shown.snapshot.ball;
    // The closest picture sets its size, so that a close look shows the ball that was judged.
    let heights = rig.outlooks().map(|outlook| outlook.shot.height_at(state.position));
    let radius = BALL_RADIUS.max(LEAST_SHARE * heights.fold(f32::MAX, f32::min));
    ball.translation = state.position.with_z(state.position.z.max(radius));
    ball.scale = Vec3::splat(radius);
    let turn = Quat::from_scaled_axis(state.spin * shown.advanced_s);
    ball.rotation = (turn * ball.rotation).normalize();
    shadow.translation = state.position.with_z(2.0 * PAINT_HEIGHT);
    shadow.scale = ball.scale;
}
