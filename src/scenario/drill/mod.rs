//! A coach's drill, as its file and its editor hold it. `docs/drills.md` gives the format.
//!
//! Places are metres from the middle of the drill's pitch. Home attacks toward +x.

mod capture;
mod faults;
mod file;
mod points;
mod progression;
mod renaming;
mod roster;
mod routine;
mod sequence;
mod setup;
#[cfg(test)]
mod tests;
mod variation;
mod when;
mod who;

use std::collections::BTreeMap;

use bevy::math::Rect;
use serde::{Deserialize, Serialize};

use crate::{
    agent::Role,
    files::{Version, is_default},
    pitch::{Field, MiniGoal, RestartKind, Side, Vec2, Vec3},
};

pub(crate) use faults::{Fault, LONGEST_S, MOST_STEPS, MOST_THINGS, SIZES};
pub(crate) use points::Scoring;
pub(crate) use progression::Progression;
pub(crate) use sequence::Stroke;
pub(crate) use setup::{Practice, sheets_for};
pub(crate) use when::When;
pub(crate) use who::{Team, Who};

fn average() -> f32 {
    0.5
}

fn is_average(value: &f32) -> bool {
    *value == average()
}

fn whole() -> f32 {
    1.0
}

fn is_whole(value: &f32) -> bool {
    *value == whole()
}

fn home() -> Side {
    Side::Home
}

/// A step as a drill writes it, with players named by their shirts.
pub(crate) type Step = crate::agent::script::ScriptStep<Who>;

/// It may be unfinished or absurd: [`Drill::faults`] says whether it can be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drill {
    version: Version<2>,
    #[serde(rename = "drill")]
    pub name: String,
    /// What it is for, and the coaching points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// Length and width.
    pub pitch: Vec2,
    /// The width and height of the goal at each end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goals: Option<Vec2>,
    #[serde(default)]
    pub rules: Rules,
    /// Any one of these ends a repetition well.
    #[serde(default)]
    pub success: Vec<When>,
    /// Any one of these ends it badly.
    #[serde(default)]
    pub stop: Vec<When>,
    /// The ways to score points. With any, a repetition is won by having the most when it ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Vec<Scoring>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub progressions: Vec<Progression>,
    #[serde(default)]
    pub vary: Variation,
    /// Whom a person plays.
    pub trainee: Who,
    pub ball: Ball,
    pub players: Vec<Player>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub zones: Vec<Zone>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mini_goals: Vec<MiniGoal>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cones: Vec<Vec2>,
    /// Words on the diagram.
    #[serde(default, skip_serializing_if = "is_default")]
    pub labels: Vec<(Vec2, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Rules {
    #[serde(skip_serializing_if = "is_default")]
    pub seconds: Option<f32>,
    /// The most that one player may take in a row.
    #[serde(skip_serializing_if = "is_default")]
    pub touches: Option<u8>,
    /// The points that end it at once.
    #[serde(skip_serializing_if = "is_default")]
    pub play_to: Option<u8>,
    pub offside: bool,
    /// Whether play goes on when the ball has gone dead. If not, that ends the repetition.
    pub restarts: bool,
    /// How far everybody's place moves with the ball, from 0, not at all, to 1.
    pub follow: f32,
}

/// What differs from one repetition to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Variation {
    /// The most that a starting place or the end of a run moves, along and across.
    pub place_m: f32,
    /// The most that a wait or a release by the clock comes early or late.
    pub timing_s: f32,
    /// Whether half of the repetitions are on the other wing.
    pub mirror: bool,
    /// The variants that are left out.
    #[serde(skip_serializing_if = "is_default")]
    pub without: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ball {
    pub at: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Vec3,
    /// The team that has the restart, or played it last. A player who starts on the ball has it.
    #[serde(default = "home")]
    pub side: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub restart: Option<RestartKind>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Player {
    pub who: Who,
    pub at: Vec2,
    /// With none it follows from where he stands in his team.
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Option<Role>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Vec2,
    /// Zero is the way he moves, or else toward the ball.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Vec2,
    #[serde(default = "average", skip_serializing_if = "is_average")]
    pub skill: f32,
    #[serde(default = "average", skip_serializing_if = "is_average")]
    pub pace: f32,
    #[serde(default = "average", skip_serializing_if = "is_average")]
    pub mood: f32,
    /// His thinking budget, as a share of the usual one.
    #[serde(default = "whole", skip_serializing_if = "is_whole")]
    pub thinking: f32,
    /// The zone that he may not leave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked_in: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plays: Plays,
    #[serde(default, skip_serializing_if = "is_default")]
    pub script: Vec<Step>,
    /// Other scripts, by name. One name is drawn for each team in each repetition.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variants: BTreeMap<String, Vec<Step>>,
}

/// When a player's cases take over from his script.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Plays {
    /// When it is done. With no script he is free from the start.
    #[default]
    ThenFree,
    Until(When),
    /// Never.
    Scripted,
    /// He is no player at all.
    Mannequin,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Zone {
    pub name: String,
    /// Any two opposite corners.
    pub from: Vec2,
    pub to: Vec2,
}

impl Zone {
    pub(crate) fn area(&self) -> Rect {
        Rect::from_corners(self.from, self.to)
    }
}

impl Player {
    /// Average and free.
    pub(crate) fn new(who: Who, at: Vec2) -> Self {
        Self {
            who,
            at,
            role: None,
            velocity: Vec2::ZERO,
            facing: Vec2::ZERO,
            skill: average(),
            pace: average(),
            mood: average(),
            thinking: whole(),
            locked_in: None,
            plays: Plays::default(),
            script: Vec::new(),
            variants: BTreeMap::new(),
        }
    }

    pub(crate) fn is_keeper(&self) -> bool {
        self.role == Some(Role::Keeper)
    }

    pub(crate) fn is_a_mannequin(&self) -> bool {
        self.plays == Plays::Mannequin
    }

    /// His script and those of his variants.
    pub(crate) fn scripts(&self) -> impl Iterator<Item = &Vec<Step>> {
        [&self.script].into_iter().chain(self.variants.values())
    }

    pub(crate) fn steps_mut(&mut self) -> impl Iterator<Item = &mut Step> {
        self.script.iter_mut().chain(self.variants.values_mut().flatten())
    }
}

impl Drill {
    pub(crate) fn field(&self) -> Field {
        Field::new(self.pitch, self.goals)
    }

    pub(crate) fn player(&self, who: Who) -> Option<&Player> {
        self.players.iter().find(|player| player.who == who)
    }

    /// Names match in any letter case.
    pub(crate) fn zone(&self, name: &str) -> Option<&Zone> {
        self.zones.iter().find(|zone| zone.name.trim().eq_ignore_ascii_case(name.trim()))
    }

    /// With every script and trigger dropped, so that the cases decide from the start.
    pub(crate) fn freed(mut self) -> Self {
        for player in self.players.iter_mut().filter(|it| !it.is_a_mannequin()) {
            (player.plays, player.script, player.variants) = Default::default();
        }
        self.vary.without.clear();
        self
    }
}
