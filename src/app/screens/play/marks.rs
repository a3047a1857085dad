//! Numbers and letters over the players, and picking one with a click.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::Live;
use crate::app::{
    input::with_command,
    seat::{Avatar, hud},
    settings::Settings,
    viewer::{
        camera::{Rig, View},
        shown::{Fixture, Inspected, Shown, Subject},
    },
    widgets::{AVATAR, minimap, picture::Picture},
};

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
    if rig.fixed.is_none() || avatar.target.is_some() {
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
    let passes = avatar.player().is_some() && live.is_running() && !with_command(&keys);
    let click =
        ctx.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_pressed()));
    let click = click.filter(|_| !passes && !ctx.is_pointer_over_egui());
    if let Some(player) = click.and_then(|click| picture(ctx, &rig, &shown).player_at(click)) {
        inspected.subject = Subject::Player(player);
    }
    Ok(())
}

pub(super) fn show_minimap(
    mut contexts: EguiContexts,
    (shown, fixture, rig): (Res<Shown>, Res<Fixture>, Res<Rig>),
    (avatar, settings): (Res<Avatar>, Res<Settings>),
) -> Result {
    if settings.minimap && rig.view != View::Overhead && rig.fixed.is_none() {
        let ringed = avatar.player().map(|it| (it, AVATAR));
        minimap::show(contexts.ctx_mut()?, &shown.snapshot, &fixture, ringed.as_slice());
    }
    Ok(())
}
