//! Jointed players in their kits: a capsule for each part of the simulation's pose.

use bevy::prelude::*;

use super::{SHADOW, SHADOW_HEIGHT, flat, matt, numerals::numeral, shadow_of};
use crate::{
    app::{
        Frame,
        camera::Rig,
        kit::{colour, ink_on, shirt_colour},
        shown::{Fixture, Shown},
    },
    body::pose::{HEAD_RADIUS, Pose},
    pitch::{Figure, PlayerId, TeamSheets},
};

const SKINS: [Color; 4] = [
    Color::srgb(0.91, 0.72, 0.60),
    Color::srgb(0.45, 0.30, 0.21),
    Color::srgb(0.80, 0.60, 0.45),
    Color::srgb(0.62, 0.43, 0.30),
];
const DARK: Color = Color::srgb(0.12, 0.09, 0.08);
const TRUNK_RADIUS: f32 = 0.135;

/// A part of the body. Limbs carry 0 for the left and 1 for the right.
#[derive(Component, Clone, Copy)]
enum Part {
    Trunk,
    Shoulders,
    Hips,
    Neck,
    Head,
    Hair,
    Sleeve(usize),
    UpperArm(usize),
    Forearm(usize),
    Shorts(usize),
    Thigh(usize),
    Sock(usize),
    Boot(usize),
}

/// Marks the copy of a part that lies flat on the grass.
#[derive(Component)]
struct Shadow;

impl Part {
    fn all() -> impl Iterator<Item = Self> {
        use Part::*;
        let limbs = [Sleeve, UpperArm, Forearm, Shorts, Thigh, Sock, Boot];
        [Trunk, Shoulders, Hips, Neck, Head, Hair]
            .into_iter()
            .chain(limbs.into_iter().flat_map(|l| [l(0), l(1)]))
    }

    /// The two ends of its capsule's axis.
    fn ends(self, pose: &Pose, gaze: Vec2) -> [Vec3; 2] {
        let spine = |share| pose.pelvis.lerp(pose.neck, share);
        let skull = |shift: Vec3| [-0.015, 0.015].map(|z| pose.head + shift + Vec3::Z * z);
        let (arms, legs) = (&pose.arms, &pose.legs);
        match self {
            Self::Trunk => [spine(0.3), spine(0.8)],
            Self::Shoulders => [0.08, 0.92].map(|share| arms[0].root.lerp(arms[1].root, share)),
            Self::Hips => [spine(0.0), spine(0.15)],
            Self::Neck => [pose.neck, pose.head],
            Self::Head => skull(Vec3::ZERO),
            Self::Hair => skull((gaze * -0.025).extend(0.025)),
            Self::Sleeve(side) => [arms[side].root, arms[side].root.midpoint(arms[side].middle)],
            Self::UpperArm(side) => [arms[side].root, arms[side].middle],
            Self::Forearm(side) => [arms[side].middle, arms[side].end],
            Self::Shorts(side) => [legs[side].root, legs[side].root.midpoint(legs[side].middle)],
            Self::Thigh(side) => [legs[side].root, legs[side].middle],
            Self::Sock(side) => [legs[side].middle.lerp(legs[side].end, 0.15), legs[side].end],
            Self::Boot(side) => [legs[side].end, pose.toes[side]],
        }
    }

    fn radius(self) -> f32 {
        match self {
            Self::Trunk => TRUNK_RADIUS,
            Self::Hips => 0.125,
            Self::Head | Self::Hair => HEAD_RADIUS - 0.005,
            Self::Shorts(_) => 0.098,
            Self::Shoulders | Self::Thigh(_) => 0.075,
            Self::Sleeve(_) | Self::Sock(_) => 0.064,
            Self::Neck | Self::Boot(_) => 0.052,
            Self::UpperArm(_) | Self::Forearm(_) => 0.045,
        }
    }

    /// How much wider it is from side to side than from front to back.
    fn breadth(self) -> f32 {
        if matches!(self, Self::Trunk | Self::Hips) { 1.5 } else { 1.0 }
    }

