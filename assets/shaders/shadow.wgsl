// The shadow of a few capsules on the grass, which softens with their height. Each caster has a
// quad of his own, whose red says where his capsules start, so that his limbs darken it only once.

#import bevy_pbr::forward_io::VertexOutput

const CAPSULES = 12u;

struct Capsule {
    // Both ends, on the grass.
    ends: vec4<f32>,
    // Its radius, the blur at each end, and how dark it is.
    shape: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> capsules: array<Capsule, 336>;

@fragment
fn fragment(surface: VertexOutput) -> @location(0) vec4<f32> {
    let first = u32(surface.color.r + 0.5);
    let at = surface.world_position.xy;
    let pixel = 0.35 * length(fwidth(at));
    var dark = 0.0;
    for (var index = 0u; index < CAPSULES; index++) {
        let capsule = capsules[first + index];
        let axis = capsule.ends.zw - capsule.ends.xy;
        let way = at - capsule.ends.xy;
        let along = saturate(dot(way, axis) / (dot(axis, axis) + 1e-6));
        let blur = mix(capsule.shape.y, capsule.shape.z, along) + min(pixel, 0.08);
        let outside = length(way - axis * along) - capsule.shape.x;
        dark = max(dark, capsule.shape.w * (1.0 - smoothstep(-blur, blur, outside)));
    }
    return vec4(0.004, 0.014, 0.02, dark);
}
