//! Marks on the pitch: numbers, the winning case's agents, the avatar's aim, and picking a player.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, FontId, Painter, Pos2},
};

use super::{AVATAR, CASE, PANEL, paint};
use crate::{
    app::{
        Frame,
        avatar::{Avatar, receiver},
        camera::{Rig, View},
        kit::{ink_on, shirt_colour},
        live::Live,
        requests::with_control,
        shown::{Fixture, Inspected, Shown, Subject, playing},
    },
    pitch::{Call, PlayerId, Snapshot},
};

const MARK_HEIGHT: f32 = 0.03;
const RING_RADIUS: f32 = 0.9;
/// How near to a player a click must be, in points.
const CLICK_REACH: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    let line = GizmoLineConfig { width: 2.5, ..default() };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, GizmoConfig { line, ..default() })
        .add_systems(Update, (ring_agents, ring_avatar).in_set(Frame::Draw));
}

/// The players as the camera sees them.
#[derive(SystemParam)]
pub(super) struct Picture<'w, 's> {
    camera: Single<'w, 's, &'static Camera>,
    rig: Res<'w, Rig>,
    shown: Res<'w, Shown>,
}

impl Picture<'_, '_> {
    /// Each player in view, with the place on the screen of the point `height` above his feet.
    fn places(&self, screen: egui::Rect, height: f32) -> impl Iterator<Item = (PlayerId, Pos2)> {
        let others = playing(&self.shown.snapshot).filter(|&(p, _)| self.rig.eyes_of != Some(p));
        others.filter_map(move |(player, figure)| {
            let eye = self.rig.shot.eye.into();
            let place = self.camera.world_to_ndc(&eye, figure.position.extend(height))?;
            let offset = egui::vec2(place.x, -place.y) * screen.size() / 2.0;
            (0.0..1.0).contains(&place.z).then(|| (player, screen.center() + offset))
        })
    }
}

/// The agents of the inspected player's winning case. The avatar follows none.
fn agents<'a>(inspected: &'a Inspected, avatar: &Avatar) -> &'a [(char, PlayerId)] {
    let own = inspected.explanation.as_ref().filter(|why| Some(why.player) != avatar.player());
    own.and_then(|why| why.ranking.first()).map_or(&[], |winner| &winner.bound)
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

fn ring_agents(
    mut gizmos: Gizmos,
    shown: Res<Shown>,
    inspected: Res<Inspected>,
    avatar: Res<Avatar>,
) {
    let Some(player) = inspected.player(&shown.snapshot) else { return };
    let centre = feet(&shown.snapshot, player);
    ring(&mut gizmos, centre, 1.3 * RING_RADIUS, CASE);
    for &(_, agent) in agents(&inspected, &avatar).iter().filter(|&&(_, agent)| agent != player) {
        let other = feet(&shown.snapshot, agent);
        let rim = (other - centre).normalize_or_zero() * RING_RADIUS;
        ring(&mut gizmos, other, RING_RADIUS, CASE);
        gizmos.line(centre + 1.3 * rim, other - rim, ink(CASE));
    }
}

fn ring_avatar(mut gizmos: Gizmos, shown: Res<Shown>, rig: Res<Rig>, avatar: Res<Avatar>) {
    let Some(player) = avatar.player() else { return };
    let centre = feet(&shown.snapshot, player);
    if rig.eyes_of.is_none() {
        let aim = avatar.intent.aim.direction(centre.truncate()).extend(0.0);
        ring(&mut gizmos, centre, RING_RADIUS, AVATAR);
        gizmos.arrow(centre + aim * RING_RADIUS, centre + aim * 2.6, ink(AVATAR));
    }
    if let Some(mate) = receiver(&shown.snapshot, player, avatar.intent.aim) {
        ring(&mut gizmos, feet(&shown.snapshot, mate), 0.8 * RING_RADIUS, Color32::WHITE);
    }
}

pub(super) fn label_players(
    mut contexts: EguiContexts,
    picture: Picture,
    fixture: Res<Fixture>,
    inspected: Res<Inspected>,
    avatar: Res<Avatar>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let painter = ctx.layer_painter(egui::LayerId::background());
    let overhead = picture.rig.view == View::Overhead;
    for (player, head) in picture.places(ctx.viewport_rect(), 1.9) {
        let mut place = head - egui::vec2(0.0, if overhead { 13.0 } else { 9.0 });
        let cloth = shirt_colour(player, &fixture.sheets);
        let number = fixture.sheets.shirt(player).number.to_string();
        let (fill, ink) = match avatar.player() == Some(player) {
            true => (AVATAR, Color32::BLACK),
            false => (paint(cloth), paint(ink_on(cloth))),
        };
        tag(&painter, &mut place, &number, 10.0, ink, fill);
        for (letter, _) in agents(&inspected, &avatar).iter().filter(|&&(_, agent)| agent == player)
        {
            tag(&painter, &mut place, &letter.to_string(), 15.0, Color32::BLACK, CASE);
        }
        if let Some(call) = picture.shown.snapshot.players[player.index()].call {
            let words = if call == Call::ForBall { "Here!" } else { "Help!" };
            tag(&painter, &mut place, words, 11.0, Color32::WHITE, PANEL);
        }
    }
    Ok(())
}

/// Text on a patch that stands on `foot`, which then moves up for the next.
fn tag(painter: &Painter, foot: &mut Pos2, text: &str, size: f32, ink: Color32, fill: Color32) {
    let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), ink);
    let patch = Align2::CENTER_BOTTOM.anchor_size(*foot + egui::vec2(0.0, 5.0), words.size());
    painter.rect_filled(patch.expand2(egui::vec2(3.0, 0.0)), 3, fill);
    foot.y -= patch.height() + 1.0;
    painter.galley(patch.min, words, ink);
}

/// While a person plays, a plain click passes, so it takes Ctrl or a pause to inspect.
pub(super) fn select_on_click(
    mut contexts: EguiContexts,
    picture: Picture,
    keys: Res<ButtonInput<KeyCode>>,
    live: Res<Live>,
    avatar: Res<Avatar>,
    mut inspected: ResMut<Inspected>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let passes = avatar.player().is_some() && live.is_running() && !with_control(&keys);
    let click =
        ctx.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_pressed()));
    let Some(click) = click.filter(|_| !passes && !ctx.is_pointer_over_egui()) else {
        return Ok(());
    };
    let body =
        [0.3, 1.0, 1.9].into_iter().flat_map(|height| picture.places(ctx.viewport_rect(), height));
    let hits = body.map(|(player, place)| (player, place.distance(click)));
    if let Some((player, _)) =
        hits.filter(|hit| hit.1 < CLICK_REACH).min_by(|a, b| a.1.total_cmp(&b.1))
    {
        inspected.subject = Subject::Player(player);
    }
    Ok(())
}
