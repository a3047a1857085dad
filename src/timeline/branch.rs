//! Plays one point out many times.

use std::sync::Arc;

use rayon::prelude::*;

use crate::{
    scenario::Setup,
    sim::{Match, SavedMatch},
};

/// A point from which play can go on in many ways, one for each seed.
pub(crate) enum Branch {
    /// A setup's own start, which for a drill also differs from seed to seed.
    Start(Arc<Setup>),
    Moment(Box<SavedMatch>),
}

impl Branch {
    pub(crate) fn of(game: &Match) -> Self {
        Self::Moment(Box::new(game.save()))
    }

    /// With a seed's luck, or with none the luck that it had.
    pub(crate) fn run(&self, seed: impl Into<Option<u64>>) -> Match {
        match (self, seed.into()) {
            (Self::Start(setup), seed) => Match::new(setup.clone(), seed.unwrap_or_default()),
            (Self::Moment(saved), None) => Match::resume(saved),
            (Self::Moment(saved), Some(seed)) => Match::of(SavedMatch::clone(saved).reseeded(seed)),
        }
    }

    /// What `follow` makes of each seed's run, in order. It uses all cores, and does not depend on
    /// how many there are.
    pub(crate) fn play_out<T: Send>(
        &self,
        seeds: impl IntoIterator<Item = u64>,
        follow: impl Fn(Match) -> T + Sync,
    ) -> Vec<T> {
        Vec::from_iter(seeds).into_par_iter().map(|seed| follow(self.run(seed))).collect()
    }
}
