//! A match: one Bevy `World`, stepped fifty times a simulated second by one schedule.

mod columns;
mod cues;
mod drill;
mod drill_points;
mod drill_rules;
mod driver;
mod dugout;
#[cfg(test)]
mod dugout_tests;
mod feelings;
mod inputs;
#[cfg(test)]
mod intervention_tests;
mod interventions;
mod officials;
mod officials_places;
mod officiating;
mod rebriefing;
mod rulings;
mod start;
mod state;
mod stepping_in;
mod strategy;
mod systems;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use bevy::ecs::prelude::*;

use self::{
    inputs::RecentInputs,
    state::{Deciding, Digest, Play, Rules},
};
use crate::{
    agent::{Beliefs, Effort, Explanation, Mind, Timings, context::Obstacle, feelings::Feelings},
    body::{Body, Contact, Legs},
    pitch::{
        Controls, Figure, MatchEvent, PLAYERS, PlayerId, Restart, Side, Snapshot, Spirits,
        TeamSheets, Tick, Vec2,
    },
    platform::background::give_way,
    scenario::Setup,
};

pub use inputs::Seat;
pub use state::SavedMatch;

pub(crate) use drill::Verdict;
pub(crate) use dugout::{Difficulty, Instruction};
pub(crate) use inputs::Input;
pub(crate) use interventions::Intervention;

/// A match in progress. The same setup, seed, controls and cuts give the same match, on one
/// build and platform.
pub struct Match {
    world: World,
    schedule: Schedule,
    players: [Entity; PLAYERS],
    seed: u64,
    /// Whether the caller marks the frames. If not, each tick is one.
    framed: bool,
}

impl Match {
    /// The teams lined up for the first kick-off, or as the scenario or drill places them.
    pub fn new(setup: Arc<Setup>, seed: u64) -> Self {
        let setup = setup.repetition(seed);
        Self::of(SavedMatch::new(setup.clone(), &setup.start(), seed))
    }

    /// Plays one tick. After full time it does nothing.
    pub fn step(&mut self) {
        if self.is_over() {
            return;
        }
        give_way();
        if !self.framed {
            self.world.resource_mut::<Deciding>().0.begin_frame();
        }
        let RecentInputs { coming, last } = self.world.resource_mut::<RecentInputs>().into_inner();
        last.clear();
        last.append(coming);
        self.schedule.run(&mut self.world);
    }

    /// Whether the final whistle has gone.
    pub fn is_over(&self) -> bool {
        self.play().referee.is_over
    }

    /// What a spectator sees now.
    pub fn snapshot(&self) -> Snapshot {
        let Play { now, ball, referee, officials, is_turned, .. } = self.play();
        let seen =
            |figure: Figure| if *is_turned { figure.turned().as_seen() } else { figure.as_seen() };
        let turn = if *is_turned { Side::Away } else { Side::Home };
        Snapshot {
            tick: *now,
            clock: referee.clock,
            score: referee.score,
            ball: if *is_turned { ball.state.turned() } else { ball.state },
            holder: ball.holder,
            restart: referee
                .restart()
                .map(|restart| Restart { spot: turn.turn(restart.spot), ..restart }),
            players: self.players.map(|entity| seen(self.component::<Body>(entity).figure)),
            officials: if *is_turned { [0, 2, 1] } else { [0, 1, 2] }
                .map(|index| seen(officials.bodies[index].figure)),
            shoot_out: referee.shoot_out(),
        }
    }

    /// How everybody feels, and what each team has been told.
    pub fn spirits(&self) -> Spirits {
        Spirits {
            tick: self.tick(),
            players: self.players.map(|entity| *self.component::<Feelings>(entity).morale()),
            strategies: Side::BOTH
                .map(|side| self.mind_of(PlayerId::new(side, 0)).0.orders.strategy),
        }
    }

    /// The teams as they are now, substitutes included.
    pub fn sheets(&self) -> &TeamSheets {
        &self.play().sheets
    }

