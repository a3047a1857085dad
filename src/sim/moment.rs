//! Starts a match from any moment that can be seen, simulated or real, and branches it by seed.

use std::sync::Arc;

use rand::SeedableRng;

use super::{SavedMatch, start::Opening};
use crate::{
    agent::Stance,
    body::{Ball, Body, Dice, Forecast},
    laws::{Referee, Terms},
    pitch::{Figure, Gesture, PlayerId, Side, Snapshot, Tick, Touch, Vec2, geometry::BALL_RADIUS},
    scenario::Setup,
};

/// Longer than any branch is played for, so that no whistle for time cuts one short.
const ENDLESS: Tick = Tick(u32::MAX / 8);
/// Faster than this is an error of tracking.
const FASTEST_PLAYER_MPS: f32 = 10.0;
const FASTEST_BALL_MPS: f32 = 40.0;
/// A ball higher than this that somebody has is in his hands.
const IN_HANDS_M: f32 = 0.9;

/// The last touch before a moment, and when it was. A snapshot does not show it.
pub(crate) type LastTouch = Option<(Touch, Tick)>;

fn body_of(figure: &Figure, side: Side) -> Body {
    let ways = [figure.facing, figure.velocity];
    let facing = ways.into_iter().find_map(Vec2::try_normalize).unwrap_or(side.turn(Vec2::X));
    let mut body = Body::standing(figure.position, facing).wearing(figure.number);
    body.figure.velocity = figure.velocity.clamp_length_max(FASTEST_PLAYER_MPS);
    body.figure.gaze = figure.gaze.normalize_or(facing);
    body.figure.playing = figure.playing;
    if figure.stamina > 0.0 {
        body.figure.stamina = figure.stamina.min(1.0);
    }
    body
}

/// The team that has the ball, the restart or the last touch, or else the nearest player.
fn in_possession(moment: &Snapshot, last: LastTouch) -> Side {
    let gap = |player: &PlayerId| {
        moment.players[player.index()].position.distance(moment.ball.position.truncate())
    };
    let playing = PlayerId::all().filter(|&player| moment.is_playing(player));
    let nearest = playing.min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let player = moment.holder.or(last.map(|(touch, _)| touch.by)).or(nearest);
    moment.restart.map(|restart| restart.side).or(player.map(PlayerId::side)).unwrap_or(Side::Home)
}

impl Opening {
    /// A restart may be taken after `wait_s`.
    pub(super) fn at(moment: &Snapshot, last: LastTouch, setup: &Setup, wait_s: f32) -> Self {
        let (now, side) = (moment.tick, in_possession(moment, last));
        let terms = endless(setup);
        let mut bodies: [Body; _] = std::array::from_fn(|index| {
            body_of(&moment.players[index], PlayerId::at(index).side())
        });
        let spot = moment.restart.map_or(moment.ball.position.truncate(), |restart| restart.spot);
        let mut ball = Ball::placed(spot, side, now);
        let mut referee = match moment.restart {
            Some(restart) => {
                let restart = crate::pitch::Restart { ready: None, ..restart };
                Referee::at_restart(setup.referee, terms, restart, now.seconds() as f32 + wait_s)
            }
            None => {
                ball.state = moment.ball;
                ball.state.position.z = ball.state.position.z.max(BALL_RADIUS);
                ball.state.velocity = ball.state.velocity.clamp_length_max(FASTEST_BALL_MPS);
                ball.forecast = Forecast::new(ball.state, now, &setup.body.ball);
                ball.holder = moment.holder;
                ball.last_touch = last.map(|(touch, _)| touch);
                ball.touched_at = last.map_or(now, |(_, when)| when.min(now));
                ball.changed_at = ball.touched_at;
                Referee::in_play(setup.referee, terms, side)
            }
        };
        let catcher =
            ball.holder.filter(|holder| holder.is_keeper() && ball.state.position.z > IN_HANDS_M);
        if let Some(keeper) = catcher {
            ball.in_hands = true;
            bodies[keeper.index()].begin(Gesture::Hold, f32::INFINITY);
        }
        (referee.clock, referee.score) = (moment.clock, moment.score);
        Self { now, ball, referee, bodies }
    }

    /// With a loose ball counted as this team's.
    pub(super) fn possessed_by(mut self, side: Side, setup: &Setup) -> Self {
        if self.referee.restart().is_none() {
            self.ball.possession.0 = side;
            self.referee = Referee::in_play(setup.referee, endless(setup), side);
        }
        self
    }
}

fn endless(setup: &Setup) -> Terms {
    Terms { half_length: ENDLESS, ..setup.terms }
}

impl SavedMatch {
    /// Play goes on from `moment` with the setup's abilities and cases, and time never runs out.
    /// Everybody has just seen everybody, and decides afresh.
    pub(crate) fn at_moment(
        setup: Arc<Setup>,
        moment: &Snapshot,
        last: LastTouch,
        seed: u64,
    ) -> Self {
        let opening = Opening::at(moment, last, &setup, 0.0);
        Self::opening(setup, opening, seed).under_way()
    }

    /// Everybody keeps running until he has decided, which he does at once.
    pub(super) fn under_way(mut self) -> Self {
        for (_, body, controls, _, mind, ..) in &mut self.players {
            controls.run = body.figure.velocity;
            mind.prompt();
        }
        self
    }

    /// Each player keeps his own run and his own place in his team, and only slowly takes the formation's.
    pub(crate) fn keeping_stance(mut self) -> Self {
        let (briefings, since) = (&mut Arc::make_mut(&mut self.rules.0).briefings, self.play.now);
        let mut stances =
            [Stance { since, offsets: Default::default(), runs: Default::default() }; 2];
        for (player, body, _, beliefs, ..) in &self.players {
            let side = player.side();
            stances[side as usize].note(&body.figure, beliefs, &briefings[side as usize]);
        }
        briefings.iter_mut().zip(stances).for_each(|(it, stance)| it.stance = Some(stance));
        self
    }

    /// The same moment with other luck.
    pub(crate) fn reseeded(mut self, seed: u64) -> Self {
        let mut dice = Dice::seed_from_u64(seed);
        (self.seed, self.play.dice) = (seed, dice.clone());
        for (_, _, _, _, _, luck, ..) in &mut self.players {
            dice.jump();
            luck.0 = dice.clone();
        }
        self
    }
}
