//! Learns where to be from anybody's tracking.
//!
//! Nobody's role need be known: a player's line and side are read from where he usually is among
//! his team-mates over a few minutes. Each sighting then counts toward the cases around it, by
//! the shares in which they would be blended.

use std::{collections::BTreeMap, path::Path};

use super::Whose;
use crate::{
    agent::places::{Cell, LineAndSide, Occasion, Phase, PlaceCase, Places},
    exchange,
    files::FileError,
    pitch::{Field, PlayerId, Side, Snapshot, Tick, Vec2},
};

/// Fewer sightings than this say little of a team's shape.
pub(super) const FEWEST_SIGHTINGS: usize = 1000;
/// A player this near to a low ball shows which team has it.
const ON_THE_BALL_M: f32 = 2.0;
const EVERY: Tick = Tick(50);
/// Players answer to where the ball has been over about this long. So do ours, by running late.
const LAG_S: f32 = 2.0;
/// After this long without a frame, where the ball was tells nothing.
const FORGOTTEN_S: f32 = 6.0;
/// A spell, over which a player keeps one part in the formation, has this many frames of a phase.
const SPELL: usize = 50;
/// What is known already of a case, or of its neighbours, counts as this many sightings.
const PRIOR: f32 = 6.0;
const ROUNDS: usize = 60;

/// One player in one frame, attacking toward +x on a full pitch.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    situation: (Phase, Vec2, LineAndSide),
    at: Vec2,
}

/// One team in one frame: the ball, and each player by his shirt.
struct Shape {
    ball: Vec2,
    keeper: Option<(Vec2, bool)>,
    /// With whether he is to be learned from.
    outfield: Vec<(u8, Vec2, bool)>,
}

impl Shape {
    fn of(side: Side, (frame, ball): (&Snapshot, Vec2), whose: Whose, field: &Field) -> Self {
        let on_a_full_pitch = |place| side.turn(place) / field.stretch();
        let seen = |player: PlayerId| {
            let figure = &frame.players[player.index()];
            let place = on_a_full_pitch(figure.position);
            figure.playing.then_some((figure.number, place, whose.admits(player, frame)))
        };
        Self {
            ball: on_a_full_pitch(ball),
            keeper: seen(PlayerId::new(side, 0)).map(|(_, place, counts)| (place, counts)),
            outfield: side.players().skip(1).filter_map(seen).collect(),
        }
    }
}

fn on_the_ball(frame: &Snapshot) -> Option<Side> {
    let gaps = frame
        .playing()
        .map(|(player, it)| (player, it.position.extend(0.0).distance(frame.ball.position)));
    let nearest = gaps.filter(|(_, gap)| *gap < ON_THE_BALL_M).min_by(|a, b| a.1.total_cmp(&b.1));
    frame.holder.or(nearest.map(|(player, _)| player)).map(PlayerId::side)
}

/// The sightings of one spell. Frames that miss somebody, as television's do, are left out.
fn of_a_spell(phase: Phase, shapes: &[Shape], sightings: &mut Vec<Sighting>) {
    let most = shapes.iter().map(|shape| shape.outfield.len()).max().unwrap_or(0);
    let whole = || shapes.iter().filter(|shape| most > 1 && shape.outfield.len() == most);
    let mut usual = BTreeMap::<u8, (Vec2, f32)>::new();
    for shape in whole() {
        let middle = shape.outfield.iter().map(|it| it.1).sum::<Vec2>() / most as f32;
        for &(number, place, _) in &shape.outfield {
            let (sum, count) = usual.entry(number).or_default();
            (*sum, *count) = (*sum + place - middle, *count + 1.0);
        }
    }
    let usual = |number: u8| usual[&number].0 / usual[&number].1;
    for Shape { ball, keeper, outfield } in whole() {
        let players = outfield.iter().map(|&(number, at, counts)| {
            (LineAndSide::among(usual(number), outfield.iter().map(|it| usual(it.0))), at, counts)
        });
        let keeper = keeper.map(|(at, counts)| (LineAndSide::KEEPER, at, counts));
        let wanted = players.chain(keeper).filter(|&(.., counts)| counts);
        sightings
            .extend(wanted.map(|(part, at, _)| Sighting { situation: (phase, *ball, part), at }));
    }
}

/// Adds these players' sightings in open play. Returns what was assumed in reading them.
pub(super) fn watch(
    source: &Path,
    whose: Whose,
    sightings: &mut Vec<Sighting>,
) -> Result<Vec<String>, FileError> {
    let mut shapes: [[Vec<Shape>; 2]; 2] = Default::default();
    let (mut before, mut next) = (None::<(Tick, Vec2, Vec2)>, Tick(0));
    let notes = exchange::each_frame(source, |frame, field| {
        let (now, ball) = (frame.clock.elapsed, frame.ball.position.truncate());
        let recent = before.filter(|(then, ..)| *then < now && now.since(*then) < FORGOTTEN_S);
        // The mean over the time between, in which the ball is taken to have gone straight.
        let lagging = recent.map_or(ball, |(then, was, lagging)| {
            let lags = now.since(then) / LAG_S;
            let kept = (-lags).exp();
            ball + (lagging - was) * kept - (ball - was) * (1.0 - kept) / lags
        });
        before = Some((now, ball, lagging));
        let is_due = frame.restart.is_none() && frame.tick >= next;
        let Some(attackers) = is_due.then(|| on_the_ball(frame)).flatten() else { return };
        next = frame.tick + EVERY;
        for side in Side::BOTH {
            let shape = Shape::of(side, (frame, lagging), whose, field);
            shapes[side as usize][usize::from(side != attackers)].push(shape);
        }
    })?;
    for (shapes, phase) in
        shapes.iter().flat_map(|team| team.iter().zip([Phase::Attack, Phase::Defence]))
    {
        let length = shapes.len().div_ceil((shapes.len() / SPELL).max(1)).max(1);
        shapes.chunks(length).for_each(|spell| of_a_spell(phase, spell, sightings));
    }
    Ok(notes)
}

