//! A person who is the referee or an assistant: where he looks, how he runs, and what he signals.

use bevy::prelude::*;

use super::{Inputs, head::wanted_turn, intent::wanted_way};
use crate::{
    app::{
        input::{Action, Bindings},
        viewer::camera::{Outlook, Shot, View, behind, first_person},
    },
    pitch::{Controls, Official, Person, Signal, Snapshot},
};

const JOG_MPS: f32 = 4.5;
const SPRINT_MPS: f32 = 8.0;
/// Faster than this he would turn his back on play.
const BACKPEDAL_MPS: f32 = 3.4;
/// Left alone for this long, his eyes go back to the play.
const LOOKING_S: f32 = 2.5;
/// He attends to things some way off, so he takes in less than a player.
const FOV: f32 = 0.8;
const TILT: f32 = -0.07;

#[derive(Clone, Copy)]
pub(crate) struct Officiant {
    pub official: Official,
    pub controls: Controls,
    heading: Vec2,
    tilt: f32,
    looking_s: f32,
}

/// A referee watches the ball, and an assistant has it and the line both in view.
fn easy_gaze(official: Official, frame: &Snapshot) -> Vec2 {
    let to_ball = (frame.ball.position.truncate() - frame.officials[official as usize].position)
        .normalize_or(Vec2::X);
    let across = official.attackers().map(|side| side.turn(Vec2::Y));
    across.map_or(to_ball, |it| {
        Vec2::from_angle((0.5 * it.angle_to(to_ball)).clamp(-0.45, 0.45)).rotate(it)
    })
}

impl Officiant {
    pub(crate) fn new(official: Official, frame: &Snapshot) -> Self {
        Self {
            official,
            controls: default(),
            heading: easy_gaze(official, frame),
            tilt: TILT,
            looking_s: 0.0,
        }
    }

    /// What signals what.
    pub(crate) fn keys(&self, bindings: &Bindings, has_a_pad: bool) -> String {
        let [first, second] = [Action::Chase, Action::Shoot].map(|it| bindings.name(it, has_a_pad));
        match self.official {
            Official::Referee => format!("{first} whistles, {second} plays advantage"),
            _ => format!("{first} flags for offside"),
        }
    }

    /// Takes in one frame of the devices.
    pub(crate) fn listen(
        &mut self,
        (inputs, view): (&Inputs, &mut View),
        frame: &Snapshot,
        seconds: f32,
    ) -> Option<Signal> {
        let (official, seconds) = (self.official, seconds.min(0.25));
        let turn = wanted_turn(inputs, seconds);
        self.looking_s = if turn == Vec2::ZERO { self.looking_s - seconds } else { LOOKING_S };
        let swing = self.heading.angle_to(easy_gaze(official, frame)) * (4.0 * seconds).min(1.0);
        let (angle, tilt) = match self.looking_s > 0.0 {
            true => (-turn.x, (self.tilt - turn.y).clamp(-0.9, 0.5)),
            false => (swing, self.tilt.lerp(TILT, seconds)),
        };
        (self.heading, self.tilt) =
            (Vec2::from_angle(angle).rotate(self.heading).normalize(), tilt);
        // An assistant's sideways is along his line.
        let ahead = official.attackers().map_or(self.heading, |side| side.turn(Vec2::Y));
        let way = wanted_way(inputs, *view, ahead);
        let speed = match way.dot(ahead) < -0.2 {
            true => BACKPEDAL_MPS,
            false if inputs.is_down(Action::Sprint) => SPRINT_MPS,
            false => JOG_MPS,
        };
        self.controls =
            Controls { run: way * speed, face: self.heading, look: self.heading, ..default() };
        if inputs.is_new(Action::Camera) {
            *view = if *view == View::FirstPerson { View::Behind } else { View::FirstPerson };
        }
        match (official, inputs.is_new(Action::Chase) || inputs.is_new(Action::Pass)) {
            (Official::Referee, true) => Some(Signal::Whistle),
            (Official::Referee, false) => inputs.is_new(Action::Shoot).then_some(Signal::Advantage),
            (_, is_signalling) => is_signalling.then_some(Signal::Flag(official)),
        }
    }

    pub(crate) fn outlook(&self, view: View, snapshot: &Snapshot) -> Outlook {
        let person = Person::Official(self.official);
        let figure = person.figure(snapshot);
        let own = Shot { fov: FOV, ..first_person(figure, self.heading, self.tilt) };
        match view {
            View::FirstPerson => Outlook { eyes_of: Some(person), ..own.into() },
            _ => behind(figure.position, self.heading).into(),
        }
    }
}
