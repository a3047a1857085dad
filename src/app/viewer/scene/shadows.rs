//! Soft shadows on the grass: of people, the ball and the goals, each as a few capsules.

use bevy::{prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef};

use super::{
    SUNLIGHT, Site,
    ball::{self, Ball},
    goals::frame,
    paint::shader,
    painted::Painted,
    people::{Poses, strike_poses},
    show_if,
};
use crate::{
    app::state::Frame,
    body::pose::Pose,
    pitch::{PLAYERS, geometry::POST_RADIUS},
};

/// Everybody, the ball and two goals. `assets/shaders/shadow.wgsl` has these numbers too.
const CASTERS: usize = PLAYERS + 3 + 1 + 2;
const CAPSULES: usize = 12;
const HEIGHT_M: f32 = 0.004;

/// Every caster's capsules, each as its ends and then its shape.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Shade {
    #[uniform(0)]
    capsules: [Vec4; 2 * CASTERS * CAPSULES],
}

impl Material for Shade {
    fn fragment_shader() -> ShaderRef {
        shader("shadow.wgsl").into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    /// Under everything else that can be seen through.
    fn depth_bias(&self) -> f32 {
        -1000.0
    }
}

/// The patch of grass on which one caster's shadow falls.
#[derive(Component)]
struct Patch(usize);

#[derive(Resource)]
struct Shadows(Handle<Shade>);

#[derive(Clone, Copy, Default)]
struct Capsule {
    ends: [Vec2; 2],
    radius: f32,
    blur: [f32; 2],
    darkness: f32,
}

impl Capsule {
    /// The shadow that the sun casts of a bar.
    fn of(from: Vec3, to: Vec3, radius: f32) -> Self {
        let ends = [from, to].map(|point| (point - SUNLIGHT * point.z / SUNLIGHT.z).truncate());
        Self { ends, radius, blur: [from, to].map(|point| 0.02 + 0.045 * point.z), darkness: 0.58 }
    }

    /// The sky's light, kept off the grass straight under something.
    fn under(point: Vec3, radius: f32, blur: f32, darkness: f32) -> Self {
        Self { ends: [point.truncate(); 2], radius, blur: [blur; 2], darkness }
    }

    fn bounds(&self) -> Rect {
        let margin = self.radius + self.blur[0].max(self.blur[1]) + 0.08;
        Rect::from_corners(self.ends[0], self.ends[1]).inflate(margin)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Shade>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, cast.in_set(Frame::Draw).after(strike_poses).after(ball::place));
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut shades: ResMut<Assets<Shade>>,
) {
    let shade = shades.add(Shade { capsules: [Vec4::ZERO; _] });
    for caster in 0..CASTERS {
        let (mut square, first) = (Painted::default(), (caster * CAPSULES) as f32);
        square.quad(
            [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y],
            Color::linear_rgb(first, 0.0, 0.0),
        );
        commands.spawn((Patch(caster), Mesh3d(meshes.add(square)), MeshMaterial3d(shade.clone())));
    }
    commands.insert_resource(Shadows(shade));
}

fn of_a_person(pose: &Pose) -> Vec<Capsule> {
    let mut capsules = vec![
        Capsule::of(pose.pelvis, pose.pelvis.lerp(pose.neck, 0.78), 0.17),
        Capsule::of(pose.head, pose.head, 0.115),
    ];
    for ((leg, toe), arm) in pose.legs.iter().zip(pose.toes).zip(pose.arms) {
        capsules.extend([
            Capsule::of(leg.root, leg.middle, 0.085),
            Capsule::of(leg.middle, leg.end, 0.06),
            Capsule::of(leg.end, toe, 0.055),
            Capsule::of(arm.root, arm.middle, 0.06),
            Capsule::of(arm.middle, arm.end, 0.045),
        ]);
    }
    capsules
}

fn cast(
    poses: Res<Poses>,
    site: Res<Site>,
    shadows: Res<Shadows>,
    ball: Single<&Transform, (With<Ball>, Without<Patch>)>,
    mut shades: ResMut<Assets<Shade>>,
    mut patches: Query<(&Patch, &mut Transform, &mut Visibility)>,
) {
    let Some(mut shade) = shades.get_mut(&shadows.0) else { return };
    let (radius, height) = (ball.scale.x, ball.translation.z.min(8.0));
    let of_a_goal = |end| {
        let [foot, across, up] = frame(&site.0, end);
        let bars = [(foot, up), (foot + across, up), (foot + up, across)];
        bars.map(|(from, along)| Capsule::of(from, from + along, POST_RADIUS)).to_vec()
    };
    for (&Patch(caster), mut transform, mut visibility) in &mut patches {
        let capsules = match caster.checked_sub(poses.0.len()) {
            None => poses.0[caster].as_ref().map(of_a_person).unwrap_or_default(),
            Some(0) => vec![Capsule::under(
                ball.translation,
                radius * (1.15 + 0.1 * height),
                0.04 + 0.02 * height,
                0.78,
            )],
            Some(_) if !site.0.has_goals() => Vec::new(),
            Some(goal) => of_a_goal(if goal == 1 { 1.0 } else { -1.0 }),
        };
        show_if(&mut visibility, !capsules.is_empty());
        let Some(patch) = capsules.iter().map(Capsule::bounds).reduce(|a, b| a.union(b)) else {
            continue;
        };
        *transform = Transform::from_translation(patch.min.extend(HEIGHT_M))
            .with_scale(patch.size().extend(1.0));
        for (slot, capsule) in
            shade.capsules[2 * CAPSULES * caster..].chunks_exact_mut(2).zip(capsules)
        {
            slot[0] = (capsule.ends[0], capsule.ends[1]).into();
            slot[1] = Vec4::new(capsule.radius, capsule.blur[0], capsule.blur[1], capsule.darkness);
        }
    }
}