/// For each cell, how far the sightings around it and their mirrors are from `places`: the sum of
/// the misses, the sum of their squares, and how many they count as.
fn misses(sightings: &[Sighting], places: &Places) -> Vec<(Vec2, Vec2, f32)> {
    let mut sums = vec![(Vec2::ZERO, Vec2::ZERO, 0.0); Cell::COUNT];
    let mirror = |it: Vec2| it.with_y(-it.y);
    for sighting in sightings {
        let (phase, ball, part) = sighting.situation;
        let mirrored =
            Sighting { situation: (phase, mirror(ball), part.mirrored()), at: mirror(sighting.at) };
        for sighting in [sighting, &mirrored] {
            let miss = sighting.at - places.blend(sighting.situation).0;
            Cell::around(sighting.situation, |cell, share| {
                let (sum, squares, weight) = &mut sums[cell.0];
                *sum += miss * share;
                *squares += miss * miss * share.abs();
                *weight += share.abs();
            });
        }
    }
    sums
}

/// A case for every situation. One that was seldom seen stays near to what `known` gives it, moved
/// as the same player's other places were.
pub(super) fn learn(sightings: &[Sighting], known: &Places) -> Vec<PlaceCase> {
    let case = |when: Occasion| {
        let (at, scatter) = known.blend(when.typical());
        PlaceCase { when, at, scatter, shown: 0 }
    };
    let mut cases = Vec::from_iter(Occasion::all().into_iter().map(case));
    let first = cases.clone();
    let cell = |case: &PlaceCase| Cell::both(case.when)[0].0;
    let neighbours = Vec::from_iter(cases.iter().map(|case| {
        Vec::from_iter((0..cases.len()).filter(|&other| cases[other].when.is_beside(case.when)))
    }));
    for _ in 0..ROUNDS {
        let misses = misses(sightings, &known.clone().with(&cases));
        let moved =
            Vec::from_iter(cases.iter().zip(&first).map(|(case, first)| case.at - first.at));
        for ((case, &own), beside) in cases.iter_mut().zip(&moved).zip(&neighbours) {
            let theirs =
                beside.iter().map(|&it| moved[it]).sum::<Vec2>() / (beside.len() as f32 + 0.1);
            let (miss, _, weight) = misses[cell(case)];
            case.at += 0.7 * (miss + PRIOR * (theirs - own)) / (weight + PRIOR);
        }
    }
    let places = known.clone().with(&cases);
    let misses = misses(sightings, &places);
    for (index, case) in cases.iter_mut().enumerate() {
        let around = neighbours[index].iter().map(|&it| cell(&first[it])).chain([cell(case); 2]);
        let (sum, count) = around.fold((case.scatter.powf(2.0), 1.0), |(sum, count), cell| {
            (sum + misses[cell].1, count + misses[cell].2)
        });
        case.scatter = (sum / count).map(f32::sqrt).min(Vec2::splat(20.0));
        case.at = Field::FULL.within_lines(places.blend(case.when.typical()).0, -5.0);
        case.shown = misses[cell(case)].2.round() as u32;
    }
    cases
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::body::{Dice, scatter};

    #[test]
    fn a_teams_own_places_and_scatter_are_found_from_a_standing_start() {
        let truth = |(_, ball, part): (Phase, Vec2, LineAndSide)| {
            ball * Vec2::new(0.5, 0.3) + part.0.unwrap_or_default() * Vec2::new(8.0, 12.0)
        };
        let mut dice = Dice::seed_from_u64(1);
        let sightings = Vec::from_iter((0..6000).map(|_| {
            let mut within =
                |x: f32, y: f32| Vec2::new(dice.random_range(-x..x), dice.random_range(-y..y));
            let situation =
                (Phase::Attack, within(30.0, 32.0), LineAndSide(Some(within(1.5, 1.7))));
            let miss = Vec2::new(scatter(&mut dice, 3.0), scatter(&mut dice, 1.0));
            Sighting { situation, at: truth(situation) + miss }
        }));
        let cases = learn(&sightings, &Places::by_rule(|_| Vec2::ZERO));
        let (seen, unseen): (Vec<_>, Vec<_>) =
            cases.iter().partition::<Vec<&PlaceCase>, _>(|case| case.shown > 30);
        let mean = |of: &dyn Fn(&PlaceCase) -> f32| {
            seen.iter().map(|it| of(it)).sum::<f32>() / seen.len() as f32
        };
        assert!(seen.len() > 80 && mean(&|it| it.at.distance(truth(it.when.typical()))) < 1.5);
        assert!(mean(&|it| it.scatter.distance(Vec2::new(3.0, 1.0))) < 0.5);
        assert!(unseen.iter().all(|case| case.when.0 == Phase::Attack || case.at == Vec2::ZERO));
    }
}
