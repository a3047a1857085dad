//! A decision, its restart and its card, which a referee is asked for together.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::pitch::{Card, Cause, Due, Offence, RestartKind};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
pub(crate) enum Decision {
    #[default]
    #[strum(to_string = "No offence")]
    NoOffence,
    Foul,
    Handball,
    Offside,
    Simulation,
    #[strum(to_string = "Another offence")]
    Other,
}

/// How play goes on.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
pub(crate) enum Resumption {
    #[default]
    #[strum(to_string = "Play on")]
    PlayOn,
    Advantage,
    #[strum(to_string = "Direct free kick")]
    DirectFreeKick,
    #[strum(to_string = "Indirect free kick")]
    IndirectFreeKick,
    Penalty,
    #[strum(to_string = "Another restart")]
    Other,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
pub(crate) enum Sanction {
    #[default]
    #[strum(to_string = "No card")]
    NoCard,
    #[strum(to_string = "Yellow card")]
    Yellow,
    #[strum(to_string = "Red card")]
    Red,
}

/// The default is that nothing is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ruling {
    pub decision: Decision,
    pub restart: Resumption,
    pub card: Sanction,
}

impl From<Cause> for Decision {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Foul(foul) if foul.on.is_some() => Self::Foul,
            Cause::Foul(_) => Self::Handball,
            Cause::Offside { .. } => Self::Offside,
            Cause::Offence { offence: Offence::Simulation, .. } => Self::Simulation,
            Cause::Offence { .. } => Self::Other,
            Cause::Out { .. } => Self::NoOffence,
        }
    }
}

impl From<RestartKind> for Resumption {
    fn from(kind: RestartKind) -> Self {
        match kind {
            RestartKind::FreeKick => Self::DirectFreeKick,
            RestartKind::IndirectFreeKick => Self::IndirectFreeKick,
            RestartKind::Penalty => Self::Penalty,
            _ => Self::Other,
        }
    }
}

impl From<Option<Card>> for Sanction {
    fn from(card: Option<Card>) -> Self {
        card.map_or(Self::NoCard, |it| if it == Card::Red { Self::Red } else { Self::Yellow })
    }
}

impl Sanction {
    pub(crate) fn card(self) -> Option<Card> {
        [None, Some(Card::Yellow), Some(Card::Red)][self as usize]
    }
}

impl From<Option<Due>> for Ruling {
    fn from(due: Option<Due>) -> Self {
        due.map_or(Self::default(), |due| Self {
            decision: due.cause.into(),
            restart: if due.is_advantage { Resumption::Advantage } else { due.restart.into() },
            card: due.card_as_played().into(),
        })
    }
}

impl Ruling {
    /// Why no referee could give it, if its restart does not go with its decision.
    pub(crate) fn contradiction(self) -> Option<&'static str> {
        match (self.decision, self.restart) {
            (Decision::NoOffence, Resumption::PlayOn | Resumption::Other) => None,
            (Decision::NoOffence, _) => Some("That restart needs an offence."),
            (_, Resumption::PlayOn) => Some("An offence needs a restart, or an advantage."),
            _ => None,
        }
    }

    /// Whether the other has the same decision, the same restart and the same card.
    pub(crate) fn agreement(self, other: Self) -> [bool; 3] {
        [self.decision == other.decision, self.restart == other.restart, self.card == other.card]
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rest = format!("{}, {}", self.restart, self.card).to_lowercase();
        f.pad(&format!("{}, {rest}", self.decision))
    }
}
