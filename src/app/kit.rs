//! Kit colours for the scene and the screens.

use bevy::color::{Color, Luminance};

use crate::pitch::{Colour, PlayerId, TeamSheets};

pub(super) fn shirt_colour(player: PlayerId, sheets: &TeamSheets) -> Colour {
    let kit = sheets[player.side()].kit;
    if player.is_keeper() { kit.keeper } else { kit.shirt }
}

/// Black or white, whichever can be read on this cloth.
pub(super) fn ink_on(cloth: Colour) -> Colour {
    if colour(cloth).luminance() > 0.3 { Colour(15, 15, 20) } else { Colour(255, 255, 255) }
}

pub(super) fn colour(Colour(red, green, blue): Colour) -> Color {
    Color::srgb_u8(red, green, blue)
}
