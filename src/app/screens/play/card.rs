//! The card that lists the controls.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui::Align2};

use super::{Panels, actions::KEYS};
use crate::app::{
    input::Action,
    seat::Avatar,
    settings::Settings,
    widgets::{MARGIN, help, panel},
};

pub(super) fn show(
    mut contexts: EguiContexts,
    (panels, avatar, settings): (Res<Panels>, Res<Avatar>, Res<Settings>),
    pads: Query<(), With<Gamepad>>,
) -> Result {
    let others = [Action::Power, Action::InstantReplay, Action::Menu, Action::Help];
    if panels.card {
        panel(contexts.ctx_mut()?, "card", Align2::LEFT_TOP, [MARGIN, 124.0], |ui| {
            match avatar.player() {
                Some(_) => help::players_card(ui, &settings.bindings, !pads.is_empty(), &others),
                None => help::card(ui, &KEYS),
            }
        });
    }
    Ok(())
}
