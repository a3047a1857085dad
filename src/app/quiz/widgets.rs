//! The test's buttons.

use bevy_egui::egui::{Key, Ui};

use super::Action;
pub(super) use crate::app::ui::widgets::{is_pressed, page, problem};

/// A click or any of the keys puts `action` in `chosen`.
pub(super) fn button(
    ui: &mut Ui,
    label: &str,
    keys: &[Key],
    action: Action,
    chosen: &mut Option<Action>,
) {
    if crate::app::ui::widgets::button(ui, label, keys) {
        chosen.get_or_insert(action);
    }
}