    fn colour(self, player: PlayerId, sheets: &TeamSheets) -> Color {
        let kit = sheets[player.side()].kit;
        match self {
            Self::Hair | Self::Boot(_) => DARK,
            Self::Trunk | Self::Shoulders | Self::Sleeve(_) => colour(shirt_colour(player, sheets)),
            Self::Head | Self::Neck | Self::Thigh(_) => SKINS[player.index() % SKINS.len()],
            _ if player.is_keeper() => colour(kit.keeper),
            Self::UpperArm(_) | Self::Forearm(_) => SKINS[player.index() % SKINS.len()],
            Self::Hips | Self::Shorts(_) => colour(kit.shorts),
            Self::Sock(_) => colour(kit.socks),
        }
    }

    /// Parts that would fill the picture when it is seen through his own eyes.
    fn is_at_the_eyes(self) -> bool {
        use Part::*;
        matches!(self, Head | Hair | Neck | Shoulders | Trunk | Sleeve(_) | UpperArm(_))
    }

    /// Its y axis runs along the part and its x axis to his right, so z points behind the trunk.
    fn upright(self, pose: &Pose, gaze: Vec2) -> Transform {
        let [from, to] = self.ends(pose, gaze);
        let right = pose.arms[1].root - pose.arms[0].root;
        Transform::from_translation(from.midpoint(to))
            .aligned_by(Vec3::Y, to - from, Vec3::X, right)
            .with_scale(Vec3::new(self.breadth(), 1.0, 1.0))
    }

    fn flattened(self, pose: &Pose, gaze: Vec2) -> Transform {
        let ends = self.ends(pose, gaze);
        let [from, to] = ends.map(shadow_of);
        let caps = 2.0 * self.radius();
        let stretch = (from.distance(to) + caps) / (ends[0].distance(ends[1]) + caps);
        Transform {
            translation: from.midpoint(to).extend(SHADOW_HEIGHT),
            rotation: Quat::from_rotation_z((from - to).perp().to_angle()),
            scale: Vec3::new(self.breadth(), stretch, 0.001),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = (dress.run_if(resource_changed::<Fixture>), strike_poses).chain();
    app.add_systems(Update, systems.in_set(Frame::Draw));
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
    let at_rest = Pose::of(&Figure::default());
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
        let [from, to] = part.ends(&at_rest, Vec2::X);
        let capsule = Capsule3d::new(part.radius(), from.distance(to)).mesh();
        let solid = Mesh3d(meshes.add(capsule.longitudes(10).latitudes(6)));
        let outline = Mesh3d(
            meshes.add(Capsule2d::new(part.radius(), from.distance(to)).mesh().resolution(5)),
        );
        for player in PlayerId::all() {
            commands.spawn((player, part, Shadow, outline.clone(), shade.clone()));
            let material = MeshMaterial3d(cloth(part.colour(player, &fixture.sheets)));
            let mut entity = commands.spawn((player, part, solid.clone(), material));
            if let Part::Trunk = part {
                let ink = colour(ink_on(shirt_colour(player, &fixture.sheets)));
                let number =
                    numeral(fixture.sheets.shirt(player).number, TRUNK_RADIUS + 0.005, ink);
                let narrowed = Transform::from_scale(Vec3::new(0.85 / part.breadth(), 1.0, 1.0));
                entity.with_child((Mesh3d(meshes.add(number)), print.clone(), narrowed));
            }
        }
    }
}

fn strike_poses(
    shown: Res<Shown>,
    rig: Res<Rig>,
    mut parts: Query<(&PlayerId, &Part, Has<Shadow>, &mut Transform, &mut Visibility)>,
) {
    let figures = &shown.snapshot.players;
    let poses = figures.each_ref().map(Pose::of);
    for (&player, &part, is_shadow, mut transform, mut visibility) in &mut parts {
        let (figure, pose) = (&figures[player.index()], &poses[player.index()]);
        let in_the_way = rig.eyes_of == Some(player) && part.is_at_the_eyes() && !is_shadow;
        let seen = figure.playing && !in_the_way;
        visibility.set_if_neq(if seen { Visibility::Inherited } else { Visibility::Hidden });
        let place = if is_shadow { Part::flattened } else { Part::upright };
        *transform = place(part, pose, figure.gaze);
    }
}
