//! Retrieval against the paper's examples and against an independent brute force.

mod paper;
mod properties;

use std::collections::BTreeMap;

use super::*;

/// A situation written out in full. What it does not list is unknown.
#[derive(Clone, Debug)]
struct Facts {
    individuals: Mask,
    labels: BTreeMap<(PredicateId, Slot, Slot), Label>,
}

impl Context for &Facts {
    fn individuals(&self) -> Mask {
        self.individuals
    }

    fn label(&mut self, predicate: PredicateId, first: Slot, second: Slot) -> Option<Label> {
        self.labels.get(&(predicate, first, second)).copied()
    }
}

impl Facts {
    /// A search stopped at this much work.
    fn search<S>(&self, base: &CaseBase<S>, rival_margin: f32, limit: Work) -> Search {
        let mut search = Search::default();
        search.start(&self, rival_margin);
        search.advance(base, &mut Situation::default(), &mut &*self, limit);
        search
    }

    fn scan<S>(&self, base: &CaseBase<S>) -> Option<Found> {
        scan::best(base, &mut Situation::default(), &mut &*self)
    }
}

const UNLIMITED: Work = Work(u32::MAX);

fn close(a: f32, b: f32) -> bool {
    (a - b).abs() < 1e-5
}
