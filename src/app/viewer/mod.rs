//! Draws a snapshot: the scene, the kits and the cameras. Every screen and `render` share it.

pub(crate) mod camera;
pub(crate) mod kit;
pub(crate) mod lettering;
pub(crate) mod quality;
pub(crate) mod scene;
pub(crate) mod shown;
pub(crate) mod stereo;
pub(crate) mod still;

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::EguiPostUpdateSet;

use super::state::Frame;

/// Adds what draws a snapshot, with or without a window.
pub(crate) fn add_viewer(app: &mut App, shown: shown::Shown, fixture: shown::Fixture) {
    // Otherwise a letter is missing from the first frame that it is drawn in.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    let order = (Frame::Listen, Frame::Obey, Frame::Step, Frame::Aim, Frame::Draw).chain();
    app.configure_sets(Update, order)
        .insert_resource(shown)
        .insert_resource(fixture)
        .init_resource::<shown::Inspected>()
        .add_plugins((quality::plugin, camera::plugin, scene::plugin));
}
