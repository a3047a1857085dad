//! A behaviour network as it stands in its file, and as the editor changes it.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::{agent::Role, files::Version, pitch::Strategy};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Design {
    version: Version<1>,
    /// What it is for. Unlike a comment, this survives being saved from the editor.
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub percepts: Vec<Percept>,
    /// Compound actions.
    #[serde(default)]
    pub actions: Vec<Compound>,
    /// Transitions out of every state, tried before its own.
    #[serde(default)]
    pub anywhere: Vec<Transition>,
    /// It starts in the first.
    pub states: Vec<State>,
}

/// A number from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Percept {
    pub name: String,
    pub from: Input,
    /// Points of input and percept, joined by lines and level beyond the ends.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<(f32, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
pub(crate) enum Input {
    Sense(Sense),
    Own(Vital),
    /// Over the team-mates in these roles, or over all if none is named.
    Least(Vital, Vec<Role>),
    Most(Vital, Vec<Role>),
    Mean(Vital, Vec<Role>),
    /// 1 if all of these claims hold, for some player `A` if they name him.
    Holds(Vec<String>),
    /// Of percepts that are listed earlier.
    Min(Vec<String>),
    Max(Vec<String>),
    Not(String),
}

/// A measure of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub(crate) enum Sense {
    /// Of a 90-minute match.
    Minute,
    /// His team's goals less the other's.
    Lead,
    /// Metres upfield of the halfway line.
    BallDepth,
    BallDistance,
    GoalDistance,
    /// Metres to the nearest opponent.
    Room,
    /// Seconds since the ball last went from one team to the other.
    Spell,
}

/// A measure of one player, which his team-mates know too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumCount, VariantArray)]
pub(crate) enum Vital {
    Stamina,
    Mood,
    Anger,
    Fear,
    Confidence,
    Ambition,
    /// Metres upfield of the halfway line.
    Depth,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Compound {
    pub name: String,
    pub acts: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(deny_unknown_fields)]
pub(crate) enum Action {
    /// Adds a step to the plan. `A` is the target.
    Do(String),
    /// Makes the target a player `A` of whom these claims hold. With none, the state is not entered.
    Select {
        only_if: Vec<String>,
        by: Preference,
    },
    /// Tells the team its strategy, and to stand so many metres further up the pitch.
    Order {
        strategy: Strategy,
        #[serde(default)]
        push_m: f32,
    },
    Become(Instinct),
    /// A compound action that is listed earlier.
    Run(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub(crate) enum Preference {
    Nearest,
    Foremost,
    Hindmost,
    MostRoom,
    MostTrusted,
}

/// In the order of the `instinct` predicate's labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub(crate) enum Instinct {
    #[default]
    Calm,
    /// He takes everybody on.
    Hero,
    /// He wants rid of the ball.
    Rattled,
    /// A keeper goes up for a last corner.
    AllIn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub acts: Vec<Action>,
    /// Its own exits stay shut for this long.
    #[serde(default)]
    pub at_least_s: f32,
    /// The first that is open is taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exits: Vec<Transition>,
}

/// It is open while the percept `when` is above the threshold and the percept `unless` is not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Transition {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unless: Option<String>,
    #[serde(default = "half")]
    pub above: f32,
    pub go: String,
}

fn half() -> f32 {
    0.5
}

/// Names are the same whatever their case and the spaces around them.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}

impl Percept {
    /// Its value for an input.
    pub(crate) fn shaped(&self, input: f32) -> f32 {
        let after = self.curve.partition_point(|&(x, _)| x < input);
        match (after.checked_sub(1).map(|before| self.curve[before]), self.curve.get(after)) {
            (Some((x0, y0)), Some(&(x1, y1))) => y0 + (y1 - y0) * (input - x0) / (x1 - x0),
            (Some((_, y)), None) | (None, Some(&(_, y))) => y,
            (None, None) => input.clamp(0.0, 1.0),
        }
    }
}

impl Design {
    /// Why it cannot run, if it cannot.
    pub(crate) fn fault(&self) -> Option<String> {
        super::compile::compile(String::new(), self.clone()).err().map(|fault| fault.cause)
    }

    /// The text of its file.
    pub(crate) fn text(&self) -> String {
        let style = ron::ser::PrettyConfig::new().depth_limit(2);
        let options = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.to_string_pretty(self, style).expect("a design holds nothing that RON cannot write")
            + "\n"
    }
}
