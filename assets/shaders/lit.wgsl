// People and the ball: sun, sky, light thrown up by the grass, and a bright rim to stand out by.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}

// Toward the sun: the opposite of SUNLIGHT in src/app/scene/mod.rs.
const SUN = vec3(-0.5, -0.4, 0.768);

@fragment
fn fragment(surface: VertexOutput) -> @location(0) vec4<f32> {
    let normal = normalize(surface.world_normal);
    let to_eye = normalize(view.world_position - surface.world_position.xyz);
    let sun = smoothstep(-0.15, 0.9, dot(normal, SUN));
    let ambient = mix(vec3(0.26, 0.31, 0.24), vec3(0.46, 0.50, 0.58), 0.5 + 0.5 * normal.z);
    let facing = saturate(dot(normal, to_eye));
    let edge = 1.0 - facing;
    let light = ambient * (0.75 + 0.45 * facing) + vec3(0.72, 0.67, 0.57) * sun;
    let colour = surface.color.rgb * light + 0.07 * edge * edge * edge * (0.3 + sun);
#ifdef GHOST
    return vec4(mix(colour, vec3(1.0), 0.3), 0.3 + 0.5 * edge);
#else
    return vec4(colour, 1.0);
#endif
}
