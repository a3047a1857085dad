//! The state that a match starts from: a kick-off, a staged incident, or a drill.

use std::sync::Arc;

use rand::SeedableRng;

use super::{
    SavedMatch,
    officials::Officials,
    script::Cues,
    spirits::Impulse,
    state::{Luck, Play, Rules},
};
use crate::{
    agent::{Beliefs, Mind, feelings::Feelings, kick_off_place},
    body::{Ball, Body, Dice, Forecast},
    laws::Referee,
    pitch::{Controls, PLAYERS, PlayerId, Restart, RestartKind, Side, Tick, Vec2},
    scenario::{
        Setup,
        stage::{Actor, Stage},
    },
};

/// Who and what is where as play begins.
pub(super) struct Opening {
    pub now: Tick,
    pub ball: Ball,
    pub referee: Referee,
    pub bodies: [Body; PLAYERS],
}

/// A fresh body at his place for a kick-off.
pub(super) fn lined_up(player: PlayerId, setup: &Setup) -> Body {
    let side = player.side();
    let place = kick_off_place(player, &setup.briefings[side as usize]);
    Body::standing(side.turn(place), side.turn(Vec2::X))
        .wearing(setup.sheets().shirt(player).number)
}

fn actor(player: PlayerId, setup: &Setup) -> Option<&Actor> {
    let shirt = setup.sheets().shirt(player);
    setup
        .stage
        .as_ref()?
        .players
        .iter()
        .find(|(wearer, _)| *wearer == shirt)
        .map(|(_, actor)| actor)
}

fn starting_body(player: PlayerId, setup: &Setup) -> Body {
    let mut body = lined_up(player, setup);
    let Some(stage) = &setup.stage else { return body };
    let Some(actor) = actor(player, setup) else {
        body.figure.playing = stage.others_play;
        return body;
    };
    let ways = [actor.facing.unwrap_or_default().0, actor.velocity.0, stage.ball.at.0 - actor.at.0];
    let facing = ways.into_iter().find_map(Vec2::try_normalize).unwrap_or(body.figure.facing);
    body = Body::standing(actor.at.0, facing).wearing(body.figure.number);
    body.figure.velocity = actor.velocity.0.clamp_length_max(10.0);
    body
}

fn staged(stage: &Stage, setup: &Setup) -> (Ball, Referee) {
    let start = stage.ball;
    let mut ball = Ball::placed(start.at.0, start.side, Tick(0));
    let mut referee = match start.restart {
        Some(kind) => Referee::at_restart(
            setup.referee,
            setup.terms,
            Restart::new(kind, start.side, start.at.0),
            0.0,
        ),
        None => {
            ball.state.position.z = ball.state.position.z.max(start.height.0);
            ball.state.velocity = start.velocity.0.clamp_length_max(40.0);
            ball.forecast = Forecast::new(ball.state, Tick(0), &setup.body.ball);
            Referee::in_play(setup.referee, setup.terms, start.side)
        }
    };
    for player in
        PlayerId::all().filter(|&player| actor(player, setup).is_some_and(|actor| actor.cautioned))
    {
        referee.already_cautioned(player);
    }
    (ball, referee)
}

impl SavedMatch {
    pub(super) fn at_start(setup: Arc<Setup>, seed: u64) -> Self {
        let setup = setup.repetition(seed);
        if let Some(practice) = &setup.practice {
            return Self::at_drill(setup.clone(), &practice.drill, seed);
        }
        let (ball, referee) = match &setup.stage {
            Some(stage) => staged(stage, &setup),
            None => {
                let kick_off = Restart::new(RestartKind::KickOff, Side::Home, Vec2::ZERO);
                let wait_s = setup.referee.waits.first_kick_off_s;
                (
                    Ball::placed(Vec2::ZERO, Side::Home, Tick(0)),
                    Referee::at_restart(setup.referee, setup.terms, kick_off, wait_s),
                )
            }
        };
        let bodies = std::array::from_fn(|index| starting_body(PlayerId::at(index), &setup));
        let mut saved =
            Self::opening(setup.clone(), Opening { now: Tick(0), ball, referee, bodies }, seed);
        for (player, .., cues, _, _, _) in &mut saved.players {
            *cues = actor(*player, &setup)
                .map(|actor| Cues::new(actor.script.clone()))
                .unwrap_or_default();
        }
        saved
    }

    pub(super) fn opening(setup: Arc<Setup>, opening: Opening, seed: u64) -> Self {
        let Opening { now, ball, referee, bodies } = opening;
        let figures = bodies.each_ref().map(|body| &body.figure);
        let mut sheets = setup.sheets().clone();
        for (player, figure) in PlayerId::all().zip(figures).filter(|(_, figure)| figure.playing) {
            sheets.0[player.side() as usize].numbers[player.place()] = figure.number;
        }
        let mut officials = Officials::in_place(&ball, &figures);
        officials.bodies.iter_mut().for_each(|body| body.figure.playing = !setup.layout.is_drill);
        let mut dice = Dice::seed_from_u64(seed);
        let play = Play {
            now,
            officials,
            ball_was: ball.state,
            loose_s: 0.0,
            ball,
            referee,
            contact: None,
            dice: dice.clone(),
            abilities: setup.abilities,
            sheets,
            is_turned: false,
            deeds: Default::default(),
            strategies: Default::default(),
            interventions: Vec::new(),
            drilling: None,
        };
        let players = PlayerId::all().map(|player| {
            let senses = &setup.briefings[player.side() as usize].mind.senses;
            let beliefs = Beliefs::lined_up(player, &play.surroundings(&figures, &setup), senses);
            dice.jump();
            let (body, luck) = (bodies[player.index()], Luck(dice.clone()));
            (
                player,
                body,
                Controls::default(),
                beliefs,
                Mind::default(),
                luck,
                Cues::default(),
                Feelings::fresh(
                    player,
                    &setup.personality(play.sheets.shirt(player)),
                    play.team(player.side(), &setup),
                ),
                Impulse::default(),
                Default::default(),
            )
        });
        Self {
            seed,
            players: players.collect(),
            rules: Rules(setup),
            play,
            avatar: Default::default(),
            deciding: Default::default(),
            course: Default::default(),
        }
    }
}
