//! How alike a case and a situation are.

use super::{Label, Labels, MAX_LABELS, Perception};

/// How well a perception holds, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Degree(pub u8);

impl Degree {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const FULL: Self = Self(100);

    pub(crate) fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    pub(super) fn shortfall(self) -> u8 {
        Self::FULL.0 - self.0
    }
}

/// For one predicate, how well each seen label (column) stands for each wanted one (row).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Likeness(pub [[Degree; MAX_LABELS]; MAX_LABELS]);

impl Likeness {
    /// Labels match only themselves.
    pub(crate) fn identity() -> Self {
        Self(std::array::from_fn(|wanted| {
            std::array::from_fn(|seen| if wanted == seen { Degree::FULL } else { Degree::NONE })
        }))
    }

    fn degree(&self, wanted: Labels, seen: Label) -> Degree {
        let rows = (0..MAX_LABELS as u8).filter(|&label| wanted.contains(Label(label)));
        let degrees = rows.map(|label| self.0[usize::from(label)][usize::from(seen.0)]);
        degrees.max().unwrap_or(Degree::NONE)
    }
}

/// The settings of the similarity measure. The vectors are indexed by predicate.
#[derive(Clone, Debug)]
pub(crate) struct Measure {
    /// How much a case loses for leaving the situation undescribed, from 0 to 1.
    pub alpha: f32,
    /// The number of perceptions that a situation is taken to have. It is fixed, since lazy
    /// perception never counts them, and no case may be longer.
    pub situation_size: u8,
    /// Lower ranks are tested first.
    pub ranks: Vec<u8>,
    pub likeness: Vec<Likeness>,
}

impl Measure {
    /// How well a perception holds for each label that might be seen.
    pub(crate) fn degrees(&self, perception: &Perception) -> [Degree; MAX_LABELS] {
        let likeness = &self.likeness[usize::from(perception.predicate.0)];
        std::array::from_fn(|seen| likeness.degree(perception.labels, Label(seen as u8)))
    }

    /// The share of the weight that matched, less a penalty for how little of the situation the
    /// matching perceptions cover. `matched` counts them in hundredths.
    pub(crate) fn combine(&self, lost_share: f32, matched: u32) -> f32 {
        let uncovered = 1.0 - matched as f32 / (100.0 * f32::from(self.situation_size));
        (1.0 - lost_share).max(0.0) * (1.0 - self.alpha * uncovered)
    }

    /// The similarity of a case with so many perceptions when they all hold.
    pub(crate) fn at_best(&self, perceptions: usize) -> f32 {
        self.combine(0.0, 100 * perceptions as u32)
    }

    /// The similarity of a case whose perceptions hold to these degrees.
    pub(crate) fn score(&self, perceptions: &[(Perception, f32)], degrees: &[Degree]) -> f32 {
        let (mut lost, mut total, mut matched) = (0.0, 0.0, 0);
        for (&(_, weight), degree) in perceptions.iter().zip(degrees) {
            lost += weight * f32::from(degree.shortfall()) / 100.0;
            total += weight;
            matched += u32::from(degree.0);
        }
        self.combine(lost / total, matched)
    }
}
