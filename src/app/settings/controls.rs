//! The page of controls, on which any of them can be given to another key or button.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use strum::VariantArray;

use super::Settings;
use crate::app::{
    input::{Action, Keyboard, with_command},
    widgets::{FAINT, hint},
};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, VariantArray)]
enum Device {
    Keyboard,
    Mouse,
    Gamepad,
}

/// The slot that waits for a press.
#[derive(Resource, Default)]
pub(crate) struct Rebinding {
    slot: Option<(Action, Device)>,
    /// Whether it had this frame's presses.
    has_the_keys: bool,
}

impl Rebinding {
    /// For the window's title.
    pub(crate) fn state(&self) -> Option<String> {
        self.slot.map(|(action, _)| format!("press for {action}"))
    }
}

pub(super) fn rebind(
    (keys, mouse, pads): (
        Res<ButtonInput<KeyCode>>,
        Res<ButtonInput<MouseButton>>,
        Query<&Gamepad>,
    ),
    (mut rebinding, mut keyboard): (ResMut<Rebinding>, ResMut<Keyboard>),
    mut settings: ResMut<Settings>,
) {
    rebinding.has_the_keys = rebinding.slot.is_some();
    keyboard.is_rebinding = rebinding.has_the_keys;
    let (Some((action, device)), bindings) = (rebinding.slot, &mut settings.bindings) else {
        return;
    };
    let pressed = pads.iter().flat_map(Gamepad::get_just_pressed).next();
    match (device, keys.get_just_pressed().next(), mouse.get_just_pressed().next(), pressed) {
        (_, Some(KeyCode::Escape), ..) | (.., Some(GamepadButton::Start)) => {}
        // They belong to the window's own shortcuts.
        _ if with_command(&keys) => return,
        (Device::Keyboard, Some(&key), ..) => bindings.bind(action, key, |it| &mut it.key),
        (Device::Mouse, _, Some(&button), _) => bindings.bind(action, button, |it| &mut it.mouse),
        (Device::Gamepad, .., Some(&button)) => bindings.bind(action, button, |it| &mut it.pad),
        _ => return,
    }
    rebinding.slot = None;
}

pub(crate) fn show(ui: &mut Ui, settings: &mut Settings, rebinding: &mut Rebinding) {
    ui.spacing_mut().button_padding.y = 0.0;
    egui::Grid::new("bindings").spacing([8.0, 2.0]).min_row_height(16.0).show(ui, |ui| {
        ui.label("");
        Device::VARIANTS.iter().for_each(|device| _ = ui.colored_label(FAINT, device.to_string()));
        ui.end_row();
        for &action in Action::PLAYERS {
            ui.add(egui::Label::new(action.to_string()).extend());
            for (&device, name) in Device::VARIANTS.iter().zip(settings.bindings.of(action).names())
            {
                let waits = rebinding.slot == Some((action, device));
                let button =
                    egui::Button::new(if waits { "Press one" } else { &name }).selected(waits);
                // The click that binds a mouse button must not also open another slot.
                if ui.add_sized([125.0, 18.0], button).contains_pointer()
                    && !rebinding.has_the_keys
                    && ui.input(|input| input.pointer.primary_pressed())
                {
                    rebinding.slot = Some((action, device));
                }
            }
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        if ui.button("Usual controls").clicked() {
            settings.bindings = default();
        }
        hint(ui, "Click a slot, then press. The left stick runs, and the right aims or looks.");
    });
}
