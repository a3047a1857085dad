//! Whose actions a lesson is taken from.

use crate::pitch::{PlayerId, Shirt, Side, Snapshot};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Whose {
    /// Whoever a person controls.
    #[default]
    Avatar,
    Shirt(Shirt),
    Team(Side),
    Everybody,
}

impl std::str::FromStr for Whose {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match &*text.trim().to_lowercase() {
            "avatar" => Self::Avatar,
            "home" => Self::Team(Side::Home),
            "away" => Self::Team(Side::Away),
            "everybody" | "all" => Self::Everybody,
            shirt => Self::Shirt(shirt.parse().map_err(|_| {
                "write home, away, a shirt such as home:9, avatar or everybody".to_owned()
            })?),
        })
    }
}

impl std::fmt::Display for Whose {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Avatar => f.write_str("the person who played"),
            Self::Shirt(shirt) => shirt.fmt(f),
            Self::Team(side) => write!(f, "the {side} team"),
            Self::Everybody => f.write_str("both teams"),
        }
    }
}

impl Whose {
    pub(crate) fn admits(self, player: PlayerId, frame: &Snapshot) -> bool {
        match self {
            Self::Avatar => false,
            Self::Shirt(Shirt { side, number }) => {
                player.side() == side && frame.players[player.index()].number == number
            }
            Self::Team(side) => player.side() == side,
            Self::Everybody => true,
        }
    }
}
