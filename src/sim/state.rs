//! The whole state of a match, as resources and components in a `World` and as a plain value.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use super::{
    Intervention, Match, drill::Drilling, driver::Driver, inputs::RecentInputs,
    officials::Officials, strategy::Impulse, systems,
};
use crate::{
    agent::{
        Beliefs, Mind, Scheduler, Surroundings,
        feelings::{Deeds, Feelings},
        network::Standing,
    },
    body::{Ability, Ball, Body, Contacts, Dice},
    laws::Referee,
    pitch::{BallState, Controls, Figure, PLAYERS, PlayerId, TeamSheets, Tick, Vec2},
    scenario::Setup,
};

#[derive(Resource, Clone)]
pub(super) struct Rules(pub Arc<Setup>);

/// The ball, the referee and the time.
#[derive(Resource, Clone)]
pub(super) struct Play {
    pub now: Tick,
    pub ball: Ball,
    pub referee: Referee,
    pub officials: Officials,
    /// Who is on the pitch now.
    pub abilities: [Ability; PLAYERS],
    pub sheets: TeamSheets,
    /// Whether the world is turned round, so that away can attack the goal of a shoot-out.
    /// Snapshots and events are turned back.
    pub is_turned: bool,
    /// The ball as this tick began, the time since its last touch, and what met what.
    pub ball_was: BallState,
    pub loose_s: f32,
    pub contacts: Contacts,
    /// The stream for what is no one player's doing, such as the wait at a restart.
    pub dice: Dice,
    pub deeds: Deeds,
    /// Where each team's strategy network stands.
    pub strategies: [Standing; 2],
    /// Each with the tick after which it was made.
    pub interventions: Vec<(Tick, Intervention)>,
    pub drilling: Option<Drilling>,
}

#[derive(Resource, Clone, Default)]
pub(super) struct Deciding(pub Scheduler);

/// A running hash of the match.
#[derive(Resource, Clone, Default)]
pub(super) struct Digest(pub u64);

impl Digest {
    pub(super) fn add(&mut self, places: impl Iterator<Item = Vec2>) {
        self.0 = places.fold(self.0, |hash, place| {
            let bits = u64::from(place.x.to_bits()) << 32 | u64::from(place.y.to_bits());
            (hash.rotate_left(5) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
    }
}

/// A player's own random stream, for the errors in his touches.
#[derive(Component, Clone)]
pub(super) struct Luck(pub Dice);

impl AsMut<Dice> for Luck {
    fn as_mut(&mut self) -> &mut Dice {
        &mut self.0
    }
}

#[derive(Bundle, Clone)]
pub(super) struct Player {
    pub id: PlayerId,
    pub body: Body,
    pub controls: Controls,
    pub beliefs: Beliefs,
    pub mind: Mind,
    pub luck: Luck,
    pub driver: Driver,
    pub feelings: Feelings,
    pub impulse: Impulse,
}

/// A match at one moment: bodies, minds, referee and random streams. It lives in memory.
#[derive(Clone)]
pub struct SavedMatch {
    pub(super) seed: u64,
    pub(super) rules: Rules,
    pub(super) play: Play,
    pub(super) inputs: RecentInputs,
    pub(super) deciding: Deciding,
    pub(super) digest: Digest,
    pub(super) players: Vec<Player>,
}

impl Play {
    pub(super) fn surroundings<'a>(
        &'a self,
        figures: &'a [&'a Figure; PLAYERS],
        setup: &'a Setup,
    ) -> Surroundings<'a> {
        Surroundings {
            now: self.now,
            figures,
            ball: &self.ball,
            restart: self.referee.restart(),
            stoppages: self.referee.stoppages,
            abilities: &self.abilities,
            barred: self.referee.barred(),
            barred_from_hands: self.referee.barred_from_hands(),
            cautioned: std::array::from_fn(|index| self.referee.is_cautioned(PlayerId::at(index))),
            score: self.referee.score,
            layout: &setup.layout,
            offside: setup.terms.offside,
            braking_mps2: setup.body.running.braking_mps2,
        }
    }
}

impl Match {
    /// The whole state of the match now.
    pub fn save(&self) -> SavedMatch {
        let players = self.players.iter().map(|&entity| Player {
            id: *self.component(entity),
            body: *self.component(entity),
            controls: *self.component(entity),
            beliefs: self.component::<Beliefs>(entity).clone(),
            mind: self.component::<Mind>(entity).clone(),
            luck: self.component::<Luck>(entity).clone(),
            driver: self.component::<Driver>(entity).clone(),
            feelings: self.component::<Feelings>(entity).clone(),
            impulse: *self.component(entity),
        });
        SavedMatch {
            seed: self.seed,
            rules: self.world.resource::<Rules>().clone(),
            play: self.play().clone(),
            inputs: self.world.resource::<RecentInputs>().clone(),
            deciding: self.world.resource::<Deciding>().clone(),
            digest: self.world.resource::<Digest>().clone(),
            players: players.collect(),
        }
    }

    /// A new match, in a fresh `World`, that goes on exactly as the saved one would have.
    pub fn resume(saved: &SavedMatch) -> Self {
        Self::of(saved.clone())
    }

    pub(crate) fn of(saved: SavedMatch) -> Self {
        let SavedMatch { seed, rules, play, inputs, deciding, digest, players } = saved;
        let (mut world, schedule) = (World::new(), systems::schedule(play.drilling.is_some()));
        world.insert_resource(rules);
        world.insert_resource(play);
        world.insert_resource(inputs);
        world.insert_resource(deciding);
        world.insert_resource(digest);
        let entities: Vec<_> = players.into_iter().map(|player| world.spawn(player).id()).collect();
        let players = std::array::from_fn(|index| entities[index]);
        Self { world, schedule, players, seed, framed: false }
    }
}
