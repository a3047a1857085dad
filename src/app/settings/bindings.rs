//! What each key and button does for a player.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::input::EguiWantsInput;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Settings;
use crate::app::requests::with_control;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    VariantArray,
)]
pub(in crate::app) enum Action {
    Forward,
    Left,
    Back,
    Right,
    Sprint,
    Pass,
    #[strum(to_string = "Through ball")]
    Through,
    #[strum(to_string = "Loft or cross")]
    Loft,
    Shoot,
    #[strum(to_string = "Tackle, chase, dive")]
    Tackle,
    #[strum(to_string = "Call for the ball")]
    CallForBall,
    #[strum(to_string = "Call for support")]
    CallForSupport,
    #[strum(to_string = "Look left")]
    LookLeft,
    #[strum(to_string = "Look right")]
    LookRight,
    #[strum(to_string = "Turn only the head")]
    FreeLook,
    #[strum(to_string = "Next camera")]
    Camera,
}

/// The key, mouse button and gamepad button that all do one thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(in crate::app) struct Binding {
    pub key: Option<KeyCode>,
    pub mouse: Option<MouseButton>,
    pub pad: Option<GamepadButton>,
}

/// Only those that differ from the usual ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::app) struct Bindings(BTreeMap<Action, Binding>);

impl Action {
    fn usual(self) -> Binding {
        use {GamepadButton as Pad, KeyCode::*, MouseButton as Mouse};
        let (key, mouse, pad) = match self {
            Self::Forward => (KeyW, None, None),
            Self::Left => (KeyA, None, None),
            Self::Back => (KeyS, None, None),
            Self::Right => (KeyD, None, None),
            Self::Sprint => (ShiftLeft, None, Some(Pad::RightTrigger2)),
            Self::Pass => (KeyJ, Some(Mouse::Left), Some(Pad::South)),
            Self::Through => (KeyU, Some(Mouse::Back), Some(Pad::North)),
            Self::Loft => (KeyK, Some(Mouse::Middle), Some(Pad::West)),
            Self::Shoot => (KeyL, Some(Mouse::Right), Some(Pad::East)),
            Self::Tackle => (Space, None, Some(Pad::LeftTrigger2)),
            Self::CallForBall => (KeyE, None, Some(Pad::RightTrigger)),
            Self::CallForSupport => (KeyQ, None, Some(Pad::LeftTrigger)),
            Self::LookLeft => (KeyZ, None, Some(Pad::DPadLeft)),
            Self::LookRight => (KeyX, None, Some(Pad::DPadRight)),
            Self::FreeLook => (AltLeft, None, Some(Pad::RightThumb)),
            Self::Camera => (KeyC, None, Some(Pad::Select)),
        };
        Binding { key: Some(key), mouse, pad }
    }
}

impl Binding {
    /// Its key, mouse button and gamepad button as people call them. One that it lacks is empty.
    pub(in crate::app) fn names(self) -> [String; 3] {
        let key = self.key.map(|key| {
            let name = format!("{key:?}").replace("Key", "").replace("Digit", "");
            match ["Left", "Right"]
                .into_iter()
                .find_map(|side| Some((side, name.strip_suffix(side)?)))
            {
                Some((side, rest)) => format!("{side} {rest}"),
                None => name,
            }
        });
        let pad = self.pad.map(|button| match button {
            GamepadButton::South => "A".to_owned(),
            GamepadButton::East => "B".to_owned(),
            GamepadButton::West => "X".to_owned(),
            GamepadButton::North => "Y".to_owned(),
            GamepadButton::LeftTrigger => "LB".to_owned(),
            GamepadButton::RightTrigger => "RB".to_owned(),
            GamepadButton::LeftTrigger2 => "LT".to_owned(),
            GamepadButton::RightTrigger2 => "RT".to_owned(),
            other => format!("{other:?}").replace("DPad", "Pad ").replace("Thumb", " stick"),
        });
        [key, self.mouse.map(|button| format!("{button:?} button")), pad]
            .map(Option::unwrap_or_default)
    }
}

impl Bindings {
    pub(in crate::app) fn of(&self, action: Action) -> Binding {
        self.0.get(&action).copied().unwrap_or(action.usual())
    }

    /// The name of its key.
    pub(in crate::app) fn key(&self, action: Action) -> String {
        let [key, ..] = self.of(action).names();
        key
    }

    pub(in crate::app) fn uses(&self, key: KeyCode) -> bool {
        Action::VARIANTS.iter().any(|&action| self.of(action).key == Some(key))
    }

    /// Puts `input` in one slot of an action. Whatever had it gets what was there.
    pub(super) fn bind<T: Copy + PartialEq>(
        &mut self,
        action: Action,
        input: T,
        slot: fn(&mut Binding) -> &mut Option<T>,
    ) {
        let old = *slot(&mut self.of(action));
        for &other in Action::VARIANTS {
            let mut binding = self.of(other);
            let held = slot(&mut binding);
            *held = if other == action {
                Some(input)
            } else if *held == Some(input) {
                old
            } else {
                *held
            };
            self.0.insert(other, binding);
        }
        self.0.retain(|action, binding| *binding != action.usual());
    }
}

/// The devices, read as actions, less what the screens have claimed.
#[derive(SystemParam)]
pub(in crate::app) struct Inputs<'w, 's> {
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
        let is_free = !with_control(&self.keys);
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

    pub(in crate::app) fn is_held(&self, action: Action) -> bool {
        self.any(action, false)
    }

    pub(in crate::app) fn is_new(&self, action: Action) -> bool {
        self.any(action, true)
    }

    /// Whether it is held, or went down and up again within one slow frame.
    pub(in crate::app) fn is_down(&self, action: Action) -> bool {
        self.is_held(action) || self.is_new(action)
    }

    pub(in crate::app) fn has_a_click(&self) -> bool {
        self.mouse.get_just_pressed().len() > 0
    }

    pub(in crate::app) fn is_new_on_a_pad(&self, button: GamepadButton) -> bool {
        self.pads.iter().any(|pad| pad.just_pressed(button))
    }

    /// The left stick and the right. One that is nearly at rest is at zero.
    pub(in crate::app) fn sticks(&self) -> [Vec2; 2] {
        [Gamepad::left_stick, Gamepad::right_stick].map(|stick| {
            let pushed = self.pads.iter().map(stick).find(|tilt| tilt.length() > 0.2);
            pushed.unwrap_or_default().clamp_length_max(1.0)
        })
    }
}
