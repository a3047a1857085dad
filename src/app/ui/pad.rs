//! A gamepad in the menus: its buttons stand for the keys that move the focus and press.

use bevy::prelude::*;
use bevy_egui::{
    EguiInput,
    egui::{Event, Key, Modifiers},
};

use crate::app::{avatar::Avatar, settings::controls::Rebinding};

const KEYS: [(GamepadButton, Key, Modifiers); 6] = [
    (GamepadButton::DPadDown, Key::Tab, Modifiers::NONE),
    (GamepadButton::DPadUp, Key::Tab, Modifiers::SHIFT),
    (GamepadButton::DPadLeft, Key::ArrowLeft, Modifiers::NONE),
    (GamepadButton::DPadRight, Key::ArrowRight, Modifiers::NONE),
    (GamepadButton::South, Key::Enter, Modifiers::NONE),
    (GamepadButton::Start, Key::Escape, Modifiers::NONE),
];

pub(super) fn press_keys(
    pads: Query<&Gamepad>,
    avatar: Res<Avatar>,
    rebinding: Res<Rebinding>,
    mut inputs: Query<&mut EguiInput>,
) {
    for (button, key, modifiers) in KEYS {
        let is_free = !rebinding.has_the_keys && (key == Key::Escape || !avatar.is_in_play);
        if is_free && pads.iter().any(|pad| pad.just_pressed(button)) {
            let event =
                |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            inputs.iter_mut().for_each(|mut input| input.0.events.extend([true, false].map(event)));
        }
    }
}
