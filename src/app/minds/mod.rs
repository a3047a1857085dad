//! The players' minds on the screen: their simulated feelings, and the editor of their networks.

mod board;
mod dials;
mod editor;
mod face;
mod history;
mod marks;
mod plots;
mod squad;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32},
};

pub(super) use board::Board;
pub(super) use face::face_beside;

use self::{board::Scene, editor::Editor};
use super::{
    Frame, Launch,
    camera::Rig,
    live::{Captions, Live},
    requests::Request,
    shown::{Fixture, Inspected, Shown},
    ui::widgets::is_commanded,
    ui::{self, MARGIN, TOOLBAR_ROOM, badge, panel, picture::Picture, widgets::FAINT},
};
use crate::pitch::Side;

/// Blue and orange stay apart under every common kind of colour blindness, and against grass.
const LOW: Color32 = Color32::from_rgb(70, 150, 255);
const HIGH: Color32 = Color32::from_rgb(255, 165, 20);
const BOARD_WIDTH: f32 = 300.0;
/// The height kept clear for the scoreboard.
const SCOREBOARD_ROOM: f32 = 84.0;

/// What is shown of the minds in a live match.
#[derive(Resource, Default)]
pub(super) struct Minds {
    pub shows_feelings: bool,
    pub shows_networks: bool,
    /// Whether to keep faces and strategies off the picture while the board is closed.
    keeps_picture_clear: bool,
    board: Board,
    editor: Editor,
}

pub(super) fn plugin(app: &mut App) {
    let screens =
        (follow_match, mark_picture, show_board, show_editor).chain().run_if(ui::shows_the_match());
    app.init_resource::<Minds>()
        .add_systems(Update, obey.in_set(Frame::Obey))
        .add_systems(EguiPrimaryContextPass, screens.in_set(ui::Overlays));
}

fn obey(mut requests: MessageReader<Request>, launch: Res<Launch>, mut minds: ResMut<Minds>) {
    for request in requests.read() {
        match request {
            Request::KickOff => {
                *minds = Minds { keeps_picture_clear: launch.control.is_some(), ..default() };
            }
            Request::ToggleFeelings => minds.shows_feelings ^= true,
            Request::ToggleNetworks => minds.shows_networks ^= true,
            // They take the same side of the window.
            Request::ToggleGraph | Request::ToggleCard => minds.shows_feelings = false,
            _ => {}
        }
    }
}

fn follow_match(live: Res<Live>, inspected: Res<Inspected>, mut minds: ResMut<Minds>) {
    minds.board.follow(live.game(), &inspected);
}

fn mark_picture(
    mut contexts: EguiContexts,
    minds: Res<Minds>,
    rig: Res<Rig>,
    shown: Res<Shown>,
    fixture: Res<Fixture>,
) -> Result {
    let is_wanted = minds.shows_feelings || !minds.keeps_picture_clear;
    let Some(spirits) = minds.board.now.as_ref().filter(|_| is_wanted) else { return Ok(()) };
    let ctx = contexts.ctx_mut()?;
    let painter = ctx.layer_painter(egui::LayerId::background());
    let picture =
        Picture { frame: ctx.viewport_rect(), outlook: rig.outlook(), snapshot: &shown.snapshot };
    match minds.shows_feelings {
        true => minds.board.mark(&painter, &picture),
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

fn show_board(
    mut contexts: EguiContexts,
    mut minds: ResMut<Minds>,
    mut live: ResMut<Live>,
    shown: Res<Shown>,
    mut inspected: ResMut<Inspected>,
    mut captions: ResMut<Captions>,
) -> Result {
    let Minds { shows_feelings: true, keeps_picture_clear, board, .. } = &mut *minds else {
        return Ok(());
    };
    let (ctx, game) = (contexts.ctx_mut()?, live.game());
    let room = ctx.content_rect().height() - SCOREBOARD_ROOM - TOOLBAR_ROOM - 16.0;
    let scene = Scene { snapshot: &shown.snapshot, sheets: game.sheets(), events: &live.events };
    let mut turned = None;
    panel(ctx, "feelings", Align2::LEFT_TOP, [MARGIN, SCOREBOARD_ROOM], |ui| {
        ui.set_width(BOARD_WIDTH);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            turned = board.coach(ui, &scene, game, &mut inspected);
            ui.separator();
            let mut stays = !*keeps_picture_clear;
            ui.checkbox(&mut stays, "Faces and strategies stay when this closes");
            *keeps_picture_clear = !stays;
        });
    });
    if let Some(turned) = turned {
        live.intervene(turned, &mut captions);
    }
    Ok(())
}

fn show_editor(
    mut contexts: EguiContexts,
    mut minds: ResMut<Minds>,
    mut live: ResMut<Live>,
    launch: Res<Launch>,
    mut captions: ResMut<Captions>,
) -> Result {
    let (ctx, Minds { shows_networks, board, editor, .. }) = (contexts.ctx_mut()?, &mut *minds);
    if *shows_networks {
        let is_pressed = |key| !ctx.text_edit_focused() && is_commanded(ctx, key);
        let command = editor::SHORTCUTS.into_iter().find(|&(key, _)| is_pressed(key));
        let command = command.map(|(_, command)| command);
        editor::window(ctx).open(shows_networks).show(ctx, |ui| {
            editor.show(ui, (live.game(), &launch.folder), &mut board.player, command);
        });
    }
    // A drag or a word is one edit, and takes effect when it is over.
    if !ctx.text_edit_focused() && !ctx.input(|input| input.pointer.any_down()) {
        for change in editor.changes(live.game()) {
            live.intervene(change, &mut captions);
        }
    }
    Ok(())
}
