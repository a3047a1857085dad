//! A neck, a face and a haircut.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    Bone, Outfit,
    outfit::Haircut,
    sculpture::{Sculpture, ring},
};
use crate::body::pose::HEAD_RADIUS;

const SKULL: Vec3 = Vec3::new(HEAD_RADIUS - 0.005, HEAD_RADIUS - 0.014, HEAD_RADIUS + 0.014);
const EYES: Color = Color::srgb(0.1, 0.08, 0.08);

pub(super) fn add(head: &mut Sculpture, outfit: &Outfit) {
    let Outfit { skin, hair, haircut, .. } = *outfit;
    let neck = outfit.girth(0.048, 0.058);
    head.tube(
        Bone::Head,
        &[ring(-0.06, neck, skin.darker(0.06)), ring(-0.19, neck + 0.005, skin.darker(0.06))],
    );
    head.shell(Bone::Head, SKULL, (0.0, PI), skin);

    // The hair is a cap pushed back off the forehead.
    let (thickness, cover, colour) = match haircut {
        Haircut::Shaved => (Vec3::splat(0.005), (-0.6, 1.5), hair.mix(&skin, 0.4)),
        Haircut::Curls => (Vec3::new(0.012, 0.018, 0.026), (-0.6, 1.65), hair),
        Haircut::Long => (Vec3::new(0.009, 0.014, 0.014), (-0.95, 2.0), hair),
        Haircut::Short | Haircut::Quiff | Haircut::Bun | Haircut::Ponytail => {
            (Vec3::new(0.007, 0.009, 0.012), (-0.62, 1.62), hair)
        }
    };
    head.shell(Bone::Head, SKULL + thickness, cover, colour);
    match haircut {
        Haircut::Quiff => {
            head.blob(Bone::Head, Vec3::new(0.02, 0.0, 0.098), Vec3::new(0.07, 0.06, 0.04), hair)
        }
        Haircut::Bun => {
            head.blob(Bone::Head, Vec3::new(-0.04, 0.0, 0.105), Vec3::splat(0.036), hair)
        }
        Haircut::Ponytail => {
            head.blob(Bone::Head, Vec3::new(-0.115, 0.0, -0.03), Vec3::new(0.03, 0.032, 0.11), hair)
        }
        _ => {}
    }
    if outfit.has_a_beard {
        head.shell(Bone::Head, SKULL + 0.005, (2.5, 0.72), hair.mix(&skin, 0.2));
    }

    let mut feature = |at: [f32; 3], radii: [f32; 3], colour| {
        head.blob(Bone::Head, at.into(), radii.into(), colour)
    };
    feature([0.09, 0.0, -0.012], [0.018, 0.015, 0.024], skin.darker(0.03));
    for side in [-1.0, 1.0] {
        feature([0.083, side * 0.032, 0.014], [0.007, 0.012, 0.008], EYES);
    }
    if head.is_fine() {
        let mut feature = |at: [f32; 3], radii: [f32; 3], colour| {
            head.blob(Bone::Head, at.into(), radii.into(), colour)
        };
        feature([0.08, 0.0, -0.052], [0.008, 0.026, 0.005], skin.darker(0.15));
        for side in [-1.0, 1.0] {
            feature([0.079, side * 0.033, 0.035], [0.009, 0.021, 0.005], hair);
            feature([0.0, side * 0.087, -0.005], [0.016, 0.013, 0.027], skin.darker(0.03));
        }
    }
}
