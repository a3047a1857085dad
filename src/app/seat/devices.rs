//! The keyboard, the mouse and gamepads, as a player's controls.

use bevy::{ecs::system::SystemParam, input::mouse::AccumulatedMouseMotion, prelude::*};
use bevy_egui::input::EguiWantsInput;

use crate::app::{
    input::{Action, Binding, is_down, with_command},
    settings::Settings,
};

/// What one person holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Device {
    /// He is alone, and may use any.
    #[default]
    Any,
    /// With the mouse.
    Keyboard,
    /// Counted from zero. One that is unplugged keeps its place.
    Pad(usize),
}

/// The devices, read as actions, less what the screens have claimed.
#[derive(SystemParam)]
pub(crate) struct Inputs<'w, 's> {
    pub settings: Res<'w, Settings>,
    /// The one that is being read.
    pub device: Local<'s, Device>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Query<'w, 's, Option<&'static Gamepad>, With<GamepadSettings>>,
    screens: Res<'w, EguiWantsInput>,
}

impl Inputs<'_, '_> {
    fn has_the_keyboard(&self) -> bool {
        !matches!(*self.device, Device::Pad(_))
    }

    fn pads(&self) -> impl Iterator<Item = &Gamepad> {
        let all = self.pads.iter().sort_by_key::<Entity, _>(|it| it.index()).enumerate();
        all.filter(|it| [Device::Any, Device::Pad(it.0)].contains(&self.device))
            .filter_map(|it| it.1)
    }

    /// From -1 to 1, by two keys.
    pub(super) fn axis(&self, less: KeyCode, more: KeyCode) -> f32 {
        let is = |key| f32::from(self.has_the_keyboard() && is_down(&self.keys, key));
        is(more) - is(less)
    }

    /// How far the mouse has moved in this frame, in pixels.
    pub(super) fn motion(&self) -> Vec2 {
        self.motion.delta * f32::from(self.has_the_keyboard())
    }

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
        let is_free = self.has_the_keyboard() && !with_command(&self.keys);
        test(
            &self.keys,
            key.filter(|_| is_free && !self.screens.wants_any_keyboard_input()),
            is_new,
        ) || test(
            &self.mouse,
            mouse.filter(|_| is_free && !self.screens.wants_any_pointer_input()),
            is_new,
        ) || self.pads().any(|it| test(it.digital(), pad, is_new))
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
        self.pads().next().is_some()
    }

    pub(crate) fn has_a_click(&self) -> bool {
        self.has_the_keyboard() && self.mouse.get_just_pressed().len() > 0
    }

    /// The left stick and the right. One that is nearly at rest is at zero.
    pub(crate) fn sticks(&self) -> [Vec2; 2] {
        [Gamepad::left_stick, Gamepad::right_stick].map(|stick| {
            let pushed = self.pads().map(stick).find(|tilt| tilt.length() > 0.2);
            pushed.unwrap_or_default().clamp_length_max(1.0)
        })
    }
}
