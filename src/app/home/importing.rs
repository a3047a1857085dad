//! Importing real tracking in the window.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Key, Ui};
use indicatif::ProgressBar;

use crate::{
    app::{
        job::Job,
        ui::widgets::{GOOD, button, field, hint, problem},
    },
    exchange::{Hints, Import, Unit, with_partners},
    files::{FileError, stem_for, unused_path},
};

/// A saved import, with its summary and what was assumed.
struct Done(PathBuf, String, Vec<String>);

#[derive(Default)]
pub(super) struct Importing {
    pitch: String,
    unit: String,
    is_partial: bool,
    progress: Option<ProgressBar>,
    job: Job<Result<Done, FileError>>,
    outcome: Option<Result<Done, String>>,
}

impl Importing {
    fn hints(&self) -> Result<Hints, String> {
        let [pitch, unit] =
            [&self.pitch, &self.unit].map(|text| Some(text.trim()).filter(|it| !it.is_empty()));
        Ok(Hints {
            pitch: pitch.map(str::parse).transpose()?,
            unit: unit.map(Unit::named).transpose()?,
            is_partial: self.is_partial,
        })
    }

    /// A lone file brings the rest of its match from its folder.
    pub(super) fn start(&mut self, paths: Vec<PathBuf>, folder: &Path) {
        let hints = match self.hints() {
            Ok(hints) => hints,
            Err(cause) => return self.outcome = Some(Err(cause)),
        };
        let name =
            paths.first().and_then(|path| path.file_stem()).unwrap_or_default().to_string_lossy();
        let out = unused_path(folder, &format!("imported-{}", stem_for(&name, 40)), "tlr");
        let progress = self.progress.insert(ProgressBar::hidden()).clone();
        self.outcome = None;
        self.job = Job::start(move || {
            let paths = if let [lone] = &paths[..]
                && lone.is_file()
            {
                with_partners(lone)
            } else {
                paths
            };
            let import = Import::read(&paths, hints, &progress)?;
            import.save(&out).map(|()| Done(out, import.summary(), import.notes().to_vec()))
        });
    }

    /// Returns whether an import has just been saved.
    pub(super) fn collect(&mut self) -> bool {
        let Some(outcome) = self.job.take() else { return false };
        self.outcome.insert(outcome.map_err(|error| error.to_string())).is_ok()
    }

    /// For the window's title.
    pub(super) fn state(&self) -> Option<String> {
        self.outcome
            .as_ref()
            .map(|outcome| if outcome.is_ok() { "imported" } else { "not imported" }.to_owned())
    }

    /// Returns the imported recording, once it is asked for.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.horizontal(|ui| {
            hint(ui, "If the files do not say:");
            field(ui, &mut self.pitch, 110.0, "pitch, as 105x68");
            field(ui, &mut self.unit, 110.0, "unit, as cm");
            ui.checkbox(&mut self.is_partial, "They hold only part of a match");
        });
        if let Some(progress) = self.progress.as_ref().filter(|_| self.job.is_busy()) {
            let share = progress.position() as f32 / progress.length().unwrap_or(1).max(1) as f32;
            ui.add(egui::ProgressBar::new(share).text("Importing"));
        }
        match self.outcome.as_ref()? {
            Err(error) => problem(ui, Some(error)),
            Ok(Done(path, summary, notes)) => {
                ui.colored_label(GOOD, summary);
                let is_asked = button(ui, "Open it", &[Key::Enter]);
                notes.iter().for_each(|note| _ = hint(ui, note));
                return is_asked.then(|| path.clone());
            }
        }
        None
    }
}
