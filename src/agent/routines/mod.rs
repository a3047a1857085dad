//! Restarts as data: who takes one, how, and where the others stand and run.

mod casting;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::Deserialize;
use strum::VariantArray;

pub(super) use casting::Casting;

use super::{Role, cases::Claim};
use crate::{
    files::{Within, suggestion},
    pitch::TEAM_SIZE,
};

/// How the taker plays it, in the order of the `routine` predicate's labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Delivery {
    /// The other team has the restart.
    #[default]
    Theirs,
    Short,
    Long,
    Cross,
    Shot,
}

/// What a spot is measured from. Its x is upfield, and its y is toward the ball's touchline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
enum Landmark {
    #[default]
    Goal,
    OwnGoal,
    Ball,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
struct Spot(Within<-105_000, 105_000>, Within<-68_000, 68_000>);

/// A role, or a shirt number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Named {
    Role(Role),
    Number(u8),
}

/// Those who may take a part, best first: `winger or midfielder`, `number 7 or winger`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
struct Choices(Vec<Named>);

/// One player's part.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Runner {
    who: Choices,
    at: Spot,
    /// Where he runs as the taker steps up.
    run: Option<Spot>,
    /// Whether the ball may be meant for him.
    #[serde(default)]
    target: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Routine {
    pub name: String,
    only_if: Vec<Claim>,
    /// Among those that apply, each is chosen in proportion to this.
    often: Option<Within<1, 1_000_000>>,
    #[serde(default)]
    taker: Choices,
    #[serde(default)]
    delivery: Delivery,
    #[serde(default)]
    from: Landmark,
    /// A man for each, as far as there are any.
    #[serde(default)]
    wall: Vec<Choices>,
    #[serde(default)]
    parts: Vec<Runner>,
    /// The others take their places as if the ball were here.
    rest_around: Option<Spot>,
}

impl Routine {
    /// Why it cannot be played, if it cannot.
    pub(crate) fn fault(&self) -> Option<String> {
        let is_about_a_player = |claim: &&Claim| claim.0.agents().next().is_some();
        let count = self.wall.len() + self.parts.len() + usize::from(!self.taker.0.is_empty());
        let is_passed = !matches!(self.delivery, Delivery::Theirs | Delivery::Shot);
        if let Some(claim) = self.only_if.iter().find(is_about_a_player) {
            Some(format!("`{claim}` names an agent, and the whole team must read a routine alike"))
        } else if count > TEAM_SIZE {
            Some(format!("it has parts for {count} players, and a team has {TEAM_SIZE}"))
        } else if self.taker.0.is_empty() != (self.delivery == Delivery::Theirs) {
            Some("it needs both a `taker` and a `delivery`, or neither".to_owned())
        } else if is_passed && !self.parts.iter().any(|part| part.target) {
            Some("its delivery needs a part with `target: true`".to_owned())
        } else {
            None
        }
    }
}

fn word(role: Role) -> &'static str {
    super::context::Predicate::Role.labels()[role as usize]
}

impl TryFrom<String> for Choices {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        let named = |name: &str| {
            let number = name.strip_prefix("number ").and_then(|number| number.parse().ok());
            let roles = || Role::VARIANTS.iter().copied();
            let role = roles().find(|&role| word(role).eq_ignore_ascii_case(name));
            number.map(Named::Number).or(role.map(Named::Role)).ok_or_else(|| {
                let hint = suggestion(name, roles().map(word));
                format!("`{name}` is neither a role nor a shirt such as `number 7`{hint}")
            })
        };
        text.split(" or ").map(named).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = self.0.iter().map(|named| match *named {
            Named::Role(role) => word(role).to_owned(),
            Named::Number(number) => format!("number {number}"),
        });
        write!(f, "{:?}", Vec::from_iter(words).join(" or "))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.0.0, self.1.0)
    }
}

impl fmt::Display for Routine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, only_if, often, taker, delivery, from, wall, parts, rest_around } = self;
        let claims = Vec::from_iter(only_if.iter().map(ToString::to_string));
        write!(f, "(name: {name:?}, only_if: {claims:?}, from: {from:?}")?;
        if let Some(often) = often {
            write!(f, ", often: {}", often.0)?;
        }
        if !taker.0.is_empty() {
            write!(f, ", taker: {taker}, delivery: {delivery:?}")?;
        }
        if let Some(spot) = rest_around {
            write!(f, ", rest_around: {spot}")?;
        }
        let parts = parts.iter().map(|Runner { who, at, run, target }| {
            let run = run.map_or(String::new(), |run| format!(", run: {run}"));
            format!("(who: {who}, at: {at}{run}, target: {target})")
        });
        let wall = Vec::from_iter(wall.iter().map(ToString::to_string)).join(", ");
        write!(f, ", wall: [{wall}], parts: [{}])", Vec::from_iter(parts).join(", "))
    }
}
