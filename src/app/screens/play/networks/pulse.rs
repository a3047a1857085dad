//! What a running network is doing, by name, so that it can light an edited copy that differs from it.

use crate::{
    agent::network::{
        Duty,
        written::{Transition, same_name},
    },
    pitch::PlayerId,
    sim::Match,
};

/// It is empty while the network is not in use.
#[derive(Default)]
pub(super) struct Pulse {
    /// The state that it is in, after those that a brain went through to reach it.
    route: Vec<String>,
    /// Each percept's name, input and value.
    percepts: Vec<(String, f32, f32)>,
}

impl Pulse {
    pub(super) fn take(game: &Match, player: PlayerId, duty: Duty) -> Self {
        let running = game.network(player.side(), duty).zip(game.read_network(player, duty));
        let Some((network, reading)) = running else { return Self::default() };
        let design = &network.design;
        let percepts = design.percepts.iter().zip(reading.percepts);
        Self {
            route: reading.route.iter().map(|&state| design.states[state].name.clone()).collect(),
            percepts: percepts
                .map(|(it, (input, value))| (it.name.clone(), input, value))
                .collect(),
        }
    }

    pub(super) fn state(&self) -> Option<&str> {
        self.route.last().map(String::as_str)
    }

    pub(super) fn passed_through(&self, state: &str) -> bool {
        self.route.iter().any(|it| same_name(it, state))
    }

    pub(super) fn went(&self, from: &str, to: &str) -> bool {
        self.route.windows(2).any(|hop| same_name(&hop[0], from) && same_name(&hop[1], to))
    }

    /// A percept's input and value.
    pub(super) fn percept(&self, name: &str) -> Option<(f32, f32)> {
        let found = self.percepts.iter().find(|(known, ..)| same_name(known, name));
        found.map(|&(_, input, value)| (input, value))
    }

    /// Whether its percepts allow a transition now.
    pub(super) fn opens(&self, exit: &Transition) -> bool {
        let is_above = |name: &String| self.percept(name).map(|(_, value)| value > exit.above);
        !self.route.is_empty()
            && exit.when.as_ref().is_none_or(|name| is_above(name) == Some(true))
            && exit.unless.as_ref().is_none_or(|name| is_above(name) == Some(false))
    }
}
