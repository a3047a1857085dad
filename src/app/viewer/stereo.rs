//! One picture for each eye, for glasses and projectors.
//!
//! The eyes are parallel and their pictures are shifted, since eyes that turned inward would put a
//! thing at two heights. Something `z` away has a disparity of `f·e·(1/c − 1/z)`, where `f` is the
//! focal length, `e` the eye distance and `c` the convergence.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Color32, Rect};
use serde::{Deserialize, Serialize};

use super::camera::{Outlook, Shot};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    strum::Display,
    strum::VariantArray,
)]
pub(crate) enum Mode {
    #[default]
    Off,
    /// Left eye on the left, for two projectors
    #[strum(to_string = "Side by side")]
    SideBySide,
    /// The same with each picture at half width, for a 3D television or projector
    Squeezed,
    /// Red for the left eye and cyan for the right
    Anaglyph,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Stereo {
    pub mode: Mode,
    pub eye_distance_mm: f32,
    /// Things this far away seem to lie in the screen.
    pub convergence_m: f32,
}

impl Default for Stereo {
    fn default() -> Self {
        Self { mode: Mode::Off, eye_distance_mm: 63.0, convergence_m: 3.0 }
    }
}

impl Stereo {
    pub(crate) const EYE_DISTANCES_MM: RangeInclusive<f32> = 0.0..=1000.0;
    pub(crate) const CONVERGENCES_M: RangeInclusive<f32> = 0.5..=100.0;

    /// The shape that each eye's picture seems to have, in a window of this shape.
    pub(crate) fn aspect_ratio(self, of_the_window: f32) -> f32 {
        if self.mode == Mode::SideBySide { of_the_window / 2.0 } else { of_the_window }
    }

    /// The left eye's and then the right's, or the one picture if stereo is off.
    pub(crate) fn eyes(self, middle: Outlook) -> Vec<Outlook> {
        let eye = |side: f32| {
            let (Shot { mut eye, fov, .. }, offset_m) =
                (middle.shot, side * self.eye_distance_mm / 2000.0);
            eye.translation += eye.right() * offset_m;
            let shift = -offset_m / (self.convergence_m * 2.0 * (fov / 2.0).tan());
            Outlook {
                shot: Shot { eye, fov, shift },
                is_squeezed: self.mode == Mode::Squeezed,
                ..middle
            }
        };
        if self.mode == Mode::Off { Vec::new() } else { vec![eye(-1.0), eye(1.0)] }
    }

    /// Where each eye's picture goes, and its filter. One with no alpha is added to what is there.
    pub(crate) fn frames(self, window: Rect) -> Vec<(Rect, Color32)> {
        let (left, right) = window.split_left_right_at_fraction(0.5);
        match self.mode {
            Mode::Off => Vec::new(),
            Mode::SideBySide | Mode::Squeezed => {
                vec![(left, Color32::WHITE), (right, Color32::WHITE)]
            }
            Mode::Anaglyph => {
                vec![(window, Color32::RED), (window, Color32::from_rgb_additive(0, 255, 255))]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::{camera::CameraProjection, prelude::*};
    use proptest::prelude::*;

    use super::*;
    use crate::app::viewer::camera::monitors::window_on;

    /// The pixel at which Bevy's own projection draws a point.
    fn drawn_at(outlook: &Outlook, pixels: UVec2, point: Vec3) -> Vec2 {
        let lens = PerspectiveProjection { fov: outlook.shot.fov, ..default() };
        let clip = lens.get_clip_from_view_for_sub(&window_on(outlook, pixels));
        (clip * outlook.shot.eye.to_matrix().inverse()).project_point3(point).truncate()
            * pixels.as_vec2()
            / 2.0
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn the_two_pictures_differ_as_the_geometry_predicts(
            (eye_distance_mm, convergence_m, depth_m) in (40.0..200.0_f32, 0.5..30.0_f32, 0.5..80.0_f32),
            (across, up, is_squeezed) in (-0.8..0.8_f32, -0.4..0.4_f32, any::<bool>()),
        ) {
            let mode = if is_squeezed { Mode::Squeezed } else { Mode::SideBySide };
            let (stereo, pixels) = (Stereo { mode, eye_distance_mm, convergence_m }, UVec2::new(960, 1080));
            let middle = Shot::looking(Vec3::new(3.0, -2.0, 1.7), Vec3::new(9.0, 4.0, 0.0), 1.0);
            let middle = middle.across(100.0, stereo.aspect_ratio(1920.0 / 1080.0));
            let point = middle.eye * (Vec3::new(across, up, -1.0) * depth_m);
            let eyes = stereo.eyes(middle.into());
            let [left, right] = [0, 1].map(|eye| drawn_at(&eyes[eye], pixels, point));
            let focal_px = 480.0 / 50_f32.to_radians().tan();
            let predicted = focal_px * eye_distance_mm / 1000.0 * (1.0 / convergence_m - 1.0 / depth_m);
            prop_assert!((right - left).abs_diff_eq(Vec2::X * predicted, 0.02), "{} for {predicted}", right - left);
        }
    }
}
