// Netting. The mesh's uv counts its squares; from afar they merge into a veil.

#import bevy_pbr::forward_io::VertexOutput
#import touchline::common::cover

const CORD = 0.085;

@fragment
fn fragment(surface: VertexOutput) -> @location(0) vec4<f32> {
    let pixel = 1.2 * fwidth(surface.uv) + 1e-4;
    let off = abs(fract(surface.uv + 0.5) - 0.5);
    let near = vec2(cover(off.x, CORD, pixel.x), cover(off.y, CORD, pixel.y));
    let cords = mix(near, vec2(1.2 * CORD), smoothstep(vec2(0.4), vec2(1.0), pixel));
    return vec4(0.85, 0.87, 0.88, saturate(cords.x + cords.y));
}
