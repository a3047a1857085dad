//! Goals, nets and corner flags.

use bevy::prelude::*;

use super::{SHADOW, SHADOW_HEIGHT, painted::Painted, shadow_of};
use crate::pitch::geometry::{
    GOAL_DEPTH, GOAL_HALF_WIDTH, GOAL_HEIGHT, HALF_LENGTH, HALF_WIDTH, POST_RADIUS,
};

const NET: Color = Color::srgb(0.85, 0.87, 0.88);
const FLAG: Color = Color::srgb(1.0, 0.82, 0.1);
const MESH_M: f32 = 0.2;
const CORD_RADIUS: f32 = 0.008;
const FLAG_HEIGHT: f32 = 1.6;

pub(super) fn paint(ground: &mut Painted) {
    for end in [-1.0, 1.0] {
        goal(ground, end);
        for side in [-1.0, 1.0] {
            corner_flag(ground, Vec3::new(end * HALF_LENGTH, side * HALF_WIDTH, 0.0));
        }
    }
}

fn goal(ground: &mut Painted, end: f32) {
    let foot = Vec3::new(end * (HALF_LENGTH - POST_RADIUS), -GOAL_HALF_WIDTH - POST_RADIUS, 0.0);
    let across = Vec3::Y * -2.0 * foot.y;
    let up = Vec3::Z * (GOAL_HEIGHT + POST_RADIUS);
    let back = Vec3::X * end * GOAL_DEPTH;
    for (from, along) in [(foot, up), (foot + across, up), (foot + up, across)] {
        pole(ground, from, from + along, POST_RADIUS);
        pole(ground, from + back, from + back + along, 0.025);
    }
    net(ground, foot + back, across, up);
    net(ground, foot + up, across, back);
    net(ground, foot, back, up);
    net(ground, foot + across, back, up);
}

/// A flat panel of netting with one corner at `corner`.
fn net(ground: &mut Painted, corner: Vec3, one_way: Vec3, other_way: Vec3) {
    for (spaced, cord) in [(one_way, other_way), (other_way, one_way)] {
        let gaps = (spaced.length() / MESH_M).round() as u8;
        for gap in 0..=gaps {
            let from = corner + spaced * f32::from(gap) / f32::from(gaps);
            ground.rod(from, from + cord, CORD_RADIUS, NET);
        }
    }
}

fn corner_flag(ground: &mut Painted, foot: Vec3) {
    let top = foot + Vec3::Z * FLAG_HEIGHT;
    pole(ground, foot, top, 0.025);
    ground.triangle([top, top - Vec3::Z * 0.4, top + Vec3::new(0.45, 0.25, -0.25)], FLAG);
}

/// A white bar and its shadow.
fn pole(ground: &mut Painted, from: Vec3, to: Vec3, radius: f32) {
    ground.rod(from, to, radius, Color::WHITE);
    ground.stroke(&[from, to].map(shadow_of), 2.0 * radius, SHADOW_HEIGHT, SHADOW);
}
