//! Restarts as data: who takes one, how, and where the others stand and run.

mod casting;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Role, cases::Claim};
use crate::{
    files::{Within, is_default, suggestion},
    pitch::{TEAM_SIZE, Vec2},
};

pub(super) use casting::Casting;

/// How the taker plays it, in the order of the `routine` predicate's labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Landmark {
    #[default]
    Goal,
    OwnGoal,
    Ball,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spot(Within<-105_000, 105_000>, Within<-68_000, 68_000>);

impl From<Vec2> for Spot {
    /// To a tenth.
    fn from(offset: Vec2) -> Self {
        let most = Vec2::new(105.0, 68.0);
        let offset = (offset.clamp(-most, most) * 10.0).round() / 10.0;
        Self(Within(offset.x), Within(offset.y))
    }
}

/// What he does after the delivery, in the order of the `sequel` predicate's labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Sequel {
    #[default]
    None,
    /// If it comes to him, to one who finishes.
    FlicksOn,
    Finishes,
}

/// A role, or a shirt number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    Role(Role),
    Number(u8),
}

/// Those who may take a part, best first: `winger or midfielder`, `number 7 or winger`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Choices(pub Vec<Named>);

/// One player's part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Runner {
    pub who: Choices,
    pub at: Spot,
    /// Where he runs as the taker steps up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run: Option<Spot>,
    /// Whether the ball may be meant for him.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Sequel,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Routine {
    pub name: String,
    pub only_if: Vec<Claim>,
    /// Among those that apply, each is chosen in proportion to this.
    pub often: Option<Within<1, 1_000_000>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub taker: Choices,
    #[serde(default)]
    pub delivery: Delivery,
    #[serde(default)]
    pub from: Landmark,
    /// A man for each, as far as there are any.
    #[serde(default)]
    pub wall: Vec<Choices>,
    #[serde(default)]
    pub parts: Vec<Runner>,
    /// The others take their places as if the ball were here.
    pub rest_around: Option<Spot>,
}

impl Routine {
    /// Beside the standard ones, which add up to about ten, a coach's own is nearly always chosen.
    pub(crate) const A_COACHS_OFTEN: f32 = 1000.0;

    pub(crate) fn is_a_coachs(&self) -> bool {
        self.often.is_some_and(|it| it.0 >= Self::A_COACHS_OFTEN)
    }

    /// Follows a player who changes his number.
    pub(crate) fn renumber(&mut self, old: u8, new: u8) {
        let all = self
            .parts
            .iter_mut()
            .map(|it| &mut it.who)
            .chain(&mut self.wall)
            .chain([&mut self.taker]);
        let names = all.flat_map(|it| &mut it.0).filter(|it| **it == Named::Number(old));
        names.for_each(|it| *it = Named::Number(new));
    }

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

impl From<Choices> for String {
    fn from(choices: Choices) -> Self {
        let words = choices.0.iter().map(|named| match *named {
            Named::Role(role) => word(role).to_owned(),
            Named::Number(number) => format!("number {number}"),
        });
        Vec::from_iter(words).join(" or ")
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", String::from(self.clone()))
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
        let parts = parts.iter().map(|Runner { who, at, run, target, then }| {
            let run = run.map_or(String::new(), |run| format!(", run: {run}"));
            let then =
                if *then == Sequel::None { String::new() } else { format!(", then: {then:?}") };
            format!("(who: {who}, at: {at}{run}, target: {target}{then})")
        });
        let wall = Vec::from_iter(wall.iter().map(ToString::to_string)).join(", ");
        write!(f, ", wall: [{wall}], parts: [{}])", Vec::from_iter(parts).join(", "))
    }
}
