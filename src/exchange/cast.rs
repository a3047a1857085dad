//! Roles for real players, of whom tracking says only where they are.

use crate::{
    pitch::{PlayerId, Side, Snapshot, TEAM_SIZE, Vec2},
    scenario::Setup,
};

/// Each outfield player's place in his team's block: from its back (0) to its front (1), and from
/// its right edge (−1) to its left (1).
fn places_in_the_block(moment: &Snapshot, side: Side) -> [Option<Vec2>; TEAM_SIZE] {
    let places: [_; TEAM_SIZE] = std::array::from_fn(|place| {
        let figure = &moment.players[PlayerId::new(side, place).index()];
        (figure.playing && place > 0).then(|| side.turn(figure.position))
    });
    let corner = |pick: fn(Vec2, Vec2) -> Vec2| {
        places.into_iter().flatten().reduce(pick).unwrap_or_default()
    };
    let (low, size) = (corner(Vec2::min), (corner(Vec2::max) - corner(Vec2::min)).max(Vec2::ONE));
    places.map(|at| Some((at? - low) / size * Vec2::new(1.0, 2.0) - Vec2::Y))
}

/// The setup with each position of its formations, and the abilities that go with it, given to
/// the player who stands most like it.
pub(crate) fn cast(setup: &Setup, moment: &Snapshot) -> Setup {
    let mut cast = setup.clone();
    for side in Side::BOTH {
        let (places, first) = (places_in_the_block(moment, side), PlayerId::new(side, 0).index());
        let positions = &setup.briefings[side as usize].positions[first..];
        let cost = |place: usize, slot: usize| {
            let usual = Vec2::from(positions[slot].attack).midpoint(positions[slot].defence.into());
            places[place].map_or(0.0, |at| ((at - usual) * Vec2::new(1.5, 1.0)).length_squared())
        };
        let mut slots: [usize; TEAM_SIZE] = std::array::from_fn(|slot| slot);
        let pairs = || (1..TEAM_SIZE).flat_map(|a| (1..a).map(move |b| (a, b)));
        while let Some((a, b)) = pairs().find(|&(a, b)| {
            cost(a, slots[b]) + cost(b, slots[a]) + 1e-4 < cost(a, slots[a]) + cost(b, slots[b])
        }) {
            slots.swap(a, b);
        }
        for (place, slot) in slots.into_iter().enumerate() {
            cast.abilities[first + place] = setup.abilities[first + slot];
            cast.briefings.iter_mut().for_each(|it| it.positions[first + place] = positions[slot]);
        }
    }
    cast
}
