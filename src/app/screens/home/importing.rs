//! Importing real tracking in the window.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Ui};
use indicatif::ProgressBar;

use crate::{
    app::{
        input::Action,
        widgets::{GOOD, button, field, hint, problem},
    },
    exchange::{Hints, Import, Timing, Unit, with_partners},
    files::{FileError, LONGEST_STEM, stem_for, unused_path},
    platform::{background::Job, storage},
};

/// A saved import, with its summary and what was assumed.
struct Done(PathBuf, String, Vec<String>);

#[derive(Default)]
pub(super) struct Importing {
    pitch: String,
    unit: String,
    origin: String,
    direction: String,
    clock: String,
    /// The last files that were tried, to try again with other answers.
    tried: Option<(Vec<PathBuf>, PathBuf)>,
    is_partial: bool,
    progress: Option<ProgressBar>,
    job: Job<Result<Done, FileError>>,
    outcome: Option<Result<Done, String>>,
}

/// A message with the names of the fields here in place of the command's options.
fn in_the_window(message: &str) -> String {
    let message = message.replace("(import --", "(see --");
    let message = message.replace("--partial", "\"only part of a match\"");
    let names = ["pitch", "unit", "origin", "direction", "clock"];
    names.iter().fold(message, |it, name| it.replace(&format!("--{name}"), &format!("\"{name}\"")))
}

impl Importing {
    fn hints(&self) -> Result<Hints, String> {
        let [pitch, unit, origin, clock] = [&self.pitch, &self.unit, &self.origin, &self.clock]
            .map(|text| Some(text.trim()).filter(|it| !it.is_empty()));
        Ok(Hints {
            pitch: pitch.map(str::parse).transpose()?,
            unit: unit.map(Unit::named).transpose()?,
            origin: origin.map(str::parse).transpose()?,
            directions: self.direction.parse()?,
            timing: clock.map(Timing::named).transpose()?,
            is_partial: self.is_partial,
        })
    }

    /// A lone file brings the rest of its match from its folder.
    pub(super) fn start(&mut self, paths: Vec<PathBuf>, folder: &Path) {
        self.tried = Some((paths.clone(), folder.to_owned()));
        let hints = match self.hints() {
            Ok(hints) => hints,
            Err(cause) => return self.outcome = Some(Err(cause)),
        };
        let name =
            paths.first().and_then(|path| path.file_stem()).unwrap_or_default().to_string_lossy();
        let out =
            unused_path(folder, &format!("imported-{}", stem_for(&name, LONGEST_STEM)), "tlr");
        let progress = self.progress.insert(ProgressBar::hidden()).clone();
        self.outcome = None;
        self.job = Job::start(move || {
            let paths = if let [lone] = &paths[..]
                && storage::is_file(lone)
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
        ui.horizontal_wrapped(|ui| {
            hint(ui, "If the files do not say:");
            field(ui, &mut self.pitch, 110.0, "pitch, as 105x68");
            field(ui, &mut self.unit, 110.0, "unit, as cm");
            field(ui, &mut self.origin, 120.0, "origin, as corner").on_hover_text(
                "centre, corner, or the centre spot's x and y in the files, as 52.5,0",
            );
            field(ui, &mut self.direction, 150.0, "direction, as right,left")
                .on_hover_text("The way that the home team attacks in each period");
            field(ui, &mut self.clock, 110.0, "clock, as match")
                .on_hover_text("period if times start again at each half, or match if they run on");
            ui.checkbox(&mut self.is_partial, "They hold only part of a match");
        });
        if let Some(progress) = self.progress.as_ref().filter(|_| self.job.is_busy()) {
            let share = progress.position() as f32 / progress.length().unwrap_or(1).max(1) as f32;
            ui.add(egui::ProgressBar::new(share).text("Importing"));
        }
        match self.outcome.as_ref()? {
            Err(error) => {
                problem(ui, Some(&in_the_window(error)));
                if button(ui, "Try again", None)
                    && let Some((paths, folder)) = self.tried.take()
                {
                    self.start(paths, &folder);
                }
            }
            Ok(Done(path, summary, notes)) => {
                ui.colored_label(GOOD, summary);
                let is_asked = button(ui, "Open it", Action::Confirm);
                notes.iter().for_each(|note| _ = hint(ui, in_the_window(note)));
                return is_asked.then(|| path.clone());
            }
        }
        None
    }
}
