//! Rings on the grass: round the avatar and his receiver, and the agents of an inspected case.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::Avatar;
use crate::{
    app::{
        state::Frame,
        viewer::{
            camera::Rig,
            shown::{Inspected, Shown},
        },
        widgets::{AVATAR, CASE},
    },
    pitch::{PlayerId, Snapshot, Tick},
};

const MARK_HEIGHT: f32 = 0.03;

const RING_RADIUS: f32 = 0.9;

fn feet(snapshot: &Snapshot, player: PlayerId) -> Vec3 {
    snapshot.players[player.index()].position.extend(MARK_HEIGHT)
}

fn ring(gizmos: &mut Gizmos, centre: Vec3, radius: f32, colour: Color32) {
    gizmos.circle(centre, radius, ink(colour));
}

fn ink(colour: Color32) -> Color {
    Color::srgb_u8(colour.r(), colour.g(), colour.b())
}

fn ring_agents(mut gizmos: Gizmos, shown: Res<Shown>, inspected: Res<Inspected>) {
    let Some(player) = inspected.player(&shown.snapshot) else { return };
    let centre = feet(&shown.snapshot, player);
    ring(&mut gizmos, centre, 1.3 * RING_RADIUS, CASE);
    for &(_, agent) in inspected.agents().iter().filter(|&&(_, agent)| agent != player) {
        let other = feet(&shown.snapshot, agent);
        let rim = (other - centre).normalize_or_zero() * RING_RADIUS;
        ring(&mut gizmos, other, RING_RADIUS, CASE);
        gizmos.line(centre + 1.3 * rim, other - rim, ink(CASE));
    }
}

fn ring_avatar(mut gizmos: Gizmos, shown: Res<Shown>, rig: Res<Rig>, avatar: Res<Avatar>) {
    let is_about_to_start = shown.snapshot.tick == Tick(0);
    (avatar.is_in_play || is_about_to_start)
        .then(|| mark(&mut gizmos, &shown, &rig, (&avatar, AVATAR)));
}

/// His own ring and aim, in his colour, and his receiver's.
pub(crate) fn mark(
    gizmos: &mut Gizmos,
    shown: &Shown,
    rig: &Rig,
    (avatar, colour): (&Avatar, Color32),
) {
    let Some(player) = avatar.player() else { return };
    let centre = feet(&shown.snapshot, player);
    if let Some(target) = avatar.target {
        [0.25, 0.7, 0.8]
            .into_iter()
            .for_each(|it| ring(gizmos, target.extend(MARK_HEIGHT), it, colour));
        gizmos.line(target.extend(0.0), target.extend(2.0), ink(colour));
    } else if rig.outlook().eyes_of.is_none() {
        let aim = avatar.intent.aim.direction(centre.truncate()).extend(0.0);
        ring(gizmos, centre, RING_RADIUS, colour);
        gizmos.arrow(centre + aim * RING_RADIUS, centre + aim * 2.6, ink(colour));
    }
    if let Some(mate) = avatar.receiver(&shown.snapshot) {
        ring(gizmos, feet(&shown.snapshot, mate), 0.8 * RING_RADIUS, Color32::WHITE);
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (ring_agents, ring_avatar).in_set(Frame::Draw));
}
