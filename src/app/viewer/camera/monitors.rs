//! Cameras that draw the [`Rig::panes`] into images, for a screen to paint where it likes.

use bevy::{
    camera::{RenderTarget, SubCameraView, visibility::RenderLayers},
    prelude::*,
    render::render_resource::TextureFormat,
};
use bevy_egui::{
    EguiTextureHandle, EguiUserTextures,
    egui::{Color32, Painter, Rect, TextureId, pos2},
};

use super::{MainCamera, Outlook, Rig, layer_of_pane, plain_camera};
use crate::app::state::Frame;

#[derive(Default)]
struct Monitor {
    /// The size that the screen last had room for.
    pixels: UVec2,
    image: Option<(Handle<Image>, UVec2)>,
    picture: Option<(Outlook, TextureId)>,
}

#[derive(Resource, Default)]
pub(crate) struct Monitors([Monitor; 4]);

#[derive(Component)]
struct Lens(usize);

impl Monitors {
    /// A pane's width over its height.
    pub(crate) fn aspect_ratio(&self, pane: usize) -> f32 {
        let size = self.0[pane].pixels.max(UVec2::ONE).as_vec2();
        size.x / size.y
    }

    /// Fills `frame` with a pane, and returns what it shows. The first call only sets its size.
    pub(crate) fn paint(
        &mut self,
        pane: usize,
        painter: &Painter,
        frame: Rect,
        tint: Color32,
    ) -> Option<Outlook> {
        let pixels = (frame.size() * painter.pixels_per_point()).round();
        self.0[pane].pixels = UVec2::new(pixels.x as u32, pixels.y as u32);
        let (outlook, texture) = self.0[pane].picture?;
        painter.image(texture, frame, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
        Some(outlook)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Monitors>()
        // After the main camera, which egui takes for its own by being the first.
        .add_systems(Update, (spawn, rest_the_main_camera, aim).chain().in_set(Frame::Draw));
}

fn spawn(mut commands: Commands, rig: Res<Rig>, lenses: Query<&Lens>) {
    for pane in lenses.iter().count()..rig.panes.len() {
        let camera = Camera { order: -1 - pane as isize, is_active: false, ..default() };
        let layers = RenderLayers::from_layers(&[0, layer_of_pane(pane)]);
        commands.spawn((Lens(pane), plain_camera(), camera, layers));
    }
}

/// It then draws only the screens.
fn rest_the_main_camera(
    mut commands: Commands,
    rig: Res<Rig>,
    main: Single<Entity, With<MainCamera>>,
    mut rests: Local<bool>,
) {
    let is_hidden = rig.is_covered || !rig.panes.is_empty();
    if std::mem::replace(&mut *rests, is_hidden) != is_hidden {
        commands.entity(*main).insert(if is_hidden {
            RenderLayers::none()
        } else {
            RenderLayers::default()
        });
    }
}

/// The part of a camera's usual picture that gives an outlook its shift and its squeeze.
pub(crate) fn window_on(outlook: &Outlook, pixels: UVec2) -> SubCameraView {
    let size = pixels * UVec2::new(1 + u32::from(outlook.is_squeezed), 1);
    SubCameraView { full_size: size, offset: Vec2::X * outlook.shot.shift * size.y as f32, size }
}

fn aim(
    rig: Res<Rig>,
    mut monitors: ResMut<Monitors>,
    mut images: ResMut<Assets<Image>>,
    mut textures: ResMut<EguiUserTextures>,
    mut cameras: Query<(&Lens, &mut Camera, &mut RenderTarget, &mut Transform, &mut Projection)>,
) {
    for (&Lens(pane), mut camera, mut target, mut transform, mut lens) in &mut cameras {
        let Monitor { pixels, image, picture } = &mut monitors.0[pane];
        let outlook = rig.panes.get(pane).filter(|_| pixels.min_element() > 0);
        (camera.is_active, *picture) = (outlook.is_some(), None);
        let Some(outlook) = outlook else { continue };
        if let Some((old, _)) = image.take_if(|(_, size)| size != pixels) {
            textures.remove_image(&old);
        }
        let (image, _) = image.get_or_insert_with(|| {
            let blank =
                Image::new_target_texture(pixels.x, pixels.y, TextureFormat::Rgba8UnormSrgb, None);
            let image = images.add(blank);
            *target = image.clone().into();
            (image, *pixels)
        });
        *transform = outlook.shot.eye;
        camera.sub_camera_view = Some(window_on(outlook, *pixels));
        if let Projection::Perspective(lens) = &mut *lens {
            lens.fov = outlook.shot.fov;
        }
        *picture = Some((*outlook, textures.add_image(EguiTextureHandle::Weak(image.id()))));
    }
}
