//! Turns a staged player's cues into `Controls`.

use bevy::ecs::component::Component;

use crate::{
    body::{Ball, BodyConfig, Contact},
    pitch::{
        Act, Controls, Figure, Flight, PlayerId, Purpose, Strike, Tick, TouchKind, Vec2, Vec3,
    },
    scenario::stage::{Cue, Script},
};

const LOFT_RAD: f32 = 0.5;
const EASING_MPS2: f32 = 4.5;

/// Where a player is in his script.
#[derive(Component, Clone, Debug, Default)]
pub(super) struct Cues {
    script: Script,
    next: usize,
    moving: Option<Cue>,
    face: Vec2,
    act: Act,
    /// False once his cases decide, as they do from the start in a normal match.
    pub is_scripted: bool,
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

impl Cues {
    pub(super) fn new(script: Script) -> Self {
        Self { script, is_scripted: true, ..Self::default() }
    }

    /// Ends his act if this contact was it.
    pub(super) fn note(&mut self, player: PlayerId, contact: Contact) {
        let done = match contact {
            Contact::Touch(touch) => touch.by == player && touch.kind != TouchKind::Deflection,
            Contact::Challenge(challenge) => challenge.by == player,
            Contact::Feint(by) => by == player,
            Contact::Woodwork | Contact::Referee => false,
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
        while let Some(&(_, cue)) =
            self.script.0.get(self.next).filter(|cue| Tick::from_seconds(cue.0) <= now)
        {
            self.next += 1;
            self.take(cue);
        }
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
        if let Act::Dive(_) = self.act {
            self.act = Act::Catch;
        }
        controls
    }

    fn take(&mut self, cue: Cue) {
        let lofted = Flight::Lofted { angle: LOFT_RAD };
        self.act = match cue {
            Cue::Run(..) | Cue::Chase(_) | Cue::Stop => return self.moving = Some(cue),
            Cue::Face(way) => return self.face = way.0,
            Cue::Free => return self.is_scripted = false,
            Cue::Pass(to, speed) => {
                strike(Purpose::Pass, to.0.extend(0.0), Flight::Ground { arrival_speed: speed.0 })
            }
            Cue::Loft(to) => strike(Purpose::Pass, to.0, lofted),
            Cue::Shoot(at, speed) => strike(Purpose::Shot, at.0, Flight::Driven { speed: speed.0 }),
            Cue::Clear(to) => strike(Purpose::Clearance, to.0.extend(0.0), lofted),
            Cue::Control(velocity) => Act::Control(velocity.0),
            Cue::Tackle => Act::Tackle,
            Cue::Trip => Act::Trip,
            Cue::Hold => Act::Hold,
            Cue::Feint => Act::Feint,
            Cue::Catch => Act::Catch,
            Cue::Dive(toward) => Act::Dive(toward.0),
        };
    }
}
