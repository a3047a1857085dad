//! Kit colours for the scene and the screens.

use bevy::color::{Color, Luminance, Oklaba, color_difference::EuclideanDistance};

use crate::pitch::{Colour, PlayerId, Side, TeamSheets};

pub(super) fn shirt_colour(player: PlayerId, sheets: &TeamSheets) -> Colour {
    let kit = sheets[player.side()].kit;
    if player.is_keeper() { kit.keeper } else { kit.shirt }
}

/// Of the usual colours for officials, the one least like any player's shirt.
pub(super) fn officials_colour(sheets: &TeamSheets) -> Colour {
    let shirts = Side::BOTH.map(|side| [sheets[side].kit.shirt, sheets[side].kit.keeper]);
    let gap = |a, b| Oklaba::from(colour(a)).distance(&Oklaba::from(colour(b)));
    let nearest =
        |own| shirts.iter().flatten().map(|&shirt| gap(own, shirt)).fold(f32::MAX, f32::min);
    let usual =
        [Colour(22, 22, 26), Colour(250, 235, 30), Colour(40, 215, 235), Colour(250, 90, 190)];
    usual.into_iter().max_by(|&a, &b| nearest(a).total_cmp(&nearest(b))).unwrap_or(usual[0])
}

/// Black or white, whichever can be read on this cloth.
pub(super) fn ink_on(cloth: Colour) -> Colour {
    if colour(cloth).luminance() > 0.3 { Colour(15, 15, 20) } else { Colour(255, 255, 255) }
}

pub(super) fn colour(Colour(red, green, blue): Colour) -> Color {
    Color::srgb_u8(red, green, blue)
}
