//! The state that a match has at its [`Start`], and the same state with other luck.

use std::sync::Arc;

use rand::SeedableRng;

use super::{
    SavedMatch,
    drill::Drilling,
    driver::Driver,
    officials::Officials,
    state::{Luck, Play, Player, Rules},
};
use crate::{
    agent::{
        Beliefs, Mind, Rehearsal, Stance, Whims,
        feelings::{Dial, Feelings, Turn},
    },
    body::{Ball, Body, Dice, Forecast},
    laws::{Referee, Terms},
    pitch::{
        Controls, Figure, Gesture, PlayerId, Restart, Shirt, Side, Tick, Vec2,
        geometry::BALL_RADIUS,
    },
    scenario::{Setup, Start},
};

/// Longer than any branch is played for, so that no whistle for time cuts one short.
const ENDLESS: Tick = Tick(u32::MAX / 8);
/// Faster than this is an error of tracking.
const FASTEST_PLAYER_MPS: f32 = 10.0;
const FASTEST_BALL_MPS: f32 = 40.0;
/// A ball higher than this that somebody has is in his hands.
const IN_HANDS_M: f32 = 0.9;

pub(super) fn body_of(figure: &Figure, side: Side, setup: &Setup) -> Body {
    let ways = [figure.facing, figure.velocity];
    let facing = ways.into_iter().find_map(Vec2::try_normalize).unwrap_or(side.turn(Vec2::X));
    let physique = setup.physique(Shirt { side, number: figure.number });
    let mut body = Body::standing(figure.position, facing).wearing(figure.number).built(physique);
    body.figure.velocity = figure.velocity.clamp_length_max(FASTEST_PLAYER_MPS);
    body.figure.gaze = figure.gaze.normalize_or(facing);
    body.figure.playing = figure.playing;
    if figure.stamina > 0.0 {
        body.figure.stamina = figure.stamina.min(1.0);
    }
    body
}

fn ball_and_referee(start: &Start, setup: &Setup) -> (Ball, Referee) {
    let (moment, now, side) = (&start.moment, start.moment.tick, start.possession);
    let half_length = if start.is_under_way { ENDLESS } else { setup.terms.half_length };
    let terms = Terms { half_length, ..setup.terms };
    let spot = moment.restart.map_or(moment.ball.position.truncate(), |restart| restart.spot);
    let mut ball = Ball::placed(spot, side, now);
    let mut referee = match moment.restart {
        Some(restart) => {
            let ready_s = now.seconds() as f32 + start.whistle_s;
            Referee::at_restart(setup.referee, terms, Restart { ready: None, ..restart }, ready_s)
        }
        None => {
            ball.state = moment.ball;
            ball.state.position.z = ball.state.position.z.max(BALL_RADIUS);
            ball.state.velocity = ball.state.velocity.clamp_length_max(FASTEST_BALL_MPS);
            ball.forecast = Forecast::new(ball.state, now, &setup.body.ball);
            ball.holder = moment.holder;
            ball.in_hands = moment.holder.is_some_and(PlayerId::is_keeper)
                && ball.state.position.z > IN_HANDS_M;
            ball.last_touch = start.last_touch.map(|(touch, _)| touch);
            ball.touched_at = start.last_touch.map_or(now, |(_, when)| when.min(now));
            ball.changed_at = ball.touched_at;
            Referee::in_play(setup.referee, terms, side)
        }
    };
    (referee.clock, referee.score) = (moment.clock, moment.score);
    referee.crew.eyesight = setup.eyesight;
    (ball, referee)
}

