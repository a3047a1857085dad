//! The steps of a script that a player carries out with his own technique.

use std::collections::VecDeque;

use super::{Doing, Status};
use crate::{
    agent::{
        Beliefs, Briefing,
        script::{ScriptStep, Service},
    },
    pitch::{Act, Controls, Flight, PlayerId, Strike, Tick, TouchKind, Vec2},
};

/// A run is over this near to its end.
const ARRIVED_M: f32 = 0.8;
/// He goes for his own team's loose ball within this range, if he is to play it.
const FETCHING_M: f32 = 4.0;
/// The sidespin on a swinging cross, in radians a second.
const SWING_SPIN: f32 = 35.0;
const DRIBBLING_MPS: f32 = 4.5;
/// A pass to a runner waits up to this long for him to be able to get there, at this speed.
const HOLDING_ON_S: f32 = 3.0;
const RUNNER_MPS: f32 = 5.5;
const SERVICE_MPS: f32 = 11.0;
/// A blocker stands this far in front of his man.
const BLOCKING_M: f32 = 0.6;

/// The steps of a script that are still to be done.
#[derive(Clone, Debug)]
pub(crate) struct Rehearsal {
    pub steps: VecDeque<ScriptStep>,
    began: Tick,
    /// Whether he strikes a ball as it comes, and does not control it first.
    first_time: bool,
}

impl Rehearsal {
    pub(crate) fn new(steps: &[ScriptStep], now: Tick, first_time: bool) -> Self {
        Self { steps: steps.iter().copied().collect(), began: now + Tick(1), first_time }
    }

    /// One tick of the first step. With none left he stands, and takes any pass that is his.
    pub(crate) fn pursue(&mut self, beliefs: &Beliefs, briefing: &Briefing) -> Controls {
        // A ball that he is to meet first time does not wait for the end of his run.
        let is_for_him = beliefs.ball.last_touch.is_some_and(|it| it.meant_for == Some(beliefs.me));
        let next = self.steps.iter().position(|step| step.needs_the_ball());
        if let Some(next) = next.filter(|&it| is_for_him && self.steps[it].is_first_time()) {
            self.steps.drain(..next);
        }
        let step = self.steps.front().copied().unwrap_or(ScriptStep::Wait(f32::INFINITY));
        let doing =
            Doing { beliefs, briefing, other: step.who(), watched: None, began: self.began };
        let struck =
            matches!(beliefs.last_action, Some((TouchKind::Strike(_), at)) if at >= self.began);
        let (controls, status) = match doing.before(step, self.first_time) {
            _ if struck && step.is_a_strike() => (doing.stand(), Status::Succeeded),
            Some(controls) => {
                if step.needs_the_ball() {
                    self.began = beliefs.now;
                }
                (controls, Status::Going)
            }
            None => doing.carry_out(step),
        };
        if status == Status::Succeeded {
            self.steps.pop_front();
            self.began = beliefs.now + Tick(1);
        }
        doing.turned_back(Controls { look: doing.scan(), ..controls })
    }
}

