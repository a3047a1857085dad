// Blue overhead and pale at the horizon, with clouds if there is time for them.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}
#import touchline::common::noise

@fragment
fn fragment(surface: VertexOutput) -> @location(0) vec4<f32> {
    let way = normalize(surface.world_position.xyz - view.world_position);
    var sky = mix(vec3(0.56, 0.7, 0.88), vec3(0.1, 0.27, 0.7), sqrt(saturate(way.z)));
#ifdef MEDIUM
    let at = 2.2 * way.xy / (max(way.z, 0.0) + 0.18);
    let billow = noise(at) + 0.5 * noise(at * 2.3) + 0.25 * noise(at * 5.1);
    sky = mix(sky, vec3(0.93, 0.93, 0.95) - 0.4 * max(billow - 0.2, 0.0), smoothstep(0.0, 0.35, billow));
#endif
    return vec4(sky, 1.0);
}
