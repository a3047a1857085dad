//! One person at this computer: his device, his seat, and his link to the host.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::{
    app::{
        input::Action,
        seat::{Avatar, Device, Inputs, official::Officiant},
        viewer::camera::{Rig, View},
        widgets::{AVATAR, CASE, restart_choice::Choice},
    },
    coaching::Steering,
    net::{Guest, SeatChoice, Status, ToHost},
    pitch::{MatchEvent, PlayerId, Signal},
};

/// One for each person that there can be.
pub(super) const COLOURS: [Color32; 4] =
    [AVATAR, CASE, Color32::from_rgb(255, 120, 230), Color32::from_rgb(255, 150, 60)];

pub(super) struct LocalPerson {
    pub guest: Guest,
    pub device: Device,
    pub has_a_pad: bool,
    pub avatar: Avatar,
    pub officiant: Option<Officiant>,
    /// His own camera, whether or not the screen has room for it.
    pub rig: Rig,
    /// The restart that he is giving as an official, and whether he has given the one that is awaited.
    pub choice: Option<Choice>,
    has_given: bool,
    /// Those who he has so far said are free.
    pub said: Vec<PlayerId>,
    /// The take and the seat that all of that is for.
    part: Option<(u32, SeatChoice)>,
}

impl LocalPerson {
    pub(super) fn new(guest: Guest, device: Device) -> Self {
        let (has_a_pad, avatar, officiant, rig, choice, has_given, said, part) = default();
        Self { guest, device, has_a_pad, avatar, officiant, rig, choice, has_given, said, part }
    }

    pub(super) fn seat(&self) -> SeatChoice {
        self.guest.lobby.as_ref().map(|it| it.seat()).unwrap_or_default()
    }

    pub(super) fn give(&mut self, signal: Signal) {
        self.guest.ask(ToHost::Signal(signal));
        (self.choice, self.has_given) = (None, true);
    }

    /// `views` are those that his part of the screen can show, the first by choice.
    pub(super) fn listen(
        &mut self,
        (inputs, pointer): (&mut Inputs, Option<Vec2>),
        (views, is_in_play): (&[View], bool),
        seconds: f32,
    ) {
        let Some((lobby, frame)) = self.guest.lobby.as_ref().zip(self.guest.foreseen()) else {
            return;
        };
        (*inputs.device, self.has_given) = (self.device, self.has_given && lobby.awaited.is_some());
        self.has_a_pad = inputs.has_a_pad();
        let (part, seat) = ((lobby.take, lobby.seat()), lobby.seat());
        if self.part.replace(part) != Some(part) {
            (self.avatar, self.rig.head, self.rig.view) =
                (Avatar::of(seat.player()), None, views[0]);
            self.officiant = if let SeatChoice::Official(it) = seat {
                Some(Officiant::new(it, &frame))
            } else {
                None
            };
        }
        if let Some(officiant) = &mut self.officiant {
            let is_awaited =
                lobby.awaited.is_some_and(|it| it.0 == officiant.official) && !self.has_given;
            self.choice = self
                .choice
                .take()
                .or(is_awaited.then(Choice::default))
                .filter(|_| frame.restart.is_some());
            self.rig.view =
                views.iter().copied().find(|&it| it == self.rig.view).unwrap_or(views[0]);
            officiant.controls.run = Vec2::ZERO;
            if let Some(signal) = is_in_play
                .then(|| officiant.listen((inputs, &mut self.rig.view), &frame, seconds))
                .flatten()
            {
                self.choice =
                    frame.restart.filter(|_| signal == Signal::Whistle).map(|_| Choice::default());
                self.guest.ask(ToHost::Signal(signal));
            }
            return;
        }
        let place = views.iter().position(|&it| it == self.rig.view);
        self.rig.view = views[place
            .map_or(0, |it| it + usize::from(is_in_play && inputs.is_new(Action::Camera)))
            % views.len()];
        self.said.retain(|_| lobby.status == Status::Asking);
        self.avatar.is_in_play = is_in_play;
        self.avatar.listen((inputs, &mut self.rig, pointer), (&frame, &lobby.layout), seconds);
    }

    /// Takes in what the host has sent, and returns what has happened in it.
    pub(super) fn hear(&mut self) -> Vec<MatchEvent> {
        let events = self.guest.listen();
        self.avatar.hear(&events);
        events
    }

    /// One tick. With his hands off the controls, or his pad unplugged, a player is left to his cases.
    pub(super) fn steer(&mut self, is_at_the_controls: bool) {
        let is_at_the_controls =
            is_at_the_controls && (self.has_a_pad || !matches!(self.device, Device::Pad(_)));
        let own = self
            .guest
            .foreseen()
            .filter(|_| is_at_the_controls)
            .and_then(|it| self.avatar.controls(&it));
        let controls = own.map(|it| it.1).or(self.officiant.map(|it| it.controls));
        self.guest.tick(controls.map(|controls| Steering { intent: self.avatar.intent, controls }));
    }
}
