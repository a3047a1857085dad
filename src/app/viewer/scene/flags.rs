//! Corner flags, which stir in the wind.

use bevy::prelude::*;

use super::{
    Site,
    paint::{Finish, Workshop},
    painted::Painted,
};
use crate::app::{state::Frame, viewer::shown::Shown};

const CLOTH: Color = Color::srgb(1.0, 0.82, 0.1);
const HEIGHT_M: f32 = 1.6;

#[derive(Component)]
struct Flag;

pub(super) fn plugin(app: &mut App) {
    let systems = (plant.run_if(resource_changed::<Site>), flutter).chain();
    app.add_systems(Update, systems.in_set(Frame::Draw));
}

fn flag() -> Painted {
    let mut flag = Painted::default();
    flag.rod(Vec3::ZERO, Vec3::Z * HEIGHT_M, 0.022, Color::WHITE);
    let fold = |step: f32| {
        Vec3::new(0.11 * step, 0.035 * (1.9 * step).sin(), HEIGHT_M - 0.008 * step * step)
    };
    for step in [0.0, 1.0, 2.0, 3.0] {
        let (a, b, drop) = (fold(step), fold(step + 1.0), Vec3::NEG_Z * 0.34);
        flag.quad([a, b, b + drop, a + drop], CLOTH.darker(1.5 * (b.y - a.y).max(0.0)));
    }
    flag
}

fn plant(mut shop: Workshop, site: Res<Site>, old: Query<Entity, With<Flag>>) {
    shop.clear(old);
    let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
    for corner in corners.into_iter().filter(|_| site.0.has_goals()) {
        let foot = Transform::from_translation((corner * site.0.corner()).extend(0.0));
        shop.make(flag(), Finish::Flat).insert((Flag, foot));
    }
}

fn flutter(shown: Res<Shown>, mut flags: Query<&mut Transform, With<Flag>>) {
    for mut flag in &mut flags {
        let time = shown.snapshot.tick.seconds() as f32 + flag.translation.element_sum();
        flag.rotation =
            Quat::from_rotation_z(0.4 + 0.3 * (1.3 * time).sin() + 0.14 * (6.1 * time).sin());
    }
}
