//! Heat maps of a team and of its players.

use super::{
    Drawn, Subject, WIDTH,
    ground::{GRASS, Ground},
};
use crate::{
    analysis::report::heat::{Heat, SHADES},
    pitch::{Colour, TEAM_SIZE, Vec2},
    plot::drawing::{Align, Drawing, mix},
};

/// The players' small maps in a row.
const ABREAST: usize = 3;

fn shade(shade: u8, colour: Colour) -> Colour {
    mix(GRASS, colour, 0.9 * (f32::from(shade) / f32::from(SHADES)).powf(1.3))
}

fn paint(drawing: &mut Drawing, ground: Ground, (heat, blurs): (&Heat, usize), colour: Colour) {
    ground.lay_grass(drawing);
    for patch in heat.patches(blurs) {
        drawing.block(patch.corners.map(|corner| ground.at(corner)), shade(patch.shade, colour));
    }
    ground.mark_out(drawing);
}

fn large(heat: &Heat, blurs: usize, colour: Colour) -> Drawn {
    let ground = Ground::whole(Vec2::ZERO, WIDTH);
    let mut drawing = Drawing::new(WIDTH, ground.height);
    paint(&mut drawing, ground, (heat, blurs), colour);
    let note = heat.thirds().map(|thirds| {
        let [own, middle, last] = thirds.map(|share| (100.0 * share).round());
        format!("{own}% in their own third, {middle}% in the middle, {last}% in the final third.")
    });
    (drawing, note.unwrap_or("There was no such play.".to_owned()))
}

pub(super) fn outfield(Subject { team, colour, .. }: Subject) -> Drawn {
    let mut all = Heat::default();
    team.stood[1..].iter().for_each(|heat| all.absorb(heat));
    large(&all, 4, colour)
}

/// There are few touches for so many cells, so they are spread further.
pub(super) fn touches(Subject { team, colour, .. }: Subject) -> Drawn {
    large(&team.touches, 8, colour)
}

pub(super) fn each_player(Subject { team, colour, .. }: Subject) -> Drawn {
    let width = WIDTH / ABREAST as f32;
    let step = Vec2::new(width, Ground::whole(Vec2::ZERO, width).height);
    let corner =
        |place: usize| step * Vec2::new((place % ABREAST) as f32, (place / ABREAST) as f32);
    let mut drawing = Drawing::new(WIDTH, corner(TEAM_SIZE).y + step.y);
    for (place, heat) in team.stood.iter().enumerate() {
        paint(&mut drawing, Ground::whole(corner(place), width), (heat, 4), colour);
        if team.numbers[place].is_some() {
            drawing.shirt(corner(place) + 10.0, 7.0, team.numbers[place], colour);
        }
    }
    // The key takes the twelfth place.
    let (key, swatch) = (corner(TEAM_SIZE) + Vec2::new(16.0, 28.0), Vec2::splat(11.0));
    for level in 0..=SHADES {
        let from = key + Vec2::X * swatch.x * f32::from(level);
        drawing.block([from, from + swatch], shade(level, colour));
    }
    drawing.label(key + Vec2::new(0.0, 20.0), "Least", Align::Start);
    drawing.label(key + Vec2::new(swatch.x * f32::from(SHADES + 1), 20.0), "Most", Align::End);
    (drawing, String::new())
}
