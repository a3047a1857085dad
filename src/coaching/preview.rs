//! Many repetitions of a drill with nobody at the controls.

use std::{collections::BTreeSet, fmt, ops::Range, sync::Arc};

use crate::{
    scenario::Setup,
    sim::{Match, Verdict},
    timeline::Branch,
};

pub(crate) const USUAL_REPETITIONS: u64 = 50;

/// One way that repetitions ended.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Ending {
    pub why: String,
    pub is_success: bool,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Preview {
    pub repetitions: usize,
    pub successes: usize,
    /// How many took a course that no other did.
    pub different: usize,
    pub mean_s: f64,
    /// The commonest first.
    pub endings: Vec<Ending>,
}

fn play(mut game: Match) -> (Verdict, u64) {
    loop {
        game.step();
        if let Some(verdict) = game.verdict() {
            return (verdict.clone(), game.digest());
        }
    }
}

impl Preview {
    /// `setup` is a drill's. The result does not depend on the number of cores.
    pub(crate) fn of(setup: &Arc<Setup>, seeds: Range<u64>) -> Self {
        assert!(setup.practice().is_some(), "only a drill has a verdict");
        let played = Branch::Start(setup.clone()).play_out(seeds, play);
        let mut endings: Vec<Ending> = Vec::new();
        for (Verdict { is_success, why, .. }, _) in &played {
            match endings.iter_mut().find(|it| it.why == *why && it.is_success == *is_success) {
                Some(ending) => ending.count += 1,
                None => {
                    endings.push(Ending { why: why.clone(), is_success: *is_success, count: 1 })
                }
            }
        }
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.count));
        let seconds: f64 = played.iter().map(|(verdict, _)| verdict.tick.seconds()).sum();
        Self {
            repetitions: played.len(),
            successes: played.iter().filter(|(verdict, _)| verdict.is_success).count(),
            different: BTreeSet::from_iter(played.iter().map(|(_, digest)| digest)).len(),
            mean_s: (seconds / played.len().max(1) as f64 * 10.0).round() / 10.0,
            endings,
        }
    }

    pub(crate) fn percent(&self) -> usize {
        (100 * self.successes + self.repetitions / 2) / self.repetitions.max(1)
    }
}

impl fmt::Display for Preview {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { repetitions, successes, mean_s, .. } = self;
        write!(
            f,
            "{}% succeed ({successes} of {repetitions}), in {mean_s:.1} s each",
            self.percent()
        )
    }
}
