// What the scene's shaders share. Colours are linear, and z is up.

#define_import_path touchline::common

// From 0 to 1, with no pattern from one cell to the next.
fn chance(cell: vec2<f32>) -> f32 {
    var mixed = fract(cell.xyx * vec3(0.1137, 0.1379, 0.0971));
    mixed += dot(mixed, mixed.yzx + 19.19);
    return fract((mixed.x + mixed.y) * mixed.z);
}

// Smooth, from -0.5 to 0.5, with blotches about one unit across.
fn noise(at: vec2<f32>) -> f32 {
    let cell = floor(at);
    let share = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let low = mix(chance(cell), chance(cell + vec2(1.0, 0.0)), share.x);
    let high = mix(chance(cell + vec2(0.0, 1.0)), chance(cell + 1.0), share.x);
    return mix(low, high, share.y) - 0.5;
}

// How much of a pixel that is `pixel` wide, and `off` from a band's middle, the band covers.
fn cover(off: f32, width: f32, pixel: f32) -> f32 {
    let inside = min(off + 0.5 * pixel, 0.5 * width) - max(off - 0.5 * pixel, -0.5 * width);
    return saturate(inside / pixel);
}
