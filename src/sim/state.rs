//! The whole state of a match, as resources and components in a `World` and as a plain value.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use rand::SeedableRng;

use super::{Match, systems};
use crate::{
    agent::{Beliefs, Mind, Scheduler, Surroundings, kick_off_place},
    body::{Ball, Body, Contact, Dice, Physics},
    laws::Referee,
    pitch::{Controls, Figure, PLAYERS, PlayerId, Side, Tick, Vec2, Vec3},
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
    /// Where the ball began this tick, and what it met.
    pub ball_was: Vec3,
    pub contact: Option<Contact>,
    /// The stream that settles contests between players.
    pub dice: Dice,
}

/// The player under a person's control.
#[derive(Resource, Clone, Default)]
pub(super) struct Avatar(pub Option<(PlayerId, Controls)>);

#[derive(Resource, Clone, Default)]
pub(super) struct Deciding(pub Scheduler);

/// A running hash of the match.
#[derive(Resource, Clone, Default)]
pub(super) struct Course(pub u64);

#[derive(Resource, Default)]
pub(super) struct Impacts(pub Physics);

/// A player's own random stream, for the errors in his touches.
#[derive(Component, Clone)]
pub(super) struct Luck(pub Dice);

type Player = (PlayerId, Body, Controls, Beliefs, Mind, Luck);

/// A match at one moment: bodies, minds, referee and random streams. It lives in memory.
#[derive(Clone)]
pub struct SavedMatch {
    seed: u64,
    rules: Rules,
    play: Play,
    avatar: Avatar,
    deciding: Deciding,
    course: Course,
    players: Vec<Player>,
}

impl Play {
    pub(super) fn surroundings<'a>(
        &'a self,
        figures: &'a [&'a Figure; PLAYERS],
    ) -> Surroundings<'a> {
        Surroundings {
            now: self.now,
            figures,
            ball: &self.ball,
            restart: self.referee.restart(),
            barred: self.referee.barred(),
            score: self.referee.score,
        }
    }
}

/// A fresh body at his place for a kick-off.
pub(super) fn lined_up(player: PlayerId, setup: &Setup) -> Body {
    let side = player.side();
    let place = kick_off_place(player, &setup.briefings[side as usize]);
    Body::standing(side.turn(place), side.turn(Vec2::X))
}

impl SavedMatch {
    pub(super) fn at_kick_off(setup: Arc<Setup>, seed: u64) -> Self {
        let mut dice = Dice::seed_from_u64(seed);
        let ball = Ball::placed(Vec2::ZERO, Side::Home, Tick(0));
        let play = Play {
            now: Tick(0),
            ball_was: ball.state.position,
            ball,
            referee: Referee::new(setup.referee, setup.half_length()),
            contact: None,
            dice: dice.clone(),
        };
        let bodies: Vec<_> = PlayerId::all().map(|player| lined_up(player, &setup)).collect();
        let figures = std::array::from_fn(|index| &bodies[index].figure);
        let players = PlayerId::all().map(|player| {
            let senses = &setup.briefings[player.side() as usize].mind.senses;
            let beliefs = Beliefs::lined_up(player, &play.surroundings(&figures), senses);
            dice.jump();
            (
                player,
                bodies[player.index()],
                Controls::default(),
                beliefs,
                Mind::default(),
                Luck(dice.clone()),
            )
        });
        Self {
            seed,
            players: players.collect(),
            rules: Rules(setup),
            play,
            avatar: Avatar::default(),
            deciding: Deciding::default(),
            course: Course::default(),
        }
    }
}

impl Match {
    /// The whole state of the match now.
    pub fn save(&self) -> SavedMatch {
        let players = self.players.iter().map(|&entity| {
            (
                *self.component::<PlayerId>(entity),
                *self.component::<Body>(entity),
                *self.component::<Controls>(entity),
                self.component::<Beliefs>(entity).clone(),
                self.component::<Mind>(entity).clone(),
                self.component::<Luck>(entity).clone(),
            )
        });
        SavedMatch {
            seed: self.seed,
            rules: self.world.resource::<Rules>().clone(),
            play: self.play().clone(),
            avatar: self.world.resource::<Avatar>().clone(),
            deciding: self.world.resource::<Deciding>().clone(),
            course: self.world.resource::<Course>().clone(),
            players: players.collect(),
        }
    }

    /// A new match, in a fresh `World`, that goes on exactly as the saved one would have.
    pub fn resume(saved: &SavedMatch) -> Self {
        let SavedMatch { seed, rules, play, avatar, deciding, course, players } = saved.clone();
        let mut world = World::new();
        world.insert_resource(rules);
        world.insert_resource(play);
        world.insert_resource(avatar);
        world.insert_resource(deciding);
        world.insert_resource(course);
        world.init_resource::<Impacts>();
        let entities: Vec<_> = players.into_iter().map(|player| world.spawn(player).id()).collect();
        let players = std::array::from_fn(|index| entities[index]);
        Self { world, schedule: systems::schedule(), players, seed, framed: false }
    }
}
