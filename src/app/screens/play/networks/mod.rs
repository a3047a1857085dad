//! The network editor: the graph of a running network beside forms that change it.

mod curve;

mod edits;
mod fields;
mod graph;
mod layout;
mod page;
mod percepts;
mod pulse;

mod states;
mod team_network;
#[cfg(test)]
mod tests;

use bevy::prelude::{Res, ResMut, Resource};
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32, Ui, pos2, vec2},
};
use strum::VariantArray;

use self::{
    edits::{Origin, Part},
    page::NetworkPage,
    pulse::Pulse,
};
use super::{Live, Panels, feelings::Feelings};
use crate::{
    agent::network::{Design, Duty},
    app::{
        Launch,
        minds::{choose_player, choose_side},
        widgets::{MARGIN, PANEL, TOOLBAR_ROOM},
    },
    files::DataFolder,
    pitch::PlayerId,
    sim::Match,
};

/// What the match is doing.
const LIT: Color32 = Color32::from_rgb(255, 214, 64);
/// What the person is working on.
const CHOSEN: Color32 = Color32::from_rgb(110, 190, 255);
const FAULT: Color32 = Color32::from_rgb(255, 150, 130);

#[derive(Clone, Copy, PartialEq, strum::Display, strum::VariantArray)]
enum Tab {
    State,
    Percepts,
    Actions,
}

/// The parts of a network that are being worked on.
struct Cursor {
    tab: Tab,
    origin: Origin,
    percept: usize,
    grip: curve::Grip,
}

/// Everything that a form reads or changes.
struct NetworkForm<'a> {
    design: &'a mut Design,
    cursor: &'a mut Cursor,
    pulse: &'a Pulse,
    duty: Duty,
    /// Why a new name was not taken.
    refusal: Option<String>,
}

impl NetworkForm<'_> {
    fn name(&mut self, ui: &mut Ui, part: Part, name: &str) {
        if let Some(new) = fields::name(ui, name) {
            self.rename(part, name, &new);
        }
    }

    fn rename(&mut self, part: Part, old: &str, new: &str) {
        self.refusal = edits::rename(self.design, part, old, new).err();
    }
}

/// The networks that have been opened in this match.
#[derive(Resource, Default)]
pub(super) struct NetworkEditor {
    duty: Duty,
    /// By side and duty.
    pages: [[Option<NetworkPage>; 3]; 2],
}

/// It starts below the scoreboard, and can be moved, resized and folded up.
fn window(ctx: &egui::Context) -> egui::Window<'static> {
    let top = 56.0;
    let room = ctx.content_rect().size() - vec2(2.0 * MARGIN, top + TOOLBAR_ROOM);
    egui::Window::new("Networks")
        .frame(egui::Frame::window(&ctx.global_style()).fill(PANEL).shadow(egui::Shadow::NONE))
        .default_pos(pos2(MARGIN, top))
        .default_size(room.min(vec2(1060.0, 610.0)))
        .min_size(vec2(760.0, 340.0))
}

impl NetworkEditor {
    fn show(&mut self, ui: &mut Ui, game: &Match, folder: &DataFolder, player: &mut PlayerId) {
        ui.horizontal(|ui| {
            for &duty in Duty::VARIANTS {
                ui.selectable_value(&mut self.duty, duty, duty.to_string());
            }
            ui.separator();
            match self.duty {
                Duty::Strategy => choose_side(ui, player, game.sheets()),
                _ => choose_player(ui, player, game.sheets()),
            }
        });
        let (side, duty) = (player.side(), self.duty);
        let slot = &mut self.pages[side as usize][duty as usize];
        if slot.is_none() {
            *slot = NetworkPage::open(game, folder, (side, duty));
        }
        if let Some(page) = slot {
            let pulse = Pulse::take(game, *player, duty);
            ui.push_id((side as u8, duty as u8), |ui| page.show(ui, &pulse));
        }
    }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    (mut editor, mut panels, mut feelings): (
        ResMut<NetworkEditor>,
        ResMut<Panels>,
        ResMut<Feelings>,
    ),
    (mut live, launch): (ResMut<Live>, Res<Launch>),
) -> bevy::prelude::Result {
    let ctx = contexts.ctx_mut()?;
    window(ctx)
        .open(&mut panels.networks)
        .show(ctx, |ui| editor.show(ui, live.game(), &launch.folder, &mut feelings.0.player));
    for NetworkPage { network, .. } in editor.pages.iter_mut().flatten().flatten() {
        // An edit takes effect when it is over.
        let change = network.document.settle(ctx).then(|| network.change(live.game()));
        change.flatten().into_iter().for_each(|change| live.intervene(change));
    }
    Ok(())
}
