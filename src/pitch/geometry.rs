//! The markings of a 105 by 68 metre pitch.

use super::{Field, Vec2};

pub(crate) const HALF_LENGTH: f32 = 52.5;
pub(crate) const HALF_WIDTH: f32 = 34.0;
pub(crate) const BALL_RADIUS: f32 = 0.11;
pub(crate) const GRAVITY_MPS2: f32 = 9.81;
pub(crate) const GOAL_HALF_WIDTH: f32 = 3.66;
pub(crate) const GOAL_HEIGHT: f32 = 2.44;
pub(crate) const GOAL_DEPTH: f32 = 2.0;
pub(crate) const POST_RADIUS: f32 = 0.06;
pub(crate) const PENALTY_AREA_DEPTH: f32 = 16.5;
pub(crate) const PENALTY_AREA_HALF_WIDTH: f32 = 20.16;
pub(crate) const GOAL_AREA_DEPTH: f32 = 5.5;
pub(crate) const GOAL_AREA_HALF_WIDTH: f32 = 9.16;
pub(crate) const PENALTY_MARK_DISTANCE: f32 = 11.0;
/// The centre circle's radius, and the distance that opponents keep at most restarts.
pub(crate) const TEN_YARDS: f32 = 9.15;
pub(crate) const BOARD_HEIGHT: f32 = 0.95;
/// The grass between the lines and the boards.
pub(crate) const RUN_OFF: f32 = 4.0;

/// The middle of the goal at the +x end.
pub(crate) const GOAL: Vec2 = Vec2::new(HALF_LENGTH, 0.0);

/// The nearest point at least `margin` inside the lines. A negative margin reaches outside.
pub(crate) fn within_lines(point: Vec2, margin: f32) -> Vec2 {
    Field::FULL.within_lines(point, margin)
}

/// How far along the segment, from 0 to 1, it passes nearest to `point`.
pub(crate) fn nearest_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    let path = to - from;
    ((point - from).dot(path) / path.length_squared().max(1e-9)).clamp(0.0, 1.0)
}
