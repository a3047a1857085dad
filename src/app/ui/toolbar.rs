//! The row of buttons along the bottom.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Button, Ui},
};
use strum::VariantArray;

use super::{MARGIN, Panels, panel};
use crate::app::{
    avatar::Avatar,
    camera::{Rig, View},
    live::Live,
    minds::Minds,
    requests::Request,
    shown::{Inspected, Subject},
};

pub(super) fn show(
    mut contexts: EguiContexts,
    live: Res<Live>,
    rig: Res<Rig>,
    avatar: Res<Avatar>,
    (inspected, minds): (Res<Inspected>, Res<Minds>),
    panels: Res<Panels>,
    mut requests: MessageWriter<Request>,
) -> Result {
    // A click is a pass just now.
    if avatar.player().is_some() && live.is_running() {
        return Ok(());
    }
    let mut offer = |ui: &mut Ui, button: Button, hint: &str, request| {
        if ui.add(button).on_hover_text(hint).clicked() {
            requests.write(request);
        }
    };
    let lit = |text: &str, on: bool| Button::new(text.to_owned()).selected(on);
    panel(contexts.ctx_mut()?, "toolbar", Align2::CENTER_BOTTOM, [0.0, MARGIN], |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            offer(ui, lit("Pause", live.pace.paused), "P", Request::TogglePause);
            offer(ui, Button::new(" − "), "Slower: -", Request::Slower);
            ui.label(format!("{}×", live.pace.speed()));
            offer(ui, Button::new(" + "), "Faster: =", Request::Faster);
            ui.separator();
            for (&view, key) in View::VARIANTS.iter().zip(["1", "2", "3", "4"]) {
                offer(ui, lit(&view.to_string(), rig.view == view), key, Request::Show(view));
            }
            ui.separator();
            let control = if avatar.player().is_some() { "Release" } else { "Take over" };
            offer(ui, Button::new(control), "T", Request::ToggleControl);
            let inspecting = inspected.subject != Subject::Nobody;
            offer(
                ui,
                lit("Inspector", inspecting),
                "I, or click a player",
                Request::ToggleInspector,
            );
            offer(ui, lit("Feelings", minds.shows_feelings), "M", Request::ToggleFeelings);
            offer(ui, lit("Networks", minds.shows_networks), "N", Request::ToggleNetworks);
            offer(ui, Button::new("Cases"), "Edit the cases: V", Request::ToggleCases);
            offer(ui, lit("Graph", panels.graph), "G", Request::ToggleGraph);
            ui.separator();
            offer(ui, Button::new("Figures"), "The match so far: F", Request::ToggleFigures);
            offer(ui, Button::new("Replay"), "Review the last moments: R", Request::Replay);
            offer(ui, Button::new("Save"), "Keep this moment in memory: F5", Request::Save);
            ui.add_enabled_ui(live.has_a_save(), |ui| {
                offer(ui, Button::new("Restore"), "Go back to it: F9", Request::Restore);
            });
            ui.separator();
            offer(ui, lit("Keys", panels.card), "H", Request::ToggleCard);
            offer(ui, Button::new("Menu"), "Esc", Request::ToggleMenu);
        });
    });
    Ok(())
}
