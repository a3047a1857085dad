//! One tick of everybody going for the ball and for each other, after they have run.
//!
//! Luck enters only as the errors that an action starts with. What then touches what is found from
//! the poses as they are drawn.

use super::{Ability, Ball, Body, BodyConfig, ContactConfig, Dice, Physics, pose::Pose};
use crate::pitch::{
    Act, Challenge, Controls, Figure, Gesture, PLAYERS, PlayerId, Restart, Tick, Touch, Vec2, Vec3,
};

/// What met the ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contact {
    Touch(Touch),
    Feint(PlayerId),
    Woodwork,
    /// The ball hit the referee.
    Referee,
}

/// What passed between opponents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clash {
    Challenge(Challenge),
    /// A high boot missed a head by this much, or bared studs a leg.
    NearMiss {
        by: PlayerId,
        gap_m: f32,
    },
    /// He stood in the way of a man who was going for the ball, this far from it.
    Screen {
        by: PlayerId,
        ball_m: f32,
    },
    /// He threw himself down, and nobody had touched him.
    WentDown(PlayerId),
}

/// What a tick's physics has to tell the referee.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Contacts {
    pub ball: Option<Contact>,
    pub men: Option<Clash>,
}

/// Who may play the ball.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Permit {
    Anyone,
    Nobody,
    /// The ball is on its spot for this restart.
    Restart(Restart),
}

/// The ball and the players, by [`PlayerId::index`].
pub(crate) struct Contest<'a> {
    pub now: Tick,
    pub permit: Permit,
    pub ball: &'a mut Ball,
    pub bodies: &'a mut [Body; PLAYERS],
    pub controls: &'a [Controls; PLAYERS],
    pub abilities: &'a [Ability; PLAYERS],
    /// For those whom a script has act with no error, the tick that their contact is timed for.
    pub cues: [Option<Tick>; PLAYERS],
    pub referee: &'a Figure,
    pub config: &'a BodyConfig,
    pub contact: &'a ContactConfig,
}

impl Contest<'_> {
    /// `luck` holds each player's own random stream.
    pub(crate) fn play(
        &mut self,
        physics: &mut Physics,
        luck: &mut [impl AsMut<Dice>; PLAYERS],
    ) -> Contacts {
        let neighbours = self.make_room();
        let from = self.ball.state.position;
        let hit = self.ball.travel(self.bodies, self.now, physics, self.config);
        let (path, range_m) = ([from, self.ball.state.position], self.range_m());
        let (mut acting, mut men) = (smallvec::SmallVec::<[PlayerId; 8]>::new(), None);
        for player in PlayerId::all() {
            let (body, act) = (&self.bodies[player.index()], self.controls[player.index()].act);
            let is_far = body.figure.position.distance_squared(from.truncate()) > range_m * range_m;
            if body.action.is_none()
                && (matches!(act, Act::None)
                    || is_far && act.is_at_the_ball() && !matches!(act, Act::Dive(_)))
            {
                continue;
            }
            self.follow_through(player, path);
            if let Some(plan) = self.plan(player, path) {
                men = men.or(self.set_out(player, plan, path, luck[player.index()].as_mut()));
            }
            acting.extend(self.bodies[player.index()].action.map(|_| player));
        }
        let gesturing = self.bodies.iter_mut().filter(|it| it.figure.gesture.eases_itself());
        gesturing.for_each(Body::keep_to_limb_speed);
        let collision = self.collide(&neighbours);
        men = men.or_else(|| acting.iter().find_map(|&player| self.high_boot(player)));
        let ball = hit.or_else(|| self.touch_the_ball(&acting, path));
        let limb = || acting.iter().find_map(|&player| self.meet_a_man(player, ball.is_some()));
        Contacts { ball, men: collision.or_else(limb).or(men) }
    }

    pub(super) fn figure(&self, player: PlayerId) -> &Figure {
        &self.bodies[player.index()].figure
    }

    /// The least time until his next contact.
    pub(super) fn wait_s(&self, player: PlayerId) -> f32 {
        let ready_at = self.bodies[player.index()].ready_at;
        ready_at.max(self.cues[player.index()].unwrap_or(ready_at)).since(self.now)
    }

    /// As he is drawn.
    pub(super) fn pose(&self, player: PlayerId) -> Pose {
        Pose::of(&self.figure(player).as_seen())
    }

    /// His nearest opponent who is on his feet, and the way to him.
    pub(super) fn nearest_opponent(&self, player: PlayerId) -> Option<(PlayerId, Vec2)> {
        let here = self.figure(player).position;
        let is_up = |&it: &PlayerId| self.figure(it).playing && !self.figure(it).is_down();
        let opponents = player.side().opponents().players().filter(is_up);
        let ways = opponents.map(|it| (it, self.figure(it).position - here));
        ways.min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()))
    }

    /// Goes on with the action that he has begun.
    fn follow_through(&mut self, player: PlayerId, path: [Vec3; 2]) {
        let (body, asked) = (&mut self.bodies[player.index()], self.controls[player.index()].act);
        let Some(action) = &mut body.action else { return };
        // He may still change his mind about where it goes.
        if std::mem::discriminant(&asked) == std::mem::discriminant(&action.act) {
            action.act = asked;
        }
        match body.figure.gesture {
            Gesture::Shield if asked != Act::Shield => body.begin(Gesture::None, f32::INFINITY),
            _ if action.act.is_at_the_ball() => self.follow_the_ball(player, path),
            _ => self.follow_the_man(player),
        }
    }
}
