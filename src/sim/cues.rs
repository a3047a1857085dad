//! Carries out a script's exact steps. They go by the true world, and not by what he believes.

use crate::{
    agent::script::Cue,
    body::{Ball, BodyConfig, Clash, Contact, Contacts},
    pitch::{
        Act, Controls, Figure, Flight, Manner, PlayerId, Purpose, Strike, Tick, TouchKind, Vec2,
        Vec3,
    },
};

const LOFT_RAD: f32 = 0.5;
/// Longer than any wind-up.
const LEAD_S: f32 = 0.4;
const EASING_MPS2: f32 = 4.5;

/// What his cues so far have left a player doing.
#[derive(Clone, Debug, Default)]
pub(super) struct Cued {
    moving: Option<Cue>,
    face: Vec2,
    act: Act,
    /// The tick of the cue that he is winding up for.
    pub due: Tick,
    pub is_free: bool,
}

/// The velocity that takes a player to `target` at `speed` and stops him there. He plans on less
/// braking than he has, or he would run past it again and again.
pub(super) fn head_for(figure: &Figure, target: Vec2, speed: f32, body: &BodyConfig) -> Vec2 {
    let easing_mps2 = EASING_MPS2.min(0.65 * body.running.braking_mps2);
    let (way, distance) = (target - figure.position).normalize_and_length();
    if distance < 0.05 {
        Vec2::ZERO
    } else {
        way * speed.min((2.0 * easing_mps2 * distance).sqrt()).min(4.0 * distance)
    }
}

fn strike(purpose: Purpose, aim: Vec3, flight: Flight) -> Act {
    Act::Strike(Strike { purpose, aim, flight, meant_for: None })
}

impl Cued {
    /// Ends his act if one of these contacts was it.
    pub(super) fn note(&mut self, player: PlayerId, Contacts { ball, men }: Contacts) {
        let done = match (ball, men) {
            (Some(Contact::Touch(touch)), _) if touch.by == player => {
                touch.kind != TouchKind::Deflection
            }
            (Some(Contact::Feint(by)), _) | (_, Some(Clash::WentDown(by))) => by == player,
            (_, Some(Clash::Challenge(challenge))) => {
                let is_his_act = !self.act.is_at_the_ball() && challenge.manner != Manner::Run;
                challenge.by == player && is_his_act
            }
            _ => false,
        };
        if done {
            self.act = Act::None;
        }
    }

    pub(super) fn controls(
        &mut self,
        now: Tick,
        figure: &Figure,
        ball: &Ball,
        body: &BodyConfig,
    ) -> Controls {
        let run = match self.moving {
            Some(Cue::Run(to, speed)) => head_for(figure, to.0, speed.0, body),
            Some(Cue::Chase(speed)) => {
                let in_time = |&(seconds, point): &(f32, Vec3)| {
                    point.z < 2.0
                        && point.truncate().distance(figure.position) <= 0.4 + speed.0 * seconds
                };
                let (seconds, point) =
                    ball.forecast.ahead(now).find(in_time).unwrap_or((0.0, ball.state.position));
                ((point.truncate() - figure.position) / seconds.max(0.2)).clamp_length_max(speed.0)
            }
            _ => Vec2::ZERO,
        };
        let look = ball.state.position.truncate() - figure.position;
        let controls = Controls { run, face: self.face, look, act: self.act, call: None };
        match self.act {
            Act::Dive(_) => self.act = Act::Catch,
            // These may meet nothing, and are done only once.
            Act::Arm(_) | Act::Lunge(_) if now > self.due => self.act = Act::None,
            _ => {}
        }
        controls
    }

    /// A cue gives the time of its contact, so he starts on the next one before it is due.
    pub(super) fn wind_up(&mut self, now: Tick, coming: impl Iterator<Item = (Tick, Cue)>) {
        let has_a_wind_up = |cue: Cue| {
            use Cue::*;
            !matches!(cue, Run(..) | Chase(_) | Stop | Face(_) | Free | Dive(_) | Shield | GoDown)
        };
        let mut soon = coming.take_while(|&(due, _)| due.since(now) <= LEAD_S);
        if let Some((due, cue)) =
            soon.find(|it| has_a_wind_up(it.1)).filter(|_| self.act == Act::None)
        {
            self.take(cue);
            self.due = due;
        }
    }

    pub(super) fn take(&mut self, cue: Cue) {
        let lofted = Flight::Lofted { angle: LOFT_RAD };
        self.act = match cue {
            Cue::Run(..) | Cue::Chase(_) | Cue::Stop => return self.moving = Some(cue),
            Cue::Face(way) => return self.face = way.0,
            Cue::Free => return self.is_free = true,
            Cue::Pass(to, speed) => {
                strike(Purpose::Pass, to.0.extend(0.0), Flight::Ground { arrival_speed: speed.0 })
            }
            Cue::Loft(to) => strike(Purpose::Pass, to.0, lofted),
            Cue::Shoot(at, speed) => strike(Purpose::Shot, at.0, Flight::Driven { speed: speed.0 }),
            Cue::Clear(to) => strike(Purpose::Clearance, to.0.extend(0.0), lofted),
            Cue::Control(velocity) => Act::Control(velocity.0),
            Cue::Tackle => Act::Tackle,
            Cue::Slide => Act::Slide,
            Cue::Block => Act::Block,
            Cue::Charge => Act::Charge,
            Cue::Push => Act::Push,
            Cue::Shield => Act::Shield,
            Cue::GoDown => Act::GoDown,
            Cue::Trip => Act::Trip,
            Cue::Hold => Act::Hold,
            Cue::Feint => Act::Feint,
            Cue::Act(act) => act,
            Cue::Catch => Act::Catch,
            Cue::Dive(toward) => Act::Dive(toward.0),
        };
    }
}
