//! One picture of the scene: where it is taken from, and where things fall in it.

use bevy::prelude::*;

use super::{EASY_TILT, stock::first_person};
use crate::pitch::{Person, Snapshot};

/// Where the camera stands and how much it takes in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shot {
    pub eye: Transform,
    /// From the bottom of the picture to its top, in radians.
    pub fov: f32,
    /// How far right of the line of sight the picture's middle is, in picture heights.
    pub shift: f32,
}

impl Shot {
    /// From `eye` toward `target`, upright.
    pub(crate) fn looking(eye: Vec3, target: Vec3, fov: f32) -> Self {
        Self { eye: Transform::from_translation(eye).looking_at(target, Vec3::Z), fov, shift: 0.0 }
    }

    /// The same, with a picture that is `height_m` high at the target.
    pub(crate) fn spanning(eye: Vec3, target: Vec3, height_m: f32) -> Self {
        Self::looking(eye, target, 2.0 * (height_m / 2.0).atan2(eye.distance(target)))
    }

    /// The same, with things `factor` times as large.
    pub(crate) fn zoomed(self, factor: f32) -> Self {
        Self { fov: 2.0 * ((self.fov / 2.0).tan() / factor).atan(), ..self }
    }

    /// The same, taking in this many degrees from side to side of a picture of this shape.
    pub(crate) fn across(self, degrees: f32, aspect_ratio: f32) -> Self {
        Self { fov: 2.0 * ((degrees.to_radians() / 2.0).tan() / aspect_ratio).atan(), ..self }
    }

    /// How far right of and above the picture's middle a point falls, in picture heights.
    /// `None` if it is behind the camera.
    pub(crate) fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.eye.rotation.inverse() * (point - self.eye.translation);
        let height = -2.0 * seen.z * (self.fov / 2.0).tan();
        (seen.z < -0.1).then(|| seen.truncate() / height - Vec2::X * self.shift)
    }

    /// How many metres the picture's height spans at the distance of `point`.
    pub(crate) fn height_at(&self, point: Vec3) -> f32 {
        2.0 * self.eye.translation.distance(point) * (self.fov / 2.0).tan()
    }

    /// The direction along the grass that leads up the screen.
    pub(crate) fn ahead(&self) -> Vec2 {
        self.eye.right().truncate().perp().normalize_or(Vec2::Y)
    }
}

/// One picture of the scene.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    pub shot: Shot,
    /// Whose eyes it is seen through. His own head is left out of it.
    pub eyes_of: Option<Person>,
    /// Whether it is squeezed to half of its width, as a 3D television takes it.
    pub is_squeezed: bool,
}

impl Outlook {
    /// What someone sees from where he stands, looking along `gaze`.
    pub(crate) fn through_eyes(person: Person, snapshot: &Snapshot, gaze: Vec2) -> Self {
        let figure = person.figure(snapshot);
        let shot = match person {
            Person::Player(_) => first_person(figure, gaze, EASY_TILT),
            // An official has no ball at his feet, and attends to things twenty metres off.
            Person::Official(_) => Shot { fov: 0.7, ..first_person(figure, gaze, -0.06) },
        };
        Self { eyes_of: Some(person), ..shot.into() }
    }
}

impl super::Head {
    /// What the person sees through his player's eyes.
    pub(crate) fn outlook(self, snapshot: &Snapshot) -> Outlook {
        let person = Person::Player(self.player);
        Outlook {
            eyes_of: Some(person),
            ..first_person(person.figure(snapshot), self.gaze(), self.tilt).into()
        }
    }
}

impl From<Shot> for Outlook {
    fn from(shot: Shot) -> Self {
        Self { shot, ..default() }
    }
}
