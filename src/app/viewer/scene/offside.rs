//! Upright planes through the two points that decide an offside.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{PAINT_HEIGHT, show_if};
use crate::{
    app::{
        state::Frame,
        viewer::shown::{Fixture, Shown},
    },
    laws::offside::{Line, Measure},
    pitch::geometry::HALF_WIDTH,
};

pub(crate) const DEFENDER: Color = Color::srgb(0.25, 0.7, 1.0);
pub(crate) const ATTACKER: Color = Color::srgb(1.0, 0.3, 0.25);
const HEIGHT_M: f32 = 2.2;

/// The measure to draw on the shown snapshot, if any.
#[derive(Resource, Default)]
pub(crate) struct OffsidePlanes(pub Option<Measure>);

#[derive(Component, Clone, Copy)]
enum Plane {
    Defender,
    Attacker,
}

impl Plane {
    fn colour(self) -> Color {
        match self {
            Self::Defender => DEFENDER,
            Self::Attacker => ATTACKER,
        }
    }
}

/// The point that sets the line: on the second-last opponent, on the ball, or on the halfway line.
pub(crate) fn point_on_the_line(measure: &Measure, ball: Vec3) -> Vec3 {
    let point = match measure.line {
        Line::Defender(_, extreme) => extreme.point,
        Line::Ball => ball,
        Line::Halfway => measure.attacker.point.with_z(0.0),
    };
    point.with_x(measure.line_x)
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OffsidePlanes>()
        .add_systems(Startup, spawn)
        .add_systems(Update, place.in_set(Frame::Draw));
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let sheet = Mesh3d(meshes.add(Rectangle::new(HEIGHT_M, 2.0 * HALF_WIDTH)));
    for plane in [Plane::Defender, Plane::Attacker] {
        let glass = StandardMaterial {
            alpha_mode: AlphaMode::Blend,
            cull_mode: None,
            unlit: true,
            ..plane.colour().with_alpha(0.14).into()
        };
        let upright = Transform::from_rotation(Quat::from_rotation_y(FRAC_PI_2));
        commands.spawn((plane, sheet.clone(), MeshMaterial3d(materials.add(glass)), upright));
    }
}

fn place(
    mut gizmos: Gizmos,
    (shown, fixture): (Res<Shown>, Res<Fixture>),
    planes: Res<OffsidePlanes>,
    mut sheets: Query<(&Plane, &mut Transform, &mut Visibility)>,
) {
    for (&plane, mut transform, mut visibility) in &mut sheets {
        show_if(&mut visibility, planes.0.is_some());
        let Some(measure) = &planes.0 else { continue };
        let point = match plane {
            Plane::Defender => point_on_the_line(measure, shown.snapshot.ball.position),
            Plane::Attacker => measure.attacker.point,
        };
        transform.translation = Vec3::new(point.x, 0.0, HEIGHT_M / 2.0);
        // Lines keep their width in pixels, so they show when a plane is seen edge on.
        let foot = point.with_z(2.0 * PAINT_HEIGHT);
        gizmos.line(foot.with_y(-HALF_WIDTH), foot.with_y(HALF_WIDTH), plane.colour());
        gizmos.line(foot, foot.with_z(HEIGHT_M), plane.colour());
        if matches!(plane, Plane::Defender) && fixture.doubt_m > 0.0 {
            for metre in -34..34_i8 {
                let [from, to] =
                    [-1.0, 1.0].map(|side| Vec3::new(side * fixture.doubt_m, 0.5 * side, 0.0));
                let middle = foot.with_y(f32::from(metre) + 0.5);
                gizmos.line(middle + from, middle + to, plane.colour());
            }
        }
        gizmos.sphere(point, 0.025, plane.colour()).resolution(12);
    }
}
