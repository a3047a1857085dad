//! One network in the editor: its buttons, its status, the graph and the forms.

use bevy_egui::egui::{Color32, Label, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};
use strum::VariantArray;

use super::{
    Cursor, FAULT, NetworkForm, Tab,
    edits::{self, Origin, Part},
    graph,
    pulse::Pulse,
    team_network::TeamNetwork,
};
use crate::{
    agent::network::Duty, app::widgets::FAINT, files::DataFolder, pitch::Side, sim::Match,
};

const FORM_WIDTH: f32 = 390.0;
/// Two lines, so that nothing moves under the pointer when the status grows.
const STATUS_HEIGHT: f32 = 34.0;

pub(super) struct NetworkPage {
    pub network: TeamNetwork,
    cursor: Cursor,
}

impl NetworkPage {
    pub(super) fn open(game: &Match, folder: &DataFolder, which: (Side, Duty)) -> Option<Self> {
        let cursor = Cursor { tab: Tab::State, origin: Origin::State(0), percept: 0, grip: None };
        Some(Self { network: TeamNetwork::open(game, folder, which).ok()?, cursor })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, pulse: &Pulse) {
        ui.horizontal(|ui| self.buttons(ui));
        ui.separator();
        let whole = ui.available_rect_before_wrap();
        let (body, status) = whole.split_top_bottom_at_y(whole.bottom() - STATUS_HEIGHT);
        let (picture, forms) = body.split_left_right_at_x(body.right() - FORM_WIDTH);
        let mut part = |salt: &str, rect: Rect| {
            let mut part = ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect));
            part.shrink_clip_rect(rect.expand(2.0));
            part
        };
        self.forms(&mut part("forms", forms), pulse);
        let mut picture = part("graph", picture.with_max_x(picture.right() - 8.0));
        let room = picture.available_size() - vec2(1.0, 1.0);
        ScrollArea::both().auto_shrink(false).show(&mut picture, |ui| {
            graph::show(ui, room, &mut self.network.document.value, pulse, &mut self.cursor);
        });
        let (words, colour) = self.status(pulse);
        let status = status.with_min_y(status.top() + 3.0);
        part("status", status).add(Label::new(RichText::new(words).color(colour)).wrap());
        ui.advance_cursor_after_rect(whole);
    }

    fn buttons(&mut self, ui: &mut Ui) {
        let hint = "Without a brain network the team decides by its cases";
        ui.checkbox(&mut self.network.in_use, "The team plays by it").on_hover_text(hint);
        ui.separator();
        if ui.button("New state").clicked() {
            let state = edits::add(&mut self.network.document.value, Part::State);
            (self.cursor.origin, self.cursor.tab) = (Origin::State(state), Tab::State);
        }
        if ui.button("New percept").clicked() {
            let percept = edits::add(&mut self.network.document.value, Part::Percept);
            (self.cursor.percept, self.cursor.tab) = (percept, Tab::Percepts);
        }
        ui.separator();
        self.network.document.bar(ui, 130.0);
    }

    fn forms(&mut self, ui: &mut Ui, pulse: &Pulse) {
        let (design, cursor) = (&mut self.network.document.value, &mut self.cursor);
        // An undo or a load may have taken away what was chosen.
        if matches!(cursor.origin, Origin::State(index) if index >= design.states.len()) {
            cursor.origin = Origin::Anywhere;
        }
        cursor.percept = cursor.percept.min(design.percepts.len().saturating_sub(1));
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.horizontal(|ui| {
            for &tab in Tab::VARIANTS {
                ui.selectable_value(&mut cursor.tab, tab, tab.to_string());
            }
        });
        let tab = cursor.tab;
        let mut form =
            NetworkForm { design, cursor, pulse, duty: self.network.duty, refusal: None };
        let scroll = ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false);
        match tab {
            Tab::State => _ = scroll.show(ui, |ui| form.state(ui)),
            Tab::Percepts => form.percepts(ui),
            Tab::Actions => _ = scroll.show(ui, |ui| form.compounds(ui)),
        }
        if let Some(cause) = form.refusal {
            self.network.document.notice = Some(Err(format!("Not renamed: {cause}")));
        }
    }

    fn status(&self, pulse: &Pulse) -> (String, Color32) {
        let network = &self.network;

        let unsaved = if network.document.is_saved() { "" } else { " Your edits are not saved." };
        let about = &network.document.value.about;
        match (&network.document.notice, network.document.value.fault()) {
            (Some(Err(failure)), _) => (failure.clone(), FAULT),
            (_, Some(cause)) if network.in_use => {
                (format!("The match keeps the last sound network, because {cause}"), FAULT)
            }
            (_, Some(cause)) => (format!("It cannot be used, because {cause}"), FAULT),
            (Some(Ok(success)), None) => (success.clone(), Color32::WHITE),
            (None, None) => {
                let doing = match pulse.state() {
                    Some(state) => format!("Now in \"{state}\". Edits take effect at once."),
                    None if network.in_use => "He is not deciding by it just now.".to_owned(),
                    None => "The team does not play by this network.".to_owned(),
                };
                (format!("{doing}{unsaved}\n{about}"), FAINT)
            }
        }
    }
}
