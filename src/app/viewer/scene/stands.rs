//! Boards, two tiers of seats and a roof, all the way round.

use bevy::prelude::*;

use super::painted::Painted;
use crate::{app::viewer::lettering, pitch::geometry::BOARD_HEIGHT};

const CONCRETE: Color = Color::srgb(0.42, 0.43, 0.45);
const NAVY: Color = Color::srgb(0.05, 0.09, 0.19);
const STEEL: Color = Color::srgb(0.8, 0.82, 0.85);
const GLOOM: Color = Color::srgb(0.09, 0.1, 0.12);
/// A board's colour, and that of its words.
const BOARDS: [(Color, Color); 3] = [
    (NAVY, Color::srgb(0.9, 0.93, 0.96)),
    (Color::srgb(0.04, 0.33, 0.36), Color::srgb(0.75, 0.95, 0.92)),
    (Color::srgb(0.85, 0.86, 0.87), NAVY),
];
/// From the boards to the first row.
const TRACK_M: f32 = 2.5;
const SEAT_WIDTH_M: f32 = 0.56;
/// Where each tier starts and ends, as metres back from the front row and metres up; its rows;
/// and the daylight at its front and back.
const TIERS: [(Vec2, Vec2, f32, [f32; 2]); 2] = [
    (Vec2::new(0.0, 1.1), Vec2::new(12.0, 7.0), 14.0, [1.15, 0.7]),
    (Vec2::new(11.0, 9.6), Vec2::new(23.0, 17.6), 14.0, [0.95, 0.4]),
];
const ROOF: [Vec2; 2] = [Vec2::new(23.0, 20.0), Vec2::new(9.0, 23.0)];

/// The meshes of a ground.
#[derive(Default)]
pub(super) struct Stands {
    pub buildings: Painted,
    pub seats: Painted,
    /// The corner where the grass ends.
    pub front_row: Vec2,
}

/// The eight sides of a rectangle with cut corners, `back` metres out from the one that has this
/// corner. Each runs from left to right as seen from the pitch.
fn sides(corner: Vec2, cut: f32, back: f32) -> [[Vec2; 2]; 8] {
    let (out, cut) = (corner + back, cut + 0.586 * back);
    let quarter = [out.with_x(out.x - cut), out.with_y(out.y - cut)];
    let flipped = quarter.map(|point| point.with_y(-point.y));
    let half = [quarter[0], quarter[1], flipped[1], flipped[0]];
    let point = |index: usize| if index % 8 < 4 { half[index % 4] } else { -half[index % 4] };
    std::array::from_fn(|side| [point(side), point(side + 1)])
}

/// A line cut into equal pieces of about this length.
fn divide([from, to]: [Vec2; 2], length: f32) -> impl Iterator<Item = [Vec2; 2]> {
    let pieces = (from.distance(to) / length).round().max(1.0) as u16;
    let point = move |piece| from.lerp(to, f32::from(piece) / f32::from(pieces));
    (0..pieces).map(move |piece| [point(piece), point(piece + 1)])
}

impl Stands {
    /// `boards` is the corner of the rectangle that the boards stand on.
    pub(super) fn round(boards: Vec2) -> Self {
        let mut stands = Self { front_row: boards + TRACK_M, ..default() };
        let panels = sides(boards, 1.5, 0.0).into_iter().flat_map(|side| divide(side, 9.0));
        for (panel, &(colour, ink)) in panels.zip(BOARDS.iter().cycle()) {
            stands.buildings.wall(panel, [0.0, BOARD_HEIGHT], colour);
            stands.buildings.wall([panel[1], panel[0]], [0.0, BOARD_HEIGHT], GLOOM);
            stands.write(panel, BOARD_HEIGHT / 2.0, 0.5, ink);
        }
        let [(low, low_back, ..), (high, high_back, ..)] = TIERS;
        stands.band(low.with_y(0.0), low, [CONCRETE.darker(0.07), CONCRETE]);
        stands.band(low_back, low_back.with_y(high.y), [GLOOM.lighter(0.02), GLOOM]);
        stands.band(high.with_y(high.y - 1.3), high, [NAVY; 2]);
        stands.band(high_back, ROOF[0], [GLOOM; 2]);
        stands.band(ROOF[0], ROOF[1], [GLOOM, CONCRETE]);
        stands.band(ROOF[1], ROOF[1] + Vec2::Y * 1.1, [STEEL.darker(0.15), STEEL]);
        for (front, back, rows, daylight) in TIERS {
            stands.tier([front, back], rows, daylight);
        }
        stands.furnish(high);
        stands
    }

