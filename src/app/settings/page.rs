//! The page of settings, for the home screen and the pause menu.

use bevy_egui::egui::{Grid, Slider, Ui};

use super::{MOUSE_PERCENT, Settings, TEXT_PERCENT, VOLUME_PERCENT};
use crate::app::{
    viewer::stereo::{Mode, Stereo},
    widgets::{hint, one_of, row},
};

pub(crate) fn show(ui: &mut Ui, settings: &mut Settings) {
    Grid::new("settings").spacing([14.0, 7.0]).show(ui, |ui| {
        row(ui, "Graphics", |ui| one_of(ui, settings.quality.get_or_insert_default()));
        row(ui, "Text size", |ui| {
            // A slider would move from under the pointer.
            for percent in TEXT_PERCENT.step_by(10) {
                ui.selectable_value(&mut settings.text_percent, percent, format!("{percent}%"));
            }
        });
        row(ui, "Volume", |ui| {
            ui.add(Slider::new(&mut settings.volume_percent, VOLUME_PERCENT).suffix("%"));
            if cfg!(all(not(feature = "sound"), target_os = "linux")) {
                hint(ui, "This build has no sound");
            }
        });
        row(ui, "Mouse speed", |ui| {
            ui.add(Slider::new(&mut settings.mouse_percent, MOUSE_PERCENT).suffix("%"))
        });
        row(ui, "Assistance", |ui| one_of(ui, &mut settings.assistance));
        row(ui, "", |ui| hint(ui, settings.assistance.in_words()));
        row(ui, "Show", |ui| {
            ui.checkbox(&mut settings.minimap, "Minimap");
            ui.checkbox(&mut settings.commentary, "Commentary");
            ui.checkbox(&mut settings.goal_replays, "Goal replays");
            ui.checkbox(&mut settings.numbers, "Numbers");
        });
        let coaching = &mut settings.coaching;
        row(ui, "Coaching", |ui| {
            ui.checkbox(&mut coaching.place, "Where to stand");
            ui.checkbox(&mut coaching.offside, "Offside warning");
            ui.checkbox(&mut coaching.praise, "Praise");
        });
        row(ui, "", |ui| {
            ui.checkbox(&mut coaching.calls, "Why a call failed");
            ui.checkbox(&mut coaching.hints, "Hints");
            ui.button("Show every hint again").clicked().then(|| settings.learned.clear());
        });
        stereo_rows(ui, &mut settings.stereo);
    });
}

fn stereo_rows(ui: &mut Ui, stereo: &mut Stereo) {
    row(ui, "Stereo in drills", |ui| one_of(ui, &mut stereo.mode));
    if stereo.mode != Mode::Off {
        let eyes = Slider::new(&mut stereo.eye_distance_mm, Stereo::EYE_DISTANCES_MM)
            .smallest_positive(20.0);
        row(ui, "Eye distance", |ui| ui.add(eyes.logarithmic(true).max_decimals(0).suffix(" mm")));
        let screen = Slider::new(&mut stereo.convergence_m, Stereo::CONVERGENCES_M);
        row(ui, "Convergence", |ui| ui.add(screen.logarithmic(true).max_decimals(1).suffix(" m")));
    }
}
