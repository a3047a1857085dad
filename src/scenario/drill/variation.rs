//! One repetition of a drill: the same problem, never identically.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use strum::VariantArray;

use super::{Drill, Plays, Step, Team, Variation, When};
use crate::{body::Dice, pitch::Vec2};

/// Keeps these draws apart from the match's, which has the same seed.
const STREAM: u64 = 0x6472_696c_6c73;

fn either_way(dice: &mut Dice, most: f32) -> f32 {
    most * dice.random_range(-1.0..1.0)
}

fn nudge(dice: &mut Dice, most: f32) -> Vec2 {
    Vec2::new(either_way(dice, most), either_way(dice, most))
}

impl Drill {
    /// The names of a team's variants.
    pub(crate) fn variants(&self, team: Team) -> BTreeSet<&String> {
        let players = self.players.iter().filter(|player| player.who.team == team);
        players.flat_map(|player| player.variants.keys()).collect()
    }

    /// The drill as this seed varies it, with nothing left to vary, and the variants drawn.
    pub(super) fn repetition(&self, seed: u64) -> (Self, Vec<String>) {
        let (mut dice, mut drill) = (Dice::seed_from_u64(seed ^ STREAM), self.clone());
        let Variation { place_m, timing_s, mirror, without } = std::mem::take(&mut drill.vary);
        let drawn = Team::VARIANTS.iter().map(|&team| {
            let names = self.variants(team).into_iter();
            names.filter(|name| !without.contains(name)).choose(&mut dice).cloned()
        });
        let drawn: Vec<_> = drawn.collect();
        let (field, holder) = (self.field(), self.holder().map(|holder| holder.who));
        let taker = self.ball.restart.and(self.nearest_the_ball()).map(|taker| taker.who);
        let moved = |dice: &mut Dice, place: Vec2| match field.within_lines(place, 0.0) == place {
            true => field.within_lines(place + nudge(dice, place_m), 0.0),
            false => place,
        };
        for player in &mut drill.players {
            let mut variants = std::mem::take(&mut player.variants);
            let own = drawn[player.who.team as usize].as_ref();
            if let Some(script) = own.and_then(|name| variants.remove(name)) {
                player.script = script;
            }
            if Some(player.who) == holder && place_m > 0.0 {
                let place = drill.ball.at + nudge(&mut dice, place_m);
                let place = field.within_lines(place, 0.3);
                player.at += place - drill.ball.at;
                drill.ball.at = place;
            } else if Some(player.who) != taker && !player.is_keeper() && !player.is_a_mannequin() {
                player.at = moved(&mut dice, player.at);
            }
            for step in &mut player.script {
                if let Step::Wait(seconds) = step {
                    *seconds = (*seconds + either_way(&mut dice, timing_s)).max(0.0);
                }
                step.parts().place.into_iter().for_each(|to| *to = moved(&mut dice, *to));
            }
            if let Plays::Until(When::After(seconds)) = &mut player.plays {
                *seconds = (*seconds + either_way(&mut dice, timing_s)).max(0.0);
            }
        }
        if mirror && dice.random_bool(0.5) {
            drill.ball.velocity.y *= -1.0;
            for player in &mut drill.players {
                player.velocity.y *= -1.0;
                player.facing.y *= -1.0;
            }
            drill.places_mut().for_each(|place| place.y *= -1.0);
        }
        (drill, drawn.into_iter().flatten().collect())
    }

    /// Changes the pitch's size, and stretches everything on it to fit.
    pub(crate) fn resize(&mut self, pitch: Vec2) {
        let centimetres = |place: Vec2| (place * 100.0).round() / 100.0;
        let holder = self.holder().map(|holder| (holder.who, self.ball.at - holder.at));
        let stretch = centimetres(pitch) / std::mem::replace(&mut self.pitch, centimetres(pitch));
        self.places_mut().for_each(|place| *place = centimetres(*place * stretch));
        if let Some((who, offset)) = holder {
            let ball = self.ball.at;
            let holders = self.players.iter_mut().filter(|player| player.who == who);
            holders.for_each(|player| player.at = centimetres(ball - offset));
        }
    }

    /// Every place that is drawn on the pitch.
    pub(crate) fn places_mut(&mut self) -> impl Iterator<Item = &mut Vec2> {
        let players = self.players.iter_mut().flat_map(|player| {
            let steps = player.script.iter_mut().chain(player.variants.values_mut().flatten());
            steps.filter_map(|step| step.parts().place).chain([&mut player.at])
        });
        players
            .chain([&mut self.ball.at])
            .chain(self.zones.iter_mut().flat_map(|zone| [&mut zone.from, &mut zone.to]))
            .chain(self.mini_goals.iter_mut().map(|goal| &mut goal.at))
            .chain(&mut self.cones)
            .chain(self.labels.iter_mut().map(|(at, _)| at))
    }
}