    fn ring(&self, at: Vec2) -> [[Vec3; 2]; 8] {
        sides(self.front_row, 4.0, at.x).map(|side| side.map(|point| point.extend(at.y)))
    }

    /// A strip all the way round, between two points of the stands' cross-section.
    fn band(&mut self, from: Vec2, to: Vec2, [first, last]: [Color; 2]) {
        for ([a, b], [d, c]) in self.ring(from).into_iter().zip(self.ring(to)) {
            self.buildings.fade([a, b, c, d], first, last);
        }
    }

    /// The away team's followers have one end and its corners.
    fn tier(&mut self, [front, back]: [Vec2; 2], rows: f32, daylight: [f32; 2]) {
        for (side, ([a, b], [d, c])) in
            (0u8..).zip(self.ring(front).into_iter().zip(self.ring(back)))
        {
            let (middle, way) = (a.midpoint(b), (b - a).normalize());
            let first_row = (front.y + 20.0 * f32::from(side)).round();
            let seat = |point: Vec3, row: f32| {
                Vec2::new((point - middle).dot(way) / SEAT_WIDTH_M + 280.0, first_row + row)
            };
            let visitors = if side < 3 { 0.9 } else { 0.15 };
            let [near, far] = daylight.map(|light| Color::linear_rgb(light, visitors, 0.0));
            let seats = [seat(a, 0.0), seat(b, 0.0), seat(c, rows), seat(d, rows)];
            self.seats.patterned([a, b, c, d], seats, [near, near, far, far]);
        }
    }

    /// Names along the balcony, and ribs and floodlights under the roof.
    fn furnish(&mut self, balcony: Vec2) {
        let bays = |ring: [[Vec3; 2]; 8], length| {
            ring.into_iter().flat_map(move |side| divide(side.map(Vec3::truncate), length))
        };
        for bay in bays(self.ring(balcony), 30.0) {
            self.write(bay, balcony.y - 0.65, 0.7, STEEL.darker(0.2));
        }
        for [a, b] in bays(self.ring(ROOF[1]), 8.0) {
            let back = (b - a).normalize().perp() * (ROOF[0].x - ROOF[1].x);
            // Like the roof, a rib has only an underside, so that the gantry sees through both.
            let (foot, tip) = ((a + back).extend(ROOF[0].y - 0.3), a.extend(ROOF[1].y - 0.1));
            let width = (b - a).normalize().extend(0.0) * 0.3;
            self.buildings.quad([foot, foot + width, tip + width, tip], STEEL.darker(0.2));
            let lamps = [a.lerp(b, 0.3), a.lerp(b, 0.7)];
            self.buildings.wall(lamps, [ROOF[1].y - 0.6, ROOF[1].y], Color::srgb(1.0, 0.98, 0.9));
        }
    }

    /// The game's name just in front of a wall, if there is room.
    fn write(&mut self, [a, b]: [Vec2; 2], middle_z: f32, height: f32, ink: Color) {
        let (right, width) = ((b - a).normalize(), 1.6 * height);
        let middle = a.midpoint(b) - right.perp() * 0.03;
        if a.distance(b) > 8.0 * width {
            for quad in lettering::quads("TOUCHLINE", f32::MAX) {
                let along = |at: Vec2| right * (at.x * width + 0.2 * at.y * height);
                let corners = quad.map(|at| (middle + along(at)).extend(middle_z + at.y * height));
                self.buildings.quad(corners, ink);
            }
        }
    }
}
