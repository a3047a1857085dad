//! The card that lists the controls.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Grid},
};

use super::{AVATAR, MARGIN, Panels, panel};
use crate::app::avatar::Avatar;

const PLAYING: &[(&str, &str)] = &[
    ("W A S D", "Run; Shift sprints"),
    ("Mouse", "Look and aim"),
    ("J, left click", "Pass"),
    ("K, middle click", "Loft"),
    ("L, right click", "Shoot"),
    ("Space", "Tackle; hold to chase"),
    ("E", "Call for the ball"),
    ("Ctrl+click", "Inspect a player"),
    ("T", "Hand him back"),
    ("P", "Pause"),
    ("R", "Instant replay"),
    ("H", "Hide this card"),
];

const WATCHING: &[(&str, &str)] = &[
    ("Click", "Inspect a player"),
    ("I", "Inspect the man on the ball"),
    ("M, N", "Feelings, networks"),
    ("T", "Take a player over"),
    ("1 2 3, C", "Camera"),
    ("P", "Pause"),
    ("- =", "Slower, faster"),
    ("R", "Instant replay"),
    ("F", "Figures"),
    ("F5, F9", "Save, restore"),
    ("G", "Graph"),
    ("Ctrl+Q", "Quit"),
    ("H", "Hide this card"),
];

pub(super) fn show(mut contexts: EguiContexts, panels: Res<Panels>, avatar: Res<Avatar>) -> Result {
    if panels.card {
        panel(contexts.ctx_mut()?, "card", Align2::LEFT_TOP, [MARGIN, 124.0], |ui| {
            Grid::new("keys").spacing([12.0, 0.0]).show(ui, |ui| {
                for &(keys, effect) in if avatar.player().is_some() { PLAYING } else { WATCHING } {
                    ui.colored_label(AVATAR, keys);
                    ui.label(effect);
                    ui.end_row();
                }
            });
        });
    }
    Ok(())
}
