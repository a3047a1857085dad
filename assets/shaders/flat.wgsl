// Shows the colours of a mesh's corners as they are.

#import bevy_pbr::forward_io::VertexOutput

@fragment
fn fragment(surface: VertexOutput) -> @location(0) vec4<f32> {
    return surface.color;
}
