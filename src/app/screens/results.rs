//! Each trainee's progress in each drill.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, CentralPanel, Panel},
};

use crate::{
    app::{
        Launch,
        input::Action,
        state::{AddScreen, Navigate, Screen, ShowResults, entitle},
        widgets::{
            Notice, bar, button, canvas, fixed_bar, hint, notice, problem, title, top_bar,
            whole_window,
        },
    },
    coaching::{Log, Progress},
    files::{FileError, stem_for, unused_path},
    results::ResultsFile,
};

type Write = fn(&Progress, &Path) -> Result<(), FileError>;

#[derive(Resource)]
struct Results {
    all: Progress,
    unreadable: Vec<FileError>,
    /// A trainee and a drill.
    chosen: Option<(String, String)>,
    folder: PathBuf,
    notice: Notice,
}

impl FromWorld for Results {
    fn from_world(world: &mut World) -> Self {
        let (folder, wanted) = (
            world.resource::<Launch>().folder.results(),
            world.resource::<ShowResults>().0.clone(),
        );
        let (logs, mut unreadable) = Log::gather(std::slice::from_ref(&folder));
        // A folder with no results yet is no fault.
        unreadable.retain(|error| error.path() != folder);
        let all = Progress(logs);
        let chosen =
            wanted.filter(|pair| all.pairs().contains(pair)).or(all.pairs().into_iter().next());
        Self { all, unreadable, chosen, folder, notice: None }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.built::<Results>(Screen::Results).draws(Screen::Results, show);
}

fn show(
    (mut contexts, mut commands, mut window): (EguiContexts, Commands, Single<&mut Window>),
    results: ResMut<Results>,
) -> Result {
    entitle(&mut window, ["Results".to_owned()]);
    let (ui, results) = (&mut whole_window(contexts.ctx_mut()?, "results"), results.into_inner());
    top_bar(ui, |ui| {
        if button(ui, "Back", Action::Leave) {
            commands.back();
        }
        title(ui, "Results");
    });
    fixed_bar(ui, Panel::left("pairs"), 260.0, |ui| {
        for pair in results.all.pairs() {
            let name = format!("{}: {}", pair.0, pair.1);
            ui.selectable_value(&mut results.chosen, Some(pair), name);
        }
        results.unreadable.iter().for_each(|error| problem(ui, Some(&error.to_string())));
    });
    CentralPanel::default().frame(bar().inner_margin(14)).show(ui, |ui| {
        let Some((name, drill)) = &results.chosen else {
            hint(ui, "No repetition has been played to its end yet.");
            return;
        };
        let progress = results.all.only(Some(name), Some(drill));
        title(ui, format!("{name}: {drill}"));
        ui.label(progress.summary());
        canvas::show(ui, &progress.plot(), ui.available_size() - egui::vec2(0.0, 80.0));
        ui.horizontal(|ui| {
            let stem = stem_for(&format!("progress {name} {drill}"), 80);
            let offers: [(_, _, Write, _); 3] = [
                ("Save as CSV", (&*stem, "csv"), Progress::write_csv, &progress),
                ("Save the plot", (&*stem, "svg"), Progress::write_plot, &progress),
                ("Save everybody's CSV", ("progress", "csv"), Progress::write_csv, &results.all),
            ];
            for (label, (stem, extension), write, progress) in offers {
                if button(ui, label, None) {
                    let path = unused_path(&results.folder, stem, extension);
                    let saved = write(progress, &path).map_err(|error| error.to_string());
                    results.notice = Some(saved.map(|()| format!("Saved as {}", path.display())));
                }
            }
        });
        notice(ui, &results.notice);
    });
    Ok(())
}
