//! The network editor: the graph of a running network beside forms that change it.

mod curve;
mod draft;
mod edits;
mod fields;
mod graph;
mod layout;
mod percepts;
mod pulse;
mod sheet;
mod states;
#[cfg(test)]
mod tests;

use bevy_egui::egui::{self, Color32, Ui, pos2, vec2};
use strum::VariantArray;

use self::{
    edits::{Origin, Part},
    pulse::Pulse,
    sheet::Sheet,
};
use super::board::{choose_player, choose_side};
use crate::{
    agent::network::{Design, Duty},
    app::ui::{MARGIN, PANEL, TOOLBAR_ROOM},
    files::DataFolder,
    pitch::PlayerId,
    sim::{Intervention, Match},
};

/// What the match is doing.
const LIT: Color32 = Color32::from_rgb(255, 214, 64);
/// What the person is working on.
const CHOSEN: Color32 = Color32::from_rgb(110, 190, 255);
const FAULT: Color32 = Color32::from_rgb(255, 150, 130);

/// A button, or its key, that acts on the whole network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(super) enum Command {
    Undo,
    Redo,
    Shipped,
    Load,
    Save,
}

/// Each with Ctrl.
pub(super) const SHORTCUTS: [(egui::Key, Command); 4] = [
    (egui::Key::Z, Command::Undo),
    (egui::Key::Y, Command::Redo),
    (egui::Key::O, Command::Load),
    (egui::Key::S, Command::Save),
];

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
struct Form<'a> {
    design: &'a mut Design,
    cursor: &'a mut Cursor,
    pulse: &'a Pulse,
    duty: Duty,
    /// Why a new name was not taken.
    refusal: Option<String>,
}

impl Form<'_> {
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
#[derive(Default)]
pub(super) struct Editor {
    duty: Duty,
    /// By side and duty.
    sheets: [[Option<Sheet>; 3]; 2],
}

/// It starts below the scoreboard, and can be moved, resized and folded up.
pub(super) fn window(ctx: &egui::Context) -> egui::Window<'static> {
    let top = 56.0;
    let room = ctx.content_rect().size() - vec2(2.0 * MARGIN, top + TOOLBAR_ROOM);
    egui::Window::new("Networks")
        .frame(egui::Frame::window(&ctx.global_style()).fill(PANEL).shadow(egui::Shadow::NONE))
        .default_pos(pos2(MARGIN, top))
        .default_size(room.min(vec2(1060.0, 610.0)))
        .min_size(vec2(760.0, 340.0))
}

impl Editor {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        (game, folder): (&Match, &DataFolder),
        player: &mut PlayerId,
        command: Option<Command>,
    ) {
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
        let slot = &mut self.sheets[side as usize][duty as usize];
        if slot.is_none() {
            *slot = Sheet::open(game, folder, (side, duty));
        }
        if let Some(sheet) = slot {
            let pulse = Pulse::take(game, *player, duty);
            ui.push_id((side as u8, duty as u8), |ui| sheet.show(ui, &pulse, folder, command));
        }
    }

    /// Ends the edits under way, and returns what the match must be told.
    pub(super) fn changes(&mut self, game: &Match) -> Vec<Intervention> {
        let sheets = self.sheets.iter_mut().flatten().flatten();
        sheets.filter_map(|sheet| sheet.draft.change(game)).collect()
    }
}
