//! The report on one trainee's test, or on all that are saved.

use std::path::PathBuf;

use bevy_egui::egui::{self, RichText, Ui};

use super::{Command, offer};
use crate::{
    app::{
        input::Action,
        widgets::{
            button, capitalised,
            file_choice::{FileChoice, Wanted},
            page, problem,
        },
    },
    files::{DataFolder, FileError, counted},
    refereeing::{Report, Sitting, export_csv, gather},
    results::ResultsFile,
};

const LIST_HEIGHT: f32 = 130.0;
const TOTALS_HEIGHT: f32 = 215.0;

pub(super) struct ReportPage {
    sittings: Vec<Sitting>,
    /// The one test to report on, out of several.
    seed: Option<u64>,
    /// Where the CSV goes.
    table: PathBuf,
    /// What has been written, and where.
    note: String,
    /// The files that could not be read or marked.
    refused: Vec<String>,
    dialog: FileChoice,
    data: DataFolder,
}

impl ReportPage {
    /// Saves the sitting once more, in case its last answers could not be.
    pub(super) fn after(sitting: &Sitting, data: &DataFolder) -> (Self, Result<(), FileError>) {
        let (path, saved) = (sitting.path(&data.results()), sitting.save(&data.results()));
        let note =
            if saved.is_ok() { format!("Saved as {}", path.display()) } else { String::new() };
        (
            Self {
                table: path.with_extension("csv"),
                note,
                ..Self::of(vec![sitting.clone()], data)
            },
            saved,
        )
    }

    fn of(sittings: Vec<Sitting>, data: &DataFolder) -> Self {
        let (seed, note, refused, dialog) = Default::default();
        let table = data.results().join("results.csv");
        Self { sittings, seed, table, note, refused, dialog, data: data.clone() }
    }

    /// Of all that are saved.
    pub(super) fn of_folder(data: &DataFolder) -> Self {
        let folder = data.results();
        let (sittings, gathered) = gather(std::slice::from_ref(&folder), data);
        let errors = gathered.errors.iter().filter(|it| it.path() != folder);
        let (note, refused) =
            (format!("From {}", folder.display()), errors.map(FileError::to_string).collect());
        Self { note, refused, ..Self::of(sittings, data) }
    }

    /// Marks trainees' files, and keeps the marks with the others.
    pub(super) fn take_in(&mut self, paths: &[PathBuf]) {
        let (sittings, mut gathered) = gather(paths, &self.data);
        let known = &Self::of_folder(&self.data).sittings;
        // An earlier copy of a sitting does not replace one that got further.
        let is_older = |it: &&Sitting| {
            known.iter().any(|old| old.identity() == it.identity() && old.length() > it.length())
        };
        let saved =
            sittings.iter().filter(|it| !is_older(it)).map(|it| it.save(&self.data.results()));
        gathered.errors.extend(saved.filter_map(Result::err));
        *self = Self::of_folder(&self.data);
        self.note = format!("Marked {}.", counted(sittings.len(), "file"));
        self.seed = sittings.first().map(|it| it.paper.seed);
        self.refused.extend(gathered.errors.iter().map(FileError::to_string));
    }

    fn ask_for_files(&mut self, ctx: &egui::Context) {
        self.dialog.answer(ctx).into_iter().for_each(|(_, paths)| self.take_in(&paths));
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
                [Sitting { name, paper, .. }] => format!("{name}, {}", paper.title()),
                _ => "Saved results".to_owned(),
            };
            ui.label(RichText::new(format!("{whose}: {} right", report.right)).size(24.0).strong());
            if self.sittings.len() > 1 {
                self.choose_seed(ui);
                self.list(ui);
            }
            ui.separator();
            let totals = |ui: &mut Ui| {
                ui.horizontal_top(|ui| totals(ui, &report));
                for (lesson, incidents) in Report::by_incident(self.chosen()) {
                    let each = incidents
                        .iter()
                        .zip(1..)
                        .map(|(right, number): (_, u8)| format!("{number}: {right}"));
                    ui.label(format!(
                        "Right in each incident of {lesson}. {}",
                        Vec::from_iter(each).join(",  ")
                    ));
                }
                self.refused.iter().for_each(|error| problem(ui, Some(error)));
            };
            let area = egui::ScrollArea::vertical().id_salt("totals").auto_shrink([false, true]);
            area.min_scrolled_height(TOTALS_HEIGHT).max_height(TOTALS_HEIGHT).show(ui, totals);
            if report.jerky.count > 0 {
                let warning = format!("{} clips were drawn too jerkily to judge.", report.jerky);
                ui.colored_label(egui::Color32::YELLOW, warning);
            }
            ui.separator();
            ui.horizontal(|ui| {
                if button(ui, "Add files…", Action::Load) {
                    self.dialog.ask(
                        Wanted::Several,
                        "Trainees' .tla and .tlq files, or a folder of them",
                        None,
                    );
                }
                offer(ui, "Another test", Action::New, Command::Another, &mut command);
                offer(ui, "Write a CSV", Action::WriteTable, Command::Export, &mut command);
                offer(ui, "Home page", Action::Leave, Command::Home, &mut command);
            });
            ui.label(&self.note);
            problem(ui, trouble);
        });
        self.ask_for_files(ctx);
        command
    }

    fn choose_seed(&mut self, ui: &mut Ui) {
        let mut seeds: Vec<_> = self.sittings.iter().map(|one| Some(one.paper.seed)).collect();
        seeds.push(None);
        seeds.sort();
        seeds.dedup();
        let label = |seed: Option<u64>| {
            let one = self.sittings.iter().find(|one| Some(one.paper.seed) == seed);
            one.map_or("Everything".to_owned(), |one| capitalised(&one.paper.title()))
        };
        egui::ComboBox::from_id_salt("seed").selected_text(label(self.seed)).show_ui(ui, |ui| {
            for seed in seeds {
                ui.selectable_value(&mut self.seed, seed, label(seed));
            }
        });
    }

    fn list(&self, ui: &mut Ui) {
        let row = |sitting: &Sitting| {
            let (Report { right, flags, .. }, seed) = (Report::of([sitting]), sitting.title());
            let day = sitting.started.chars().take_while(|&c| c != 'T').collect();
            let [right, wrong, missed] = [right, flags.wrong, flags.missed]
                .map(|n| if n.of == 0 { String::new() } else { n.to_string() });
            [sitting.name.to_string(), day, format!("{seed:.26}"), right, wrong, missed]
        };
        let heads = ["Name", "Day", "Of", "Right", "Wrong flags", "Missed flags"];
        let area = egui::ScrollArea::both().auto_shrink([false, true]);
        let area = area.min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT);
        area.show(ui, |ui| table(ui, heads, self.chosen().map(row)));
    }
}

fn totals(ui: &mut Ui, report: &Report) {
    let kinds = report.kinds().map(|(kind, right)| [kind.title().to_owned(), right.to_string()]);
    let parts = report.parts().map(|(part, right)| [format!("The {part}"), right.to_string()]);
    table(ui, ["Question", "Right"], kinds.chain(parts));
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
