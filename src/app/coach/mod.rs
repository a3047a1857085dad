//! The coach's screens.

use bevy::prelude::*;

pub(super) fn plugin(_app: &mut App) {}
