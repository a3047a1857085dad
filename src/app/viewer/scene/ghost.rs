//! A second set of players and a ball, seen through: another way that the play went.

use bevy::{mesh::skinning::SkinnedMeshInverseBindposes, prelude::*};

use super::{
    ball,
    body::Outfit,
    paint::{Finish, Workshop},
    people::{Bone, Puppet},
    show_if,
};
use crate::{
    app::{state::Frame, viewer::shown::Fixture},
    body::pose::Pose,
    pitch::{Person, PlayerId, Snapshot, geometry::BALL_RADIUS},
};

/// The moment to draw beside the shown one, if any.
#[derive(Resource, Default)]
pub(crate) struct Ghost(pub Option<Snapshot>);

/// A player's double, or else the ball's.
#[derive(Component)]
struct Double(Option<PlayerId>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ghost>().add_systems(Update, (summon, haunt).chain().in_set(Frame::Draw));
}

/// The doubles exist only while there is a ghost.
fn summon(
    mut shop: Workshop,
    mut binds: ResMut<Assets<SkinnedMeshInverseBindposes>>,
    ghost: Res<Ghost>,
    fixture: Res<Fixture>,
    doubles: Query<(Entity, Option<&Puppet>), With<Double>>,
) {
    if ghost.0.is_none() {
        for (double, puppet) in &doubles {
            match puppet {
                Some(puppet) => puppet.despawn(&mut shop, double),
                None => shop.clear([double]),
            }
        }
    } else if doubles.is_empty() {
        shop.make(ball::mesh(), Finish::Ghost).insert(Double(None));
        for player in PlayerId::all() {
            let outfit = Outfit::of(Person::Player(player), &fixture, *shop.quality);
            let [body, _] = Puppet::spawn(&mut shop, &mut binds, outfit, Finish::Ghost);
            shop.commands.entity(body).insert(Double(Some(player)));
        }
    }
}

fn haunt(
    ghost: Res<Ghost>,
    mut doubles: Query<(Entity, &Double, &mut Transform, &mut Visibility), Without<Bone>>,
    puppets: Query<&Puppet>,
    mut bones: Query<&mut Transform, With<Bone>>,
) {
    let Some(snapshot) = &ghost.0 else { return };
    let ball = snapshot.ball.position;
    for (entity, double, mut transform, mut visibility) in &mut doubles {
        let Some((player, puppet)) = double.0.zip(puppets.get(entity).ok()) else {
            *transform =
                Transform::from_translation(ball).with_scale(Vec3::splat(1.5 * BALL_RADIUS));
            continue;
        };
        let figure = &snapshot.players[player.index()];
        show_if(&mut visibility, figure.playing);
        transform.translation = figure.position.extend(0.0);
        puppet.strike(&Pose::playing(figure, ball), figure.gaze, &mut bones);
    }
}
