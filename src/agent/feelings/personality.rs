//! What a player is like, and the feelings that a coach can set.

use serde::{Deserialize, Serialize};

use super::Craft;
use crate::{
    agent::cases::{as_entries, entries},
    files::Within,
};

/// One of a player's feelings or traits. The numbers are team-mates' shirts, or his own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Dial {
    Mood,
    Anger,
    Fear,
    Happiness(u8),
    Trust(u8),
    Capability(u8, Craft),
    Cheer,
    Sensitivity,
    Temper,
    Nerve,
    Ambition,
}

impl Dial {
    pub(crate) fn shirt(self) -> Option<u8> {
        match self {
            Self::Happiness(shirt) | Self::Trust(shirt) | Self::Capability(shirt, _) => Some(shirt),
            _ => None,
        }
    }
}

/// What a coach does to a dial.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Turn {
    /// It has this value now, and changes as usual from there.
    Set(f32),
    Freeze(f32),
}

/// Each trait is from 0 to 1, and 0.5 is average.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Personality {
    /// The happiness that he returns to.
    pub(super) cheer: Within<0, 1000>,
    /// How much events move his happiness.
    pub(super) sensitivity: Within<0, 1000>,
    /// How quickly he angers.
    pub(super) temper: Within<0, 1000>,
    /// How well he resists fear.
    pub(super) nerve: Within<0, 1000>,
    /// How much he wants to go forward and score.
    pub(super) ambition: Within<0, 1000>,
    #[serde(
        deserialize_with = "entries",
        serialize_with = "as_entries",
        skip_serializing_if = "Vec::is_empty"
    )]
    set: Vec<(Dial, Within<0, 1000>)>,
    #[serde(
        deserialize_with = "entries",
        serialize_with = "as_entries",
        skip_serializing_if = "Vec::is_empty"
    )]
    freeze: Vec<(Dial, Within<0, 1000>)>,
}

impl Default for Personality {
    fn default() -> Self {
        let average = Within(0.5);
        Self {
            cheer: average,
            sensitivity: average,
            temper: average,
            nerve: average,
            ambition: average,
            set: Vec::new(),
            freeze: Vec::new(),
        }
    }
}

impl Personality {
    /// Without whatever is about a shirt that `is_worn` denies.
    pub(crate) fn keep_to(&mut self, is_worn: impl Fn(u8) -> bool) {
        for turns in [&mut self.set, &mut self.freeze] {
            turns.retain(|(dial, _)| dial.shirt().is_none_or(&is_worn));
        }
    }

    /// Follows a team-mate who changes his number.
    pub(crate) fn renumber(&mut self, old: u8, new: u8) {
        for (dial, _) in self.set.iter_mut().chain(&mut self.freeze) {
            if let Dial::Happiness(shirt) | Dial::Trust(shirt) | Dial::Capability(shirt, _) = dial
                && *shirt == old
            {
                *shirt = new;
            }
        }
    }

    /// What his coach has fixed before the match.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Dial, Turn)> + '_ {
        let set = self.set.iter().map(|&(dial, value)| (dial, Turn::Set(value.0)));
        set.chain(self.freeze.iter().map(|&(dial, value)| (dial, Turn::Freeze(value.0))))
    }
}
