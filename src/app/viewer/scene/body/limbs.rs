//! Legs in shorts, socks and boots, and arms in sleeves.

use bevy::prelude::*;

use super::{
    Bone, Outfit,
    sculpture::{Ring, Sculpture, ring},
};
use crate::body::pose::{
    BOOT_RADIUS, FOOT, FOREARM, HIP_RADIUS, KNEE_RADIUS, SHIN, SHOULDER_RADIUS, THIGH, UPPER_ARM,
};

const GLOVES: Color = Color::srgb(0.95, 0.96, 0.92);

pub(super) fn add_leg(body: &mut Sculpture, outfit: &Outfit, side: u16) {
    let Outfit { skin, shorts, socks, trim, boots, .. } = *outfit;
    let thigh = vec![
        ring(-0.25, 0.088, shorts),
        ring(-0.252, outfit.girth(0.07, 0.082), skin),
        ring(-0.36, outfit.girth(0.062, 0.07), skin),
    ];
    let (hip, knee) =
        (body.dome(0.0, HIP_RADIUS - 0.003, shorts), body.bowl(-THIGH, KNEE_RADIUS, skin));
    body.tube(Bone::Thigh(side), &[hip, thigh, knee].concat());
    let calf = outfit.girth(0.055, 0.064);
    let shin = [
        ring(0.0, KNEE_RADIUS - 0.003, skin),
        ring(-0.07, 0.055, trim),
        ring(-0.105, calf - 0.002, socks),
        ring(-0.18, calf, socks),
        ring(-0.35, 0.039, socks),
        ring(-SHIN, 0.036, socks),
    ];
    body.tube(Bone::Shin(side), &shin);
    let (heel, toe) =
        (body.dome(0.0, BOOT_RADIUS + 0.003, boots), body.bowl(-FOOT, BOOT_RADIUS - 0.002, boots));
    body.tube(Bone::Foot(side), &[heel, toe].concat());
}

pub(super) fn add_arm(body: &mut Sculpture, outfit: &Outfit, side: u16) {
    let Outfit { skin, sleeves, trim, is_keeper, .. } = *outfit;
    let (bare, cuff) = if is_keeper { (sleeves, sleeves) } else { (skin, trim) };
    let muscle = outfit.girth(0.042, 0.054);
    let upper = vec![
        ring(-0.135, muscle + 0.008, cuff),
        ring(-0.16, muscle + 0.006, cuff),
        ring(-0.162, muscle, bare),
    ];
    let (shoulder, elbow) =
        (body.dome(0.0, SHOULDER_RADIUS, sleeves), body.bowl(-UPPER_ARM, 0.04, bare));
    body.tube(Bone::UpperArm(side), &[shoulder, upper, elbow].concat());
    let (hand, size) = if is_keeper { (GLOVES, 1.4) } else { (skin, 1.0) };
    let palm =
        |z: f32, width: f32| Ring { z, radii: Vec2::new(width, 0.62 * width) * size, colour: hand };
    let forearm = [
        ring(0.0, 0.038, bare),
        ring(-0.07, muscle - 0.004, bare),
        ring(0.06 - FOREARM, 0.027, hand),
        palm(0.01 - FOREARM, 0.043),
        palm(-0.045 - FOREARM, 0.033),
        palm(-0.06 - FOREARM, 0.0),
    ];
    body.tube(Bone::Forearm(side), &forearm);
}
