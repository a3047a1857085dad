//! A pitch of any size, centred on the origin, and its markings.

use serde::{Deserialize, Serialize};

use super::{Vec2, geometry::*};

/// Markings shrink with the pitch, but no further than this.
const LEAST_SCALE: f32 = 0.25;

/// The lines and the goals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Field {
    pub half_length: f32,
    pub half_width: f32,
    /// Zero if there are no goals.
    pub goal_half_width: f32,
    pub goal_height: f32,
    /// The size of the areas and of the distances at restarts, against the Laws'.
    pub scale: f32,
    /// Whether opponents go back to their own half for a goal kick, as small children's do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_a_retreat_line: bool,
}

impl Default for Field {
    fn default() -> Self {
        Self::FULL
    }
}

impl Field {
    pub(crate) const FULL: Self = Self {
        half_length: HALF_LENGTH,
        half_width: HALF_WIDTH,
        goal_half_width: GOAL_HALF_WIDTH,
        goal_height: GOAL_HEIGHT,
        scale: 1.0,
        has_a_retreat_line: false,
    };

    /// From its length and width, and the width and height of its goals.
    pub(crate) fn new(size: Vec2, goals: Option<Vec2>) -> Self {
        let goal = goals.unwrap_or_default();
        Self {
            half_length: size.x / 2.0,
            half_width: size.y / 2.0,
            goal_half_width: goal.x / 2.0,
            goal_height: goal.y,
            scale: (size.x / (2.0 * HALF_LENGTH)).clamp(LEAST_SCALE, 1.0),
            has_a_retreat_line: false,
        }
    }

    /// Refuses a length and a width that no match, drill or import may have.
    pub(crate) fn check_size(Vec2 { x: length, y: width }: Vec2) -> Result<(), String> {
        let fits = (5.0..=130.0).contains(&length) && (5.0..=100.0).contains(&width);
        fits.then_some(()).ok_or_else(|| {
            format!("a pitch is 5 to 130 m long and 5 to 100 m wide, not {length} by {width}")
        })
    }

    /// Whether a match, a drill or an import could have had it.
    pub(super) fn is_possible(&self) -> bool {
        Self::check_size(2.0 * self.corner()).is_ok()
            && (0.0..=GOAL_HALF_WIDTH).contains(&self.goal_half_width)
            && (0.0..=GOAL_HEIGHT).contains(&self.goal_height)
            && (LEAST_SCALE..=1.0).contains(&self.scale)
    }

    pub(crate) fn has_goals(&self) -> bool {
        self.goal_half_width > 0.0
    }

    /// The middle of the goal line at the +x end.
    pub(crate) fn goal(&self) -> Vec2 {
        Vec2::new(self.half_length, 0.0)
    }

    /// The corner at +x and +y.
    pub(crate) fn corner(&self) -> Vec2 {
        Vec2::new(self.half_length, self.half_width)
    }

    /// Its length and width as shares of a full pitch's.
    pub(crate) fn stretch(&self) -> Vec2 {
        self.corner() / Self::FULL.corner()
    }

    /// The depth and half of the width of the penalty area.
    pub(crate) fn penalty_area(&self) -> Vec2 {
        self.area(Vec2::new(PENALTY_AREA_DEPTH, PENALTY_AREA_HALF_WIDTH), 2.0)
    }

    /// The same of the goal area.
    pub(crate) fn goal_area(&self) -> Vec2 {
        self.area(Vec2::new(GOAL_AREA_DEPTH, GOAL_AREA_HALF_WIDTH), 1.0)
    }

    fn area(&self, full: Vec2, least_beyond_post: f32) -> Vec2 {
        let scaled = full * self.scale;
        scaled.with_y(scaled.y.max(self.goal_half_width + least_beyond_post).min(self.half_width))
    }

    /// The one at the +x end.
    pub(crate) fn penalty_mark(&self) -> Vec2 {
        Vec2::new(self.half_length - PENALTY_MARK_DISTANCE * self.scale, 0.0)
    }

    /// The centre circle's radius, and the distance that opponents keep at most restarts.
    pub(crate) fn ten_yards(&self) -> f32 {
        TEN_YARDS * self.scale
    }

    /// Whether a point is in the penalty area at the +x end. Lines belong to the area.
    pub(crate) fn in_penalty_area(&self, point: Vec2) -> bool {
        let area = self.penalty_area();
        self.has_goals() && point.x >= self.half_length - area.x && point.y.abs() <= area.y
    }

    /// The same for the goal area.
    pub(crate) fn in_goal_area(&self, point: Vec2) -> bool {
        let area = self.goal_area();
        self.has_goals() && point.x >= self.half_length - area.x && point.y.abs() <= area.y
    }

    /// The nearest point at least `margin` inside the lines. A negative margin reaches outside.
    pub(crate) fn within_lines(&self, point: Vec2, margin: f32) -> Vec2 {
        let corner = self.corner() - margin;
        point.clamp(-corner, corner)
    }

    /// The same with a margin that shrinks with the markings.
    pub(crate) fn well_within(&self, point: Vec2, margin: f32) -> Vec2 {
        self.within_lines(point, margin * self.scale)
    }

    /// The nearest place by the boards, clear of the goals.
    pub(crate) fn way_off(&self, from: Vec2) -> Vec2 {
        let to_go = self.corner() - from.abs();
        let outside = (self.corner() + RUN_OFF - 0.7).copysign(from);
        match to_go.y < to_go.x || from.y.abs() < 5.0 && to_go.x > 7.5 {
            true => from.with_y(outside.y),
            false => outside.with_y(from.y.abs().max(6.0).copysign(from.y)),
        }
    }
}