impl Doing<'_> {
    fn stand(&self) -> Controls {
        let beliefs = self.beliefs;
        let face = beliefs.ball_spot() - self.here();
        match beliefs.restart {
            Some(_) if beliefs.is_attacking() && face.length() < FETCHING_M => self.stand_over(),
            None if beliefs.has_ball() && !beliefs.ball.in_hands => {
                let rolls = beliefs.ball.velocity.length() > 1.0;
                let act = if rolls { Act::Control(Vec2::ZERO) } else { Act::None };
                let run = self.stay_with_ball(beliefs.own.facing * 0.45);
                Controls { run, act, ..Controls::default() }
            }
            _ => Controls { run: Vec2::ZERO, ..self.take_up(self.here(), 0.0) },
        }
    }

    /// What he must do before he can get on with the step: take a pass, or wait for the ball.
    fn before(&self, step: ScriptStep, first_time: bool) -> Option<Controls> {
        let (beliefs, ball) = (self.beliefs, &self.beliefs.ball);
        let is_near = beliefs.ball_spot().distance(self.here()) < FETCHING_M;
        if let Some(restart) = beliefs.restart {
            let takes_it = restart.ready.is_some() && beliefs.is_attacking() && is_near;
            return (step.needs_the_ball() && !(takes_it && step.is_a_strike()))
                .then(|| self.stand());
        }
        let is_for_him = ball.last_touch.is_some_and(|touch| touch.meant_for == Some(beliefs.me));
        let may_fetch = beliefs.is_attacking() && is_near && ball.came_from != Some(beliefs.me);
        match ball.holder.is_none() && (is_for_him || may_fetch && step.needs_the_ball()) {
            true if first_time && step.is_a_strike() || step.is_first_time() => None,
            true => Some(self.receive().0),
            false => (step.needs_the_ball() && !beliefs.has_ball()).then(|| self.stand()),
        }
    }

    fn carry_out(&self, step: ScriptStep) -> (Controls, Status) {
        let (beliefs, side) = (self.beliefs, self.beliefs.me.side());
        let until_struck = |strike| (self.strike(strike).0, Status::Going);
        match step {
            ScriptStep::Wait(seconds) => self.lasting(self.stand(), seconds),
            ScriptStep::Run(to, pace_mps) => {
                let (way, distance) = (side.turn(to) - self.here()).normalize_and_length();
                let controls = match beliefs.has_ball() && !beliefs.ball.in_hands {
                    true => self.dribble(way, pace_mps).0,
                    false if beliefs.restart.is_some() => Controls {
                        run: self.toward(side.turn(to), pace_mps),
                        ..Controls::default()
                    },
                    false => self.take_up(side.turn(to), pace_mps),
                };
                let reach = ARRIVED_M * if beliefs.has_ball() { 2.0 } else { 1.0 };
                (controls, if distance < reach { Status::Succeeded } else { Status::Going })
            }
            ScriptStep::Dribble(to) => self.carry_out(ScriptStep::Run(to, DRIBBLING_MPS)),
            ScriptStep::Block(_, seconds) => {
                let (man, velocity) = self.other();
                let aim = beliefs.ball_in(1.0).truncate();
                let place = man
                    + (velocity.normalize_or_zero() + (aim - man).normalize_or_zero())
                        .normalize_or(Vec2::X)
                        * BLOCKING_M;
                self.lasting(
                    Controls {
                        run: self.toward(place, DRIBBLING_MPS),
                        face: man - self.here(),
                        ..Controls::default()
                    },
                    seconds,
                )
            }
            ScriptStep::Serve(how, _, to) => {
                let to = side.turn(to);
                let is_early = self.other().0.distance(to) / RUNNER_MPS
                    > 0.5 + self.here().distance(to) / SERVICE_MPS;
                match is_early && how != Service::Flick && self.elapsed() < HOLDING_ON_S {
                    true => (self.stand(), Status::Going),
                    false => until_struck(self.serve(how, to)),
                }
            }
            ScriptStep::PassInto(to) => until_struck(self.pass_into(side.turn(to), false)),
            ScriptStep::LoftInto(to) => until_struck(self.pass_into(side.turn(to), true)),
            ScriptStep::InSwinger(to) => until_struck(self.swing(side.turn(to), true)),
            ScriptStep::OutSwinger(to) => until_struck(self.swing(side.turn(to), false)),
            _ => match step.skill() {
                Some((skill, _)) if step.is_a_strike() => (self.skill(skill).0, Status::Going),
                Some((skill, seconds)) => self.lasting(self.skill(skill).0, seconds),
                None => (self.stand(), Status::Going),
            },
        }
    }

    /// The team-mate who is nearest to where a ball is going.
    fn partner_near(&self, place: Vec2) -> Option<PlayerId> {
        let beliefs = self.beliefs;
        let gap = |mate: &PlayerId| self.place_of(*mate).distance(place);
        let mates = beliefs.me.side().players();
        mates
            .filter(|&mate| mate != beliefs.me && beliefs.people[mate.index()].known)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn pass_into(&self, place: Vec2, lofted: bool) -> Strike {
        let kicks = &self.config().kicks;
        let flight = match lofted {
            true => Flight::Lofted { angle: kicks.loft_rad },
            false => Flight::Ground { arrival_speed: 0.6 * kicks.through_arrival_mps },
        };
        Strike { meant_for: self.partner_near(place), ..self.to_partner(place, 0.3, flight) }
    }

    fn serve(&self, how: Service, place: Vec2) -> Strike {
        let strike = match how {
            Service::Ground | Service::Loft => self.pass_into(place, how == Service::Loft),
            Service::Cross => self.cross_to(place),
            Service::Flick => self.flick_to(place),
        };
        Strike { meant_for: self.other, ..strike }
    }

    fn swing(&self, place: Vec2, inward: bool) -> Strike {
        let (from, goal) = (self.beliefs.ball_spot(), self.beliefs.goal.at);
        let goalward = (place - from).perp_dot(goal - from).signum();
        let spin = SWING_SPIN * if inward { goalward } else { -goalward };
        let flight = Flight::Curled { angle: self.config().kicks.cross_rad, spin };
        Strike {
            meant_for: self.partner_near(place),
            ..self.to_partner(place, self.head_high(), flight)
        }
    }
}
