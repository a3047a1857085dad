//! The room's one or two pictures. Each has a camera that draws into an image for the screen.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    prelude::*,
    render::render_resource::TextureFormat,
};
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui::TextureId};

use super::{
    Angle, Room, Stock,
    measures::{OffsideCheck, at_the_goal_line},
};
use crate::{
    app::{
        camera::{MainCamera, Outlook, Rig, layer_of_pane, plain_camera},
        shown::Shown,
    },
    pitch::Snapshot,
};

/// One picture.
#[derive(Default)]
pub(super) struct Pane {
    /// `None` leaves the choice to the room.
    pub chosen: Option<Angle>,
    /// Magnification, as a power of two.
    pub zoom_stops: f32,
    /// The size that the screen has room for.
    pub pixels: UVec2,
    /// What it shows, once it has a size.
    pub picture: Option<(Angle, Outlook, TextureId)>,
    image: Option<(Handle<Image>, UVec2)>,
}

impl Pane {
    pub(super) fn choose(&mut self, angle: Option<Angle>) {
        (self.chosen, self.zoom_stops) = (angle, 0.0);
    }
}

/// The pictures, which all show the one moment.
#[derive(Resource, Default)]
pub(super) struct Panes {
    pub all: [Pane; 2],
    pub split: bool,
    /// The measure in this frame, whether or not its planes are drawn.
    pub check: Option<OffsideCheck>,
}

impl Panes {
    pub(super) fn count(&self) -> usize {
        1 + usize::from(self.split)
    }
}

#[derive(Component)]
pub(super) struct PaneCamera(usize);

/// The main camera then draws only the screens.
pub(super) fn set_up(mut commands: Commands, main: Single<Entity, With<MainCamera>>) {
    commands.entity(*main).insert(RenderLayers::none());
    for pane in 0..2 {
        let camera = Camera { order: -1 - pane as isize, is_active: false, ..default() };
        let layers = RenderLayers::from_layers(&[0, layer_of_pane(pane)]);
        commands.spawn((PaneCamera(pane), plain_camera(), camera, layers));
    }
}

pub(super) fn take_down(
    mut commands: Commands,
    main: Single<Entity, With<MainCamera>>,
    cameras: Query<Entity, With<PaneCamera>>,
    mut textures: ResMut<EguiUserTextures>,
    mut panes: ResMut<Panes>,
    mut rig: ResMut<Rig>,
) {
    commands.entity(*main).insert(RenderLayers::default());
    cameras.iter().for_each(|camera| commands.entity(camera).despawn());
    for (image, _) in std::mem::take(&mut *panes).all.iter().flat_map(|pane| &pane.image) {
        textures.remove_image(image);
    }
    rig.panes.clear();
}

/// The first picture is for the decision and the second for what goes with it.
fn suited(pane: usize, room: &Room, snapshot: &Snapshot) -> Stock {
    let is_contact = room.incident().is_some_and(|incident| {
        matches!(incident.kind, "foul" | "handball")
            && room.now().seconds_since(incident.tick).abs() <= 4.5
    });
    let pair = match room.is_paused() {
        true if room.planes => [Stock::Offside, Stock::Close],
        true if at_the_goal_line(snapshot.ball.position).is_some() => {
            [Stock::GoalLine, Stock::BehindGoal]
        }
        _ if is_contact => [Stock::Close, Stock::Broadcast],
        _ => [Stock::Broadcast, Stock::Close],
    };
    pair[pane]
}

pub(super) fn aim(
    room: Res<Room>,
    shown: Res<Shown>,
    mut panes: ResMut<Panes>,
    mut rig: ResMut<Rig>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
    mut cameras: Query<(
        &PaneCamera,
        &mut Camera,
        &mut RenderTarget,
        &mut Transform,
        &mut Projection,
    )>,
) {
    let (count, check, snapshot) = (panes.count(), panes.check, &shown.snapshot);
    for (&PaneCamera(index), mut camera, mut target, mut transform, mut lens) in &mut cameras {
        let pane = &mut panes.all[index];
        camera.is_active = index < count && pane.pixels.min_element() > 0;
        pane.picture = None;
        if !camera.is_active {
            continue;
        }
        if let Some((old, _)) = pane.image.take_if(|(_, pixels)| *pixels != pane.pixels) {
            textures.remove_image(&old);
        }
        let UVec2 { x: width, y: height } = pane.pixels;
        let (image, _) = pane.image.get_or_insert_with(|| {
            let blank =
                Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
            let image = images.add(blank);
            *target = image.clone().into();
            (image, pane.pixels)
        });
        let angle = pane.chosen.unwrap_or_else(|| Angle::Stock(suited(index, &room, snapshot)));
        let aspect = width as f32 / height as f32;
        let mut outlook = angle.outlook(&room.footage.reel, snapshot, check.as_ref(), aspect);
        outlook.shot = outlook.shot.zoomed(pane.zoom_stops.exp2());
        *transform = outlook.shot.eye;
        if let Projection::Perspective(lens) = &mut *lens {
            lens.fov = outlook.shot.fov;
        }
        let texture = textures.add_image(EguiTextureHandle::Weak(image.id()));
        pane.picture = Some((angle, outlook, texture));
    }
    let pictures = panes.all.iter().map_while(|pane| pane.picture);
    rig.panes = pictures.map(|(_, outlook, _)| outlook).collect();
}
