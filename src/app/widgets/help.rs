//! The cards that list keys. They are made from the action map, so they cannot drift from it.

use bevy_egui::egui::{Grid, Label, RichText, Ui};

use super::AVATAR;
use crate::app::input::{Action, Bindings, Keys};

fn lines(ui: &mut Ui, all: impl Iterator<Item = (String, String)>) {
    Grid::new("keys").spacing([12.0, 0.0]).min_row_height(15.0).show(ui, |ui| {
        for (keys, effect) in all {
            ui.add(Label::new(RichText::new(keys).size(12.0).color(AVATAR)).extend());
            ui.add(Label::new(RichText::new(effect).size(12.0)).extend());
            ui.end_row();
        }
    });
}

fn line(&action: &Action) -> (String, String) {
    (Keys::from(action).to_string(), action.to_string())
}

pub(crate) fn card(ui: &mut Ui, actions: &[Action]) {
    lines(ui, actions.iter().map(line));
}

/// A player's controls as they are bound, and then these others.
pub(crate) fn players_card(ui: &mut Ui, bindings: &Bindings, has_a_pad: bool, others: &[Action]) {
    let (ways, deeds) = (bindings.ways(false), &Action::PLAYERS[Action::Sprint as usize..]);
    let sticks = if has_a_pad {
        ["Left stick", "Right stick"].map(String::from)
    } else {
        [ways, Action::Aim.key()]
    };
    let deeds = deeds.iter().map(|&action| {
        let [key, mouse, pad] = bindings.of(action).names();
        let names = [key, mouse.to_lowercase()].into_iter().filter(|name| !name.is_empty());
        (if has_a_pad { pad } else { Vec::from_iter(names).join(", ") }, action.to_string())
    });
    let sticks = sticks.into_iter().zip(["Run".to_owned(), Action::Aim.to_string()]);
    lines(ui, sticks.chain(deeds).chain(others.iter().map(line)));
}
