//! The shot map.

use std::collections::BTreeMap;

use super::{Drawn, KEY, Subject, WIDTH, ground::Ground};
use crate::{
    analysis::report::figures::Fate,
    files::counted,
    pitch::{Colour, Vec2},
    plot::drawing::{Align, BLACK, Drawing, GREY, Ink, PAPER, mix},
};

/// More than this would hide one another, so they are gathered into squares.
const MOST_SINGLY: usize = 150;
const SQUARE_M: f32 = 3.0;

pub(super) fn map(Subject { team, colour, .. }: Subject) -> Drawn {
    let ground = Ground::attacking_half(WIDTH);
    let mut drawing = ground.drawn(WIDTH, KEY);
    // One from his own half is shown on the halfway line.
    let mut shots: Vec<_> =
        team.shots.iter().map(|&(at, fate)| (at.with_x(at.x.max(0.0)), fate)).collect();
    shots.sort_by_key(|&(_, fate)| fate);
    match shots.len() <= MOST_SINGLY {
        true => singly(&mut drawing, ground, &shots, colour),
        false => gathered(&mut drawing, ground, &shots, colour),
    }
    let count = |wanted| shots.iter().filter(|&&(_, fate)| fate == wanted).count();
    let [goals, saved, blocked, wide] =
        [Fate::Goal, Fate::Saved, Fate::Blocked, Fate::OffTarget].map(count);
    let all = counted(shots.len(), "shot");
    (
        drawing,
        format!("{all}: {goals} scored, {saved} saved, {blocked} blocked, {wide} off target."),
    )
}

fn spot(drawing: &mut Drawing, at: Vec2, fate: Fate, colour: Colour) {
    match fate {
        Fate::Goal => drawing.disc(at, 6.0, colour, BLACK),
        Fate::Saved => drawing.disc(at, 4.2, mix(PAPER, colour, 0.45), colour),
        Fate::OffTarget => drawing.disc(at, 4.2, Ink(PAPER, 0.7), colour),
        Fate::Blocked => {
            for arm in [Vec2::new(3.2, 3.2), Vec2::new(3.2, -3.2)] {
                drawing.line([at - arm, at + arm], 1.5, GREY);
            }
        }
    }
}

fn singly(drawing: &mut Drawing, ground: Ground, shots: &[(Vec2, Fate)], colour: Colour) {
    shots.iter().for_each(|&(at, fate)| spot(drawing, ground.at(at), fate, colour));
    let key = [
        (Fate::Goal, "Goal", 62.0),
        (Fate::Saved, "Saved", 116.0),
        (Fate::Blocked, "Blocked", 176.0),
        (Fate::OffTarget, "Off target", 244.0),
    ];
    for (fate, name, x) in key {
        let at = Vec2::new(x, ground.height + 6.0);
        spot(drawing, at, fate, colour);
        drawing.label(at + Vec2::X * 10.0, name, Align::Start);
    }
}

fn gathered(drawing: &mut Drawing, ground: Ground, shots: &[(Vec2, Fate)], colour: Colour) {
    let mut squares = BTreeMap::<[i32; 2], [f32; 2]>::new();
    for &(at, fate) in shots {
        let square = (at / SQUARE_M).round().as_ivec2().to_array();
        let [shots, goals] = squares.entry(square).or_default();
        *shots += 1.0;
        *goals += f32::from(fate == Fate::Goal);
    }
    let most = squares.values().map(|[shots, _]| *shots).fold(1.0, f32::max);
    let widest = ground.at(Vec2::ZERO).distance(ground.at(Vec2::X * SQUARE_M)) * 0.56;
    let (pale, no_rim) = (Ink(colour, 0.3), Ink(colour, 0.0));
    for (square, counts) in squares {
        let at = ground.at(Vec2::from_array(square.map(|steps| steps as f32)) * SQUARE_M);
        for (count, ink) in counts.into_iter().zip([pale, colour.into()]) {
            if count > 0.0 {
                drawing.disc(at, widest * (count / most).sqrt(), ink, no_rim);
            }
        }
    }
    let key = [(pale, 40.0, "Shots"), (colour.into(), 96.0, "Goals")];
    for (ink, x, name) in key {
        let at = Vec2::new(x, ground.height + 6.0);
        drawing.disc(at, 5.0, ink, no_rim);
        drawing.label(at + Vec2::X * 10.0, name, Align::Start);
    }
    let scale = format!("By area, in {SQUARE_M} m squares; the largest is {most}");
    drawing.label(Vec2::new(148.0, ground.height + 6.0), scale, Align::Start);
}
