//! The broadcast, overhead and first-person cameras.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
};

use super::{
    Frame,
    shown::{Inspected, Person, Shown, on_the_ball},
};
use crate::pitch::{
    Figure, PlayerId, Snapshot,
    geometry::{HALF_LENGTH, HALF_WIDTH},
};

const EYE_HEIGHT: f32 = 1.68;
/// How far below the horizon a player looks, in radians, unless a person tilts his head.
pub(super) const EASY_TILT: f32 = -0.35;

/// A way of seeing the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(super) enum View {
    #[default]
    Broadcast,
    Overhead,
    #[strum(to_string = "First person")]
    FirstPerson,
}

impl View {
    pub(super) fn next(self) -> Self {
        match self {
            Self::Broadcast => Self::Overhead,
            Self::Overhead => Self::FirstPerson,
            Self::FirstPerson => Self::Broadcast,
        }
    }
}

/// Where the camera stands and how much it takes in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shot {
    pub eye: Transform,
    /// From the bottom of the picture to its top, in radians.
    pub fov: f32,
}

impl Shot {
    /// From `eye` toward `target`, upright.
    pub(super) fn looking(eye: Vec3, target: Vec3, fov: f32) -> Self {
        Self { eye: Transform::from_translation(eye).looking_at(target, Vec3::Z), fov }
    }

    /// The same, with a picture that is `height_m` high at the target.
    pub(super) fn spanning(eye: Vec3, target: Vec3, height_m: f32) -> Self {
        Self::looking(eye, target, 2.0 * (height_m / 2.0).atan2(eye.distance(target)))
    }

    /// The same, with things `factor` times as large.
    pub(super) fn zoomed(self, factor: f32) -> Self {
        Self { fov: 2.0 * ((self.fov / 2.0).tan() / factor).atan(), ..self }
    }

    /// How far right of and above the picture's middle a point falls, in picture heights.
    /// `None` if it is behind the camera.
    pub(super) fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.eye.rotation.inverse() * (point - self.eye.translation);
        (seen.z < -0.1).then(|| seen.truncate() / (-2.0 * seen.z * (self.fov / 2.0).tan()))
    }

    /// How many metres the picture's height spans at the distance of `point`.
    pub(super) fn height_at(&self, point: Vec3) -> f32 {
        2.0 * self.eye.translation.distance(point) * (self.fov / 2.0).tan()
    }

    /// The direction along the grass that leads up the screen.
    pub(super) fn ahead(&self) -> Vec2 {
        self.eye.right().truncate().perp().normalize_or(Vec2::Y)
    }
}

/// One picture of the scene.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub shot: Shot,
    /// Whose eyes it is seen through. His own head is left out of it.
    pub eyes_of: Option<Person>,
}

impl Outlook {
    /// What someone sees from where he stands, looking along `gaze`.
    pub(super) fn through_eyes(person: Person, snapshot: &Snapshot, gaze: Vec2) -> Self {
        let figure = person.figure(snapshot);
        let shot = match person {
            Person::Player(_) => first_person(figure, gaze, EASY_TILT),
            // An official has no ball at his feet, and attends to things twenty metres off.
            Person::Official(_) => Shot { fov: 0.7, ..first_person(figure, gaze, -0.06) },
        };
        Self { shot, eyes_of: Some(person) }
    }
}

impl From<Shot> for Outlook {
    fn from(shot: Shot) -> Self {
        Self { shot, eyes_of: None }
    }
}

/// The head of the player whom a person controls.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub player: PlayerId,
    /// The unit direction along the grass in which the person looks.
    pub heading: Vec2,
    /// Radians above the horizon.
    pub tilt: f32,
}

/// The state of the camera.
#[derive(Resource, Default)]
pub(super) struct Rig {
    pub view: View,
    /// The player to keep in the picture, and to look out of in the first person.
    pub head: Option<Head>,
    /// Whose eyes the picture is seen through just now.
    pub eyes_of: Option<PlayerId>,
    pub shot: Shot,
    /// A picture to hold instead of following the play.
    pub fixed: Option<Outlook>,
    /// Pictures that other cameras draw in place of this one's.
    pub panes: Vec<Outlook>,
    /// The point that the broadcast camera looks at. It trails the play.
    focus: Vec2,
    /// A watched player's gaze, steadied.
    gaze: Vec2,
}

impl Rig {
    pub(super) fn outlook(&self) -> Outlook {
        self.fixed.unwrap_or(Outlook { shot: self.shot, eyes_of: self.eyes_of.map(Person::Player) })
    }

    /// Every picture that is being drawn.
    pub(super) fn outlooks(&self) -> impl Iterator<Item = Outlook> {
        self.panes.iter().copied().chain(self.panes.is_empty().then(|| self.outlook()))
    }
}

/// The camera that fills the window and carries the screens.
#[derive(Component)]
pub(super) struct MainCamera;

/// The render layer that only one of the [`Rig::panes`] sees.
pub(super) fn layer_of_pane(pane: usize) -> usize {
    1 + pane
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rig>()
        .add_systems(Startup, spawn)
        .add_systems(Update, follow_play.in_set(Frame::Aim));
}

