//! What the benchmarks run, since they cannot reach inside the crate.

use std::hint::black_box;

use strum::VariantArray;

use super::{
    Lab,
    sample::{Moment, Searcher},
};
use crate::{
    agent::{
        Playbook,
        context::{
            Predicate,
            vocabulary::{BALL, ME},
        },
    },
    cbr::{Context, scan},
    scenario::Setup,
};

const SITUATIONS: usize = 1000;

/// A case base, and situations from other matches. Each call takes the next situation.
pub struct Workload {
    setup: Setup,
    base: Playbook,
    moments: Vec<Moment>,
    next: usize,
    searcher: Searcher,
}

impl Workload {
    /// With this many acquired cases, or with the home team's own.
    pub fn new(setup: Setup, acquired: Option<usize>) -> anyhow::Result<Self> {
        let data = &crate::files::DataFolder::shipped();
        let lab =
            Lab { setup: &setup, data, seed: 1, shrink: 1, cases_out: None, progress: &|_| () };
        let base = match acquired {
            Some(count) => lab.base(&lab.cases(count)?),
            None => Playbook::clone(&setup.briefings[0].playbook),
        };
        let moments = lab.situations(SITUATIONS)?;
        Ok(Self { setup, base, moments, next: 0, searcher: Searcher::default() })
    }

    fn turn(&mut self) -> usize {
        self.next = (self.next + 1) % self.moments.len();
        self.next
    }

    /// Builds a player's view of the game, which every review and search begins with.
    pub fn view(&mut self) {
        let turn = self.turn();
        black_box(self.moments[turn].reader(&self.setup));
    }

    /// Builds the view and evaluates every predicate about him and the ball.
    pub fn every_predicate(&mut self) {
        let turn = self.turn();
        let mut reader = self.moments[turn].reader(&self.setup);
        for &predicate in Predicate::VARIANTS {
            black_box(reader.label(predicate.into(), ME, BALL));
        }
    }

    /// Builds the view and searches the tree to the end.
    pub fn search(&mut self) -> Option<f32> {
        let turn = self.turn();
        self.searcher.finish(&self.base, &mut self.moments[turn].reader(&self.setup));
        self.searcher.search.best().map(|best| best.score)
    }

    /// Builds the view and scores every case.
    pub fn scan(&mut self) -> Option<f32> {
        let (turn, situation) = (self.turn(), &mut self.searcher.situation);
        situation.clear();
        let mut reader = self.moments[turn].reader(&self.setup);
        scan::best(&self.base, situation, &mut reader).map(|best| best.score)
    }
}
