//! What a player is told before the match: formation, roles, strategy and his team's cases.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    MindConfig, MovementConfig, Playbook, SkillsConfig,
    cases::FootballCase,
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

impl Role {
    /// How unlike two roles are, from 0. No outfield role is anything like a keeper's.
    pub(crate) fn gap_to(self, other: Self) -> f32 {
        let place = |role| match role {
            Self::Keeper => Vec2::new(-10.0, 0.0),
            Self::CentreBack => Vec2::ZERO,
            Self::FullBack => Vec2::new(0.3, 0.8),
            Self::Anchor => Vec2::new(1.0, 0.0),
            Self::Midfielder => Vec2::new(1.6, 0.1),
            Self::Winger => Vec2::new(2.2, 0.8),
            Self::Striker => Vec2::new(2.9, 0.1),
        };
        place(self).distance(place(other))
    }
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
    /// He takes the corners, the penalties, and the free kicks in the other half.
    #[serde(skip)]
    pub taker: Option<PlayerId>,
}

impl Tactics {
    /// How many times longer than usual a restart is left to its taker. A person needs time to aim.
    pub(super) fn patience(&self) -> f32 {
        if self.taker.is_some() { 3.0 } else { 1.0 }
    }
}

/// A place in the team's block: from its back line (0) to its front (1), and from its right
/// edge (−1) to its left (1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place(Within<0, 1000>, Within<-1000, 1000>);

impl Place {
    /// The nearest that there is, to a hundredth.
    pub(crate) fn near(place: Vec2) -> Self {
        let place = (place.clamp(Vec2::NEG_Y, Vec2::ONE) * 100.0).round() / 100.0;
        Self(Within(place.x), Within(place.y))
    }
}

impl From<Place> for Vec2 {
    fn from(Place(depth, across): Place) -> Self {
        Self::new(depth.0, across.0)
    }
}

/// One player's job in a formation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

/// From five to eleven positions, the keeper first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Position>", into = "Vec<Position>")]
pub(crate) struct Formation(Vec<Position>);

impl TryFrom<Vec<Position>> for Formation {
    type Error = String;

    fn try_from(positions: Vec<Position>) -> Result<Self, String> {
        let misplaced =
            |(place, position): (usize, &Position)| (place == 0) != (position.role == Role::Keeper);
        match positions.len() {
            5 | 7 | 9 | TEAM_SIZE if positions.iter().enumerate().any(misplaced) => {
                Err("a formation has one Keeper, and he comes first".to_owned())
            }
            5 | 7 | 9 | TEAM_SIZE => Ok(Self(positions)),
            count => Err(format!("a formation has 11 positions, or 5, 7 or 9, not {count}")),
        }
    }
}

impl From<Formation> for Vec<Position> {
    fn from(formation: Formation) -> Self {
        formation.0
    }
}

impl Formation {
    pub(crate) fn positions(&self) -> &[Position] {
        &self.0
    }

    pub(crate) fn a_side(&self) -> usize {
        self.0.len()
    }

    /// That of any of a team's eleven places. Nobody plays in those beyond its last.
    pub(crate) fn at(&self, place: usize) -> Position {
        self.0[place.min(self.0.len() - 1)]
    }

    /// Changes an outfield position. There is no second keeper.
    pub(crate) fn set(&mut self, place: usize, position: Position) {
        if place > 0 && position.role != Role::Keeper {
            self.0[place] = position;
        }
    }

    /// For each position, the one of `count` candidates who fills it, so that their misfits add up
    /// to little. Of those who fit alike, the earlier is taken.
    pub(crate) fn fill(
        &self,
        count: usize,
        misfit: impl Fn(usize, &Position) -> f32,
    ) -> Vec<usize> {
        let mut order = Vec::from_iter(0..count);
        let cost = |candidate: usize, place: usize| {
            self.0.get(place).map_or(0.0, |it| misfit(candidate, it) + 0.001 * candidate as f32)
        };
        let pairs = (0..count.min(self.0.len())).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        let gains = |order: &[usize], (a, b): (usize, usize)| {
            cost(order[a], b) + cost(order[b], a) < cost(order[a], a) + cost(order[b], b) - 1e-4
        };
        while let Some((a, b)) = pairs.clone().find(|&pair| gains(&order, pair)) {
            order.swap(a, b);
        }
        order.truncate(self.0.len());
        order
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
    /// These come first, and take the place of any of the same name. Of the rest, those that `stay` do.
    pub(crate) fn lay_over(
        &mut self,
        cases: &[FootballCase],
        stay: impl Fn(&FootballCase) -> bool,
    ) {
        let is_replaced =
            |own: &FootballCase| cases.iter().any(|it| it.solution.name == own.solution.name);
        if !cases.is_empty() {
            let own = self.playbook.cases().iter().filter(|it| stay(it) && !is_replaced(it));
            self.playbook = Arc::new(Playbook::new(
                cases.iter().chain(own).cloned().collect(),
                self.mind.measure(),
            ));
        }
    }

    pub(crate) fn network(&self, duty: Duty) -> Option<&Network> {
        self.networks[duty as usize].as_deref()
    }

    pub(super) fn position(&self, player: PlayerId) -> &Position {
        &self.positions[player.index()]
    }
}
