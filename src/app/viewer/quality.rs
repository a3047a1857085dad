//! The graphics presets, and which of them suits an adapter.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use serde::{Deserialize, Serialize};
use wgpu_types::DeviceType;

/// How much work goes into a picture. Every preset shows the same poses, lines and shadows.
#[derive(
    Resource,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
    clap::ValueEnum,
)]
pub(crate) enum Quality {
    Low,
    Medium,
    #[default]
    High,
}

impl Quality {
    pub(crate) fn suiting(adapter: &RenderAdapterInfo) -> Self {
        match adapter.device_type {
            DeviceType::DiscreteGpu => Self::High,
            DeviceType::IntegratedGpu => Self::Medium,
            DeviceType::Cpu | DeviceType::VirtualGpu | DeviceType::Other => Self::Low,
        }
    }

    /// The sides that a limb has.
    pub(crate) fn sides(self) -> u16 {
        match self {
            Self::Low => 8,
            Self::Medium => 12,
            Self::High => 16,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Quality>().add_systems(PostUpdate, smooth_edges);
}

fn smooth_edges(quality: Res<Quality>, mut cameras: Query<&mut Msaa, With<Camera>>) {
    let samples = if *quality == Quality::Low { Msaa::Off } else { Msaa::Sample4 };
    cameras.iter_mut().for_each(|mut msaa| _ = msaa.set_if_neq(samples));
}
