//! Each trainee's progress in each drill.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, CentralPanel, Key, Panel};

use super::Wish;
use crate::{
    app::ui::{
        canvas,
        widgets::{Notice, bar, button, hint, notice, problem, title, whole_window},
    },
    coaching::{Log, Progress},
    files::{DataFolder, FileError, stem_for, unused_path},
    results::ResultsFile,
};

type Write = fn(&Progress, &Path) -> Result<(), FileError>;

pub(super) struct Results {
    all: Progress,
    unreadable: Vec<FileError>,
    /// A trainee and a drill.
    chosen: Option<(String, String)>,
    folder: PathBuf,
    notice: Notice,
}

impl Results {
    pub(super) fn of(data: &DataFolder, wanted: Option<(String, String)>) -> Self {
        let folder = data.results();
        let (logs, mut unreadable) = Log::gather(std::slice::from_ref(&folder));
        // A folder with no results yet is no fault.
        unreadable.retain(|error| error.path() != folder);
        let all = Progress(logs);
        let chosen =
            wanted.filter(|pair| all.pairs().contains(pair)).or(all.pairs().into_iter().next());
        Self { all, unreadable, chosen, folder, notice: None }
    }

    pub(super) fn show(&mut self, ctx: &egui::Context) -> Option<Wish> {
        let ui = &mut whole_window(ctx, "results");
        let heading =
            |ui: &mut egui::Ui| (button(ui, "Back", &[Key::Escape]), title(ui, "Results")).0;
        let is_left =
            Panel::top("heading").frame(bar()).show(ui, |ui| ui.horizontal(heading).inner).inner;
        Panel::left("pairs").frame(bar()).resizable(false).exact_size(260.0).show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                for pair in self.all.pairs() {
                    let name = format!("{}: {}", pair.0, pair.1);
                    ui.selectable_value(&mut self.chosen, Some(pair), name);
                }
                self.unreadable.iter().for_each(|error| problem(ui, Some(&error.to_string())));
            });
        });
        CentralPanel::default().frame(bar().inner_margin(14)).show(ui, |ui| {
            let Some((name, drill)) = &self.chosen else {
                hint(ui, "No repetition has been played to its end yet.");
                return;
            };
            let progress = self.all.only(Some(name), Some(drill));
            title(ui, format!("{name}: {drill}"));
            ui.label(progress.summary());
            canvas::show(ui, &progress.plot(), ui.available_size() - egui::vec2(0.0, 80.0));
            ui.horizontal(|ui| {
                let stem = stem_for(&format!("progress {name} {drill}"), 80);
                let offers: [(_, _, Write, _); 3] = [
                    ("Save as CSV", (&*stem, "csv"), Progress::write_csv, &progress),
                    ("Save the plot", (&*stem, "svg"), Progress::write_plot, &progress),
                    ("Save everybody's CSV", ("progress", "csv"), Progress::write_csv, &self.all),
                ];
                for (label, (stem, extension), write, progress) in offers {
                    if button(ui, label, &[]) {
                        let path = unused_path(&self.folder, stem, extension);
                        let saved = write(progress, &path).map_err(|error| error.to_string());
                        self.notice = Some(saved.map(|()| format!("Saved as {}", path.display())));
                    }
                }
            });
            notice(ui, &self.notice);
        });
        is_left.then_some(Wish::Back)
    }
}
