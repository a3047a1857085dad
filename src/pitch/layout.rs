//! What is set out on the grass: the pitch, and a drill's cones, zones and mini goals.

use bevy::math::Rect;
use serde::{Deserialize, Serialize};

use super::{Field, PlayerId, Side, Vec2, Vec3};

/// The height of a mini goal.
pub(crate) const MINI_GOAL_HEIGHT: f32 = 1.0;
/// A ball that passes a gate higher than this has gone over it.
const GATE_HEIGHT: f32 = 2.0;

/// The default is a full pitch with nothing on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layout {
    pub field: Field,
    /// A drill has no officials on the pitch and no halves.
    pub is_drill: bool,
    pub cones: Vec<Vec2>,
    pub zones: Vec<(String, Rect)>,
    pub mini_goals: Vec<MiniGoal>,
    /// Those who play for whoever has the ball. Each has a place in both teams, home's first,
    /// and is on the pitch in one of them at a time.
    pub neutrals: Vec<[PlayerId; 2]>,
    /// The places that are taken by mannequins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mannequins: Vec<PlayerId>,
    /// The runs and passes that the coach drew.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arrows: Vec<Arrow>,
    /// The part of the pitch that a drill uses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Rect>,
}

/// A run, or else the way of the ball.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arrow {
    pub ends: [Vec2; 2],
    pub is_a_run: bool,
}

/// A small goal, or two poles to play through. Its mouth faces the team that attacks it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MiniGoal {
    pub at: Vec2,
    pub width: f32,
    pub attacked_by: Side,
    /// Going through a gate is no goal, and play goes on.
    #[serde(default)]
    pub is_gate: bool,
}

/// What a team plays toward, seen with that team attacking toward +x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub at: Vec2,
    pub half_width: f32,
    pub kind: TargetKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TargetKind {
    Goal,
    MiniGoal,
    Gate,
    /// It only keeps the ball, around the middle of the pitch.
    Nothing,
}

impl MiniGoal {
    /// Whether a ball that moves along this line goes through it from the front.
    pub(crate) fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        let [before, after] = [from, to].map(|at| (at.x - self.at.x) * self.attacked_by.forward());
        let at = from.lerp(to, before / (before - after));
        let height = if self.is_gate { GATE_HEIGHT } else { MINI_GOAL_HEIGHT };
        before <= 0.0 && after > 0.0 && (at.y - self.at.y).abs() < self.width / 2.0 && at.z < height
    }
}

impl Layout {
    /// False only for one that was read from a damaged file.
    pub(crate) fn is_possible(&self) -> bool {
        let is_a_goal = |goal: &MiniGoal| goal.at.is_finite() && goal.width > 0.0;
        self.field.is_possible() && self.mini_goals.iter().all(is_a_goal)
    }

    /// The mini goal or gate of `side`'s that is nearest to the ball, or else the goal.
    pub(crate) fn target(&self, side: Side, ball: Vec2) -> Target {
        let theirs = self.mini_goals.iter().filter(|goal| goal.attacked_by == side);
        match theirs.min_by(|a, b| a.at.distance(ball).total_cmp(&b.at.distance(ball))) {
            Some(goal) => Target {
                at: side.turn(goal.at),
                half_width: goal.width / 2.0,
                kind: if goal.is_gate { TargetKind::Gate } else { TargetKind::MiniGoal },
            },
            None if self.field.has_goals() => Target {
                at: self.field.goal(),
                half_width: self.field.goal_half_width,
                kind: TargetKind::Goal,
            },
            None => Target { at: Vec2::ZERO, half_width: 0.0, kind: TargetKind::Nothing },
        }
    }

    pub(crate) fn is_neutral(&self, player: PlayerId) -> bool {
        self.neutrals.as_flattened().contains(&player)
    }
}
