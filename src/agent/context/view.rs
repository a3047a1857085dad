//! One player's picture of the game, frozen for the length of a search.

use std::hint::select_unpredictable;

use super::vocabulary::{BALL, GOAL, ME, MY_PLACE, OWN_GOAL};
use crate::{
    agent::{Beliefs, Briefing, race::Runner},
    cbr::{Mask, Slot},
    pitch::{PLAYERS, PlayerId, Vec2},
};

/// Beyond the bits of any squared distance.
const UNKNOWN: i32 = 0x7f00_0000;

/// The people that he remembers, nearest first, so that a tie goes to the nearest.
#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    pub(super) positions: [Vec2; Slot::COUNT],
    players: [Option<PlayerId>; PLAYERS],
    /// His team, himself included.
    pub(super) ours: Mask,
    pub(super) theirs: Mask,
    /// Seconds for each to reach the ball, once worked out.
    pub(super) arrivals: [Option<f32>; PLAYERS],
}

impl View {
    pub(crate) fn refresh(&mut self, beliefs: &Beliefs, briefing: &Briefing) {
        let (me, here) = (beliefs.me, beliefs.own.position);
        let mut places = [Vec2::ZERO; PLAYERS];
        // Squared distances with the index in the low bits, so that no two are equal. Those whom
        // he does not know of, and he himself, come last.
        let mut keys = [i32::MAX; 24];
        for player in PlayerId::all() {
            let (index, place) = (player.index(), beliefs.place_of(player, &briefing.mind.senses));
            let is_known = (player != me) & beliefs.people[index].known;
            let gap = select_unpredictable(
                is_known,
                place.distance_squared(here).to_bits() as i32,
                UNKNOWN,
            );
            (places[index], keys[index]) = (place, gap & !31 | index as i32);
        }
        // Counting the nearer ones has no branches, and beats a sort at this size.
        let mut ranks = [0; 24];
        for &key in &keys[..PLAYERS] {
            ranks.iter_mut().zip(keys).for_each(|(rank, own)| *rank += i32::from(key < own));
        }
        let mut teams = [0; 2];
        for player in PlayerId::all() {
            let (slot, is_known) = (ranks[player.index()] as usize, keys[player.index()] < UNKNOWN);
            self.players[slot] = is_known.then_some(player);
            self.positions[slot] = places[player.index()];
            teams[player.side() as usize] |= Mask::from(is_known) << slot;
        }
        self.ours = teams[me.side() as usize] | ME.mask();
        (self.theirs, self.arrivals) = (teams[me.side().opponents() as usize], [None; PLAYERS]);
        self.players[usize::from(ME.0)] = Some(me);
        for (slot, place) in [
            (ME, here),
            (BALL, beliefs.ball_spot()),
            (GOAL, beliefs.goal.at),
            (OWN_GOAL, beliefs.own_goal()),
            (MY_PLACE, beliefs.place(briefing)),
        ] {
            self.positions[usize::from(slot.0)] = place;
        }
    }

    /// The player in a slot. Objects have none.
    pub(crate) fn player(&self, slot: Slot) -> Option<PlayerId> {
        *self.players.get(usize::from(slot.0))?
    }

    pub(crate) fn position(&self, slot: Slot) -> Vec2 {
        self.positions[usize::from(slot.0) % Slot::COUNT]
    }

    pub(super) fn runner(&self, slot: Slot, beliefs: &Beliefs) -> Runner {
        let velocity = match self.player(slot) {
            Some(_) if slot == ME => beliefs.own.velocity,
            Some(player) => beliefs.people[player.index()].velocity,
            None => Vec2::ZERO,
        };
        Runner { position: self.position(slot), velocity }
    }

    /// The team of whoever is in `slot`, and the other one. Objects count as his own team's.
    pub(crate) fn teams(&self, slot: Slot) -> (Mask, Mask) {
        match self.theirs & slot.mask() {
            0 => (self.ours, self.theirs),
            _ => (self.theirs, self.ours),
        }
    }

    /// The distance from a slot to the nearest member of `among`.
    pub(crate) fn gap(&self, slot: Slot, among: Mask) -> f32 {
        let here = self.position(slot);
        let gaps = Slot::each(among).map(|other| self.position(other).distance_squared(here));
        gaps.fold(1e6, |least, gap| if gap < least { gap } else { least }).sqrt()
    }

    /// The distance from him to the nearest opponent.
    pub(crate) fn room(&self) -> f32 {
        self.gap(ME, self.theirs & self.theirs.wrapping_neg())
    }
}
