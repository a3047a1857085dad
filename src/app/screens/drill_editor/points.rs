//! The forms for a drill's points and for its progressions.

use bevy_egui::egui::{DragValue, Grid, Ui};

use super::conditions::{Names, condition};
use crate::{
    app::widgets::{GOOD, field, hint, limit, row},
    pitch::{Side, TeamSheets},
    scenario::drill::{Drill, LONGEST_S, MOST_THINGS, Progression, Scoring, When},
};

/// The length that a game for points is given, if it had that of a single go.
const GAME_S: f32 = 90.0;

/// Returns whether it is kept.
fn scoring(ui: &mut Ui, scoring: &mut Scoring, names: &Names) -> bool {
    let (side, count, mut rank) = (scoring.side(), scoring.after.len(), 0);
    scoring.after.retain_mut(|when| {
        rank += 1;
        let form = |ui: &mut Ui| {
            hint(ui, if rank == 1 { "When" } else { "then" });
            condition(ui, when, names);
            count == 1 || !ui.button("×").clicked()
        };
        ui.horizontal_wrapped(form).inner
    });
    if count < MOST_THINGS && ui.button("And then…").clicked() {
        scoring.after.push(When::FarEnd(side));
    }
    let worth = |ui: &mut Ui| {
        ui.add(DragValue::new(&mut scoring.worth).range(1..=10).prefix("Worth "));
        ui.checkbox(&mut scoring.either_team, "For either team");
        !ui.button("Remove").clicked()
    };
    ui.horizontal(worth).inner
}

pub(super) fn points(ui: &mut Ui, drill: &mut Drill, sheets: &TeamSheets) {
    let (names, side) = (Names::of(drill, sheets), drill.trainee.team.side().unwrap_or(Side::Home));
    drill.points.retain_mut(|it| {
        ui.colored_label(GOOD, sheets.plainly(&it.to_string()));
        (scoring(ui, it, &names), ui.separator()).0
    });
    if drill.points.len() < MOST_THINGS && ui.button("Add a way to score").clicked() {
        if drill.points.is_empty() {
            (drill.success, drill.stop, drill.rules.restarts) = (Vec::new(), Vec::new(), true);
            drill.rules.seconds = drill.rules.seconds.map(|seconds| seconds.max(GAME_S));
        }
        drill.points.push(Scoring {
            after: vec![When::Passes(side, 4)],
            worth: 1,
            either_team: true,
        });
    }
    if drill.points.is_empty() {
        hint(
            ui,
            "This makes it a game: play goes on after a point, a turnover or a dead ball, and the team with most points wins. What ended it under Rules is cleared.",
        );
    } else {
        Grid::new("game").show(ui, |ui| {
            row(ui, "Play to", |ui| limit(ui, &mut drill.rules.play_to, 3, 1..=99, " points"));
            row(ui, "Time limit", |ui| {
                limit(ui, &mut drill.rules.seconds, GAME_S, 1.0..=LONGEST_S, " s")
            });
        });
    }
}

pub(super) fn progressions(ui: &mut Ui, drill: &mut Drill, sheets: &TeamSheets) {
    let (names, trainee, offside, mut rank) =
        (Names::of(drill, sheets), drill.trainee, drill.rules.offside, 0);
    drill.progressions.retain_mut(|it| {
        rank += 1;
        let is_kept = ui
            .horizontal(|ui| {
                (field(ui, &mut it.name, 220.0, "its name"), !ui.button("Remove").clicked()).1
            })
            .inner;
        Grid::new(("progression", rank)).show(ui, |ui| {
            row(ui, "Touch limit", |ui| limit(ui, &mut it.touches, 2, 1..=10, ""));
            row(ui, "Time limit", |ui| limit(ui, &mut it.seconds, 15.0, 1.0..=LONGEST_S, " s"));
            row(ui, "Size", |ui| {
                ui.add(
                    DragValue::new(&mut it.size)
                        .range(0.5..=2.0)
                        .speed(0.01)
                        .max_decimals(2)
                        .prefix("× "),
                )
            });
            let mut is_on = it.offside.unwrap_or(offside);
            if row(ui, "Offside", |ui| ui.checkbox(&mut is_on, "")).changed() {
                it.offside = Some(is_on).filter(|&is_on| is_on != offside);
            }
        });
        ui.menu_button(format!("Players who sit it out: {}", it.without.len()), |ui| {
            for &who in names.players.iter().filter(|&&who| who != trainee) {
                let mut is_out = it.without.contains(&who);
                if ui.checkbox(&mut is_out, names.called(&who)).changed() {
                    it.without.retain(|&other| other != who);
                    it.without.extend(is_out.then_some(who));
                }
            }
        });
        ui.separator();
        is_kept
    });
    if drill.progressions.len() < MOST_THINGS && ui.button("Add a progression").clicked() {
        let name = (1..)
            .map(|number| format!("Progression {number}"))
            .find(|name| drill.progression(name).is_err());
        drill.progressions.extend(name.map(Progression::new));
    }
    hint(
        ui,
        "A progression is the same drill, harder or easier. Choose it as the drill starts, or tick it in a session.",
    );
}