impl SavedMatch {
    /// Everybody has just seen everybody, and has the setup's abilities and cases.
    pub(crate) fn new(setup: Arc<Setup>, start: &Start, seed: u64) -> Self {
        let (now, (ball, referee)) = (start.moment.tick, ball_and_referee(start, &setup));
        let mut bodies: [Body; _] = std::array::from_fn(|index| {
            body_of(&start.moment.players[index], PlayerId::at(index).side(), &setup)
        });
        if let Some(keeper) = ball.holder.filter(|_| ball.in_hands) {
            bodies[keeper.index()].begin(Gesture::Hold, f32::INFINITY);
        }
        let figures = bodies.each_ref().map(|body| &body.figure);
        let mut sheets = setup.sheets().clone();
        for (player, figure) in start.moment.playing() {
            sheets.0[player.side() as usize].numbers[player.place()] = figure.number;
        }
        let mut officials =
            Officials::in_place((&ball, referee.restart()), &figures, &setup.body.field);
        officials.bodies.iter_mut().for_each(|body| body.figure.playing = !setup.layout.is_drill);
        let mut play = Play {
            now,
            officials,
            ball_was: ball.state,
            loose_s: 0.0,
            ball,
            referee,
            contacts: Default::default(),
            dice: Dice::seed_from_u64(seed),
            abilities: setup.abilities,
            sheets,
            is_turned: false,
            deeds: Default::default(),
            strategies: Default::default(),
            interventions: Vec::new(),
            drilling: start.is_a_drill.then(|| Drilling::new(start, &setup)),
        };
        for &(player, _) in start.parts.iter().filter(|(_, part)| part.is_cautioned) {
            play.referee.already_cautioned(player);
        }
        let mut players = Vec::from_iter(PlayerId::all().map(|id| {
            let briefing = &setup.briefings[id.side() as usize];
            let personality = setup.personality(play.sheets.shirt(id));
            Player {
                id,
                body: bodies[id.index()],
                controls: Controls::default(),
                beliefs: Beliefs::lined_up(id, &play.surroundings(&figures, &setup), briefing),
                mind: Mind::default(),
                luck: Luck(play.dice.clone()),
                driver: Driver::Mind,
                feelings: Feelings::fresh(id, &personality, play.team(id.side(), &setup)),
                impulse: Default::default(),
            }
        }));
        for player in players.iter_mut().filter(|_| start.is_under_way) {
            player.controls.run = player.body.figure.velocity;
            player.mind.prompt();
        }
        for (id, part) in &start.parts {
            let (player, side) = (&mut players[id.index()], id.side());
            player.beliefs.post = part.post.unwrap_or(player.beliefs.post);
            if let Some(mood) = part.mood.filter(|_| setup.briefings[side as usize].has_feelings) {
                player.feelings.turn(Dial::Mood, Turn::Set(mood), play.team(side, &setup));
            }
            if let Some(release) = part.release {
                let rehearsal = Rehearsal::new(&part.script, now, part.strikes_first_time);
                player.driver = Driver::script(rehearsal, release, part.zeal);
            }
        }
        let (inputs, deciding, digest) = Default::default();
        Self { seed, players, rules: Rules(setup), play, inputs, deciding, digest }.reseeded(seed)
    }

    /// Each player keeps his own run and his own place in his team, and only slowly takes the formation's.
    pub(crate) fn keeping_stance(mut self) -> Self {
        let (briefings, since) = (&mut Arc::make_mut(&mut self.rules.0).briefings, self.play.now);
        let mut stances =
            [Stance { since, offsets: Default::default(), runs: Default::default() }; 2];
        // Offsets are taken from places that have no whim in them yet.
        briefings.iter_mut().for_each(|it| it.stance = Some(stances[0]));
        for Player { id, body, beliefs, .. } in &self.players {
            let side = id.side();
            stances[side as usize].note(&body.figure, beliefs, &briefings[side as usize]);
        }
        briefings.iter_mut().zip(stances).for_each(|(it, stance)| it.stance = Some(stance));
        self
    }

    /// The same moment with other luck.
    pub(crate) fn reseeded(mut self, seed: u64) -> Self {
        let mut dice = Dice::seed_from_u64(seed);
        (self.seed, self.play.dice) = (seed, dice.clone());
        for Player { id, luck, beliefs, .. } in &mut self.players {
            beliefs.whims = Whims::of(*id, seed);
            dice.jump();
            luck.0 = dice.clone();
        }
        self
    }
}
