//! A document's name and buttons, the same in every editor.

use bevy_egui::egui::{self, Button, Ui};

use super::{Command, Document, Editable, stem_of};
use crate::app::{
    input::{Action, is_pressed},
    widgets::{capitalised, field, file_choice::Wanted, is_entered, tool},
};

impl<T: Editable> Document<T> {
    /// Adds them to a row, and returns the command that has just been carried out.
    pub(crate) fn bar(&mut self, ui: &mut Ui, name_width: f32) -> Option<Command> {
        let name = field(ui, self.name(), name_width, &format!("the {}'s name", T::NOUN));
        let mut asked = is_entered(&name).then_some(Command::Save);
        let [can_undo, can_redo] = self.history.can_go(&self.value);
        for (label, is_possible, action, command) in [
            (if self.is_saved() { "Saved" } else { "Save" }, true, Action::Save, Command::Save),
            ("Undo", can_undo, Action::Undo, Command::Undo),
            ("Redo", can_redo, Action::Redo, Command::Redo),
        ] {
            let button = ui.add_enabled_ui(is_possible, |ui| tool(ui, Button::new(label), action));
            asked = (button.inner || is_pressed(ui.ctx(), action)).then_some(command).or(asked);
        }
        let chosen = ui.menu_button("File", |ui| self.menu(ui)).inner.flatten();
        let loaded = is_pressed(ui.ctx(), Action::Load).then_some(Command::Load);
        asked.or(chosen).or(loaded).or(self.ask_for_a_file(ui.ctx())).filter(|it| self.obey(it))
    }

    fn menu(&mut self, ui: &mut Ui) -> Option<Command> {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let has_a_file = self.file.is_some();
        let mut offers = vec![
            (format!("{}  {}", Action::Load, Action::Load.key()), true, Command::Load),
            ("Rename its file to this name".into(), has_a_file, Command::Rename),
            ("Delete its file".into(), has_a_file, Command::Delete),
            ("Go back to the shipped one".into(), self.shipped.is_some(), Command::RestoreShipped),
        ];
        for path in Self::rescues(&self.data).into_iter().filter(|it| Some(&**it) != self.rescue())
        {
            offers.push((format!("Unsaved work: {}", stem_of(&path)), true, Command::Resume(path)));
        }
        ui.button("Import…").clicked().then(|| self.ask_what_to_import());
        if ui.button("Export…").clicked() {
            let name = format!("{}.ron", self.stem());
            self.dialog.ask(Wanted::Place(name), "Export", None);
        }
        let clicked = offers.into_iter().filter(|(label, is_possible, _)| {
            ui.add_enabled(*is_possible, Button::new(label)).clicked()
        });
        clicked.last().map(|(.., command)| command)
    }

    /// As Import does.
    pub(crate) fn ask_what_to_import(&mut self) {
        self.dialog.ask(Wanted::One, "Import", None);
    }

    /// A list of the others of its kind, for an editor that no screen lists them for. Returns
    /// whether one of them, or `fresh`, has taken its place.
    pub(crate) fn others(&mut self, ui: &mut Ui, fresh: impl FnOnce() -> T) -> bool {
        if ui.button("New").clicked() {
            self.end_edit();
            *self = Self::new(fresh(), &self.data);
            return true;
        }
        let list = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let names = self.data.names_under(T::FOLDER).into_iter();
            names.filter(|name| ui.button(capitalised(&name.replace('-', " "))).clicked()).last()
        };
        ui.menu_button("Open", list)
            .inner
            .flatten()
            .is_some_and(|name| self.obey(&Command::Open(name)))
    }

    fn ask_for_a_file(&mut self, ctx: &egui::Context) -> Option<Command> {
        let (wanted, mut paths) = self.dialog.answer(ctx)?;
        paths.pop().map(if wanted == Wanted::One { Command::Import } else { Command::Export })
    }
}
