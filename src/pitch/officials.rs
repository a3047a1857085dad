//! The referee and his assistants, what they can signal, and what they should have given.

use serde::{Deserialize, Serialize};

use super::{Card, Foul, Happening, Offence, PlayerId, RestartKind, Severity, Side, Tick, Vec2};

/// The referee or an assistant, in the order of [`Snapshot::officials`](super::Snapshot::officials).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
pub(crate) enum Official {
    Referee,
    /// On the half that home attacks.
    #[strum(to_string = "Assistant 1")]
    FirstAssistant,
    #[strum(to_string = "Assistant 2")]
    SecondAssistant,
}

impl Official {
    /// The assistant who judges this team's offsides.
    pub(crate) fn watching(attackers: Side) -> Self {
        [Self::FirstAssistant, Self::SecondAssistant][attackers as usize]
    }

    /// The team whose offsides he judges.
    pub(crate) fn attackers(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| Self::watching(side) == self)
    }

    /// The assistant who signals a ball that goes out here, if it is on one of his two lines.
    pub(crate) fn on_the_line(at: Vec2, is_a_touchline: bool) -> Option<Self> {
        let attackers = if at.x > 0.0 { Side::Home } else { Side::Away };
        (!is_a_touchline || attackers.turn(at).y < 0.0).then_some(Self::watching(attackers))
    }
}

/// What a person in an official's seat tells the players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Signal {
    /// Play stops, and waits for what he gives.
    Whistle,
    Advantage,
    /// For offside.
    Flag(Official),
    /// Play must be stopped. With no restart, the one that there would otherwise be stands.
    Give {
        restart: Option<(RestartKind, Side)>,
        card: Option<(PlayerId, Card)>,
    },
}

/// What officials who saw everything would have given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Due {
    /// What for.
    pub cause: Cause,
    /// The restart.
    pub restart: RestartKind,
    /// Who takes it.
    pub side: Side,
    /// The offender's card, if play is stopped for it.
    pub card: Option<Card>,
    /// Whether the team that was fouled does better to play on.
    pub is_advantage: bool,
}

/// Why play should stop. Each is as the [`Happening`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Cause {
    Foul(Foul),
    Offside { by: PlayerId, passer: PlayerId, played_at: Tick, margin_m: f32, touched: bool },
    Offence { offence: Offence, by: PlayerId },
    Out { last: Option<PlayerId> },
}

impl Due {
    /// With the advantage played if there is one. An attack that goes on was not stopped, so then
    /// only the deed has a card.
    pub(crate) fn card_as_played(&self) -> Option<Card> {
        let is_careless =
            matches!(self.cause, Cause::Foul(it) if it.severity == Severity::Careless);
        self.card.filter(|_| !(self.is_advantage && is_careless))
    }
}

impl Cause {
    pub(crate) fn offender(self) -> Option<PlayerId> {
        match self {
            Self::Foul(Foul { by, .. }) | Self::Offside { by, .. } | Self::Offence { by, .. } => {
                Some(by)
            }
            Self::Out { .. } => None,
        }
    }

    /// The event that there is when it is given.
    pub(crate) fn given(self) -> Happening {
        match self {
            Self::Foul(foul) => Happening::Foul(foul),
            Self::Offside { by, passer, played_at, margin_m, touched } => {
                Happening::Offside { by, passer, played_at, margin_m, touched }
            }
            Self::Offence { offence, by } => {
                Happening::Offence { offence, side: by.side(), by: Some(by), margin_m: None }
            }
            Self::Out { last } => Happening::Out { last },
        }
    }
}
