//! The card that lists the controls.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Grid, RichText, Ui},
};
use strum::VariantArray;

use super::{AVATAR, MARGIN, Panels, panel};
use crate::app::{
    avatar::Avatar,
    settings::{Action, Bindings, Settings},
};

const WATCHING: &[(&str, &str)] = &[
    ("Click", "Inspect a player"),
    ("I", "Inspect the man on the ball"),
    ("M, N, V", "Feelings, networks, cases"),
    ("T", "Take a player over"),
    ("1 to 4, C", "Camera"),
    ("P, Esc", "Pause, menu"),
    ("- =", "Slower, faster"),
    ("R", "Instant replay"),
    ("F", "Figures"),
    ("F5, F9", "Save, restore"),
    ("G", "Graph"),
    ("H", "Hide this card"),
];

fn line(ui: &mut Ui, keys: &str, effect: &str) {
    ui.label(RichText::new(keys).size(12.0).color(AVATAR));
    ui.label(RichText::new(effect).size(12.0));
    ui.end_row();
}

/// A player's controls as they are bound, and then these others.
pub(in crate::app) fn playing(
    ui: &mut Ui,
    bindings: &Bindings,
    has_a_pad: bool,
    others: &[(&str, &str)],
) {
    let (ways, deeds) = Action::VARIANTS.split_at(Action::Sprint as usize);
    Grid::new("keys").spacing([12.0, 0.0]).min_row_height(15.0).show(ui, |ui| {
        let keys: Vec<_> = ways.iter().map(|&way| bindings.key(way)).collect();
        line(ui, &if has_a_pad { "Left stick".to_owned() } else { keys.join(" ") }, "Run");
        line(ui, if has_a_pad { "Right stick" } else { "Mouse" }, "Aim or look");
        for &action in deeds {
            let [key, mouse, pad] = bindings.of(action).names();
            let names = [key, mouse.to_lowercase()].into_iter().filter(|name| !name.is_empty());
            line(
                ui,
                &if has_a_pad { pad } else { Vec::from_iter(names).join(", ") },
                &action.to_string(),
            );
        }
        others.iter().for_each(|(keys, effect)| line(ui, keys, effect));
    });
}

pub(super) fn show(
    mut contexts: EguiContexts,
    (panels, avatar, settings): (Res<Panels>, Res<Avatar>, Res<Settings>),
    pads: Query<(), With<Gamepad>>,
) -> Result {
    if panels.card {
        panel(contexts.ctx_mut()?, "card", Align2::LEFT_TOP, [MARGIN, 124.0], |ui| {
            if avatar.player().is_some() {
                let others =
                    [("Hold a kick", "More power"), ("Esc", "Menu"), ("H", "Hide this card")];
                return playing(ui, &settings.bindings, !pads.is_empty(), &others);
            }
            Grid::new("watching").spacing([12.0, 0.0]).show(ui, |ui| {
                WATCHING.iter().for_each(|(keys, effect)| line(ui, keys, effect));
            });
        });
    }
    Ok(())
}
