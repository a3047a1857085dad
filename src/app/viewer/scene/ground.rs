//! The turf, the stands and the sky, built round the pitch, and the crowd's mood.

use bevy::prelude::*;

use super::{
    Site,
    paint::{Finish, Paint, Workshop},
    painted::Painted,
    stands::Stands,
};
use crate::{
    app::{
        state::Frame,
        viewer::{
            kit::colour,
            shown::{Fixture, Shown, celebrating, threat},
        },
    },
    pitch::{Field, Side, geometry::RUN_OFF},
};

const HORIZON_M: f32 = 450.0;
const SEATS_FILLED: f32 = 0.9;

#[derive(Component)]
struct Scenery;

/// How much home's and away's followers are jumping, from 0 to 1.
#[derive(Component, Default)]
struct Crowd(Vec2);

pub(super) fn plugin(app: &mut App) {
    let systems = (build.run_if(resource_changed::<Site>), stir_the_crowd).chain();
    app.add_systems(Update, systems.in_set(Frame::Draw));
}

fn build(mut shop: Workshop, site: Res<Site>, old: Query<Entity, With<Scenery>>) {
    shop.clear(old);
    let field = site.0;
    let boards = field.corner().max(Field::FULL.corner()) + RUN_OFF;
    let Stands { buildings, seats, front_row } = Stands::round(boards);
    shop.make(buildings, Finish::Facade).insert(Scenery);
    shop.make(seats, Finish::Crowd).insert((Scenery, Crowd::default()));
    shop.make(sky(), Finish::Sky).insert(Scenery);

    let (penalty_area, goal_area) = (field.penalty_area(), field.goal_area());
    let markings = [
        field.corner().extend(field.has_goals().into()).extend(field.ten_yards()),
        (penalty_area, goal_area).into(),
        Vec4::new(field.penalty_mark().x, field.scale, boards.x, boards.y),
    ];
    let grass = Mesh3d(shop.meshes.add(Rectangle::from_size(2.0 * front_row)));
    let paint = shop.mix(Finish::Turf, markings);
    shop.commands.spawn((Scenery, grass, paint));
}

/// The walls and lid of a box. It starts above the stands, which would only be drawn over it.
fn sky() -> Painted {
    let (mut sky, heights) = (Painted::default(), [20.0, 300.0]);
    let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * HORIZON_M);
    for side in 0..4 {
        sky.wall([corners[side], corners[(side + 1) % 4]], heights, Color::WHITE);
    }
    sky.quad(corners.map(|corner| corner.extend(heights[1])), Color::WHITE);
    sky
}

/// They rise as their team nears goal, and leap when it scores. Nobody watches a drill.
fn stir_the_crowd(
    shown: Res<Shown>,
    fixture: Res<Fixture>,
    crowd: Single<(&mut Crowd, &MeshMaterial3d<Paint>)>,
    mut paints: ResMut<Assets<Paint>>,
) {
    let ((mut crowd, paint), snapshot) = (crowd.into_inner(), &shown.snapshot);
    let stirred = Side::BOTH.map(|side| match celebrating(snapshot, &fixture.layout.field) {
        Some(scorers) => f32::from(scorers == side),
        None => 0.06 + 0.35 * threat(snapshot, &fixture.layout.field, side),
    });
    crowd.0.smooth_nudge(&stirred.into(), 4.0, shown.advanced_s.abs());
    let [home, away] = Side::BOTH.map(|side| {
        colour(fixture.sheets[side].kit.shirt).to_linear().to_vec3().extend(crowd.0[side as usize])
    });
    let filled = if fixture.layout.is_drill { -0.01 } else { SEATS_FILLED };
    if let Some(mut paint) = paints.get_mut(&paint.0) {
        paint.numbers = [home, away, Vec4::new(snapshot.tick.seconds() as f32, filled, 0.0, 0.0)];
    }
}
