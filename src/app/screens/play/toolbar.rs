//! The row of buttons along the bottom.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Button, Ui},
};
use strum::VariantArray;

use super::{Live, Panels};
use crate::app::{
    input::Action,
    seat::Avatar,
    viewer::{
        camera::{Rig, View},
        shown::{Inspected, Subject},
    },
    widgets::{MARGIN, panel, tool},
};

pub(super) fn show(
    (mut contexts, mut actions): (EguiContexts, MessageWriter<Action>),
    (live, panels): (Res<Live>, Res<Panels>),
    (mut rig, avatar, inspected): (ResMut<Rig>, Res<Avatar>, Res<Inspected>),
) -> Result {
    // A click is a pass just now, or a card has the screen.
    let is_his = avatar.player().is_some();
    if is_his && (live.is_running() || live.is_over()) || live.own.halt.is_some() {
        return Ok(());
    }
    let mut offer = |ui: &mut Ui, label: &str, is_on: bool, action| {
        actions.write_batch(tool(ui, Button::new(label).selected(is_on), action).then_some(action));
    };
    panel(contexts.ctx_mut()?, "toolbar", Align2::CENTER_BOTTOM, [0.0, MARGIN], |ui| {
        ui.horizontal(|ui| {
            // It has to fit the least room that a screen is given.
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 3.0);
            ui.style_mut().override_font_id = Some(bevy_egui::egui::FontId::proportional(12.0));
            offer(ui, "Pause", live.pace.paused, Action::Pause);
            offer(ui, " − ", false, Action::Slower);
            ui.label(format!("{}×", live.pace.speed()));
            offer(ui, " + ", false, Action::Faster);
            ui.separator();
            for (place, &view) in View::VARIANTS.iter().enumerate() {
                let button = ui.selectable_value(&mut rig.view, view, view.to_string());
                button.on_hover_text(Action::PickView.nth(place).to_string());
            }
            ui.separator();
            let control = if is_his { "Release" } else { "Take over" };
            offer(ui, control, false, Action::TakeOver);
            offer(ui, "Inspector", inspected.subject != Subject::Nobody, Action::Inspector);
            offer(ui, "Feelings", panels.feelings, Action::Feelings);
            offer(ui, "Networks", panels.networks, Action::Networks);
            offer(ui, "Cases", false, Action::Cases);
            offer(ui, "Graph", panels.budget, Action::Budget);
            ui.separator();
            offer(ui, "Figures", false, Action::Figures);
            offer(ui, "Replay", false, Action::InstantReplay);
            offer(ui, "Save", false, Action::KeepMoment);
            ui.add_enabled_ui(live.has_a_moment(), |ui| {
                offer(ui, "Restore", false, Action::Restore)
            });
            ui.separator();
            offer(ui, "Keys", panels.card, Action::Help);
            offer(ui, "Menu", false, Action::Menu);
        });
    });
    Ok(())
}
