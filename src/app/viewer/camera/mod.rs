//! The cameras that follow the play.

pub(crate) mod monitors;
mod shot;
mod stock;

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::shown::{Fixture, Inspected, Shown, celebrating, nearest, on_the_ball};
use crate::{
    app::state::Frame,
    pitch::{Field, Person, PlayerId, Snapshot},
};

pub(crate) use shot::{Outlook, Shot};
pub(crate) use stock::{
    behind, behind_the_net, broadcast, first_person, over_the_grid, overhead, set_piece, way_round,
    within_the_gantrys_reach,
};

/// How far below the horizon a player looks, in radians, unless a person tilts his head.
pub(crate) const EASY_TILT: f32 = -0.35;

/// A way of seeing the match.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
pub(crate) enum View {
    #[default]
    Broadcast,
    Overhead,
    #[strum(to_string = "First person")]
    FirstPerson,
    Behind,
}

impl View {
    pub(crate) fn next(self) -> Self {
        Self::VARIANTS[(self as usize + 1) % Self::VARIANTS.len()]
    }

    /// Whether the mouse turns the picture.
    pub(crate) fn is_steered(self) -> bool {
        matches!(self, Self::FirstPerson | Self::Behind)
    }
}

/// The head of the player whom a person controls.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    pub player: PlayerId,
    /// The unit direction along the grass that is forward for the person.
    pub heading: Vec2,
    /// Radians by which he looks to the left of that.
    pub neck: f32,
    /// Radians above the horizon.
    pub tilt: f32,
}

impl Head {
    pub(crate) fn gaze(self) -> Vec2 {
        Vec2::from_angle(self.neck).rotate(self.heading)
    }
}

/// The state of the camera.
#[derive(Resource, Default)]
pub(crate) struct Rig {
    pub view: View,
    /// The player to keep in the picture, and to look out of in the first person.
    pub head: Option<Head>,
    /// Any others to keep in the picture.
    pub company: Vec<PlayerId>,
    /// Whose eyes the picture is seen through just now.
    pub eyes_of: Option<PlayerId>,
    pub shot: Shot,
    /// A picture to hold instead of following the play.
    pub fixed: Option<Outlook>,
    /// Pictures that the monitors draw in place of this camera's.
    pub panes: Vec<Outlook>,
    /// Whether a screen hides the whole scene, so that it need not be drawn.
    pub is_covered: bool,
    /// The point that the broadcast camera looks at. It trails the play.
    focus: Vec2,
    /// A watched player's gaze, steadied.
    gaze: Vec2,
}

impl Rig {
    pub(crate) fn outlook(&self) -> Outlook {
        self.fixed
            .unwrap_or(Outlook { eyes_of: self.eyes_of.map(Person::Player), ..self.shot.into() })
    }

    /// Every picture that is being drawn.
    pub(crate) fn outlooks(&self) -> impl Iterator<Item = Outlook> {
        self.panes.iter().copied().chain(self.panes.is_empty().then(|| self.outlook()))
    }
}

/// The camera that fills the window and carries the screens.
#[derive(Component)]
pub(crate) struct MainCamera;

/// The render layer that only one of the [`Rig::panes`] sees.
pub(crate) fn layer_of_pane(pane: usize) -> usize {
    1 + pane
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Rig>()
        .add_systems(Startup, spawn)
        .add_systems(Update, follow_play.in_set(Frame::Aim));
}

/// A camera under which kits keep their own colours, and the sun is the only light.
fn plain_camera() -> impl Bundle {
    (Camera3d::default(), Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single)
}

fn spawn(mut commands: Commands) {
    commands.spawn((MainCamera, plain_camera()));
}

pub(crate) fn follow_play(
    time: Res<Time<Real>>,
    (shown, fixture): (Res<Shown>, Res<Fixture>),
    inspected: Res<Inspected>,
    mut rig: ResMut<Rig>,
    camera: Single<(&mut Transform, &mut Projection), With<MainCamera>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    let Projection::Perspective(lens) = &mut *projection else { return };
    let (rig, snapshot, field) = (&mut *rig, &shown.snapshot, &fixture.layout.field);
    let elapsed_s = time.delta_secs().max(shown.advanced_s);
    let figure = |player: PlayerId| &snapshot.players[player.index()];
    let avatar = rig.head.map(|head| head.player);

    let (kept, ball) = (
        rig.company.iter().chain(&avatar).map(|&it| figure(it).position),
        snapshot.ball.position.truncate(),
    );
    let (focus, spread_m) =
        framing(snapshot, field, kept.max_by(|a, b| a.distance(ball).total_cmp(&b.distance(ball))));
    rig.focus.smooth_nudge(&focus, 2.5, elapsed_s);
    let watched = avatar.or(inspected.player(snapshot)).or_else(|| on_the_ball(snapshot));
    rig.eyes_of = watched.filter(|_| rig.view == View::FirstPerson && rig.fixed.is_none());
    let following = match (rig.view, rig.head, watched) {
        (View::FirstPerson, Some(head), _) => {
            first_person(figure(head.player), head.gaze(), head.tilt)
        }
        (View::FirstPerson, None, Some(player)) => {
            rig.gaze.smooth_nudge(&figure(player).gaze, 8.0, elapsed_s);
            first_person(figure(player), rig.gaze.normalize_or(Vec2::X), EASY_TILT)
        }
        (View::Behind, Some(head), _) => behind(figure(head.player).position, head.gaze()),
        (View::Behind, None, Some(player)) => {
            behind(figure(player).position, player.side().turn(Vec2::X))
        }
        (View::Overhead, ..) => overhead(field, lens.aspect_ratio, way_round(snapshot)),
        _ if let Some(grid) = fixture.layout.grid => over_the_grid(grid, lens.aspect_ratio),
        _ => broadcast(field, rig.focus, spread_m, way_round(snapshot)),
    };
    rig.shot = rig.fixed.map_or(following, |fixed| fixed.shot);
    *transform = rig.shot.eye;
    lens.fov = rig.shot.fov;
}

/// The point to look at, and how far apart the things are that must be in the picture.
fn framing(snapshot: &Snapshot, field: &Field, avatar: Option<Vec2>) -> (Vec2, f32) {
    let ball = snapshot.ball.position.truncate();
    let scorer = celebrating(snapshot, field).and_then(|side| {
        nearest(snapshot, side.turn(field.goal()), |player| player.side() == side)
    });
    let (focus, spread_m) = match (avatar, scorer) {
        (_, Some(scorer)) => (snapshot.players[scorer.index()].position, 0.0),
        (Some(avatar), _) => (avatar.midpoint(ball), avatar.distance(ball)),
        _ => (ball + snapshot.ball.velocity.truncate() * 0.35, 0.0),
    };
    (within_the_gantrys_reach(field, focus, way_round(snapshot)), spread_m)
}
