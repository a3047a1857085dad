//! The result, and the rating of the person's own match.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Grid, RichText},
};

use super::Live;
use crate::app::{
    input::Action,
    state::Navigate,
    widgets::{AVATAR, BAD, GOOD, button, hint, page, scoreline, title},
};

pub(super) fn show(
    mut contexts: EguiContexts,
    live: Res<Live>,
    (mut actions, mut commands): (MessageWriter<Action>, Commands),
) -> Result {
    if !live.is_over() {
        return Ok(());
    }
    page(contexts.ctx_mut()?, "full time", |ui| {
        ui.label(RichText::new("Full time").size(30.0).strong());
        title(ui, scoreline::in_words(&live.game().snapshot(), live.game().sheets()));
        if let Some(rating) = live.rating() {
            ui.separator();
            ui.label(
                RichText::new(format!("Your rating: {:.1}", rating.mark()))
                    .size(24.0)
                    .color(AVATAR),
            );
            Grid::new("deeds").spacing([22.0, 2.0]).min_col_width(24.0).show(ui, |ui| {
                for (deed, count, added) in rating.lines() {
                    ui.add(bevy_egui::egui::Label::new(deed).extend());
                    ui.label(count.to_string());
                    ui.colored_label(if added > 0.0 { GOOD } else { BAD }, format!("{added:+.2}"));
                    ui.end_row();
                }
            });
            hint(ui, "Out of ten. Everybody starts at 6.");
        }
        ui.horizontal(|ui| {
            if button(ui, "Home screen", Action::Confirm) {
                commands.back();
            }
            for (label, action) in
                [("Figures", Action::Figures), ("Replay room", Action::InstantReplay)]
            {
                actions.write_batch(button(ui, label, action).then_some(action));
            }
        });
        live.recording.report().map(|report| hint(ui, report));
    });
    Ok(())
}
