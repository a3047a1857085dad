//! Where play can be seen from. The window turns each into a picture, and a lesson stores them.

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Figure, Official, PLAYERS, PlayerId, Snapshot, TeamSheets, Vec2};

/// Anyone who is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Component)]
pub(crate) enum Person {
    Player(PlayerId),
    Official(Official),
}

impl Person {
    /// The players and then the officials.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let officials = Official::VARIANTS.iter().copied().map(Self::Official);
        PlayerId::all().map(Self::Player).chain(officials)
    }

    /// His place in [`Person::all`].
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Player(player) => player.index(),
            Self::Official(official) => PLAYERS + official as usize,
        }
    }

    pub(crate) fn figure(self, snapshot: &Snapshot) -> &Figure {
        match self {
            Self::Player(player) => &snapshot.players[player.index()],
            Self::Official(official) => &snapshot.officials[official as usize],
        }
    }
}

/// A camera that the ground provides.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
pub(crate) enum Stock {
    Broadcast,
    Overhead,
    /// Tight on the ball.
    Close,
    /// In line with the offside line.
    Offside,
    #[strum(to_string = "Goal line")]
    GoalLine,
    #[strum(to_string = "Behind goal")]
    BehindGoal,
    /// Low, and side on to the nearest challenge.
    Contact,
}

/// A way of seeing a replay.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Angle {
    Stock(Stock),
    Eyes(Person),
    Free(Orbit),
}

/// A free camera's place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Orbit {
    pub pivot: Vec2,
    /// The unit direction along the grass in which it looks.
    pub heading: Vec2,
    /// Radians below the horizon.
    pub dip: f32,
    pub distance_m: f32,
}

impl Orbit {
    /// False only for one that was read from a damaged file.
    pub(crate) fn is_possible(&self) -> bool {
        self.pivot.abs().max_element() < 200.0
            && (self.heading.length() - 1.0).abs() < 0.05
            && (0.0..1.57).contains(&self.dip)
            && (1.0..=200.0).contains(&self.distance_m)
    }
}

impl Angle {
    pub(crate) fn name(self, sheets: &TeamSheets) -> String {
        match self {
            Self::Stock(stock) => stock.to_string(),
            Self::Eyes(Person::Player(player)) => format!("Eyes of {}", sheets.name(player)),
            Self::Eyes(Person::Official(official)) => official.to_string(),
            Self::Free(_) => "Free".to_owned(),
        }
    }
}
