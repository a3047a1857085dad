//! The ground, the people and the ball, in the pitch's own axes with z up.
//!
//! Scenery is unlit, with its shading painted on, and shadows are flat shapes on the grass.
//! Without shadow maps the window is still usable on a software renderer.

mod ball;
mod goals;
mod grass;
mod numerals;
pub(super) mod offside;
mod painted;
pub(super) mod parts;
mod people;
mod signals;
mod stands;

use bevy::prelude::*;

use painted::{Paint, Painted};

/// The way that sunlight travels.
const SUNLIGHT: Vec3 = Vec3::new(0.42, 0.33, -0.845);
const SHADOW: Color = Color::srgb(0.13, 0.30, 0.13);
/// Heights that keep flat things apart in the depth buffer.
const SHADOW_HEIGHT: f32 = 0.004;
const PAINT_HEIGHT: f32 = 0.01;

pub(super) fn plugin(app: &mut App) {
    let line = GizmoLineConfig { width: 2.5, ..default() };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, GizmoConfig { line, ..default() })
        .insert_resource(ClearColor(stands::SKY))
        .insert_resource(GlobalAmbientLight { brightness: 520.0, ..default() })
        .add_plugins((painted::plugin, ball::plugin, people::plugin, signals::plugin))
        .add_plugins(offside::plugin)
        .add_systems(Startup, build_ground);
}

fn build_ground(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Paint>>,
) {
    let mut ground = Painted::default();
    grass::paint(&mut ground);
    goals::paint(&mut ground);
    stands::paint(&mut ground);
    commands.spawn((Mesh3d(meshes.add(ground)), MeshMaterial3d(materials.add(Paint {}))));
    commands.spawn((
        DirectionalLight { illuminance: 2400.0, ..default() },
        Transform::default().looking_to(SUNLIGHT, Vec3::Z),
    ));
}

/// A material that ignores the light.
fn flat(colour: Color) -> StandardMaterial {
    StandardMaterial { base_color: colour, unlit: true, ..default() }
}

/// A lit material with no shine.
fn matt(colour: Color) -> StandardMaterial {
    StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.1, ..colour.into() }
}

/// Where a point's shadow falls.
fn shadow_of(point: Vec3) -> Vec2 {
    (point - SUNLIGHT * point.z / SUNLIGHT.z).truncate()
}
