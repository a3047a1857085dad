//! Behaviour networks: states and transitions over percepts, held as data.
//!
//! One kind of network drives a team's strategy, a player's instincts and the rule-based brain.

mod compile;
mod sensing;
#[cfg(test)]
mod tests;
pub(crate) mod written;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use sensing::{Sensing, Squad};
pub(crate) use written::{Design, Instinct};

use self::written::Preference;
use super::cases::Step;
use crate::{
    cbr::Perception,
    files::{FileError, Source},
    pitch::{PlayerId, Strategy, Tick},
};

/// Percepts, compound actions or states in one network.
const MOST_PARTS: usize = 64;

/// What a network is used for.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub(crate) enum Duty {
    /// It runs in the keeper's head, since he faces the whole team, and gives the orders.
    #[default]
    Strategy,
    /// It runs in every player's head, and says when he is not himself.
    Instincts,
    /// It decides for every player, in place of cases.
    Brain,
}

impl Duty {
    /// The name of the shipped network for it.
    pub(crate) fn usual_name(self) -> &'static str {
        ["strategy", "instincts", "rules"][self as usize]
    }
}

/// A team's networks, by [`Duty`].
pub(crate) type Networks = [Option<Arc<Network>>; 3];

/// What the strategy and instinct networks have told one player.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Orders {
    pub strategy: Strategy,
    /// How much further upfield than usual the team stands.
    pub push_m: f32,
    pub target: Option<PlayerId>,
    pub instinct: Instinct,
    pub squad: Squad,
}

/// What a percept is worked out from, besides what its design says.
#[derive(Clone, Debug)]
enum Wire {
    Claims(Vec<Perception>),
    Percepts(Vec<usize>),
}

#[derive(Clone, Debug)]
enum Act {
    Do(Step),
    Select(Vec<Perception>, Preference),
    Order(Strategy, f32),
    Become(Instinct),
}

#[derive(Clone, Copy, Debug)]
struct Exit {
    when: Option<usize>,
    unless: Option<usize>,
    above: f32,
    go: usize,
}

#[derive(Clone, Debug)]
struct Node {
    acts: Vec<Act>,
    exits: Vec<Exit>,
}

/// A design that has been checked.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    /// Its file's name, without the folder and the ending.
    pub name: String,
    pub design: Design,
    wires: Vec<Wire>,
    nodes: Vec<Node>,
    anywhere: Vec<Exit>,
}

/// The state that a running network is in, and since when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    pub state: usize,
    since: Tick,
}

/// A transition that was taken: the state that it led to, and the percept that opened it.
pub(crate) type Hop = (u8, Option<(u8, f32)>);

/// What the state that a walk ended in does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub plan: SmallVec<[Step; 4]>,
    pub target: Option<PlayerId>,
    pub order: Option<(Strategy, f32)>,
    pub instinct: Instinct,
    pub path: SmallVec<[Hop; 4]>,
}

impl Network {
    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let name = source.path.file_stem().unwrap_or_default().to_string_lossy();
        compile::compile(name.into_owned(), source.parse()?)
            .map_err(|fault| source.error_at(&fault.words, fault.cause))
    }

    pub(crate) fn makes_plans(&self) -> bool {
        self.nodes.iter().flat_map(|node| &node.acts).any(|act| matches!(act, Act::Do(_)))
    }

    /// Takes open transitions until none is left, entering no state twice.
    pub(crate) fn walk(&self, standing: &mut Standing, sensing: &mut Sensing) -> Effects {
        let now = sensing.reader.beliefs.now;
        let (mut visited, mut path) = (0_u64, SmallVec::new());
        let mut effects = None;
        'walk: loop {
            visited |= 1 << standing.state;
            let dwelt = now.since(standing.since) >= self.design.states[standing.state].at_least_s;
            let own = if dwelt { &self.nodes[standing.state].exits[..] } else { &[] };
            for exit in self.anywhere.iter().chain(own) {
                let mut value =
                    |percept: Option<usize>| percept.map(|percept| sensing.percept(self, percept));
                let when = value(exit.when);
                if when.is_some_and(|value| value <= exit.above)
                    || value(exit.unless).is_some_and(|value| value > exit.above)
                {
                    continue;
                }
                if exit.go == standing.state {
                    break 'walk;
                }
                if visited >> exit.go & 1 == 0
                    && let Some(entered) = self.effects(exit.go, sensing)
                {
                    path.push((exit.go as u8, exit.when.map(|percept| percept as u8).zip(when)));
                    (*standing, effects) = (Standing { state: exit.go, since: now }, Some(entered));
                    continue 'walk;
                }
            }
            break;
        }
        Effects {
            path,
            ..effects.or_else(|| self.effects(standing.state, sensing)).unwrap_or_default()
        }
    }

    /// `None` if a selection finds nobody.
    fn effects(&self, state: usize, sensing: &mut Sensing) -> Option<Effects> {
        let mut effects = Effects::default();
        for act in &self.nodes[state].acts {
            match act {
                Act::Do(step) => effects.plan.push(*step),
                Act::Select(claims, by) => effects.target = Some(sensing.select(claims, *by)?),
                Act::Order(strategy, push_m) => effects.order = Some((*strategy, *push_m)),
                Act::Become(instinct) => effects.instinct = *instinct,
            }
        }
        Some(effects)
    }

    /// Where a standing in `old` carries on in this network: the state of its name, or the first.
    pub(crate) fn carry_over(&self, standing: Standing, old: &Self) -> Standing {
        let name = &old.design.states[standing.state].name;
        let state = self.design.states.iter().position(|state| state.name == *name);
        Standing { state: state.unwrap_or(0), ..standing }
    }
}
