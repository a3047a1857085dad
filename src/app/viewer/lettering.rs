//! Digits and a few capitals as strokes: for shirts, the boards and the game's own name.

use bevy::math::Vec2;

/// Characters are drawn on a grid 4 wide and 8 high.
const HEIGHT: f32 = 8.0;
const GAP: f32 = 2.1;
/// The width of a stroke, for characters of height 1.
pub(crate) const WEIGHT: f32 = 0.16;

#[rustfmt::skip]
fn path(character: char) -> &'static [(u8, u8)] {
    match character {
        '0' | 'O' => &[(2, 0), (1, 0), (0, 1), (0, 7), (1, 8), (3, 8), (4, 7), (4, 1), (3, 0), (2, 0)],
        '1' => &[(0, 7), (2, 8), (2, 0)],
        '2' => &[(0, 7), (1, 8), (3, 8), (4, 7), (4, 5), (0, 1), (0, 0), (4, 0)],
        '3' => &[(0, 7), (1, 8), (3, 8), (4, 7), (4, 5), (3, 4), (2, 4), (3, 4), (4, 3), (4, 1), (3, 0), (1, 0), (0, 1)],
        '4' => &[(3, 0), (3, 8), (0, 3), (0, 2), (4, 2)],
        '5' => &[(4, 8), (0, 8), (0, 5), (3, 5), (4, 4), (4, 1), (3, 0), (1, 0), (0, 1)],
        '6' => &[(3, 8), (1, 8), (0, 7), (0, 1), (1, 0), (3, 0), (4, 1), (4, 4), (3, 5), (0, 5)],
        '7' => &[(0, 8), (4, 8), (1, 0)],
        '8' => &[(1, 4), (0, 5), (0, 7), (1, 8), (3, 8), (4, 7), (4, 5), (3, 4), (1, 4), (0, 3), (0, 1), (1, 0), (3, 0), (4, 1), (4, 3), (3, 4)],
        '9' => &[(1, 0), (3, 0), (4, 1), (4, 7), (3, 8), (1, 8), (0, 7), (0, 4), (1, 3), (4, 3)],
        'A' => &[(0, 0), (0, 7), (1, 8), (3, 8), (4, 7), (4, 0), (4, 3), (0, 3)],
        'C' => &[(4, 8), (1, 8), (0, 7), (0, 1), (1, 0), (4, 0)],
        'E' => &[(4, 8), (0, 8), (0, 4), (3, 4), (0, 4), (0, 0), (4, 0)],
        'G' => &[(4, 8), (1, 8), (0, 7), (0, 1), (1, 0), (4, 0), (4, 4), (2, 4)],
        'H' => &[(0, 8), (0, 0), (0, 4), (4, 4), (4, 8), (4, 0)],
        'I' => &[(0, 8), (0, 0)],
        'L' => &[(0, 8), (0, 0), (4, 0)],
        'N' => &[(0, 0), (0, 8), (0, 7), (4, 1), (4, 0), (4, 8)],
        'T' => &[(0, 8), (4, 8), (2, 8), (2, 0)],
        'U' => &[(0, 8), (0, 1), (1, 0), (3, 0), (4, 1), (4, 8)],
        _ => &[],
    }
}

/// The quads of a line of text of height 1, centred on the origin, with x to the right and y up.
/// None is longer than `longest`, so that they can be bent round a shirt.
pub(crate) fn quads(text: &str, longest: f32) -> Vec<[Vec2; 4]> {
    let (mut pen, mut quads) = (0.0, Vec::new());
    for path in text.chars().map(path) {
        let point = |&(x, y): &(u8, u8)| Vec2::new(pen + f32::from(x), y.into()) / HEIGHT;
        stroke(&path.iter().map(point).collect::<Vec<_>>(), longest, &mut quads);
        pen += GAP + f32::from(path.iter().map(|point| point.0).max().unwrap_or(2));
    }
    let middle = Vec2::new(pen - GAP, HEIGHT) / (2.0 * HEIGHT);
    quads.into_iter().map(|quad| quad.map(|corner| corner - middle)).collect()
}

fn stroke(path: &[Vec2], longest: f32, quads: &mut Vec<[Vec2; 4]>) {
    let ways: Vec<_> = path.windows(2).map(|ends| (ends[1] - ends[0]).normalize()).collect();
    for (piece, &way) in ways.iter().enumerate() {
        // Each piece runs on just far enough to fill the outside of the bend.
        let overrun = |neighbour: Option<&Vec2>| {
            let bend = neighbour.map_or(1.0, |&other| (way.angle_to(other).abs() / 2.0).tan());
            way * bend.abs().min(1.0) * WEIGHT / 2.0
        };
        let from = path[piece] - overrun(ways[..piece].last());
        let to = path[piece + 1] + overrun(ways.get(piece + 1));
        let (across, parts) =
            (way.perp() * WEIGHT / 2.0, ((to.x - from.x).abs() / longest) as u8 + 1);
        for part in 0..parts {
            let [a, b] = [part, part + 1].map(|it| from.lerp(to, f32::from(it) / f32::from(parts)));
            quads.push([a - across, b - across, b + across, a + across]);
        }
    }
}
