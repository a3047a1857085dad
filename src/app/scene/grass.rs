//! The mown grass and its markings.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::{
    PAINT_HEIGHT,
    painted::{Painted, arc},
    stands::FRONT_ROW,
};
use crate::pitch::geometry::{
    GOAL_AREA_DEPTH, GOAL_AREA_HALF_WIDTH, HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_DEPTH,
    PENALTY_AREA_HALF_WIDTH, PENALTY_MARK_DISTANCE, TEN_YARDS,
};

const MOWN: [Color; 2] = [Color::srgb(0.24, 0.50, 0.21), Color::srgb(0.28, 0.56, 0.24)];
const PAINT: Color = Color::srgb(0.93, 0.96, 0.92);
const LINE_WIDTH: f32 = 0.12;
const STRIPES_IN_A_HALF: i8 = 10;

pub(super) fn paint(ground: &mut Painted) {
    mow(ground);
    let mut line = |path: &[Vec2]| ground.stroke(path, LINE_WIDTH, PAINT_HEIGHT, PAINT);
    line(&[Vec2::new(0.0, -HALF_WIDTH), Vec2::new(0.0, HALF_WIDTH)]);
    line(&circle(Vec2::ZERO, TEN_YARDS));
    line(&circle(Vec2::ZERO, LINE_WIDTH / 2.0));
    for path in markings_of_a_half() {
        line(&path);
        line(&path.iter().map(|&point| -point).collect::<Vec<_>>());
    }
}

fn mow(ground: &mut Painted) {
    let edge = |stripe: i8| {
        let x = f32::from(stripe) * HALF_LENGTH / f32::from(STRIPES_IN_A_HALF);
        x.clamp(-FRONT_ROW.x, FRONT_ROW.x)
    };
    // Two more stripes at each end reach the stands.
    for stripe in -STRIPES_IN_A_HALF - 2..STRIPES_IN_A_HALF + 2 {
        let (left, right, y) = (edge(stripe), edge(stripe + 1), FRONT_ROW.y);
        let corners = [(left, -y), (right, -y), (right, y), (left, y)];
        let colour = MOWN[usize::from(stripe % 2 == 0)];
        ground.quad(corners.map(|(x, y)| Vec3::new(x, y, 0.0)), colour);
    }
}

/// The lines of the half at +x. They lie inside the areas that they bound.
fn markings_of_a_half() -> [Vec<Vec2>; 7] {
    let inset = LINE_WIDTH / 2.0;
    let corner = Vec2::new(HALF_LENGTH - inset, HALF_WIDTH - inset);
    let area = |depth: f32, half_width: f32| {
        let (x, y) = (HALF_LENGTH - depth + inset, half_width - inset);
        [(corner.x, -y), (x, -y), (x, y), (corner.x, y)].map(Vec2::from).to_vec()
    };
    let mark = Vec2::new(HALF_LENGTH - PENALTY_MARK_DISTANCE, 0.0);
    let outside_the_area = ((PENALTY_AREA_DEPTH - PENALTY_MARK_DISTANCE) / TEN_YARDS).acos();
    let other_corner = corner.with_y(-corner.y);
    [
        vec![corner.with_x(0.0), corner, other_corner, other_corner.with_x(0.0)],
        area(PENALTY_AREA_DEPTH, PENALTY_AREA_HALF_WIDTH),
        area(GOAL_AREA_DEPTH, GOAL_AREA_HALF_WIDTH),
        circle(mark, inset),
        arc(mark, Vec2::splat(TEN_YARDS), PI - outside_the_area, PI + outside_the_area),
        arc(corner, Vec2::ONE, PI, PI + FRAC_PI_2),
        arc(other_corner, Vec2::ONE, FRAC_PI_2, PI),
    ]
}

fn circle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    arc(centre, Vec2::splat(radius), 0.0, TAU)
}
