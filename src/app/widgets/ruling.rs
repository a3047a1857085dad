//! A decision, a restart and a card, chosen together.

use std::fmt::Display;

use bevy_egui::egui::{self, Ui};
use strum::VariantArray;

use super::{heading, pick};
use crate::{
    app::input::{Action, is_pressed},
    refereeing::Ruling,
};

fn part<T: VariantArray + Display + Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    place: usize,
    value: &mut T,
) {
    let key = Action::Answer.nth(place);
    if is_pressed(ui.ctx(), key) {
        *value = T::VARIANTS
            .iter()
            .copied()
            .cycle()
            .skip_while(|it| it != value)
            .nth(1)
            .unwrap_or(*value);
    }
    heading(ui, &format!("{name}  ({key})"));
    ui.horizontal_wrapped(|ui| {
        for &choice in T::VARIANTS {
            let button = egui::Button::new(choice.to_string()).selected(*value == choice);
            ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).clicked().then(|| *value = choice);
        }
    });
}

/// With every choice in view, and a key that steps through each row.
pub(crate) fn ask(ui: &mut Ui, ruling: &mut Ruling) {
    part(ui, "Decision", 0, &mut ruling.decision);
    part(ui, "Restart", 1, &mut ruling.restart);
    part(ui, "Card", 2, &mut ruling.card);
}

/// As three lists that drop down.
pub(crate) fn edit(ui: &mut Ui, ruling: &mut Ruling) {
    fn list<T: VariantArray + Display + Copy + PartialEq>(ui: &mut Ui, value: &mut T) {
        pick(ui, value, T::VARIANTS.iter().copied(), T::to_string);
    }
    ui.horizontal(|ui| {
        (list(ui, &mut ruling.decision), list(ui, &mut ruling.restart), list(ui, &mut ruling.card))
    });
}
