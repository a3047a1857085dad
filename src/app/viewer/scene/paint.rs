//! The scene's one material. The standard one is slow on a software renderer even when unlit.

use bevy::{
    ecs::system::SystemParam,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
};
use include_dir::{Dir, include_dir};
use uuid::Uuid;
use xxhash_rust::xxh3::xxh3_128;

use crate::app::viewer::quality::Quality;

static SHADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/shaders");

/// Which shader draws a mesh.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    /// The colours of its corners, from both sides.
    Flat,
    /// The same from the front only, so that a camera can stand inside the building.
    Facade,
    Lit,
    Ghost,
    Turf,
    Crowd,
    Sky,
    Net,
}

/// A finish, and the numbers that its shader reads.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(Recipe)]
pub(super) struct Paint {
    recipe: Recipe,
    #[uniform(0)]
    pub numbers: [Vec4; 3],
}

/// What a pipeline is built from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Recipe(Finish, Quality);

impl From<&Paint> for Recipe {
    fn from(paint: &Paint) -> Self {
        paint.recipe
    }
}

/// A file of `assets/shaders`.
pub(super) fn shader(name: &str) -> Handle<Shader> {
    Uuid::from_u128(xxh3_128(name.as_bytes())).into()
}

impl Material for Paint {
    fn alpha_mode(&self) -> AlphaMode {
        match self.recipe.0 {
            Finish::Ghost | Finish::Net => AlphaMode::Blend,
            _ => AlphaMode::Opaque,
        }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Recipe(finish, quality) = key.bind_group_data;
        if matches!(finish, Finish::Flat | Finish::Net | Finish::Sky) {
            pipeline.primitive.cull_mode = None;
        }
        let Some(fragment) = &mut pipeline.fragment else { return Ok(()) };
        fragment.shader = shader(match finish {
            Finish::Flat | Finish::Facade => "flat.wgsl",
            Finish::Lit | Finish::Ghost => "lit.wgsl",
            Finish::Turf => "turf.wgsl",
            Finish::Crowd => "crowd.wgsl",
            Finish::Sky => "sky.wgsl",
            Finish::Net => "net.wgsl",
        });
        let switches = [
            ("MEDIUM", quality >= Quality::Medium),
            ("HIGH", quality >= Quality::High),
            ("GHOST", finish == Finish::Ghost),
        ];
        fragment.shader_defs.extend(switches.into_iter().filter(|it| it.1).map(|it| it.0.into()));
        Ok(())
    }
}

/// What it takes to put a mesh in the scene.
#[derive(SystemParam)]
pub(super) struct Workshop<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    paints: ResMut<'w, Assets<Paint>>,
    pub quality: Res<'w, Quality>,
}

impl Workshop<'_, '_> {
    pub(super) fn mix(&mut self, finish: Finish, numbers: [Vec4; 3]) -> MeshMaterial3d<Paint> {
        // The other finishes are the same at every preset, and need not be compiled again.
        let varies = matches!(finish, Finish::Turf | Finish::Crowd | Finish::Sky);
        let recipe = Recipe(finish, if varies { *self.quality } else { Quality::Low });
        MeshMaterial3d(self.paints.add(Paint { recipe, numbers }))
    }

    pub(super) fn make(&mut self, mesh: impl Into<Mesh>, finish: Finish) -> EntityCommands<'_> {
        let look = (Mesh3d(self.meshes.add(mesh)), self.mix(finish, default()));
        self.commands.spawn(look)
    }

    pub(super) fn clear(&mut self, old: impl IntoIterator<Item = Entity>) {
        old.into_iter().for_each(|entity| self.commands.entity(entity).despawn());
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for file in SHADERS.files() {
        let (name, text) =
            (file.path().to_string_lossy(), String::from_utf8_lossy(file.contents()));
        let added = shaders.insert(&shader(&name), Shader::from_wgsl(text, &*name));
        added.expect("a handle made from a UUID is never stale");
    }
    app.add_plugins(MaterialPlugin::<Paint>::default());
}
