//! Marks on the pitch: numbers, the winning case's agents, the avatar's aim, and picking a player.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32},
};

use super::{AVATAR, CASE, hud, picture::Picture};
use crate::{
    app::{
        Frame,
        avatar::Avatar,
        camera::{Rig, View},
        front::{Front, at},
        live::Live,
        requests::with_control,
        settings::Settings,
        shown::{Fixture, Inspected, Shown, Subject},
    },
    pitch::{PlayerId, Snapshot},
};

const MARK_HEIGHT: f32 = 0.03;
const RING_RADIUS: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (ring_agents, ring_avatar.run_if(not(at(Front::Room)))).in_set(Frame::Draw),
    );
}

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
    let Some(player) = avatar.player().filter(|_| avatar.is_in_play) else { return };
    let centre = feet(&shown.snapshot, player);
    if rig.outlook().eyes_of.is_none() {
        let aim = avatar.intent.aim.direction(centre.truncate()).extend(0.0);
        ring(&mut gizmos, centre, RING_RADIUS, AVATAR);
        gizmos.arrow(centre + aim * RING_RADIUS, centre + aim * 2.6, ink(AVATAR));
    }
    if let Some(mate) = avatar.receiver(&shown.snapshot) {
        ring(&mut gizmos, feet(&shown.snapshot, mate), 0.8 * RING_RADIUS, Color32::WHITE);
    }
}

pub(super) fn label_players(
    mut contexts: EguiContexts,
    rig: Res<Rig>,
    shown: Res<Shown>,
    fixture: Res<Fixture>,
    inspected: Res<Inspected>,
    (avatar, settings): (Res<Avatar>, Res<Settings>),
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let painter = ctx.layer_painter(egui::LayerId::background());
    let (picture, snapshot) = (picture(ctx, &rig, &shown), &shown.snapshot);
    let all =
        settings.numbers || rig.view == View::Overhead || inspected.subject != Subject::Nobody;
    let few = [snapshot.holder, avatar.player(), avatar.receiver(snapshot)];
    if rig.fixed.is_none() {
        picture.label(
            &painter,
            &fixture.sheets,
            |it| all || few.contains(&Some(it)),
            inspected.agents(),
        );
        hud::assist(&painter, &picture, &avatar);
    }
    Ok(())
}

fn picture<'a>(ctx: &egui::Context, rig: &Rig, shown: &'a Shown) -> Picture<'a> {
    Picture { frame: ctx.viewport_rect(), outlook: rig.outlook(), snapshot: &shown.snapshot }
}

/// While a person plays, a plain click passes, so it takes Ctrl or a pause to inspect.
pub(super) fn select_on_click(
    mut contexts: EguiContexts,
    rig: Res<Rig>,
    shown: Res<Shown>,
    keys: Res<ButtonInput<KeyCode>>,
    live: Res<Live>,
    avatar: Res<Avatar>,
    mut inspected: ResMut<Inspected>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let passes = avatar.player().is_some() && live.is_running() && !with_control(&keys);
    let click =
        ctx.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_pressed()));
    let click = click.filter(|_| !passes && !ctx.is_pointer_over_egui());
    if let Some(player) = click.and_then(|click| picture(ctx, &rig, &shown).player_at(click)) {
        inspected.subject = Subject::Player(player);
    }
    Ok(())
}
