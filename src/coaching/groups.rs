//! Deals a squad out over as many grids of a drill as it fills, and counts the kit for them.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::session::Block;
use crate::{
    agent::Role,
    body::Ability,
    scenario::{
        drill::{Drill, Team},
        squad::Member,
    },
};

/// Those who share one grid, by shirt: home, away, the neutrals, and those who rotate in.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Group(pub [Vec<u8>; 4]);

const WAITING: usize = 3;
const BALLS_A_GRID: usize = 3;

impl Group {
    /// Each of its parts that has anybody, with its name.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&'static str, &[u8])> {
        let named = ["Home", "Away", "Neutral", "Rotating in"].into_iter().zip(&self.0);
        named.filter(|it| !it.1.is_empty()).map(|(name, shirts)| (name, &shirts[..]))
    }
}

fn strength(member: &Member) -> f32 {
    let Ability { pace, control, passing, shooting, tackling, .. } = member.ability;
    pace + control + passing + shooting + tackling
}

/// There is none with nobody present. Keepers go in goal, where the drill has one.
pub(crate) fn groups(block: &Block, drill: &Drill, present: &[&Member]) -> Vec<Group> {
    let parts = Vec::from_iter(drill.players.iter().filter(|it| !it.is_a_mannequin()));
    let is_a_set_piece = drill.routine().is_ok();
    let most = block.grids.map_or(if is_a_set_piece { 1 } else { usize::MAX }, usize::from);
    let grids = (present.len() / parts.len().max(1)).min(most).max(1).min(present.len());
    // Each team's first place on every grid, then each team's second, and so on.
    let mut places = Vec::new();
    for (grid, &team) in (0..grids).flat_map(|grid| Team::VARIANTS.iter().map(move |it| (grid, it)))
    {
        let own = parts.iter().filter(|it| it.who.team == team).enumerate();
        places.extend(own.map(|(rank, part)| (grid, team as usize, rank, part.is_keeper())));
    }
    places.sort_by_key(|&(grid, team, rank, is_in_goal)| {
        let turn = (3 * grid + team) as isize * if rank % 2 == 0 { 1 } else { -1 };
        (!is_in_goal, if block.by_ability { grid } else { 0 }, rank, turn)
    });
    let mut waiting = present.to_vec();
    waiting.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    let mut groups = vec![Group::default(); grids];
    // A set piece is practised by those who will play it.
    for part in parts.iter().filter(|it| is_a_set_piece && it.who.team == Team::Home) {
        let own = waiting.iter().position(|it| it.number == part.who.number);
        let place = places.iter().position(|it| (it.0, it.1, it.3) == (0, 0, part.is_keeper()));
        if let Some((own, place)) = own.zip(place) {
            places.remove(place);
            groups[0].0[0].push(waiting.remove(own).number);
        }
    }
    for (grid, team, _, is_in_goal) in places.into_iter().take(waiting.len()) {
        let suits = |it: &&Member| (it.role == Some(Role::Keeper)) == is_in_goal;
        let place = waiting.iter().position(suits).unwrap_or(waiting.len() - 1);
        groups[grid].0[team].push(waiting.remove(place).number);
    }
    for (member, grid) in waiting.into_iter().zip((0..grids).rev().cycle()) {
        groups[grid].0[WAITING].push(member.number);
    }
    let is_here = |number: u8| present.iter().any(|it| it.number == number);
    for &(one, other) in block.swaps.iter().filter(|it| is_here(it.0) && is_here(it.1)) {
        let shirts = groups.iter_mut().flat_map(|group| group.0.iter_mut().flatten());
        shirts.filter(|it| [one, other].contains(it)).for_each(|it| *it ^= one ^ other);
    }
    groups
}

/// What is needed on the pitch at once.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KitList(BTreeMap<String, usize>);

impl KitList {
    /// Blocks follow each other, so it keeps the most that any one needs.
    pub(crate) fn add(&mut self, drill: &Drill, grids: usize) {
        let team = |team| {
            drill.players.iter().filter(|it| it.who.team == team && !it.is_a_mannequin()).count()
        };
        let gates = drill.mini_goals.iter().filter(|it| it.is_gate).count();
        let cones = drill.cones.len().max(4) + 4 * drill.zones.len();
        let ends = [-1.0, 1.0].map(|end| drill.grid().contains(end * drill.field().goal()));
        let goals = drill.goals.map(|size| {
            (
                format!("Goals of {} × {} m", size.x, size.y),
                ends.into_iter().filter(|&it| it).count(),
            )
        });
        let things = [
            ("Balls", BALLS_A_GRID),
            ("Cones", cones),
            ("Bibs for away", team(Team::Away)),
            ("Bibs for neutrals", team(Team::Neutral)),
            ("Mini goals", drill.mini_goals.len() - gates),
            ("Poles", 2 * gates),
            ("Mannequins", drill.players.iter().filter(|it| it.is_a_mannequin()).count()),
        ];
        let things = things.map(|(name, count)| (name.to_owned(), count)).into_iter().chain(goals);
        for (name, count) in things.filter(|it| it.1 > 0) {
            let most = self.0.entry(name).or_default();
            *most = (count * grids.max(1)).max(*most);
        }
    }

    /// Such as "Balls: 6. Cones: 12."
    pub(crate) fn in_words(&self) -> String {
        Vec::from_iter(self.0.iter().map(|(name, count)| format!("{name}: {count}."))).join("  ")
    }
}
