//! How a player looks to the passer as a receiver, beside the others whom he could find.

use super::Reader;
use crate::{cbr::Slot, pitch::Vec2};

/// An opponent this far beyond the receiver can still step in front of him.
const STEPPING_IN_M: f32 = 3.0;
/// A team-mate this far off the line of a pass is in the way to about a third.
const IN_LINE_RAD: f32 = 0.52;
/// The distance over which a team-mate goes from being before the receiver to being beyond him.
const BESIDE_M: f32 = 3.0;

impl Reader<'_> {
    fn pass_to(&self, slot: Slot) -> Vec2 {
        self.view.position(slot) - self.passing_place()
    }

    /// His gap to the nearest opponent, for each metre of the pass.
    pub(super) fn leeway(&self, slot: Slot) -> f32 {
        self.view.gap(slot, self.view.teams(slot).1) / self.pass_to(slot).length().max(0.01)
    }

    /// The degrees between the pass and the nearest opponent who could get in its way.
    pub(super) fn out_of_shadow(&self, slot: Slot) -> f32 {
        let pass = self.pass_to(slot);
        let opponents = Slot::each(self.view.teams(slot).1).map(|opponent| self.pass_to(opponent));
        let near = opponents.filter(|way| way.length() < pass.length() + STEPPING_IN_M);
        near.map(|way| angle_between(pass, way).to_degrees()).fold(180.0, f32::min)
    }

    /// How many team-mates the pass would skip. Those off its line or beside him count in part.
    pub(super) fn skipped(&self, slot: Slot) -> f32 {
        let pass = self.pass_to(slot);
        let shares = self.rivals(slot).map(|mate| {
            let way = self.pass_to(mate);
            let in_line = (-(angle_between(pass, way) / IN_LINE_RAD).powi(2)).exp();
            in_line / (1.0 + ((way.length() - pass.length()) / BESIDE_M).exp())
        });
        shares.sum()
    }

    /// How many of the other possible receivers are further upfield.
    pub(super) fn further_upfield(&self, slot: Slot) -> f32 {
        let depth = self.view.position(slot).x;
        self.rivals(slot).filter(|&mate| self.view.position(mate).x > depth).count() as f32
    }

    /// The cosine of the angle between the pass and upfield.
    pub(super) fn heading(&self, slot: Slot) -> f32 {
        self.pass_to(slot).normalize_or_zero().x
    }

    fn rivals(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        Slot::each(self.view.teams(slot).0 & !slot.mask() & !super::ME.mask())
    }
}

fn angle_between(one: Vec2, other: Vec2) -> f32 {
    one.perp_dot(other).abs().atan2(one.dot(other))
}
