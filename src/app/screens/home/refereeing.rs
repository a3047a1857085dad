//! The ways into a referee's work.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, Ui};

use crate::{
    app::{
        document::Document,
        input::Action,
        state::{EditLesson, Navigate, Officiate, TestReferee},
        widgets::{button, hint, title},
    },
    files::DataFolder,
    pitch::Official,
    refereeing::{TestPlan, incident::Staging},
};

pub(super) fn show(ui: &mut Ui, commands: &mut Commands, data: &DataFolder) {
    title(ui, "Train referees");
    Grid::new("refereeing").spacing([12.0, 4.0]).show(ui, |ui| {
        let mut offer = |label, key: Action, about| {
            let is_asked = button(ui, label, key);
            ui.scope(|ui| {
                ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Extend);
                hint(ui, about)
            });
            ui.end_row();
            is_asked
        };
        if offer(
            "Stage an incident",
            Action::StageIncident,
            "Choose the contact, the force and the cover.",
        ) {
            commands.open(Document::latest(None, Staging::blank(), data));
        }
        if offer(
            "Lessons",
            Action::Lessons,
            "Build one, present it, or send it to trainees' phones.",
        ) {
            commands.open(EditLesson);
        }
        if offer(
            "The test",
            Action::TestReferee,
            "Fouls and offside, in clips that are made to order.",
        ) {
            commands.open(TestReferee::Set(None, TestPlan::fresh()));
        }
        if offer("Take the whistle", Action::TakeWhistle, "Referee a match, or run the line.") {
            commands.open(Officiate(Some(Official::Referee)));
        }
        if offer(
            "Video assistant",
            Action::VideoAssistant,
            "Check the decisions of a referee who can err.",
        ) {
            commands.open(Officiate(None));
        }
        if offer(
            "Results",
            Action::SavedResults,
            "Mark the files that trainees send, and see the class.",
        ) {
            commands.open(TestReferee::Results);
        }
    });
}
