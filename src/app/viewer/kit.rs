//! A kit's colours in the scene.

use bevy::prelude::*;

use crate::pitch::Colour;

pub(crate) fn colour(Colour(red, green, blue): Colour) -> Color {
    Color::srgb_u8(red, green, blue)
}
