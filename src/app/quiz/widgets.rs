//! What the test's screens are made of.

use bevy_egui::egui::{self, Align2, Color32, Key, RichText, Ui, text::LayoutJob};

use super::Action;
use crate::app::ui::panel;

const PAGE_WIDTH: f32 = 600.0;

/// A box of wrapped text in the middle of the window.
pub(super) fn page(ctx: &egui::Context, name: &str, add: impl FnOnce(&mut Ui)) {
    panel(ctx, name, Align2::CENTER_CENTER, [0.0; 2], |ui| {
        egui::Frame::new().inner_margin(14).show(ui, |ui| {
            ui.set_width(PAGE_WIDTH);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.spacing_mut().item_spacing.y = 10.0;
            add(ui);
        });
    });
}

/// Whether one of these keys went down. One that is held must not run through several screens.
pub(super) fn is_pressed(ctx: &egui::Context, keys: &[Key]) -> bool {
    let counts = |event: &egui::Event| match event {
        egui::Event::Key { key, pressed: true, repeat: false, .. } => keys.contains(key),
        _ => false,
    };
    ctx.input(|input| input.events.iter().any(counts))
}

/// A button that shows its first key. A click or any of the keys puts `action` in `chosen`.
pub(super) fn button(
    ui: &mut Ui,
    label: &str,
    keys: &[Key],
    action: Action,
    chosen: &mut Option<Action>,
) {
    let mut text = LayoutJob::default();
    let hint = keys.first().map_or(String::new(), |key| format!("  {}", key.symbol_or_name()));
    for part in [RichText::new(label).size(17.0).strong(), RichText::new(hint).size(13.0)] {
        part.append_to(&mut text, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    }
    ui.spacing_mut().button_padding = egui::vec2(10.0, 4.0);
    let button = egui::Button::new(text).wrap_mode(egui::TextWrapMode::Extend);
    if ui.add(button).clicked() || is_pressed(ui.ctx(), keys) {
        chosen.get_or_insert(action);
    }
}

pub(super) fn problem(ui: &mut Ui, trouble: Option<&str>) {
    if let Some(trouble) = trouble {
        ui.colored_label(Color32::LIGHT_RED, trouble);
    }
}
