// A bank of seats with a spectator in most. The mesh's uv counts seats and rows, and its colour
// holds the light that gets under the roof and how many here follow the away team.

#import bevy_pbr::forward_io::VertexOutput
#import touchline::common::chance

struct Crowd {
    // The teams' colours, with how much their followers are jumping in w.
    home: vec4<f32>,
    away: vec4<f32>,
    seconds: f32,
    filled: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> crowd: Crowd;

const SEAT = vec3(0.02, 0.035, 0.075);
const STEPS = vec3(0.2, 0.2, 0.21);

@fragment
fn fragment(surface: VertexOutput) -> @location(0) vec4<f32> {
    let seat = floor(surface.uv);
    let pixel = fwidth(surface.uv) + 1e-4;
    let who = chance(seat);
    let draws = fract(who * vec4(7.31, 23.17, 61.7, 113.3));
    let team = select(crowd.home, crowd.away, draws.x < surface.color.g);
    let plain = mix(vec3(0.015, 0.017, 0.025), vec3(0.34, 0.33, 0.33), draws.z * draws.z * draws.z);
    let coat = select(plain, (0.3 + 0.35 * draws.z) * team.rgb + 0.012, draws.y < 0.42);
    let skin = mix(vec3(0.5, 0.3, 0.21), vec3(0.13, 0.07, 0.04), draws.w * draws.w);

    let jump = team.w * abs(sin(crowd.seconds * (4.0 + 2.0 * draws.w) + 40.0 * who));
    let at = fract(surface.uv) - vec2(0.42 + 0.16 * draws.w, 0.2 * jump - 0.16 * draws.x - 0.08);
    let blur = max(pixel.x, pixel.y);
    let is_there = step(who, crowd.filled);
    let shoulders = length(vec2(at.x, 1.7 * max(at.y - 0.45, 0.0))) - 0.38;
    let head = length(vec2(at.x, 1.25 * (at.y - 0.79))) - 0.19;
    let back = SEAT * (0.5 + (2.5 - 2.0 * crowd.filled) * step(fract(surface.uv.y), 0.6) * step(abs(fract(surface.uv.x) - 0.5), 0.42));
    var colour = mix(back, coat * (0.55 + 0.9 * at.y), is_there * saturate(0.5 - shoulders / blur));
    let face = mix(skin, 0.12 * skin + 0.1 * draws.y * plain, smoothstep(0.83, 0.87, at.y));
    colour = mix(colour, face, is_there * saturate(0.5 - head / blur));
#ifdef MEDIUM
    let arms = max(abs(abs(at.x) - 0.31) - 0.06, abs(at.y - 0.75) - 0.25);
    let is_up = is_there * step(0.25 + 0.7 * draws.z, team.w);
    colour = mix(colour, mix(coat, skin, step(0.88, at.y)), is_up * saturate(0.5 - arms / blur));
#endif
    let aisle = abs(fract(surface.uv.x / 28.0) - 0.5) * 28.0;
    colour = mix(colour, STEPS * (0.6 + 0.4 * fract(surface.uv.y)), saturate(0.5 + (1.0 - aisle) / pixel.x));
    // Spectators smaller than a pixel would only twinkle.
    let far = mix(1.6 * SEAT, vec3(0.075, 0.062, 0.06) + 0.1 * mix(crowd.home.rgb, crowd.away.rgb, surface.color.g), crowd.filled);
    return vec4(mix(colour, far, smoothstep(0.25, 1.2, blur)) * surface.color.r, 1.0);
}
