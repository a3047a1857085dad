//! The shirt, the seat of the shorts, and the numbers on his back and chest.

use bevy::prelude::*;

use super::{
    Bone, Outfit,
    sculpture::{Ring, Sculpture},
};
use crate::{
    app::viewer::lettering,
    body::pose::{CHEST_RADIUS, HIP_RADIUS, TRUNK},
};

pub(super) fn add(body: &mut Sculpture, outfit: &Outfit) {
    let Outfit { shirt, shorts, trim, .. } = *outfit;
    let girth = |slight, burly| outfit.girth(slight, burly);
    let rings = [
        (TRUNK + 0.012, 0.0, 0.0, trim),
        (TRUNK + 0.01, 0.06, 0.068, trim),
        (TRUNK - 0.004, 0.068, 0.092, shirt),
        (TRUNK - 0.035, 0.082, 0.185, shirt),
        (0.45, CHEST_RADIUS - 0.006, 0.2, shirt),
        (0.37, CHEST_RADIUS, girth(0.168, 0.195), shirt),
        (0.2, girth(0.094, 0.11), girth(0.14, 0.176), shirt),
        (0.075, HIP_RADIUS + 0.005, girth(0.17, 0.186), shirt),
        (0.045, HIP_RADIUS + 0.006, 0.188, shorts),
        (-0.04, HIP_RADIUS - 0.006, 0.15, shorts),
        (-0.1, 0.0, 0.0, shorts),
    ]
    .map(|(z, depth, width, colour)| Ring { z, radii: Vec2::new(depth, width), colour });
    body.tube(Bone::Chest, &rings);
    if outfit.number > 0 {
        let mut print = |front: f32, middle: Vec2, height: f32| {
            for quad in lettering::quads(&outfit.number.to_string(), 0.035 / height) {
                let places = quad.map(|at| middle + at * Vec2::new(front * 0.82, 1.0) * height);
                body.patch(
                    Bone::Chest,
                    places.map(|at| on_the_shirt(&rings, front, at)),
                    outfit.ink,
                );
            }
        };
        print(-1.0, Vec2::new(0.0, 0.32), 0.21);
        print(1.0, Vec2::new(0.0, 0.37), 0.085);
    }
}

/// The point just clear of his chest, or of his back if `front` is −1, at this y and z.
fn on_the_shirt(rings: &[Ring], front: f32, at: Vec2) -> Vec3 {
    let below = rings.partition_point(|ring| ring.z > at.y);
    let (upper, lower) = (rings[below - 1], rings[below]);
    let width = lower.radii.y.lerp(upper.radii.y, f32::inverse_lerp(lower.z, upper.z, at.y));
    // At the chest's full depth, since an upright stroke does not bend with the waist.
    let depth = CHEST_RADIUS * (1.0 - (at.x / width).powi(2)).max(0.0).sqrt();
    Vec3::new(front * (depth + 0.004), at.x, at.y)
}
