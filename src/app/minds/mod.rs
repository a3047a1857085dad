//! The players' minds on the screen, for a match and a replay: their feelings and their decisions.

pub(crate) mod board;
pub(crate) mod decision;
mod dials;

mod face;
mod history;
pub(crate) mod marks;
mod plots;
mod squad;

use bevy_egui::egui::Color32;

pub(crate) use board::{FeelingsBoard, Sight, choose_player, choose_side};
pub(crate) use face::face_beside;

/// Blue and orange stay apart under every common kind of colour blindness, and against grass.
const LOW: Color32 = Color32::from_rgb(70, 150, 255);
const HIGH: Color32 = Color32::from_rgb(255, 165, 20);
