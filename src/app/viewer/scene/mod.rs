//! The ground, the people and the ball, in the pitch's own axes with z up.
//!
//! Everything is made by code and drawn by the small shaders in `assets/shaders`. Shadows are
//! worked out from the poses, with no shadow map, so a software renderer shows them too.

mod ball;
pub(crate) mod body;
mod equipment;
mod flags;
mod ghost;
mod goals;
mod ground;
pub(crate) mod offside;
mod paint;
mod painted;
mod people;
mod shadows;
mod signals;
mod stands;

use bevy::prelude::*;

use super::{quality::Quality, shown::Fixture};
use crate::{app::state::Frame, pitch::Field};

pub(crate) use ghost::Ghost;

/// The way that sunlight travels. `assets/shaders/lit.wgsl` has it too.
const SUNLIGHT: Vec3 = Vec3::new(0.5, 0.4, -0.768);
/// Keeps marks on the grass apart from it in the depth buffer.
const PAINT_HEIGHT: f32 = 0.01;

/// The pitch that the ground is built round. It changes only when the ground must be rebuilt.
#[derive(Resource, Default, PartialEq)]
struct Site(Field);

pub(crate) fn plugin(app: &mut App) {
    let line = GizmoLineConfig { width: 2.5, ..default() };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, GizmoConfig { line, ..default() })
        .insert_resource(ClearColor(Color::srgb(0.1, 0.11, 0.13)))
        .insert_resource(GlobalAmbientLight { brightness: 520.0, ..default() })
        .init_resource::<Site>()
        .add_plugins((paint::plugin, ground::plugin, goals::plugin, flags::plugin))
        .add_plugins((people::plugin, ball::plugin, shadows::plugin, ghost::plugin))
        .add_plugins((signals::plugin, offside::plugin, equipment::plugin))
        .add_systems(Startup, raise_the_sun)
        .add_systems(Update, survey.in_set(Frame::Aim));
}

/// It lights whatever a screen adds in a standard material.
fn raise_the_sun(mut commands: Commands) {
    commands.spawn((
        DirectionalLight { illuminance: 2400.0, ..default() },
        Transform::default().looking_to(SUNLIGHT, Vec3::Z),
    ));
}

fn survey(fixture: Res<Fixture>, quality: Res<Quality>, mut site: ResMut<Site>) {
    if !site.set_if_neq(Site(fixture.layout.field)) && quality.is_changed() {
        site.set_changed();
    }
}

fn show_if(visibility: &mut Mut<Visibility>, is_shown: bool) {
    visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
}
