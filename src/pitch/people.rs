//! Teams and players, by name and number.

use std::{collections::BTreeMap, fmt, ops::Index, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Happening, MatchEvent, Vec2};

pub(crate) const TEAM_SIZE: usize = 11;
pub(crate) const PLAYERS: usize = 2 * TEAM_SIZE;

/// One of the two teams.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    /// Attacks toward +x.
    Home,
    /// Attacks toward −x.
    Away,
}

impl Side {
    /// Home, then away.
    pub const BOTH: [Self; 2] = [Self::Home, Self::Away];

    /// The other team.
    pub fn opponents(self) -> Self {
        match self {
            Self::Home => Self::Away,
            Self::Away => Self::Home,
        }
    }

    /// The sign of x at the goal that this team attacks.
    pub fn forward(self) -> f32 {
        match self {
            Self::Home => 1.0,
            Self::Away => -1.0,
        }
    }

    /// Turns a point or direction so that this team attacks toward +x, or back again.
    pub(crate) fn turn(self, point: Vec2) -> Vec2 {
        point * self.forward()
    }

    pub(crate) fn players(self) -> impl Iterator<Item = PlayerId> + Clone {
        (0..TEAM_SIZE).map(move |place| PlayerId::new(self, place))
    }
}

/// A player's place in the match: home's eleven, keeper first, then away's. A substitute takes
/// over the place of the player whom he replaces.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    bevy::ecs::component::Component,
)]
#[serde(try_from = "u8", into = "u8")]
pub struct PlayerId(u8);

impl PlayerId {
    pub(crate) fn new(side: Side, place: usize) -> Self {
        debug_assert!(place < TEAM_SIZE);
        Self((side as usize * TEAM_SIZE + place) as u8)
    }

    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < PLAYERS);
        Self(index as u8)
    }

    /// All 22, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PLAYERS as u8).map(Self)
    }

    /// His index in [`Snapshot::players`](super::Snapshot::players).
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// His team.
    pub fn side(self) -> Side {
        if self.index() < TEAM_SIZE { Side::Home } else { Side::Away }
    }

    /// Whether he keeps goal.
    pub fn is_keeper(self) -> bool {
        self.place() == 0
    }

    /// His index on the team sheet and in the formation.
    pub(crate) fn place(self) -> usize {
        self.index() % TEAM_SIZE
    }
}

impl From<PlayerId> for u8 {
    fn from(player: PlayerId) -> Self {
        player.0
    }
}

impl TryFrom<u8> for PlayerId {
    type Error = String;

    fn try_from(index: u8) -> Result<Self, String> {
        (usize::from(index) < PLAYERS)
            .then_some(Self(index))
            .ok_or_else(|| format!("there is no player {index}"))
    }
}

/// A player as people name him: `home:9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Shirt {
    /// His team.
    pub side: Side,
    /// The number on his back.
    pub number: u8,
}

impl fmt::Display for Shirt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.side, self.number)
    }
}

impl FromStr for Shirt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (side, number) = text.split_once(':')?;
            let named = |s: &Side| s.to_string().eq_ignore_ascii_case(side.trim());
            Some(Self {
                side: Side::BOTH.into_iter().find(named)?,
                number: number.trim().parse().ok()?,
            })
        };
        read().ok_or_else(|| "write a team and a shirt number, such as home:9 or away:4".to_owned())
    }
}

impl TryFrom<String> for Shirt {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Red, green and blue in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub u8, pub u8, pub u8);

/// What a team wears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Kit {
    pub shirt: Colour,
    pub shorts: Colour,
    pub socks: Colour,
    pub keeper: Colour,
}

/// What a spectator is told about a team.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamSheet {
    /// The team's name.
    pub name: String,
    /// Its colours.
    pub kit: Kit,
    /// The shirt numbers on the pitch, keeper first. A smaller team has zero in the rest.
    pub numbers: [u8; TEAM_SIZE],
    /// By shirt number, for those who have one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) names: BTreeMap<u8, String>,
    /// The same, for those who are not grown men.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) looks: BTreeMap<u8, Looks>,
}

/// Whom a player is drawn as, if not a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Looks {
    Boy,
    Girl,
    Woman,
}

impl TeamSheet {
    /// Of men who go by their numbers.
    pub(crate) fn new(name: String, kit: Kit, numbers: [u8; TEAM_SIZE]) -> Self {
        Self { name, kit, numbers, names: BTreeMap::new(), looks: BTreeMap::new() }
    }
}

/// Both team sheets, indexed by [`Side`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamSheets(pub(crate) [TeamSheet; 2]);

impl TeamSheets {
    /// Takes account of a place that changes hands. Other events change nothing.
    pub(crate) fn note(&mut self, event: &MatchEvent) {
        let mut give = |place: PlayerId, number| {
            self.0[place.side() as usize].numbers[place.place()] = number;
        };
        match event.what {
            Happening::Substitution { place, on, .. }
            | Happening::Renumbered { place, number: on } => give(place, on),
            Happening::WentInGoal { from, off, on } => {
                give(PlayerId::new(from.side(), 0), on);
                give(from, off);
            }
            _ => {}
        }
    }

    /// The shirt that a player wears.
    pub fn shirt(&self, player: PlayerId) -> Shirt {
        let side = player.side();
        Shirt { side, number: self[side].numbers[player.place()] }
    }

    /// The player who wears a shirt. The error lists the numbers that there are.
    pub fn wearer(&self, shirt: Shirt) -> Result<PlayerId, String> {
        let mut players = shirt.side.players();
        let found = players.find(|&player| self.shirt(player) == shirt && shirt.number != 0);
        found.ok_or_else(|| {
            let mut numbers = self[shirt.side].numbers;
            numbers.sort_unstable();
            let worn = numbers.iter().filter(|&&number| number != 0).map(u8::to_string);
            let numbers = Vec::from_iter(worn).join(", ");
            format!("nobody wears {shirt}; that team's numbers are {numbers}")
        })
    }
}

impl Index<Side> for TeamSheets {
    type Output = TeamSheet;

    fn index(&self, side: Side) -> &TeamSheet {
        &self.0[side as usize]
    }
}
