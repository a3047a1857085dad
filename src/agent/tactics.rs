//! What a player is told before the match: formation, roles, strategy and his team's cases.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    MindConfig, MovementConfig, Playbook, SkillsConfig,
    feelings::FeelingsConfig,
    imitation::Imitator,
    network::{Duty, Network, Networks},
    places::{Phase, Places},
    routines::Routine,
};
use crate::{
    body::Aerodynamics,
    files::Within,
    pitch::{PLAYERS, PlayerId, Strategy, TEAM_SIZE, Vec2},
};

/// In the order of the `role` predicate's labels.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray, strum::Display,
)]
#[strum(serialize_all = "title_case")]
pub(crate) enum Role {
    Keeper,
    CentreBack,
    FullBack,
    Anchor,
    Midfielder,
    Winger,
    Striker,
}

/// How a team sets itself up. A style's case file can give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Tactics {
    /// What it plays when it has no other order.
    pub strategy: Strategy,
    /// How much further upfield than usual it defends.
    pub line_m: Within<-20_000, 20_000>,
    /// How much longer than usual its shape is with the ball.
    pub stretch_m: Within<-20_000, 20_000>,
    /// How much wider than usual its shape is.
    pub width_m: Within<-20_000, 20_000>,
    /// A manager's order during the match, which overrules the team's network.
    #[serde(skip)]
    pub ordered: Option<Strategy>,
}

/// A place in the team's block: from its back line (0) to its front (1), and from its right
/// edge (−1) to its left (1).
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Place(Within<0, 1000>, Within<-1000, 1000>);

impl From<Place> for Vec2 {
    fn from(Place(depth, across): Place) -> Self {
        Self::new(depth.0, across.0)
    }
}

/// One player's job in a formation.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Position {
    pub role: Role,
    pub attack: Place,
    pub defence: Place,
}

impl Position {
    pub(super) fn place(&self, phase: Phase) -> Vec2 {
        if phase == Phase::Attack { self.attack } else { self.defence }.into()
    }
}

/// Eleven positions, the keeper first.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vec<Position>")]
pub(crate) struct Formation(pub [Position; TEAM_SIZE]);

impl TryFrom<Vec<Position>> for Formation {
    type Error = String;

    fn try_from(positions: Vec<Position>) -> Result<Self, String> {
        let count = positions.len();
        let positions: [Position; TEAM_SIZE] = positions
            .try_into()
            .map_err(|_| format!("a formation has 11 positions, not {count}"))?;
        let misplaced =
            |(place, position): (usize, &Position)| (place == 0) != (position.role == Role::Keeper);
        match positions.iter().enumerate().any(misplaced) {
            true => Err("a formation has one Keeper, and he comes first".to_owned()),
            false => Ok(Self(positions)),
        }
    }
}

/// Everything that one team's players know without looking.
#[derive(Clone, Debug)]
pub(crate) struct Briefing {
    /// Both teams' positions, by [`PlayerId::index`].
    pub positions: [Position; PLAYERS],
    pub tactics: Tactics,
    /// For a team that is taken over from real tracking.
    pub stance: Option<super::Stance>,
    pub playbook: Arc<Playbook>,
    pub places: Arc<Places>,
    pub routines: Arc<[Routine]>,
    pub networks: Networks,
    /// A learned tree, which decides on the ball in place of the cases.
    pub imitator: Option<Arc<Imitator>>,
    /// If not, emotion and trust stay neutral.
    pub has_feelings: bool,
    pub feelings: FeelingsConfig,
    /// Units of work for one decision, for a fresh player with time.
    pub thinking_budget: u32,
    pub mind: MindConfig,
    pub skills: SkillsConfig,
    pub movement: MovementConfig,
    pub air: Aerodynamics,
}

impl Briefing {
    pub(crate) fn network(&self, duty: Duty) -> Option<&Network> {
        self.networks[duty as usize].as_deref()
    }

    pub(super) fn position(&self, player: PlayerId) -> &Position {
        &self.positions[player.index()]
    }
}
