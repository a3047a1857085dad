//! Boards, terraces, a crowd and the sky.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::painted::Painted;
use crate::pitch::geometry::{HALF_LENGTH, HALF_WIDTH, RUN_OFF};

pub(super) const SKY: Color = Color::srgb(0.36, 0.58, 0.88);
const HAZE: Color = Color::srgb(0.78, 0.87, 0.95);
const CONCRETE: Color = Color::srgb(0.27, 0.29, 0.33);
const FACE: Color = Color::srgb(0.72, 0.56, 0.46);
const BOARDS: [Color; 3] =
    [Color::srgb(0.07, 0.13, 0.27), Color::srgb(0.82, 0.84, 0.86), Color::srgb(0.05, 0.36, 0.38)];

const BOARD_LINE: Vec2 = Vec2::new(HALF_LENGTH + RUN_OFF, HALF_WIDTH + RUN_OFF);
/// The corner where the grass meets the stands.
pub(super) const FRONT_ROW: Vec2 = Vec2::new(BOARD_LINE.x + 2.0, BOARD_LINE.y + 2.0);
const ROWS: u8 = 14;
const ROW_DEPTH: f32 = 1.0;
const ROW_RISE: f32 = 0.6;
const SEAT_WIDTH: f32 = 0.9;
const HORIZON_M: f32 = 400.0;

pub(super) fn paint(ground: &mut Painted) {
    for side in sides(BOARD_LINE) {
        for (panel, &colour) in divide(side, 7.0).zip(BOARDS.iter().cycle()) {
            ground.wall(panel, [0.0, 0.9], colour);
        }
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for row in 0..ROWS {
        let front = FRONT_ROW + f32::from(row) * ROW_DEPTH;
        let floor = f32::from(row + 1) * ROW_RISE;
        terrace(ground, front, front + ROW_DEPTH, [floor - ROW_RISE, floor]);
        for seat in sides(front + ROW_DEPTH / 2.0).into_iter().flat_map(|s| divide(s, SEAT_WIDTH)) {
            if random.random_bool(0.7) {
                spectator(ground, seat, floor, &mut random);
            }
        }
    }
    let (back, top) = (FRONT_ROW + f32::from(ROWS) * ROW_DEPTH, f32::from(ROWS) * ROW_RISE);
    terrace(ground, back, Vec2::splat(HORIZON_M), [top, top + 2.0]);
    for [a, b] in sides(Vec2::splat(HORIZON_M)) {
        ground.fade([a.extend(0.0), b.extend(0.0), b.extend(200.0), a.extend(200.0)], HAZE, SKY);
    }
}

/// One step of the stands, all the way round.
fn terrace(ground: &mut Painted, front: Vec2, back: Vec2, [low, high]: [f32; 2]) {
    for ([a, b], [c, d]) in sides(front).into_iter().zip(sides(back)) {
        ground.wall([a, b], [low, high], CONCRETE.darker(0.02));
        ground.quad([a, b, d, c].map(|corner| corner.extend(high)), CONCRETE);
    }
}

/// Dull coats, so that the eye stays on the players.
fn spectator(ground: &mut Painted, [a, b]: [Vec2; 2], floor: f32, random: &mut impl RngExt) {
    let hue = if random.random_bool(0.5) { 5.0 } else { 215.0 };
    let coat = Color::hsl(hue, random.random_range(0.0..0.45), random.random_range(0.15..0.55));
    let middle = random.random_range(0.35..0.65);
    let span = |half: f32| [a.lerp(b, middle - half), a.lerp(b, middle + half)];
    let shoulders = floor + random.random_range(0.55..0.8);
    ground.wall(span(0.27), [floor, shoulders], coat);
    let face = FACE.darker(random.random_range(0.0..0.25));
    ground.wall(span(0.11), [shoulders, shoulders + 0.23], face);
}

/// The four sides of the rectangle about the centre spot that has this corner.
fn sides(corner: Vec2) -> [[Vec2; 2]; 4] {
    let other = corner.with_y(-corner.y);
    [[corner, -other], [-other, -corner], [-corner, other], [other, corner]]
}

/// A line cut into equal pieces of about this length.
fn divide([from, to]: [Vec2; 2], length: f32) -> impl Iterator<Item = [Vec2; 2]> {
    let pieces = (from.distance(to) / length).round() as u16;
    let point = move |piece| from.lerp(to, f32::from(piece) / f32::from(pieces));
    (0..pieces).map(move |piece| [point(piece), point(piece + 1)])
}
