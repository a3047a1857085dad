//! Shirt numbers as strokes, since the scene has no font.

use bevy::prelude::*;

use super::painted::Painted;

const HEIGHT_M: f32 = 0.24;
/// Digits are drawn on a grid 4 wide and 8 high.
const GRID_M: f32 = HEIGHT_M / 8.0;
const ADVANCE: f32 = 5.8;

#[rustfmt::skip]
const DIGITS: [&[(u8, u8)]; 10] = [
    &[(1, 0), (0, 1), (0, 7), (1, 8), (3, 8), (4, 7), (4, 1), (3, 0), (1, 0)],
    &[(1, 7), (2, 8), (2, 0)],
    &[(0, 7), (1, 8), (3, 8), (4, 7), (4, 5), (0, 1), (0, 0), (4, 0)],
    &[(0, 7), (1, 8), (3, 8), (4, 7), (4, 5), (3, 4), (2, 4), (3, 4), (4, 3), (4, 1), (3, 0), (1, 0), (0, 1)],
    &[(3, 0), (3, 8), (0, 3), (0, 2), (4, 2)],
    &[(4, 8), (0, 8), (0, 5), (3, 5), (4, 4), (4, 1), (3, 0), (1, 0), (0, 1)],
    &[(3, 8), (1, 8), (0, 7), (0, 1), (1, 0), (3, 0), (4, 1), (4, 4), (3, 5), (0, 5)],
    &[(0, 8), (4, 8), (1, 0)],
    &[(1, 4), (0, 5), (0, 7), (1, 8), (3, 8), (4, 7), (4, 5), (3, 4), (1, 4), (0, 3), (0, 1), (1, 0), (3, 0), (4, 1), (4, 3), (3, 4)],
    &[(1, 0), (3, 0), (4, 1), (4, 7), (3, 8), (1, 8), (0, 7), (0, 4), (1, 3), (4, 3)],
];

/// A number centred on the z axis at `standoff`, read from +z with y up.
pub(super) fn numeral(number: u8, standoff: f32, ink: Color) -> Painted {
    let digits = number.to_string();
    let middle = Vec2::new(2.0 + ADVANCE * (digits.len() - 1) as f32 / 2.0, 4.0);
    let mut painted = Painted::default();
    for (digit, place) in digits.bytes().zip(0u8..) {
        let origin = Vec2::X * ADVANCE * f32::from(place) - middle;
        let point = |&(x, y): &(u8, u8)| (origin + Vec2::new(x.into(), y.into())) * GRID_M;
        let path: Vec<_> = DIGITS[usize::from(digit - b'0')].iter().map(point).collect();
        painted.stroke(&path, 1.15 * GRID_M, standoff, ink);
    }
    painted
}
