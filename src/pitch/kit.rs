//! Kit colours that everybody can tell apart, on the board, on paper and in the scene.

use bevy::math::Mat3;

use super::{Colour, PlayerId, Side, TeamSheets, Vec3};

/// What a drill's neutral players wear over their shirts.
pub(crate) const BIB: Colour = Colour(205, 170, 255);
pub(crate) const MANNEQUIN: Colour = Colour(235, 200, 30);
/// Shirts nearer than this in Oklab are taken for one team.
const LEAST_GAP: f32 = 0.17;

/// Full colour vision, then protanopia, deuteranopia and tritanopia, as rows that act on linear
/// red, green and blue (Machado, Oliveira and Fernandes, 2009).
const EYES: [[[f32; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
];

/// From linear light to the cones' responses, and from their cube roots to Oklab (Ottosson, 2020).
const TO_OKLAB: [[[f32; 3]; 3]; 2] = [
    [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]],
    [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]],
];

fn linear(Colour(red, green, blue): Colour) -> Vec3 {
    (Vec3::from([red, green, blue].map(f32::from)) / 255.0).powf(2.2)
}

/// How unlike two colours are to whoever tells them apart worst.
fn gap(a: Colour, b: Colour) -> f32 {
    let times = |rows: &[[f32; 3]; 3], it: Vec3| Mat3::from_cols_array_2d(rows).transpose() * it;
    let seen = |eye, cloth| {
        let light = times(eye, linear(cloth)).max(Vec3::ZERO);
        times(&TO_OKLAB[1], times(&TO_OKLAB[0], light).map(f32::cbrt))
    };
    EYES.iter().map(|eye| seen(eye, a).distance(seen(eye, b))).fold(f32::MAX, f32::min)
}

/// Of these colours, the one least like any of the `others`.
fn most_unlike<const N: usize>(choices: [Colour; N], others: &[Colour]) -> Colour {
    let nearest = |own| others.iter().map(|&other| gap(own, other)).fold(f32::MAX, f32::min);
    choices.into_iter().max_by(|&a, &b| nearest(a).total_cmp(&nearest(b))).unwrap_or(choices[0])
}

/// Away changes to white or black if anybody, colour-blind or not, could confuse the shirts.
pub(crate) fn told_apart(mut sheets: TeamSheets) -> TeamSheets {
    let [home, away] = sheets.0.each_mut().map(|sheet| &mut sheet.kit);
    if gap(home.shirt, away.shirt) < LEAST_GAP {
        let change = most_unlike([Colour(240, 240, 240), Colour(30, 30, 36)], &[home.shirt]);
        (away.shorts, away.shirt, away.socks) = (away.shirt, change, change);
    }
    sheets
}

pub(crate) fn shirt_colour(player: PlayerId, sheets: &TeamSheets) -> Colour {
    let kit = sheets[player.side()].kit;
    if player.is_keeper() { kit.keeper } else { kit.shirt }
}

/// Of the usual colours for officials, the one least like any player's shirt.
pub(crate) fn officials_colour(sheets: &TeamSheets) -> Colour {
    let shirts = Side::BOTH.map(|side| [sheets[side].kit.shirt, sheets[side].kit.keeper]);
    let usual =
        [Colour(22, 22, 26), Colour(250, 235, 30), Colour(40, 215, 235), Colour(250, 90, 190)];
    most_unlike(usual, shirts.as_flattened())
}

/// Black or white, whichever can be read on this cloth.
pub(crate) fn ink_on(cloth: Colour) -> Colour {
    if linear(cloth).dot(Vec3::new(0.21, 0.72, 0.07)) > 0.3 {
        Colour(15, 15, 20)
    } else {
        Colour(255, 255, 255)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        files::DataFolder,
        scenario::{Choices, Setup},
    };

    #[test]
    fn red_against_green_gets_a_change_of_kit_and_blue_against_orange_does_not() {
        let setup = Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap();
        let mut sheets = setup.sheets().clone();
        assert_eq!(told_apart(sheets.clone()), sheets);
        (sheets.0[0].kit.shirt, sheets.0[1].kit.shirt) = (Colour(200, 40, 40), Colour(40, 130, 40));
        assert_eq!(told_apart(sheets)[Side::Away].kit.shirt, Colour(240, 240, 240));
    }
}
