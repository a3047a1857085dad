//! The player whom a person controls.
//!
//! The devices give an [`Intent`] once a frame. A [`Pilot`] turns it into `Controls` once a tick,
//! so that his timing on the ball does not depend on the frame rate.

#[cfg(test)]
mod device_tests;
mod devices;
mod head;
pub(crate) mod hud;
mod intent;
pub(crate) mod official;
pub(crate) mod rings;

use bevy::prelude::*;

use super::{
    input::Keyboard,
    settings::Settings,
    state::Frame,
    viewer::{
        camera::Rig,
        shown::{Fixture, Shown},
    },
};
use crate::{
    pilot::{Intent, Order, Pilot},
    pitch::{Controls, Layout, MatchEvent, PlayerId, Snapshot},
};

pub(crate) use devices::{Device, Inputs};
pub(crate) use intent::find_pointer;

/// The controlled player, if there is one, and what the person wants of him.
#[derive(Resource, Default)]
pub(crate) struct Avatar {
    pilot: Option<Pilot>,
    pub intent: Intent,
    /// Whoever steps the play sets this in each frame. Without it a press does nothing.
    pub is_in_play: bool,
    /// Whether a screen reads the devices for itself: for an official, or for several people.
    pub has_the_devices: bool,
    /// Where the set piece that he is taking is to go.
    pub target: Option<Vec2>,
    /// The strike whose button is held, and its power so far.
    charge: Option<(Order, f32)>,
    /// Real seconds for which the mouse still aims, since it last moved.
    pointing_s: f32,
}

impl Avatar {
    pub(crate) fn of(player: Option<PlayerId>) -> Self {
        Self { pilot: player.map(Pilot::new), ..default() }
    }

    pub(crate) fn player(&self) -> Option<PlayerId> {
        self.pilot.as_ref().map(|pilot| pilot.player)
    }

    /// Takes in one frame of the devices. `pointer` is the place on the grass under the mouse.
    pub(crate) fn listen(
        &mut self,
        (inputs, rig, pointer): (&Inputs, &mut Rig, Option<Vec2>),
        scene: (&Snapshot, &Layout),
        seconds: f32,
    ) {
        head::turn(self, (inputs, rig), scene.0, seconds);
        intent::read(self, (inputs, rig, pointer), scene, seconds);
    }

    /// From 0 to 1, while a strike's button is held.
    pub(crate) fn power(&self) -> Option<f32> {
        self.charge.map(|(_, power)| power)
    }

    /// The team-mate whom a pass would be for.
    pub(crate) fn receiver(&self, snapshot: &Snapshot) -> Option<PlayerId> {
        let pilot =
            self.pilot.as_ref().filter(|_| !matches!(self.charge, Some((Order::Shoot, _))))?;
        pilot.aiming(snapshot, self.intent.aim, self.power().unwrap_or(0.0)).receiver()
    }

    /// How many times he has kicked, headed or thrown the ball since he was taken over.
    pub(crate) fn strikes(&self) -> u32 {
        self.pilot.as_ref().map_or(0, |pilot| pilot.strikes)
    }

    /// Whether a restart is his to take and the person has not yet said how.
    pub(crate) fn is_awaited(&self, snapshot: &Snapshot) -> bool {
        let idle = self.pilot.as_ref().filter(|pilot| !pilot.has_an_order());
        idle.is_some_and(|pilot| pilot.restart_to_take(snapshot).is_some())
    }

    /// What he asks of his body in the coming tick. A player who is sent off is let go.
    pub(crate) fn controls(&mut self, snapshot: &Snapshot) -> Option<(PlayerId, Controls)> {
        self.pilot.take_if(|pilot| !snapshot.is_playing(pilot.player));
        let pilot = self.pilot.as_mut()?;
        Some((pilot.player, pilot.controls(snapshot, &self.intent)))
    }

    pub(crate) fn hear(&mut self, events: &[MatchEvent]) {
        if let Some(pilot) = &mut self.pilot {
            events.iter().for_each(|event| pilot.hear(event));
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let listen = (head::capture_mouse, find_pointer.pipe(listen)).chain();
    app.init_resource::<Avatar>()
        .add_systems(Update, (listen.in_set(Frame::Listen), claim_keys.in_set(Frame::Aim)));
}

fn listen(
    In(pointer): In<Option<Vec2>>,
    (time, inputs): (Res<Time<Real>>, Inputs),
    (shown, fixture): (Res<Shown>, Res<Fixture>),
    (mut avatar, mut rig): (ResMut<Avatar>, ResMut<Rig>),
) {
    avatar.listen(
        (&inputs, &mut rig, pointer),
        (&shown.snapshot, &fixture.layout),
        time.delta_secs(),
    );
}

fn claim_keys(avatar: Res<Avatar>, settings: Res<Settings>, mut keyboard: ResMut<Keyboard>) {
    let is_playing = avatar.is_in_play && avatar.pilot.is_some() || avatar.has_the_devices;
    keyboard.players = settings.bindings.keys().filter(|_| is_playing).collect();
}
