// Mown grass and its markings. Lines are worked out for each pixel, so they are crisp at any range.

#import bevy_pbr::forward_io::VertexOutput
#import touchline::common::{cover, noise}

struct Field {
    corner: vec2<f32>,
    // Zero on a pitch with no goals, which has only its outline.
    has_goals: f32,
    ten_yards: f32,
    // The depth and half of the width.
    penalty_area: vec2<f32>,
    goal_area: vec2<f32>,
    penalty_mark: f32,
    corner_arc: f32,
    // Where the grass meets the boards.
    boards: vec2<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> field: Field;

const LINE = 0.12;
const STRIPE = 5.25;

// A line that is thinner than a pixel is drawn a pixel wide and fainter, but not as faint as it is.
fn line(off: f32, pixel: f32) -> f32 {
    let width = max(LINE, pixel);
    return cover(off, width, pixel) * sqrt(LINE / width);
}

// Two sides of an area, for a point that is this far beyond them. Lines lie inside their areas.
fn sides(beyond: vec2<f32>, pixel: vec2<f32>) -> f32 {
    let within = saturate(0.5 - beyond / pixel);
    let off = beyond + 0.5 * LINE;
    return max(line(off.x, pixel.x) * within.y, line(off.y, pixel.y) * within.x);
}

fn ring(way: vec2<f32>, radius: f32, pixel: vec2<f32>) -> f32 {
    let range = length(way);
    return line(range - radius, length(pixel * way) / max(range, 1e-3) + 1e-4);
}

// `at` is folded into one quarter of the pitch.
fn markings(at: vec2<f32>, pixel: vec2<f32>) -> f32 {
    let beyond = at - field.corner;
    let depth = -beyond.x;
    var paint = line(at.x, pixel.x);
    paint = max(paint, sides(vec2(depth, at.y) - field.penalty_area, pixel));
    paint = max(paint, sides(vec2(depth, at.y) - field.goal_area, pixel));
    // The centre circle, or the penalty mark's arc if that is nearer.
    let way = at - vec2(select(0.0, field.penalty_mark, at.x > 0.5 * field.penalty_mark), 0.0);
    paint = max(paint, ring(way, field.ten_yards, pixel) * step(field.penalty_area.x, depth));
    paint = max(paint, saturate(0.5 + (0.13 - length(way)) / length(pixel)));
    paint = max(paint, ring(beyond, field.corner_arc, pixel));
    let inside = step(max(beyond.x, beyond.y), 0.0);
    return max(paint * inside * field.has_goals, sides(beyond, pixel));
}

// From -1 to 1 in stripes, which blur to 0 once they are smaller than a pixel.
fn mown(along: f32, pixel: f32) -> f32 {
    let wave = abs(fract(along / (2.0 * STRIPE) + 0.25) - 0.5) * 4.0 - 1.0;
    return clamp(wave * STRIPE / (pixel + 0.14), -1.0, 1.0);
}

@fragment
fn fragment(surface: VertexOutput) -> @location(0) vec4<f32> {
    let at = surface.world_position.xy;
    let across = dpdx(at);
    let down = dpdy(at);
    let pixel = sqrt(across * across + down * down) + 1e-4;
    let folded = abs(at);
    var shade = 1.0 + 0.115 * mown(at.x, pixel.x) + 0.03 * mown(at.y, pixel.y);
    var grass = vec3(0.076, 0.222, 0.04);
    var wear = 0.0;
#ifdef MEDIUM
    let fine = length(pixel);
    let patches = noise(at * 0.23);
    shade += 0.12 * patches + 0.13 * noise(at * vec2(1.7, 2.9)) * saturate(1.4 - 2.5 * fine);
    shade += 0.2 * noise(at * 11.0) * saturate(1.3 - 9.0 * fine);
    grass.r += 0.025 * patches;
    // Keepers wear the grass away in front of their goals.
    let mouth = (folded - vec2(field.corner.x - 2.0, 0.0)) / vec2(3.2, 4.2);
    wear = field.has_goals * saturate(0.42 - 0.4 * dot(mouth, mouth)) * (0.8 + noise(at * 2.3));
#endif
#ifdef HIGH
    shade += 0.3 * noise(at * vec2(43.0, 61.0)) * saturate(1.2 - 40.0 * fine);
#endif
    let to_boards = field.boards - folded;
    shade *= 0.72 + 0.28 * smoothstep(-1.0, 3.0, min(to_boards.x, to_boards.y));
    let turf = mix(grass, vec3(0.2, 0.19, 0.07), wear) * shade;
    return vec4(mix(turf, vec3(0.84, 0.88, 0.82), markings(folded, pixel)), 1.0);
}
