//! The keyboard, the mouse and gamepads, as a player's controls.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::input::EguiWantsInput;

use crate::app::{
    input::{Action, Binding, with_command},
    settings::Settings,
};

/// The devices, read as actions, less what the screens have claimed.
#[derive(SystemParam)]
pub(crate) struct Inputs<'w, 's> {
    pub settings: Res<'w, Settings>,
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Query<'w, 's, &'static Gamepad>,
    screens: Res<'w, EguiWantsInput>,
}

impl Inputs<'_, '_> {
    fn any(&self, action: Action, is_new: bool) -> bool {
        fn test<T>(input: &ButtonInput<T>, button: Option<T>, is_new: bool) -> bool
        where
            T: Copy + Eq + std::hash::Hash + Send + Sync,
        {
            button.is_some_and(|button| {
                if is_new { input.just_pressed(button) } else { input.pressed(button) }
            })
        }
        let Binding { key, mouse, pad } = self.settings.bindings.of(action);
        let is_free = !with_command(&self.keys);
        test(
            &self.keys,
            key.filter(|_| is_free && !self.screens.wants_any_keyboard_input()),
            is_new,
        ) || test(
            &self.mouse,
            mouse.filter(|_| is_free && !self.screens.wants_any_pointer_input()),
            is_new,
        ) || self.pads.iter().any(|it| test(it.digital(), pad, is_new))
    }

    pub(crate) fn is_held(&self, action: Action) -> bool {
        self.any(action, false)
    }

    pub(crate) fn is_new(&self, action: Action) -> bool {
        self.any(action, true)
    }

    /// Whether it is held, or went down and up again within one slow frame.
    pub(crate) fn is_down(&self, action: Action) -> bool {
        self.is_held(action) || self.is_new(action)
    }

    pub(crate) fn has_a_pad(&self) -> bool {
        !self.pads.is_empty()
    }

    pub(crate) fn has_a_click(&self) -> bool {
        self.mouse.get_just_pressed().len() > 0
    }

    /// The left stick and the right. One that is nearly at rest is at zero.
    pub(crate) fn sticks(&self) -> [Vec2; 2] {
        [Gamepad::left_stick, Gamepad::right_stick].map(|stick| {
            let pushed = self.pads.iter().map(stick).find(|tilt| tilt.length() > 0.2);
            pushed.unwrap_or_default().clamp_length_max(1.0)
        })
    }
}
