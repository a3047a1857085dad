//! What each key and button does for a player.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Action;

/// The key, mouse button and gamepad button that all do one thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Binding {
    pub key: Option<KeyCode>,
    pub mouse: Option<MouseButton>,
    pub pad: Option<GamepadButton>,
}

/// Only those that differ from the usual ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bindings(BTreeMap<Action, Binding>);

impl Action {
    /// A challenge is for when the opponents have the ball and a strike for when they do not, so the two can share a key.
    fn can_share_with(self, other: Self) -> bool {
        use Action::*;
        let is_a_pair =
            |a, b| matches!(a, Tackle | SlideTackle) && matches!(b, Pass | Through | Loft | Shoot);
        is_a_pair(self, other) || is_a_pair(other, self)
    }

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
            Self::Chase => (Space, None, Some(Pad::LeftTrigger2)),
            Self::Tackle => return Self::Shoot.usual(),
            Self::SlideTackle => return Self::Loft.usual(),
            Self::Feint => (KeyO, Some(Mouse::Forward), Some(Pad::LeftThumb)),
            Self::CallForBall => (KeyE, None, Some(Pad::RightTrigger)),
            Self::CallForSupport => (KeyQ, None, Some(Pad::LeftTrigger)),
            Self::LookLeft => (KeyZ, None, Some(Pad::DPadLeft)),
            Self::LookRight => (KeyX, None, Some(Pad::DPadRight)),
            Self::FreeLook => (AltLeft, None, Some(Pad::RightThumb)),
            Self::Camera => (KeyC, None, Some(Pad::Select)),
            _ => return Binding::default(),
        };
        Binding { key: Some(key), mouse, pad }
    }
}

impl Binding {
    /// Its key, mouse button and gamepad button as people call them. One that it lacks is empty.
    pub(crate) fn names(self) -> [String; 3] {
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
    pub(crate) fn of(&self, action: Action) -> Binding {
        // A stored file may have given a usual key to something else before this action had it.
        let free = |usual: Binding, (_, taken): (_, &Binding)| Binding {
            key: usual.key.filter(|_| usual.key != taken.key),
            mouse: usual.mouse.filter(|_| usual.mouse != taken.mouse),
            pad: usual.pad.filter(|_| usual.pad != taken.pad),
        };
        let rivals = self.0.iter().filter(|it| !action.can_share_with(*it.0));
        self.0.get(&action).copied().unwrap_or_else(|| rivals.fold(action.usual(), free))
    }

    /// The name of its key.
    pub(crate) fn key(&self, action: Action) -> String {
        let [key, ..] = self.of(action).names();
        key
    }

    /// The name of its button if there is a gamepad, and otherwise of its key.
    pub(crate) fn name(&self, action: Action, has_a_pad: bool) -> String {
        let [key, _, pad] = self.of(action).names();
        if has_a_pad { pad } else { key }
    }

    /// The same for whatever runs.
    pub(crate) fn ways(&self, has_a_pad: bool) -> String {
        let keys =
            [Action::Forward, Action::Left, Action::Back, Action::Right].map(|it| self.key(it));
        if has_a_pad { "the left stick".to_owned() } else { keys.join(" ") }
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = KeyCode> {
        Action::PLAYERS.iter().filter_map(|&action| self.of(action).key)
    }

    /// Puts `input` in one slot of an action. Whatever had it gets what was there.
    pub(crate) fn bind<T: Copy + PartialEq>(
        &mut self,
        action: Action,
        input: T,
        slot: fn(&mut Binding) -> &mut Option<T>,
    ) {
        let (old, before) = (*slot(&mut self.of(action)), self.clone());
        for &other in Action::PLAYERS {
            let mut binding = before.of(other);
            let held = slot(&mut binding);
            *held = if other == action {
                Some(input)
            } else if *held == Some(input) && !action.can_share_with(other) {
                old
            } else {
                *held
            };
            self.0.insert(other, binding);
        }
        self.0.retain(|action, binding| *binding != action.usual());
    }
}
