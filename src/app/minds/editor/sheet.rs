//! One network in the editor: its buttons, its status, the graph and the forms.

use bevy_egui::egui::{
    Align, Button, Color32, Label, Layout, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder,
    vec2,
};
use strum::VariantArray;

use super::{
    Command, Cursor, FAULT, Form, Tab,
    draft::Draft,
    edits::{self, Origin, Part},
    graph,
    pulse::Pulse,
};
use crate::{
    agent::network::{Design, Duty},
    app::minds::FAINT,
    files::DataFolder,
    pitch::Side,
    sim::Match,
};

const FORM_WIDTH: f32 = 390.0;
/// Two lines, so that nothing moves under the pointer when the status grows.
const STATUS_HEIGHT: f32 = 34.0;

pub(super) struct Sheet {
    pub draft: Draft,
    cursor: Cursor,
    duty: Duty,
    /// How the last command went. It is shown until the design is no longer this one.
    note: Option<(Result<String, String>, Design)>,
}

impl Sheet {
    /// If the team has no such network and the user's file is broken, it starts as shipped.
    pub(super) fn open(game: &Match, folder: &DataFolder, which: (Side, Duty)) -> Option<Self> {
        let (draft, note) = match Draft::open(game, folder, which) {
            Ok(draft) => (draft, None),
            Err(error) => {
                let draft = Draft::open(game, &DataFolder::shipped(), which).ok()?;
                let note =
                    (Err(format!("This is the shipped network: {error}")), draft.design.clone());
                (draft, Some(note))
            }
        };
        let cursor = Cursor { tab: Tab::State, origin: Origin::State(0), percept: 0, grip: None };
        Some(Self { draft, cursor, duty: which.1, note })
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        pulse: &Pulse,
        folder: &DataFolder,
        shortcut: Option<Command>,
    ) {
        let clicked = ui.horizontal(|ui| self.buttons(ui)).inner;
        if let Some(command) = clicked.or(shortcut) {
            self.obey(command, folder);
        }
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
            graph::show(ui, room, &mut self.draft.design, pulse, &mut self.cursor);
        });
        let (words, colour) = self.status(pulse);
        let status = status.with_min_y(status.top() + 3.0);
        part("status", status).add(Label::new(RichText::new(words).color(colour)).wrap());
        ui.advance_cursor_after_rect(whole);
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Command> {
        let mut clicked = None;
        let mut offer = |ui: &mut Ui, command: Command, is_possible: bool, hint: &str| {
            let button = ui.add_enabled(is_possible, Button::new(command.to_string()));
            clicked = button.on_hover_text(hint).clicked().then_some(command).or(clicked);
        };
        let hint = "Without a brain network the team decides by its cases";
        ui.checkbox(&mut self.draft.in_use, "The team plays by it").on_hover_text(hint);
        ui.separator();
        if ui.button("New state").clicked() {
            let state = edits::add(&mut self.draft.design, Part::State);
            (self.cursor.origin, self.cursor.tab) = (Origin::State(state), Tab::State);
        }
        if ui.button("New percept").clicked() {
            let percept = edits::add(&mut self.draft.design, Part::Percept);
            (self.cursor.percept, self.cursor.tab) = (percept, Tab::Percepts);
        }
        ui.separator();
        offer(ui, Command::Undo, self.draft.can_undo(), "Ctrl+Z");
        offer(ui, Command::Redo, self.draft.can_redo(), "Ctrl+Y");
        offer(ui, Command::Shipped, true, "Go back to the network that comes with Touchline");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            offer(
                ui,
                Command::Save,
                true,
                "Write it to config/networks in the data folder: Ctrl+S",
            );
            offer(ui, Command::Load, true, "Read the file of this name: Ctrl+O");
            ui.add(TextEdit::singleline(&mut self.draft.name).desired_width(110.0).char_limit(60));
            ui.label("File");
        });
        clicked
    }

    fn obey(&mut self, command: Command, folder: &DataFolder) {
        let draft = &mut self.draft;
        let failed = |what: &'static str| move |cause: String| format!("Not {what}: {cause}");
        let outcome = match command {
            Command::Undo => return draft.undo(),
            Command::Redo => return draft.redo(),
            Command::Shipped => draft
                .take_shipped()
                .map(|()| "Back as shipped.".to_owned())
                .map_err(failed("loaded")),
            Command::Load => {
                draft.load(folder).map(|()| "Loaded.".to_owned()).map_err(failed("loaded"))
            }
            Command::Save => {
                let saved = draft.save(folder).map_err(failed("saved"));
                saved.map(|path| format!("Saved as {}", path.display()))
            }
        };
        self.note = Some((outcome, draft.design.clone()));
    }

    fn forms(&mut self, ui: &mut Ui, pulse: &Pulse) {
        let (design, cursor) = (&mut self.draft.design, &mut self.cursor);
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
        let mut form = Form { design, cursor, pulse, duty: self.duty, refusal: None };
        let scroll = ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false);
        match tab {
            Tab::State => _ = scroll.show(ui, |ui| form.state(ui)),
            Tab::Percepts => form.percepts(ui),
            Tab::Actions => _ = scroll.show(ui, |ui| form.compounds(ui)),
        }
        if let Some(cause) = form.refusal {
            self.note = Some((Err(format!("Not renamed: {cause}")), self.draft.design.clone()));
        }
    }

    fn status(&mut self, pulse: &Pulse) -> (String, Color32) {
        let draft = &self.draft;
        self.note.take_if(|(_, design)| *design != draft.design);
        let unsaved = if draft.is_saved() { "" } else { " Your edits are not saved." };
        let about = &draft.design.about;
        match (&self.note, draft.design.fault()) {
            (Some((Err(failure), _)), _) => (failure.clone(), FAULT),
            (_, Some(cause)) if draft.in_use => {
                (format!("The match keeps the last sound network, because {cause}"), FAULT)
            }
            (_, Some(cause)) => (format!("It cannot be used, because {cause}"), FAULT),
            (Some((Ok(success), _)), None) => (success.clone(), Color32::WHITE),
            (None, None) => {
                let doing = match pulse.state() {
                    Some(state) => format!("Now in \"{state}\". Edits take effect at once."),
                    None if draft.in_use => "He is not deciding by it just now.".to_owned(),
                    None => "The team does not play by this network.".to_owned(),
                };
                (format!("{doing}{unsaved}\n{about}"), FAINT)
            }
        }
    }
}
