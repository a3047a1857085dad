//! What a drill sets out: cones, zones, mini goals and gates.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    PAINT_HEIGHT,
    paint::{Finish, Workshop},
    painted::Painted,
};
use crate::{
    app::{state::Frame, viewer::shown::Fixture},
    pitch::{Layout, MINI_GOAL_HEIGHT, MiniGoal},
};

const CONE: Color = Color::srgb(1.0, 0.42, 0.05);
const POLE: Color = Color::srgb(1.0, 0.86, 0.1);
/// A zone's edge is marked with flat discs about this far apart.
const MARKERS_APART_M: f32 = 2.0;

#[derive(Component)]
struct Equipment;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_out.run_if(resource_changed::<Fixture>).in_set(Frame::Draw));
}

fn cone(gear: &mut Painted, at: Vec2, [radius, height]: [f32; 2], colour: Color) {
    for side in 0..10_u8 {
        let [a, b] = [side, side + 1].map(|it| Vec2::from_angle(TAU * f32::from(it) / 10.0));
        let [low_a, low_b] = [a, b].map(|way| (at + way * radius).extend(PAINT_HEIGHT));
        let [top_a, top_b] = [a, b].map(|way| (at + way * 0.025).extend(height));
        gear.quad(
            [low_a, low_b, top_b, top_a],
            colour.darker(0.06 * colour.luminance() * (2.0 + a.x + a.y)),
        );
    }
}

fn mini_goal(gear: &mut Painted, netting: &mut Painted, goal: &MiniGoal) {
    let [left, right] = [0.5, -0.5].map(|side| (goal.at + Vec2::Y * side * goal.width).extend(0.0));
    if goal.is_gate {
        return [left, right]
            .into_iter()
            .for_each(|foot| gear.rod(foot, foot + Vec3::Z * 1.7, 0.035, POLE));
    }
    let (up, back) = (Vec3::Z * MINI_GOAL_HEIGHT, Vec3::X * goal.attacked_by.forward() * 0.8);
    gear.rod(left + up, right + up, 0.035, Color::WHITE);
    gear.rod(left + back, right + back, 0.02, Color::WHITE);
    for foot in [left, right] {
        gear.rod(foot, foot + up, 0.035, Color::WHITE);
        gear.rod(foot + up, foot + back, 0.02, Color::WHITE);
        let corners = [foot, foot + back, foot + up, foot + up];
        netting.patterned(corners, corners.map(|corner| corner.xz() * 9.0), default());
    }
    let corners = [left + back, right + back, right + up, left + up];
    netting.patterned(corners, corners.map(|corner| corner.yz() * 9.0), default());
}

fn set_out(
    mut shop: Workshop,
    fixture: Res<Fixture>,
    mut last: Local<Layout>,
    old: Query<Entity, With<Equipment>>,
) {
    if *last == fixture.layout {
        return;
    }
    last.clone_from(&fixture.layout);
    shop.clear(old);
    let (mut gear, mut netting) = (Painted::default(), Painted::default());
    last.cones.iter().for_each(|&at| cone(&mut gear, at, [0.14, 0.34], CONE));
    for &(_, Rect { min, max }) in &last.zones {
        for edge in [min, min.with_x(max.x), max, min.with_y(max.y), min].windows(2) {
            let count = (edge[0].distance(edge[1]) / MARKERS_APART_M).ceil();
            let places =
                (0..count as u16).map(|step| edge[0].lerp(edge[1], f32::from(step) / count));
            places.for_each(|at| cone(&mut gear, at, [0.13, 0.07], POLE));
        }
    }
    last.mini_goals.iter().for_each(|goal| mini_goal(&mut gear, &mut netting, goal));
    for (shapes, finish) in [(gear, Finish::Flat), (netting, Finish::Net)] {
        if !shapes.is_empty() {
            shop.make(shapes, finish).insert(Equipment);
        }
    }
}
