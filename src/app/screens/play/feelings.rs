//! The feelings board of a live match, and its marks on the picture.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2},
};

use super::{Live, Panels};
use crate::{
    app::{
        minds::{FeelingsBoard, Sight, marks},
        viewer::{
            camera::Rig,
            shown::{Fixture, Inspected, Shown},
        },
        widgets::{MARGIN, TOOLBAR_ROOM, badge, panel, picture::Picture},
    },
    pitch::Side,
};

const BOARD_WIDTH: f32 = 300.0;
/// The height kept clear for the scoreboard.
const SCOREBOARD_ROOM: f32 = 84.0;

#[derive(Resource, Default)]
pub(super) struct Feelings(pub FeelingsBoard);

pub(super) fn mark_picture(
    mut contexts: EguiContexts,
    (live, panels, mut feelings): (Res<Live>, Res<Panels>, ResMut<Feelings>),
    (rig, shown, fixture, inspected): (Res<Rig>, Res<Shown>, Res<Fixture>, Res<Inspected>),
) -> Result {
    feelings.0.follow(live.game(), &inspected);
    let Some(spirits) = feelings.0.now.as_ref().filter(|_| panels.feelings || panels.faces) else {
        return Ok(());
    };
    let ctx = contexts.ctx_mut()?;
    let painter = ctx.layer_painter(egui::LayerId::background());
    let picture =
        Picture { frame: ctx.viewport_rect(), outlook: rig.outlook(), snapshot: &shown.snapshot };
    match panels.feelings {
        true => feelings.0.mark(&painter, &picture),
        false => marks::faces(&painter, &picture, spirits, false),
    }
    panel(ctx, "strategies", Align2::CENTER_TOP, [0.0, MARGIN], |ui| {
        ui.horizontal(|ui| {
            for side in Side::BOTH {
                let strategy = spirits.strategies[side as usize].to_string();
                badge(ui, strategy, fixture.sheets[side].kit.shirt, 13.0);
            }
        });
    });
    Ok(())
}

pub(super) fn show_board(
    mut contexts: EguiContexts,
    (mut live, mut panels, mut feelings): (ResMut<Live>, ResMut<Panels>, ResMut<Feelings>),
    (shown, mut inspected): (Res<Shown>, ResMut<Inspected>),
) -> Result {
    if !panels.feelings {
        return Ok(());
    }
    let (ctx, game) = (contexts.ctx_mut()?, live.game());
    let room = ctx.content_rect().height() - SCOREBOARD_ROOM - TOOLBAR_ROOM - 16.0;
    let sight = Sight { snapshot: &shown.snapshot, sheets: game.sheets(), events: &live.events };
    let mut turned = None;
    panel(ctx, "feelings", Align2::LEFT_TOP, [MARGIN, SCOREBOARD_ROOM], |ui| {
        ui.set_width(BOARD_WIDTH);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            turned = feelings.0.coach(ui, &sight, game, &mut inspected);
            ui.separator();

            ui.checkbox(&mut panels.faces, "Faces and strategies stay when this closes");
        });
    });
    if let Some(turned) = turned {
        live.intervene(turned);
    }
    Ok(())
}
