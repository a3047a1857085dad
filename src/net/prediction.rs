//! A guest's own player, run on by the controls that the host has yet to hear.

use std::collections::VecDeque;

use super::message::Own;
use crate::{
    body::{BodyConfig, Forecast},
    pitch::{Act, Controls, Figure, Snapshot, TICK_S, Tick, Vec2, geometry::nearest_along},
};

/// Nothing is run on by more ticks than this.
const FURTHEST: usize = 25;
/// What is left of a wrong prediction after a tick. One that is wrong by more than this is not eased.
const FADE: f32 = 0.88;
const JUMP_M: f32 = 3.0;
/// A player will have a ball that comes this near him, and this low.
const REACH_M: f32 = 0.9;
const AT_FEET_M: f32 = 1.0;
/// He touches it this far in front of him.
const TOUCH_M: f32 = 0.3;
/// One that is this near goes with him in the picture, less so the further it is.
const NEAR_M: f32 = 5.0;

pub(super) struct Prediction {
    pub body: BodyConfig,
    /// By the guest's tick.
    unheard: VecDeque<(u32, Controls)>,
    error: Vec2,
}

impl Prediction {
    pub(super) fn new(body: BodyConfig) -> Self {
        Self { body, unheard: VecDeque::new(), error: Vec2::ZERO }
    }

    pub(super) fn note(&mut self, tick: u32, controls: Controls) {
        self.unheard.push_back((tick, controls));
        self.unheard.drain(..self.unheard.len().saturating_sub(4 * FURTHEST));
        self.error *= FADE;
    }

    pub(super) fn confirm(&mut self, heard: u32) {
        self.unheard.retain(|it| it.0 > heard);
    }

    /// A new frame has moved the prediction by this, which is then made up gently.
    pub(super) fn ease(&mut self, jump: Option<Vec2>) {
        self.error =
            jump.map(|it| self.error + it).filter(|it| it.length() < JUMP_M).unwrap_or_default();
    }

    pub(super) fn figure(&self, own: Own, latest: &Snapshot) -> Figure {
        let controls = self.unheard.iter().take(FURTHEST).map(|it| it.1);
        own.legs.run_on(latest.players[own.player.index()], controls, &self.body)
    }

    /// Everybody else keeps his velocity, and the ball its flight until it comes to somebody.
    pub(super) fn snapshot(&self, own: Own, latest: &Snapshot) -> Snapshot {
        let (mut ahead, ticks) = (latest.clone(), self.unheard.len().min(FURTHEST));
        let (seconds, me) = (ticks as f32 * TICK_S, self.figure(own, latest));
        ahead.tick = latest.tick + Tick(ticks as u32);
        ahead.players.iter_mut().for_each(|it| it.position += it.velocity * seconds);
        ahead.players[own.player.index()] = me;
        if let Some(holder) = latest.holder.filter(|_| latest.restart.is_none()) {
            let [was, is] = [latest, &ahead].map(|it| it.players[holder.index()].position);
            ahead.ball.position += (is - was).extend(0.0);
        } else if latest.restart.is_none() {
            let (from, to) = (
                latest.ball.position,
                Forecast::new(latest.ball, Tick(0), &self.body.ball).at(Tick(0), seconds),
            );
            let met = |it: &Figure| {
                let along = nearest_along(from.truncate(), to.truncate(), it.position);
                Some(from.lerp(to, along))
                    .filter(|at| at.truncate().distance(it.position) < REACH_M)
            };
            let is_coming_to = |it: &Figure| {
                to.z < AT_FEET_M
                    && (it.position - from.truncate()).dot(latest.ball.velocity.truncate()) > 0.0
            };
            let receiver =
                ahead.playing().find(|it| is_coming_to(it.1) && met(it.1).is_some()).map(|it| it.0);
            (ahead.holder, ahead.ball.position) = met(&me).map_or((receiver, to), |at| (None, at));
            // It is his own only once it has come and his pilot has asked for the touch.
            let has_come =
                (to - from).truncate().length() + TOUCH_M > me.position.distance(from.truncate());
            let has_asked = self.unheard.iter().any(|it| matches!(it.1.act, Act::Control(_)));
            if met(&me).is_some() && is_coming_to(&me) && has_come && has_asked {
                (ahead.holder, ahead.ball.velocity) = (Some(own.player), me.velocity.extend(0.0));
            }
        }
        ahead
    }

    /// Puts him in a picture in which everybody else is a little late.
    pub(super) fn show(&self, own: Own, latest: &Snapshot, share: f32, picture: &mut Snapshot) {
        let (ahead, late) = (self.figure(own, latest), &mut picture.players[own.player.index()]);
        let Figure { velocity, facing, gaze, stride, .. } = ahead;
        let position = ahead.position + self.error + velocity * share * TICK_S;
        let nearness = (1.0
            - (picture.ball.position.truncate().distance(late.position) - REACH_M) / NEAR_M)
            .clamp(0.0, 1.0);
        let is_free = picture.restart.is_none() && picture.holder.is_none_or(|it| it == own.player);
        picture.ball.position +=
            ((position - late.position) * nearness * f32::from(is_free)).extend(0.0);
        *late = Figure { position, velocity, facing, gaze, stride, ..*late };
    }
}
