//! Teaching the players, and the case editor.

use bevy::prelude::*;

pub(super) fn plugin(_app: &mut App) {}
