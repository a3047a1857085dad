//! Players and officials in their kits, in the simulation's own poses.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{SHADOW, flat, matt, numerals::numeral, parts::Part};
use crate::{
    app::{
        Frame,
        camera::{Rig, layer_of_pane},
        kit::{colour, ink_on, officials_colour, shirt_colour},
        shown::{Fixture, Person, Shown, follow_substitutions},
    },
    body::pose::Pose,
    pitch::TeamSheets,
};

const SKINS: [Color; 4] = [
    Color::srgb(0.91, 0.72, 0.60),
    Color::srgb(0.45, 0.30, 0.21),
    Color::srgb(0.80, 0.60, 0.45),
    Color::srgb(0.62, 0.43, 0.30),
];
const DARK: Color = Color::srgb(0.12, 0.09, 0.08);

/// Marks the copy of a part that lies flat on the grass.
#[derive(Component)]
struct Shadow;

pub(super) fn plugin(app: &mut App) {
    let dress = dress.run_if(resource_changed::<Fixture>);
    let systems = (follow_substitutions, dress, strike_poses, clear_the_eyes).chain();
    app.add_systems(Update, systems.in_set(Frame::Draw));
}

fn colour_of(part: Part, person: Person, sheets: &TeamSheets) -> Color {
    let skin = SKINS[person.index() % SKINS.len()];
    let [shirt, arms, shorts, socks] = match person {
        Person::Official(_) => [colour(officials_colour(sheets)), skin, DARK, DARK],
        Person::Player(player) if player.is_keeper() => [colour(shirt_colour(player, sheets)); 4],
        Person::Player(player) => {
            let kit = sheets[player.side()].kit;
            [colour(kit.shirt), skin, colour(kit.shorts), colour(kit.socks)]
        }
    };
    match part {
        Part::Hair | Part::Boot(_) => DARK,
        Part::Head | Part::Neck | Part::Thigh(_) => skin,
        Part::Trunk | Part::Shoulders | Part::Sleeve(_) => shirt,
        Part::UpperArm(_) | Part::Forearm(_) => arms,
        Part::Hips | Part::Shorts(_) => shorts,
        Part::Sock(_) => socks,
    }
}

fn dress(
    mut commands: Commands,
    fixture: Res<Fixture>,
    old: Query<Entity, With<Part>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    old.iter().for_each(|part| commands.entity(part).despawn());
    let shade = MeshMaterial3d(materials.add(flat(SHADOW)));
    let print = MeshMaterial3d(materials.add(flat(Color::WHITE)));
    // One material for each colour lets the renderer draw like parts together.
    let mut cloths: Vec<(Color, Handle<StandardMaterial>)> = Vec::new();
    let mut cloth = |colour: Color| {
        let known = cloths.iter().find(|(known, _)| *known == colour);
        known.map(|(_, handle)| handle.clone()).unwrap_or_else(|| {
            let handle = materials.add(matt(colour));
            cloths.push((colour, handle.clone()));
            handle
        })
    };
    for part in Part::all() {
        let solid = Mesh3d(meshes.add(part.mesh()));
        let outline = Capsule2d::new(part.radius(), part.length()).mesh().resolution(5);
        let outline = Mesh3d(meshes.add(outline));
        for person in Person::all() {
            commands.spawn((person, part, Shadow, outline.clone(), shade.clone()));
            let material = MeshMaterial3d(cloth(colour_of(part, person, &fixture.sheets)));
            let mut entity =
                commands.spawn((person, part, solid.clone(), material, RenderLayers::default()));
            if let (Part::Trunk, Person::Player(player)) = (part, person) {
                let ink = colour(ink_on(shirt_colour(player, &fixture.sheets)));
                let number = fixture.sheets.shirt(player).number;
                let number = numeral(number, part.radius() + 0.002, ink);
                let narrowed = Transform::from_scale(Vec3::new(0.85 / part.breadth(), 1.0, 1.0));
                entity.with_child((Mesh3d(meshes.add(number)), print.clone(), narrowed));
            }
        }
    }
}

fn strike_poses(
    shown: Res<Shown>,
    mut parts: Query<(&Person, &Part, Has<Shadow>, &mut Transform, &mut Visibility)>,
) {
    let poses: Vec<_> =
        Person::all().map(|person| Pose::of(person.figure(&shown.snapshot))).collect();
    for (&person, &part, is_shadow, mut transform, mut visibility) in &mut parts {
        let figure = person.figure(&shown.snapshot);
        visibility.set_if_neq(if figure.playing {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let place = if is_shadow { Part::flattened } else { Part::upright };
        *transform = place(part, &poses[person.index()], figure.gaze);
    }
}

/// Leaves a head out of the picture that is seen through its eyes, and in any other.
fn clear_the_eyes(rig: Res<Rig>, mut parts: Query<(&Person, &Part, &mut RenderLayers)>) {
    for (&person, _, mut layers) in parts.iter_mut().filter(|(_, part, _)| part.is_at_the_eyes()) {
        let others = (0..rig.panes.len()).filter(|&pane| rig.panes[pane].eyes_of != Some(person));
        layers.set_if_neq(match rig.outlooks().any(|outlook| outlook.eyes_of == Some(person)) {
            true => others.map(layer_of_pane).collect(),
            false => RenderLayers::default(),
        });
    }
}
