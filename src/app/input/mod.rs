//! The one map from keys and buttons to actions. Every shortcut and every help card comes from it.

mod actions;
mod bindings;
mod pad;
mod presses;

pub(crate) use actions::{Action, Keys};
pub(crate) use bindings::{Binding, Bindings};
pub(crate) use presses::{
    Keyboard, asked, dropped, is_down, is_pressed, keep_the_keys, plugin, with_command,
};
