//! The report on one trainee's test, or on all that are saved.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, RichText, Ui};

use super::{Command, offer};
use crate::{
    app::{
        input::Action,
        widgets::{page, problem},
    },
    files::FileError,
    platform::storage,
    refereeing::{Report, Sitting, export_csv, gather},
    results::ResultsFile,
};

const LIST_HEIGHT: f32 = 130.0;

pub(super) struct ReportPage {
    sittings: Vec<Sitting>,
    /// The one test to report on, out of several.
    seed: Option<u64>,
    /// Where the CSV goes.
    table: PathBuf,
    /// What has been written, and where.
    note: String,
}

impl ReportPage {
    /// Saves the sitting once more, in case its last answers could not be.
    pub(super) fn after(sitting: &Sitting, folder: &Path) -> (Self, Result<(), FileError>) {
        let (path, saved) = (sitting.path(folder), sitting.save(folder));
        let note = saved.is_ok().then(|| format!("Saved as {}", path.display()));
        let (sittings, note) = (vec![sitting.clone()], note.unwrap_or_default());
        (Self { sittings, seed: None, table: path.with_extension("csv"), note }, saved)
    }

    pub(super) fn of_folder(folder: &Path) -> Result<Self, FileError> {
        if !storage::is_folder(folder) {
            return Err(FileError::new(folder, "no test has been saved here"));
        }
        let sittings = gather(&[folder.to_owned()])?;
        let note = format!("From {}", folder.display());
        Ok(Self { sittings, seed: None, table: folder.join("results.csv"), note })
    }

    fn chosen(&self) -> impl Iterator<Item = &Sitting> {
        self.sittings.iter().filter(|one| self.seed.is_none_or(|seed| seed == one.paper.seed))
    }

    pub(super) fn report(&self) -> Report {
        Report::of(self.chosen())
    }

    pub(super) fn export(&mut self) -> Result<(), FileError> {
        export_csv(self.chosen(), &self.table)?;
        self.note = format!("Wrote {}", self.table.display());
        Ok(())
    }

    pub(super) fn show(&mut self, ctx: &egui::Context, trouble: Option<&str>) -> Option<Command> {
        let mut command = None;
        page(ctx, "report", |ui| {
            let report = self.report();
            let whose = match &self.sittings[..] {
                [Sitting { name, paper, .. }] => format!("{name}, seed {}", paper.seed),
                _ => "Saved tests".to_owned(),
            };
            ui.label(RichText::new(format!("{whose}: {} right", report.right)).size(24.0).strong());
            if self.sittings.len() > 1 {
                self.choose_seed(ui);
                self.list(ui);
            }
            ui.separator();
            ui.horizontal_top(|ui| totals(ui, &report));
            if report.jerky.count > 0 {
                let warning = format!("{} clips were drawn too jerkily to judge.", report.jerky);
                ui.colored_label(egui::Color32::YELLOW, warning);
            }
            ui.separator();
            ui.horizontal(|ui| {
                offer(ui, "Another test", Action::New, Command::Another, &mut command);
                offer(ui, "Write a CSV", Action::WriteTable, Command::Export, &mut command);
                offer(ui, "Home page", Action::Leave, Command::Home, &mut command);
            });
            ui.label(&self.note);
            problem(ui, trouble);
        });
        command
    }

    fn choose_seed(&mut self, ui: &mut Ui) {
        let mut seeds: Vec<_> = self.sittings.iter().map(|one| Some(one.paper.seed)).collect();
        seeds.push(None);
        seeds.sort();
        seeds.dedup();
        let label =
            |seed: Option<u64>| seed.map_or("Every seed".to_owned(), |seed| format!("Seed {seed}"));
        egui::ComboBox::from_id_salt("seed").selected_text(label(self.seed)).show_ui(ui, |ui| {
            for seed in seeds {
                ui.selectable_value(&mut self.seed, seed, label(seed));
            }
        });
    }

    fn list(&self, ui: &mut Ui) {
        let row = |sitting: &Sitting| {
            let (Report { right, flags, .. }, seed) = (Report::of([sitting]), sitting.paper.seed);
            let day = sitting.started.chars().take_while(|&c| c != 'T').collect();
            let [right, wrong, missed] = [right, flags.wrong, flags.missed].map(|n| n.to_string());
            [sitting.name.to_string(), day, seed.to_string(), right, wrong, missed]
        };
        let heads = ["Name", "Day", "Seed", "Right", "Wrong flags", "Missed flags"];
        let area = egui::ScrollArea::both().auto_shrink([false, true]);
        let area = area.min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT);
        area.show(ui, |ui| table(ui, heads, self.chosen().map(row)));
    }
}

fn totals(ui: &mut Ui, report: &Report) {
    let kinds = report.kinds().map(|(kind, right)| [kind.title().to_owned(), right.to_string()]);
    table(ui, ["Question", "Right"], kinds);
    ui.add_space(40.0);
    let offside = report.offside_rows();
    if !offside.is_empty() {
        let rows = offside
            .into_iter()
            .map(|(clips, flags)| [clips, flags.wrong.to_string(), flags.missed.to_string()]);
        table(ui, ["Offside", "Wrong flags", "Missed flags"], rows);
    }
}

fn table<const N: usize>(ui: &mut Ui, heads: [&str; N], rows: impl Iterator<Item = [String; N]>) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    egui::Grid::new(heads[0]).spacing([22.0, 4.0]).striped(true).show(ui, |ui| {
        for head in heads {
            ui.label(RichText::new(head).size(14.0).strong());
        }
        ui.end_row();
        for row in rows {
            for cell in row {
                ui.label(RichText::new(cell).size(14.0));
            }
            ui.end_row();
        }
    });
}
