//! Asking for files to open, or for a place to save one.

use std::path::{Path, PathBuf};

use bevy_egui::egui;

use crate::app::input::keep_the_keys;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Wanted {
    One,
    Several,
    /// With the name to offer.
    Place(String),
}

/// The default asks nothing.
#[derive(Default)]
pub(crate) struct FileChoice(Option<(Wanted, dialog::Dialog)>);

impl FileChoice {
    pub(crate) fn ask(&mut self, wanted: Wanted, title: &str, folder: Option<&Path>) {
        self.0 = Some((wanted.clone(), dialog::open(&wanted, title, folder)));
    }

    /// For each frame. It gives what was chosen, once, unless that was nothing.
    pub(crate) fn answer(&mut self, ctx: &egui::Context) -> Option<(Wanted, Vec<PathBuf>)> {
        let (wanted, dialog) = self.0.as_mut()?;
        keep_the_keys(ctx);
        let paths = dialog::answer(dialog, wanted, ctx)?;
        self.0.take().filter(|_| !paths.is_empty()).map(|it| (it.0, paths))
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod dialog {
    use egui_file_dialog::{DialogState, FileDialog};

    use super::*;

    pub(super) type Dialog = Box<FileDialog>;

    pub(super) fn open(wanted: &Wanted, title: &str, folder: Option<&Path>) -> Dialog {
        let mut dialog =
            FileDialog::new().title(title).anchor(egui::Align2::CENTER_CENTER, [0.0; 2]);
        if let Some(folder) = folder {
            dialog = dialog.initial_directory(folder.to_owned());
        }
        match wanted {
            Wanted::One => dialog.pick_file(),
            Wanted::Several => dialog.pick_multiple(),
            Wanted::Place(name) => {
                dialog = dialog.default_file_name(name);
                dialog.save_file();
            }
        }
        Box::new(dialog)
    }

    pub(super) fn answer(
        dialog: &mut Dialog,
        _: &Wanted,
        ctx: &egui::Context,
    ) -> Option<Vec<PathBuf>> {
        dialog.update(ctx);
        match dialog.state() {
            DialogState::Open => None,
            DialogState::Picked(path) => Some(vec![path.clone()]),
            DialogState::PickedMultiple(paths) => Some(paths.clone()),
            DialogState::Closed | DialogState::Cancelled => Some(Vec::new()),
        }
    }
}

/// The page downloads whatever is saved under `downloads/`.
#[cfg(target_arch = "wasm32")]
mod dialog {
    use super::*;
    use crate::platform::programs;

    pub(super) struct Dialog;

    pub(super) fn open(wanted: &Wanted, _: &str, _: Option<&Path>) -> Dialog {
        (!matches!(wanted, Wanted::Place(_)))
            .then(|| programs::choose_files(*wanted == Wanted::Several));
        Dialog
    }

    pub(super) fn answer(
        _: &mut Dialog,
        wanted: &Wanted,
        _: &egui::Context,
    ) -> Option<Vec<PathBuf>> {
        match wanted {
            Wanted::Place(name) => Some(vec![Path::new("downloads").join(name)]),
            _ => programs::chosen_files(),
        }
    }
}
