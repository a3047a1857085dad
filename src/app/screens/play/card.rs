//! The card that lists the controls.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, Ui},
};

use super::{Panels, actions::KEYS};
use crate::app::{
    input::Action,
    seat::Avatar,
    settings::Settings,
    widgets::{MARGIN, help, panel},
};

pub(super) fn for_a_player(ui: &mut Ui, settings: &Settings, has_a_pad: bool) {
    let others = [Action::Power, Action::InstantReplay, Action::Menu, Action::Help];
    help::players_card(ui, &settings.bindings, has_a_pad, &others);
}

pub(super) fn show(
    mut contexts: EguiContexts,
    (panels, avatar, settings): (Res<Panels>, Res<Avatar>, Res<Settings>),
    pads: Query<(), With<Gamepad>>,
) -> Result {
    if panels.card {
        panel(contexts.ctx_mut()?, "card", Align2::LEFT_TOP, [MARGIN, 124.0], |ui| {
            match avatar.player() {
                Some(_) => for_a_player(ui, &settings, !pads.is_empty()),
                None => help::card(ui, &KEYS),
            }
        });
    }
    Ok(())
}
