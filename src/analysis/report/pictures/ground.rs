//! The pitch under a map.

use std::f32::consts::PI;

use bevy::math::{Affine2, Mat2, Rect};

use crate::{
    pitch::{
        Colour, Field, Vec2,
        geometry::{HALF_LENGTH, HALF_WIDTH},
    },
    plot::drawing::{Drawing, Ink},
};

pub(super) const GRASS: Colour = Colour(243, 247, 243);
const CHALK: Ink = Ink(Colour(60, 80, 70), 0.42);
/// The room round the lines, in metres.
const BORDER: f32 = 1.8;

/// Where a pitch lies in a drawing.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    field: Field,
    grass: Colour,
    chalk: Ink,
    to_drawing: Affine2,
    /// The sign of x in each half that is shown.
    halves: &'static [f32],
    /// With its border.
    pub(super) height: f32,
}

impl Ground {
    fn new(matrix: Mat2, centre: Vec2, halves: &'static [f32], height: f32) -> Self {
        let to_drawing = Affine2::from_mat2_translation(matrix, centre);
        Self { field: Field::FULL, grass: GRASS, chalk: CHALK, to_drawing, halves, height }
    }

    /// `view` of any pitch, as large as fits into the middle of a drawing of this size.
    pub(crate) fn showing(field: Field, view: Rect, size: Vec2) -> Self {
        let scale = (size / view.size()).min_element();
        let matrix = Mat2::from_diagonal(Vec2::new(scale, -scale));
        Self {
            field,
            ..Self::new(matrix, size / 2.0 - matrix * view.center(), &[1.0, -1.0], size.y)
        }
    }

    pub(crate) fn in_colours(self, grass: Colour, chalk: Ink) -> Self {
        Self { grass, chalk, ..self }
    }

    /// The whole pitch with +x to the right, from a top left corner.
    pub(super) fn whole(corner: Vec2, width: f32) -> Self {
        let scale = width / (2.0 * (HALF_LENGTH + BORDER));
        let height = scale * 2.0 * (HALF_WIDTH + BORDER);
        let matrix = Mat2::from_diagonal(Vec2::new(scale, -scale));
        let centre = corner + Vec2::new(width, height) / 2.0;
        Self::new(matrix, centre, &[1.0, -1.0], height)
    }

    /// The half that is attacked, with its goal at the top.
    pub(super) fn attacking_half(width: f32) -> Self {
        let scale = width / (2.0 * (HALF_WIDTH + BORDER));
        let matrix = Mat2::from_cols(Vec2::NEG_Y * scale, Vec2::NEG_X * scale);
        let centre = Vec2::new(width / 2.0, scale * (HALF_LENGTH + BORDER));
        let height = centre.y + scale * BORDER;
        Self::new(matrix, centre, &[1.0], height)
    }

    pub(crate) fn at(self, place: Vec2) -> Vec2 {
        self.to_drawing.transform_point2(place)
    }

    /// The place on the pitch at this point of the drawing.
    pub(crate) fn place_under(self, point: Vec2) -> Vec2 {
        self.to_drawing.inverse().transform_point2(point)
    }

    /// The length of a metre in the drawing.
    pub(crate) fn scale(self) -> f32 {
        self.to_drawing.matrix2.x_axis.length()
    }

    pub(crate) fn lay_grass(self, drawing: &mut Drawing) {
        let far = self.field.corner();
        let near = if self.halves.len() == 1 { -far.with_x(0.0) } else { -far };
        drawing.block([near, far].map(|corner| self.at(corner)), self.grass);
    }

    /// A pitch without goals has only its outline.
    pub(crate) fn mark_out(self, drawing: &mut Drawing) {
        let (field, chalk, width) = (self.field, self.chalk, (self.scale() * 0.25).clamp(0.5, 1.0));
        // Three sides of a box that is open toward `from`.
        let open_box = |from: f32, to: f32, half_width: f32| {
            let corners = [(from, 1.0), (to, 1.0), (to, -1.0), (from, -1.0)];
            corners.map(|(x, side)| Vec2::new(x, side * half_width)).to_vec()
        };
        let arc = |centre: Vec2, radius: f32, half_angle: f32| -> Vec<Vec2> {
            let angles = (-8_i8..=8).map(|step| half_angle * f32::from(step) / 8.0);
            angles.map(|angle| centre + Vec2::from_angle(angle) * radius).collect()
        };
        let (end, mark, radius) = (field.half_length, field.penalty_mark(), field.ten_yards());
        let [area, goal_area] = [field.penalty_area(), field.goal_area()];
        let lines = [
            open_box(0.0, end, field.half_width),
            open_box(end, end - area.x, area.y),
            open_box(end, end - goal_area.x, goal_area.y),
            open_box(end, end + 1.4, field.goal_half_width),
            arc(Vec2::ZERO, radius, PI / 2.0),
            arc(mark, -radius, ((mark.x - end + area.x) / radius).acos()),
        ];
        for &half in self.halves {
            for line in if field.has_goals() { &lines[..] } else { &lines[..1] } {
                drawing.line(line.iter().map(|&point| self.at(point * half)), width, chalk);
            }
        }
        if field.has_goals() {
            for &half in self.halves {
                drawing.disc(self.at(mark * half), width, chalk, Ink(GRASS, 0.0));
            }
            let halfway = [1.0, -1.0].map(|side| self.at(Vec2::Y * side * field.half_width));
            drawing.line(halfway, width, chalk);
        }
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
