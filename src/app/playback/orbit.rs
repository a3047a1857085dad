//! The free camera, which swings round a point on the pitch.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use crate::{
    app::viewer::camera::Shot,
    pitch::{Orbit, geometry::within_lines},
};

const FOV: f32 = 0.6;
const PIVOT_HEIGHT: f32 = 0.9;
/// For a camera that looks at the horizon.
const FURTHEST_PIVOT_M: f32 = 20.0;

impl Orbit {
    /// Takes over from another camera, with the same things in the picture.
    pub(crate) fn from_shot(shot: Shot) -> Self {
        let (eye, way) = (shot.eye.translation, shot.eye.forward());
        let to_grass_m = (eye.z - PIVOT_HEIGHT) / -way.z;
        let pivot = eye + way * if way.z < -0.05 { to_grass_m } else { FURTHEST_PIVOT_M };
        let distance_m = shot.height_at(pivot) / (2.0 * (FOV / 2.0).tan());
        let dip = (-way.z).clamp(-1.0, 1.0).asin();
        Self { pivot: pivot.truncate(), heading: shot.ahead(), dip, distance_m }.within_bounds()
    }

    pub(crate) fn shot(self) -> Shot {
        let (pivot, way) = (self.pivot.extend(PIVOT_HEIGHT), self.heading * self.dip.cos());
        Shot::looking(pivot - way.extend(-self.dip.sin()) * self.distance_m, pivot, FOV)
    }

    /// `drag` is in picture heights, right and down.
    pub(crate) fn swung(self, drag: Vec2) -> Self {
        let heading = Vec2::from_angle(-3.0 * drag.x).rotate(self.heading).normalize();
        Self { heading, dip: self.dip + 2.0 * drag.y, ..self }.within_bounds()
    }

    /// The grass moves with the drag.
    pub(crate) fn slid(self, drag: Vec2) -> Self {
        let height_m = 2.0 * self.distance_m * (FOV / 2.0).tan();
        let way = self.heading.perp() * drag.x + self.heading * drag.y / self.dip.sin().max(0.35);
        Self { pivot: self.pivot + way * height_m, ..self }.within_bounds()
    }

    /// From the same side and as far off, but on another place.
    pub(crate) fn round(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }.within_bounds()
    }

    pub(crate) fn closer(self, factor: f32) -> Self {
        Self { distance_m: self.distance_m / factor, ..self }.within_bounds()
    }

    fn within_bounds(self) -> Self {
        Self {
            pivot: within_lines(self.pivot, -4.0),
            dip: self.dip.clamp(0.0, FRAC_PI_2 - 0.01),
            distance_m: self.distance_m.clamp(1.5, 200.0),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_free_camera_starts_on_what_the_last_one_showed() {
        let player = Vec3::new(20.0, 5.0, PIVOT_HEIGHT);
        let before = Shot::spanning(Vec3::new(10.0, -60.0, 30.0), player, 12.0);
        let after = Orbit::from_shot(before).shot();
        assert!(after.project(player).unwrap().length() < 1e-3);
        assert!((after.height_at(player) - 12.0).abs() < 0.01);
    }

    #[test]
    fn no_drag_takes_it_under_the_grass() {
        let orbit = Orbit::from_shot(Shot::looking(Vec3::splat(9.0), Vec3::ZERO, 1.0));
        assert!(orbit.swung(Vec2::new(1.0, -9.0)).closer(1e9).shot().eye.translation.z > 0.5);
    }
}
