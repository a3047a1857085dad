//! The pitch under a map.

use std::f32::consts::PI;

use bevy::math::{Affine2, Mat2};

use crate::{
    analysis::report::drawing::{Drawing, Ink},
    pitch::{
        Colour, Vec2,
        geometry::{
            GOAL, GOAL_AREA_DEPTH, GOAL_AREA_HALF_WIDTH, GOAL_HALF_WIDTH, HALF_LENGTH, HALF_WIDTH,
            PENALTY_AREA_DEPTH, PENALTY_AREA_HALF_WIDTH, PENALTY_MARK_DISTANCE, TEN_YARDS,
        },
    },
};

pub(super) const GRASS: Colour = Colour(243, 247, 243);
const CHALK: Ink = Ink(Colour(60, 80, 70), 0.42);
/// The room round the lines, in metres.
const BORDER: f32 = 1.8;

/// Where a pitch lies in a drawing.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    to_drawing: Affine2,
    /// The sign of x in each half that is shown.
    halves: &'static [f32],
    /// With its border.
    pub height: f32,
}

impl Ground {
    /// The whole pitch with +x to the right, from a top left corner.
    pub(super) fn whole(corner: Vec2, width: f32) -> Self {
        let scale = width / (2.0 * (HALF_LENGTH + BORDER));
        let height = scale * 2.0 * (HALF_WIDTH + BORDER);
        let matrix = Mat2::from_diagonal(Vec2::new(scale, -scale));
        let centre = corner + Vec2::new(width, height) / 2.0;
        Self {
            to_drawing: Affine2::from_mat2_translation(matrix, centre),
            halves: &[1.0, -1.0],
            height,
        }
    }

    /// The half that is attacked, with its goal at the top.
    pub(super) fn attacking_half(width: f32) -> Self {
        let scale = width / (2.0 * (HALF_WIDTH + BORDER));
        let matrix = Mat2::from_cols(Vec2::NEG_Y * scale, Vec2::NEG_X * scale);
        let centre = Vec2::new(width / 2.0, scale * (HALF_LENGTH + BORDER));
        let height = centre.y + scale * BORDER;
        Self { to_drawing: Affine2::from_mat2_translation(matrix, centre), halves: &[1.0], height }
    }

    pub(super) fn at(self, place: Vec2) -> Vec2 {
        self.to_drawing.transform_point2(place)
    }

    pub(super) fn lay_grass(self, drawing: &mut Drawing) {
        let near = if self.halves.len() == 1 { 0.0 } else { -HALF_LENGTH };
        let corners = [Vec2::new(near, -HALF_WIDTH), Vec2::new(HALF_LENGTH, HALF_WIDTH)];
        drawing.block(corners.map(|corner| self.at(corner)), GRASS);
    }

    pub(super) fn mark_out(self, drawing: &mut Drawing) {
        let width = (self.to_drawing.matrix2.x_axis.length() * 0.25).clamp(0.5, 1.0);
        // Three sides of a box that is open toward `from`.
        let open_box = |from: f32, to: f32, half_width: f32| {
            let corners = [(from, 1.0), (to, 1.0), (to, -1.0), (from, -1.0)];
            corners.map(|(x, side)| Vec2::new(x, side * half_width)).to_vec()
        };
        let arc = |centre: Vec2, radius: f32, half_angle: f32| -> Vec<Vec2> {
            let angles = (-8_i8..=8).map(|step| half_angle * f32::from(step) / 8.0);
            angles.map(|angle| centre + Vec2::from_angle(angle) * radius).collect()
        };
        let mark = GOAL - Vec2::X * PENALTY_MARK_DISTANCE;
        let outside_the_area = ((PENALTY_AREA_DEPTH - PENALTY_MARK_DISTANCE) / TEN_YARDS).acos();
        let lines = [
            open_box(0.0, HALF_LENGTH, HALF_WIDTH),
            open_box(HALF_LENGTH, HALF_LENGTH - PENALTY_AREA_DEPTH, PENALTY_AREA_HALF_WIDTH),
            open_box(HALF_LENGTH, HALF_LENGTH - GOAL_AREA_DEPTH, GOAL_AREA_HALF_WIDTH),
            open_box(HALF_LENGTH, HALF_LENGTH + 1.4, GOAL_HALF_WIDTH),
            arc(Vec2::ZERO, TEN_YARDS, PI / 2.0),
            arc(mark, -TEN_YARDS, outside_the_area),
        ];
        for &half in self.halves {
            for line in &lines {
                drawing.line(line.iter().map(|&point| self.at(point * half)), width, CHALK);
            }
            drawing.disc(self.at(mark * half), width, CHALK, Ink(GRASS, 0.0));
        }
        drawing.line([1.0, -1.0].map(|side| self.at(Vec2::Y * side * HALF_WIDTH)), width, CHALK);
    }

    /// A drawing of this pitch alone, with so much room under it.
    pub(super) fn drawn(self, width: f32, room: f32) -> Drawing {
        let mut drawing = Drawing::new(width, self.height + room);
        self.lay_grass(&mut drawing);
        self.mark_out(&mut drawing);
        drawing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attackers_left_is_at_the_top_of_the_pitch_and_the_left_of_a_half() {
        let left_corner = Vec2::new(HALF_LENGTH, HALF_WIDTH);
        let whole = Ground::whole(Vec2::ZERO, 100.0).at(left_corner);
        assert!(whole.distance(Vec2::new(100.0, 0.0)) < 4.0, "{whole}");
        let half = Ground::attacking_half(100.0).at(left_corner);
        assert!(half.length() < 4.0, "{half}");
    }
}
