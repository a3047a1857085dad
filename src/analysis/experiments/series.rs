//! Runs of matches under changed conditions.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Failure, Lab};
use crate::{
    analysis::statistics::{Observer, Statistics},
    pitch::Side,
    scenario::{Choices, Setup},
    sim::Match,
};

/// One seed of a series. The team under study is home and away in turn.
#[derive(Clone, Copy)]
pub(super) struct Fixture {
    pub seed: u64,
    pub side: Side,
}

impl Fixture {
    pub(super) fn start(self, setup: Setup) -> Match {
        Match::new(Arc::new(setup), self.seed)
    }

    pub(super) fn own(self) -> usize {
        self.side as usize
    }

    pub(super) fn other(self) -> usize {
        self.side.opponents() as usize
    }

    pub(super) fn goal_difference(self, score: [u16; 2]) -> f64 {
        f64::from(score[self.own()]) - f64::from(score[self.other()])
    }

    /// Three for a win and one for a draw.
    pub(super) fn points(self, score: [u16; 2]) -> f64 {
        [0.0, 1.0, 3.0][(score[self.own()].cmp(&score[self.other()]) as i8 + 1) as usize]
    }
}

/// Plays to the end, showing `watch` every tick, and gives the score.
pub(super) fn play(mut game: Match, mut watch: impl FnMut(&mut Match)) -> [u16; 2] {
    while !game.is_over() {
        game.step();
        watch(&mut game);
    }
    game.snapshot().score
}

pub(super) fn observe(game: Match) -> ([u16; 2], Statistics) {
    let mut observer = Observer::default();
    (play(game, |game| observer.watch(game)), observer.statistics())
}

pub(super) fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole as f64
}

impl Lab<'_> {
    /// `run` for each of a published number of fixtures, on all cores.
    pub(super) fn series<T: Send>(
        &self,
        (what, published): (&str, usize),
        run: impl Fn(Fixture) -> T + Sync,
    ) -> Vec<T> {
        let count = self.count(published, 2);
        (self.progress)(format_args!("{what}: {count} seeds"));
        let fixture = |index: usize| Fixture {
            seed: self.seed.wrapping_add(index as u64),
            side: Side::BOTH[index % 2],
        };
        (0..count).into_par_iter().map(|index| run(fixture(index))).collect()
    }

    /// The home team against itself, with these choices changed.
    pub(super) fn twins(&self, change: impl FnOnce(&mut Choices)) -> Result<Setup, Failure> {
        let mut choices = self.setup.choices().clone();
        change(&mut choices);
        Ok(Setup::load(self.data, &choices)?.mirrored())
    }
}
