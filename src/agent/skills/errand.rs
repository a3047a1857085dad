//! What a coach has told a player to do, in place of his cases. He does it with his own technique.

use std::collections::VecDeque;

use super::{Doing, Status};
use crate::{
    agent::{Beliefs, Briefing, cases::Skill},
    pitch::{Act, Controls, Flight, PlayerId, Strike, Tick, TouchKind, Vec2},
};

/// A run is over this near to its end.
const ARRIVED_M: f32 = 0.8;
/// He goes for his own team's loose ball within this range, if he is to play it.
const FETCHING_M: f32 = 4.0;
/// The sidespin on a swinging cross, in radians a second.
const SWING_SPIN: f32 = 35.0;

/// One instruction. Places are the pitch's own, not turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    /// With the ball if he has it.
    Run {
        to: Vec2,
        pace_mps: f32,
    },
    Wait {
        seconds: f32,
    },
    /// A strike lasts until it is made, and any other skill for `seconds`.
    Use {
        skill: Skill,
        with: Option<PlayerId>,
        seconds: f32,
    },
    PassInto {
        to: Vec2,
        lofted: bool,
    },
    /// A cross that curls toward the goal, or away from it.
    Swing {
        to: Vec2,
        inward: bool,
    },
}

impl Task {
    fn needs_the_ball(self) -> bool {
        match self {
            Self::Run { .. } | Self::Wait { .. } => false,
            Self::Use { skill, .. } => skill.family().plays_the_ball(),
            Self::PassInto { .. } | Self::Swing { .. } => true,
        }
    }

    fn is_a_strike(self) -> bool {
        use crate::agent::cases::Family::{Carry, Hold};
        self.needs_the_ball()
            && !matches!(self, Self::Use { skill, .. } if matches!(skill.family(), Carry | Hold))
    }
}

/// Tasks to be done in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Errands {
    tasks: VecDeque<Task>,
    began: Tick,
    /// Whether he strikes a ball as it comes, and does not control it first.
    first_time: bool,
}

impl Errands {
    pub(crate) fn new(tasks: impl IntoIterator<Item = Task>, now: Tick, first_time: bool) -> Self {
        Self { tasks: tasks.into_iter().collect(), began: now + Tick(1), first_time }
    }

    pub(crate) fn are_done(&self) -> bool {
        self.tasks.is_empty()
    }

    /// One tick of the first task. With none left he stands, and takes any pass that is his.
    pub(crate) fn pursue(&mut self, beliefs: &Beliefs, briefing: &Briefing) -> Controls {
        let task = self.tasks.front().copied().unwrap_or(Task::Wait { seconds: f32::INFINITY });
        let other = if let Task::Use { with, .. } = task { with } else { None };
        let doing = Doing { beliefs, briefing, other, watched: None, began: self.began };
        let struck =
            matches!(beliefs.last_action, Some((TouchKind::Strike(_), at)) if at >= self.began);
        let (controls, status) = match doing.before(task, self.first_time) {
            _ if struck && task.is_a_strike() => (doing.stand(), Status::Succeeded),
            Some(controls) => {
                if task.needs_the_ball() {
                    self.began = beliefs.now;
                }
                (controls, Status::Going)
            }
            None => doing.carry_out(task),
        };
        if status == Status::Succeeded {
            self.tasks.pop_front();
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

    /// What he must do before he can get on with the task: take a pass, or wait for the ball.
    fn before(&self, task: Task, first_time: bool) -> Option<Controls> {
        let (beliefs, ball) = (self.beliefs, &self.beliefs.ball);
        let is_near = beliefs.ball_spot().distance(self.here()) < FETCHING_M;
        if let Some(restart) = beliefs.restart {
            let takes_it = restart.ready.is_some() && beliefs.is_attacking() && is_near;
            return (task.needs_the_ball() && !(takes_it && task.is_a_strike()))
                .then(|| self.stand());
        }
        let is_for_him = ball.last_touch.is_some_and(|touch| touch.meant_for == Some(beliefs.me));
        let may_fetch = beliefs.is_attacking() && is_near && ball.came_from != Some(beliefs.me);
        match ball.holder.is_none() && (is_for_him || may_fetch && task.needs_the_ball()) {
            true if first_time && task.is_a_strike() => None,
            true => Some(self.receive().0),
            false => (task.needs_the_ball() && !beliefs.has_ball()).then(|| self.stand()),
        }
    }

    fn carry_out(&self, task: Task) -> (Controls, Status) {
        let (beliefs, side) = (self.beliefs, self.beliefs.me.side());
        let until_struck = |strike| (self.strike(strike).0, Status::Going);
        match task {
            Task::Wait { seconds } => self.lasting(self.stand(), seconds),
            Task::Run { to, pace_mps } => {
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
            Task::Use { skill, .. } if task.is_a_strike() => (self.skill(skill).0, Status::Going),
            Task::Use { skill, seconds, .. } => self.lasting(self.skill(skill).0, seconds),
            Task::PassInto { to, lofted } => until_struck(self.pass_into(side.turn(to), lofted)),
            Task::Swing { to, inward } => until_struck(self.swing(side.turn(to), inward)),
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

    fn swing(&self, place: Vec2, inward: bool) -> Strike {
        let (from, goal) = (self.beliefs.ball_spot(), self.beliefs.goal.at);
        let goalward = (place - from).perp_dot(goal - from).signum();
        let spin = SWING_SPIN * if inward { goalward } else { -goalward };
        let flight = Flight::Curled { angle: self.config().kicks.cross_rad, spin };
        Strike { meant_for: self.partner_near(place), ..self.to_partner(place, 1.8, flight) }
    }
}
