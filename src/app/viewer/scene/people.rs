//! Players and officials in their kits, in the simulation's own poses.

use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{NoAutoAabb, RenderLayers},
    },
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    prelude::*,
};

use super::{
    body::{self, BONES, Outfit},
    paint::{Finish, Workshop},
    show_if,
};
use crate::{
    app::{
        state::Frame,
        viewer::{
            camera::{Rig, layer_of_pane},
            shown::{Fixture, Shown, celebrating, follow_substitutions},
        },
    },
    body::pose::Pose,
    pitch::{Official, PLAYERS, Person},
};

const PEOPLE: usize = PLAYERS + 3;

/// Everybody who is on the pitch, in the order of [`Person::all`].
#[derive(Resource, Default)]
pub(super) struct Poses(pub [Option<Pose>; PEOPLE]);

/// Someone's body. Its children are his head and nothing else.
#[derive(Component)]
pub(super) struct Puppet {
    outfit: Outfit,
    bones: Vec<Entity>,
}

/// What is left out of a picture that is seen through this person's eyes.
#[derive(Component)]
struct UnseenBy(Person);

/// Marks what a [`Puppet`] is moved by.
#[derive(Component)]
pub(super) struct Bone;

pub(super) fn plugin(app: &mut App) {
    let dress = dress.run_if(resource_changed::<Fixture>.or_else(resource_changed::<super::Site>));
    let systems = (follow_substitutions, dress, strike_poses, clear_the_eyes);
    app.init_resource::<Poses>().add_systems(Update, systems.chain().in_set(Frame::Draw));
}

impl Puppet {
    /// Returns his body, which is to be given to the one who moves him, and his head.
    pub(super) fn spawn(
        shop: &mut Workshop,
        binds: &mut Assets<SkinnedMeshInverseBindposes>,
        outfit: Outfit,
        finish: Finish,
    ) -> [Entity; 2] {
        let bones: Vec<_> =
            (0..BONES).map(|_| shop.commands.spawn((Bone, Transform::default())).id()).collect();
        let skin = SkinnedMesh {
            inverse_bindposes: binds.add(vec![Mat4::IDENTITY; BONES]),
            joints: bones.clone(),
        };
        // The meshes are placed by their bones, so this box is all that says whether he is in view.
        let room = Aabb::from_min_max(Vec3::new(-1.4, -1.4, 0.0), Vec3::new(1.4, 1.4, 2.8));
        let [body, head] = body::meshes(&outfit)
            .map(|mesh| shop.make(mesh, finish).insert((skin.clone(), room, NoAutoAabb)).id());
        shop.commands.entity(body).insert(Self { outfit, bones }).add_child(head);
        [body, head]
    }

    pub(super) fn despawn(&self, shop: &mut Workshop, body: Entity) {
        shop.clear(self.bones.iter().copied().chain([body]));
    }

    pub(super) fn strike(
        &self,
        pose: &Pose,
        gaze: Vec2,
        bones: &mut Query<&mut Transform, With<Bone>>,
    ) {
        for (&bone, place) in self.bones.iter().zip(body::bones(pose, gaze)) {
            bones.get_mut(bone).into_iter().for_each(|mut bone| *bone = place);
        }
    }
}

/// Remakes only those whose outfit has changed, so that a substitution does not hold up a frame.
fn dress(
    mut shop: Workshop,
    mut binds: ResMut<Assets<SkinnedMeshInverseBindposes>>,
    fixture: Res<Fixture>,
    puppets: Query<(Entity, &Person, &Puppet)>,
) {
    for person in Person::all() {
        let outfit = Outfit::of(person, &fixture, *shop.quality);
        match puppets.iter().find(|(_, wearer, _)| **wearer == person) {
            Some((_, _, puppet)) if puppet.outfit == outfit => continue,
            Some((body, _, puppet)) => puppet.despawn(&mut shop, body),
            None => {}
        }
        let [body, head] = Puppet::spawn(&mut shop, &mut binds, outfit, Finish::Lit);
        shop.commands.entity(body).insert(person);
        // A referee's arm would fill his picture whenever he signals.
        for part in [head]
            .into_iter()
            .chain((person == Person::Official(Official::Referee)).then_some(body))
        {
            shop.commands.entity(part).insert((UnseenBy(person), RenderLayers::default()));
        }
    }
}

pub(super) fn strike_poses(
    shown: Res<Shown>,
    fixture: Res<Fixture>,
    mut homes_joy: Local<f32>,
    mut poses: ResMut<Poses>,
    mut puppets: Query<(&Person, &Puppet, &mut Transform, &mut Visibility), Without<Bone>>,
    mut bones: Query<&mut Transform, With<Bone>>,
) {
    let (snapshot, layout) = (&shown.snapshot, &fixture.layout);
    let joy = celebrating(snapshot, &layout.field).map_or(0.0, |scorers| scorers.forward());
    homes_joy.smooth_nudge(&joy, 3.5, shown.advanced_s.abs());
    // In play, and in a still picture, there is no blending: what is drawn is what is judged.
    if snapshot.restart.is_none() || shown.advanced_s == 0.0 {
        *homes_joy = joy;
    }
    for (&person, puppet, mut transform, mut visibility) in &mut puppets {
        let figure = person.figure(snapshot);
        let (joy, is_there) = match person {
            Person::Player(player) => (*homes_joy * player.side().forward(), figure.is_drawn()),
            Person::Official(_) => (0.0, figure.playing && !layout.is_drill),
        };
        show_if(&mut visibility, is_there);
        let seconds = snapshot.tick.seconds() as f32;
        let pose = is_there.then(|| Pose::reacting(figure, snapshot.ball.position, joy, seconds));
        if let Some(pose) = &pose {
            transform.translation = figure.position.extend(0.0);
            puppet.strike(pose, figure.gaze, &mut bones);
        }
        poses.0[person.index()] = pose;
    }
}

fn clear_the_eyes(rig: Res<Rig>, mut parts: Query<(&UnseenBy, &mut RenderLayers)>) {
    for (&UnseenBy(person), mut layers) in &mut parts {
        let others = (0..rig.panes.len()).filter(|&pane| rig.panes[pane].eyes_of != Some(person));
        layers.set_if_neq(match rig.outlooks().any(|outlook| outlook.eyes_of == Some(person)) {
            true => others.map(layer_of_pane).collect(),
            false => RenderLayers::default(),
        });
    }
}
