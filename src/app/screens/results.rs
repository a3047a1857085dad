//! Each trainee's progress in each drill.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, CentralPanel, Panel},
};
use chrono::NaiveDate;

use crate::{
    app::{
        Launch,
        club::Club,
        input::Action,
        state::{AddScreen, Navigate, Screen, ShowResults, entitle},
        widgets::{
            GOOD, Notice, bar, button, canvas, fixed_bar, gauge, hint, notice, problem, title,
            top_bar, whole_window,
        },
    },
    coaching::{Log, Progress, Week},
    files::{FileError, stem_for, unused_path},
    results::ResultsFile,
    scenario::squad::Member,
};

const WEEKS_SHOWN: usize = 6;

type Write = fn(&Progress, &Path) -> Result<(), FileError>;

#[derive(Resource)]
struct Results {
    all: Progress,
    unreadable: Vec<FileError>,
    /// A trainee, and one of his drills or all. With none it is the whole squad.
    chosen: Option<(String, Option<String>)>,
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
        let chosen = wanted
            .filter(|pair| all.pairs().contains(pair))
            .map(|(name, drill)| (name, Some(drill)));
        Self { all, unreadable, chosen, folder, notice: None }
    }
}

fn day(date: NaiveDate) -> String {
    date.format("%-d %b").to_string()
}

/// A row for each player, those who have yet to train among them, and a column for each week.
fn whole_squad(ui: &mut egui::Ui, all: &Progress, club: &Club) {
    title(ui, "The whole squad, week by week");
    if all.0.is_empty() {
        hint(ui, "No repetition has been played to its end yet.");
        return;
    }
    hint(
        ui,
        "Each week has the decision score out of 100, the looks before the ball came, and the repetitions.",
    );
    let members = club.squad.iter().flat_map(|squad| &squad.members).map(Member::called);
    let mut names = Vec::from_iter(members.chain(all.pairs().into_iter().map(|it| it.0)));
    names.sort_by_key(|name| name.to_lowercase());
    names.dedup_by_key(|name| name.to_lowercase());
    let mondays = Vec::from_iter(all.weeks().into_keys().rev().take(WEEKS_SHOWN).rev());
    egui::Grid::new("weeks").striped(true).spacing([18.0, 6.0]).show(ui, |ui| {
        hint(ui, "Week of");
        mondays.iter().for_each(|&monday| _ = hint(ui, day(monday)));
        let rows = names.iter().map(|name| (&**name, all.only(Some(name), None).weeks()));
        for (name, weeks) in rows.chain([("Everybody", all.weeks())]) {
            ui.end_row();
            ui.label(name);
            for week in mondays.iter().map(|monday| weeks.get(monday)) {
                ui.horizontal(|ui| week.map_or((), |week| cell(ui, week)));
            }
        }
    });
}

fn cell(ui: &mut egui::Ui, week: &Week) {
    week.score.into_iter().for_each(|score| gauge(ui, score as f32 / 100.0, 30.0, GOOD));
    let figures = [
        week.score.map(|it| format!("{it:.0}")),
        week.looks.map(|it| format!("{it:.1} looks")),
        Some(format!("×{}", week.repetitions)),
    ];
    ui.label(Vec::from_iter(figures.into_iter().flatten()).join(", "))
        .on_hover_text(week.to_string());
}

pub(super) fn plugin(app: &mut App) {
    app.built::<Results>(Screen::Results).draws(Screen::Results, show);
}

fn show(
    (mut contexts, mut commands, mut window): (EguiContexts, Commands, Single<&mut Window>),
    (results, club): (ResMut<Results>, Res<Club>),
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
        ui.selectable_value(&mut results.chosen, None, "The whole squad");
        for drills in results.all.pairs().chunk_by(|a, b| a.0.to_lowercase() == b.0.to_lowercase())
        {
            ui.selectable_value(
                &mut results.chosen,
                Some((drills[0].0.clone(), None)),
                &drills[0].0,
            );
            for (name, drill) in drills {
                ui.selectable_value(
                    &mut results.chosen,
                    Some((name.clone(), Some(drill.clone()))),
                    format!("    {drill}"),
                );
            }
        }
        results.unreadable.iter().for_each(|error| problem(ui, Some(&error.to_string())));
    });
    CentralPanel::default().frame(bar().inner_margin(14)).show(ui, |ui| {
        let Some((name, drill)) = &results.chosen else {
            egui::ScrollArea::both()
                .auto_shrink(false)
                .show(ui, |ui| whole_squad(ui, &results.all, &club));
            return;
        };
        let progress = results.all.only(Some(name), drill.as_deref());
        let drill = drill.as_deref().unwrap_or("all drills");
        title(ui, format!("{name}: {drill}"));
        ui.label(progress.summary());
        for (monday, week) in progress.weeks().into_iter().rev().take(WEEKS_SHOWN) {
            hint(ui, format!("Week of {}: {week}", day(monday)));
        }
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