    /// The last tick played.
    pub fn tick(&self) -> Tick {
        self.play().now
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[MatchEvent] {
        &self.play().referee.events
    }

    /// Gives one player these controls until they are replaced. `None` hands him back to his
    /// cases. Controls with a number that is not finite count as standing still.
    pub fn control(&mut self, avatar: Option<(PlayerId, Controls)>) {
        self.drive(Seat::FIRST, avatar);
    }

    /// The player under a person's control, and his controls.
    pub fn avatar(&self) -> Option<(PlayerId, Controls)> {
        self.driven_by(Seat::FIRST)
    }

    /// Why a player is doing what he is. `None` before his first decision and under control.
    pub fn explain(&self, player: PlayerId) -> Option<Explanation> {
        let briefing = &self.setup().briefings[player.side() as usize];
        self.component::<Mind>(self.players[player.index()]).explain(player, briefing)
    }

    /// The players who made a decision in the last tick.
    pub fn deciders(&self) -> impl Iterator<Item = PlayerId> + '_ {
        PlayerId::all().filter(|player| {
            self.component::<Mind>(self.players[player.index()]).decided_at() == Some(self.tick())
        })
    }

    /// Limits the time that all players together may spend deciding in one frame.
    pub fn set_frame_budget(&mut self, budget: Option<Duration>) {
        self.world.resource_mut::<Deciding>().0.budget = budget;
    }

    /// Renews the frame budget. Until this is first called, every tick is a frame.
    pub fn begin_frame(&mut self) {
        self.framed = true;
        self.world.resource_mut::<Deciding>().0.begin_frame();
    }

    /// The time spent deciding in this frame.
    pub(crate) fn frame_spent(&self) -> Duration {
        self.world.resource::<Deciding>().0.frame_spent
    }

    /// From now on the time of every decision is measured and kept.
    pub(crate) fn keep_timings(&mut self) {
        self.world.resource_mut::<Deciding>().0.timings.get_or_insert_default();
    }

    pub(crate) fn timings(&self) -> Option<&Timings> {
        self.world.resource::<Deciding>().0.timings.as_deref()
    }

    /// How many decisions there have been, and what they cost.
    pub fn effort(&self) -> &Effort {
        &self.world.resource::<Deciding>().0.effort
    }

    /// A hash of the whole course of the match so far.
    pub fn digest(&self) -> u64 {
        self.world.resource::<Digest>().0
    }

    /// What the match is played from.
    pub(crate) fn setup(&self) -> &Arc<Setup> {
        &self.world.resource::<Rules>().0
    }

    /// The seed of its random streams.
    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// What a player asked of his body in the last tick.
    pub(crate) fn controls_of(&self, player: PlayerId) -> Controls {
        *self.component(self.players[player.index()])
    }

    /// Whether the ball came off him in the last tick.
    pub(crate) fn hit_the_referee(&self) -> bool {
        self.play().contacts.ball == Some(Contact::Referee)
    }

    /// The team that played the ball last on purpose.
    pub(crate) fn possession(&self) -> Side {
        self.play().ball.possession.0
    }

    /// The name of the coach's own set piece that this player has a part in just now.
    pub(crate) fn own_routine(&self, player: PlayerId) -> Option<&str> {
        let briefing = &self.setup().briefings[player.side() as usize];
        self.mind_of(player).0.routine(briefing).filter(|it| it.is_a_coachs()).map(|it| &*it.name)
    }

    /// Where his cases would have him stand, whoever drives him.
    pub(crate) fn place_for(&self, player: PlayerId) -> Vec2 {
        let briefing = &self.setup().briefings[player.side() as usize];
        player.side().turn(self.mind_of(player).0.place(briefing))
    }

    /// What keeps the passer from finding a team-mate who is calling to him.
    pub(crate) fn obstacle(&self, passer: PlayerId, caller: PlayerId) -> Option<Obstacle> {
        self.mind_of(passer).0.obstacle_to(caller, &self.setup().briefings[passer.side() as usize])
    }

    pub(crate) fn legs(&self, player: PlayerId) -> Legs {
        let physique = self.setup().physique(self.sheets().shirt(player));
        Legs::of(&self.play().abilities[player.index()], &physique)
    }

    pub(crate) fn mind_of(&self, player: PlayerId) -> (&Beliefs, &Mind) {
        let entity = self.players[player.index()];
        (self.component(entity), self.component(entity))
    }

    fn play(&self) -> &Play {
        self.world.resource()
    }

    fn component<C: Component>(&self, player: Entity) -> &C {
        self.world.get(player).expect("players keep their components for the whole match")
    }
}