/// A camera under which kits keep their own colours, and the sun is the only light.
pub(super) fn plain_camera() -> impl Bundle {
    (Camera3d::default(), Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single)
}

fn spawn(mut commands: Commands) {
    commands.spawn((MainCamera, plain_camera()));
}

fn follow_play(
    time: Res<Time<Real>>,
    shown: Res<Shown>,
    inspected: Res<Inspected>,
    mut rig: ResMut<Rig>,
    camera: Single<(&mut Transform, &mut Projection), With<MainCamera>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    let Projection::Perspective(lens) = &mut *projection else { return };
    let (rig, snapshot) = (&mut *rig, &shown.snapshot);
    let elapsed_s = time.delta_secs().max(shown.advanced_s);
    let figure = |player: PlayerId| &snapshot.players[player.index()];
    let avatar = rig.head.map(|head| head.player);

    let (focus, spread_m) = framing(snapshot, avatar.map(|player| figure(player).position));
    rig.focus.smooth_nudge(&focus, 2.5, elapsed_s);
    let watched = avatar.or(inspected.player(snapshot)).or_else(|| on_the_ball(snapshot));
    rig.eyes_of = watched.filter(|_| rig.view == View::FirstPerson && rig.fixed.is_none());
    let following = match (rig.eyes_of, rig.head) {
        (Some(player), Some(head)) => first_person(figure(player), head.heading, head.tilt),
        (Some(player), None) => {
            rig.gaze.smooth_nudge(&figure(player).gaze, 8.0, elapsed_s);
            first_person(figure(player), rig.gaze.normalize_or(Vec2::X), EASY_TILT)
        }
        _ if rig.view == View::Overhead => overhead(lens.aspect_ratio, way_round(snapshot)),
        _ => broadcast(rig.focus, spread_m, way_round(snapshot)),
    };
    rig.shot = rig.fixed.map_or(following, |fixed| fixed.shot);
    *transform = rig.shot.eye;
    lens.fov = rig.shot.fov;
}

/// Home always attacks +x, so the cameras cross to the other stand when the teams change ends.
pub(super) fn way_round(snapshot: &Snapshot) -> f32 {
    if snapshot.clock.period.is_multiple_of(2) { -1.0 } else { 1.0 }
}

/// The point to look at, and how far apart the things are that must be in the picture.
fn framing(snapshot: &Snapshot, avatar: Option<Vec2>) -> (Vec2, f32) {
    let ball = snapshot.ball.position.truncate();
    let (focus, spread_m) = match avatar {
        Some(avatar) => (avatar.midpoint(ball), avatar.distance(ball)),
        None => (ball + snapshot.ball.velocity.truncate() * 0.3, 0.0),
    };
    (within_the_gantrys_reach(focus, way_round(snapshot)), spread_m)
}

/// The point nearest to `focus` that the broadcast camera turns to.
pub(super) fn within_the_gantrys_reach(focus: Vec2, way_round: f32) -> Vec2 {
    // Perspective puts more of the far side in the picture, so the camera need not look so far.
    let low = -Vec2::new(HALF_LENGTH - 15.0, HALF_WIDTH - 14.0);
    let high = Vec2::new(HALF_LENGTH - 15.0, HALF_WIDTH - 25.0);
    (focus * way_round).clamp(low, high) * way_round
}

pub(super) fn broadcast(focus: Vec2, spread_m: f32, way_round: f32) -> Shot {
    let gantry = Vec3::new(0.6 * focus.x, -way_round * (HALF_WIDTH + 34.0), 32.0);
    let height_m = (0.7 * spread_m + 8.0).max(30.0);
    Shot::spanning(gantry, focus.extend(0.0), height_m)
}

pub(super) fn overhead(aspect_ratio: f32, way_round: f32) -> Shot {
    let height = 140.0;
    let half_span_m = (HALF_WIDTH + 8.0).max((HALF_LENGTH + 5.0) / aspect_ratio);
    Shot {
        eye: Transform::from_xyz(0.0, 0.0, height).looking_to(Vec3::NEG_Z, Vec3::Y * way_round),
        fov: 2.0 * (half_span_m / height).atan(),
    }
}

/// The eyes ride level above the hips, because a picture that bobs with each step is hard to bear.
fn first_person(figure: &Figure, heading: Vec2, tilt: f32) -> Shot {
    let eye = Transform::from_translation(figure.position.extend(EYE_HEIGHT));
    Shot { eye: eye.looking_to((heading * tilt.cos()).extend(tilt.sin()), Vec3::Z), fov: 1.25 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn home_attacks_to_the_right_and_then_to_the_left() {
        for (way_round, right) in [(1.0, Vec3::X), (-1.0, Vec3::NEG_X)] {
            for shot in [broadcast(Vec2::ZERO, 0.0, way_round), overhead(1.8, way_round)] {
                assert!(shot.eye.right().abs_diff_eq(right, 1e-4), "{shot:?}");
                assert!(shot.ahead().abs_diff_eq(Vec2::Y * way_round, 1e-4), "{shot:?}");
            }
        }
    }
}
