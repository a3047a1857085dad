//! A player of a drill, as a coach names him.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::pitch::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Team {
    Home,
    Away,
    /// Those who play for whoever has the ball.
    Neutral,
}

impl Team {
    pub(crate) fn side(self) -> Option<Side> {
        Side::BOTH.get(self as usize).copied()
    }

    pub(crate) fn plays_for(self, side: Side) -> bool {
        self.side().is_none_or(|own| own == side)
    }
}

impl From<Side> for Team {
    fn from(side: Side) -> Self {
        Self::VARIANTS[side as usize]
    }
}

/// `home:9`, or `neutral:20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Who {
    pub team: Team,
    pub number: u8,
}

impl Who {
    /// Whether both could be in one team with one number.
    pub(crate) fn clashes_with(self, other: Self) -> bool {
        let meet = |side| self.team.plays_for(side) && other.team.plays_for(side);
        self.number == other.number && Side::BOTH.into_iter().any(meet)
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.team, self.number)
    }
}

impl FromStr for Who {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (team, number) = text.split_once(':')?;
            let named = |known: &&Team| known.to_string().eq_ignore_ascii_case(team.trim());
            let number = number.trim().parse().ok().filter(|number| (1..=99).contains(number))?;
            Some(Self { team: *Team::VARIANTS.iter().find(named)?, number })
        };
        let cause = "write home, away or neutral and a number from 1 to 99, such as home:9";
        read().ok_or_else(|| cause.to_owned())
    }
}

impl TryFrom<String> for Who {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Who> for String {
    fn from(who: Who) -> Self {
        who.to_string()
    }
}
