//! Which cases a search ought to find, judged in metres and never by the score under test.

use super::{
    Failure, Lab, rounded,
    sample::{Acquired, Moment, SampledMoment},
};
use crate::{
    agent::Playbook,
    analysis::average::mean,
    cbr::{CaseId, Situation, scan},
    pitch::Vec2,
};

const CASES: usize = 2000;
const SITUATIONS: usize = 1000;
/// A case is relevant if the player and the ball were each this near to where they are now.
const NEAR_M: f32 = 10.0;
/// The paper sets its thresholds at this α.
const THRESHOLD_ALPHA: f32 = 0.5;

/// A situation with at least one relevant case.
pub(super) struct Query {
    pub moment: Moment,
    /// In rising order. Their guards hold, since no search may return any other case.
    pub relevant: Vec<CaseId>,
    /// The least similarity among the relevant cases. Any case that reaches it is retrieved.
    pub threshold: f32,
}

/// A base and the queries to put to it.
pub(super) struct Trial {
    pub cases: Vec<Acquired>,
    pub base: Playbook,
    pub queries: Vec<Query>,
}

/// On either wing, since no predicate tells left from right.
fn are_alike(then: SampledMoment, now: SampledMoment) -> bool {
    [Vec2::ONE, Vec2::new(1.0, -1.0)].into_iter().any(|mirror| {
        (then.player * mirror).distance(now.player) <= NEAR_M
            && (then.ball * mirror).distance(now.ball) <= NEAR_M
    })
}

impl Trial {
    pub(super) fn new(lab: &Lab) -> Result<Self, Failure> {
        let moments = lab.situations(lab.count(SITUATIONS, 20))?;
        let cases = lab.cases(lab.count(CASES, 200))?;
        let base = at_alpha(lab, &cases, THRESHOLD_ALPHA);
        let queries = moments.into_iter().filter_map(|mut moment| {
            let (now, mut situation) = (moment.scene, Situation::default());
            let mut reader = moment.reader(lab.setup);
            let alike = base.ids().zip(&cases).filter(|(_, case)| are_alike(case.scene, now));
            let relevant: Vec<_> = alike
                .filter_map(|(id, _)| scan::score(&base, id, &mut situation, &mut reader))
                .collect();
            let threshold = relevant.iter().map(|found| found.score).reduce(f32::min)?;
            let relevant = relevant.iter().map(|found| found.case).collect();
            Some(Query { moment, relevant, threshold })
        });
        let queries: Vec<_> = queries.collect();
        if queries.is_empty() {
            return Err(Failure::TooFew("situations with a relevant case"));
        }
        (lab.progress)(format_args!("{} situations have a relevant case", queries.len()));
        Ok(Self { cases, base, queries })
    }
}

pub(super) fn at_alpha(lab: &Lab, cases: &[Acquired], alpha: f32) -> Playbook {
    let mut measure = lab.setup.briefings[0].mind.measure();
    measure.alpha = alpha;
    Playbook::new(cases.iter().map(|acquired| acquired.case.clone()).collect(), measure)
}

/// How one search did.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    retrieved: usize,
    correct: usize,
    relevant: usize,
}

impl Tally {
    pub(super) fn new(retrieved: impl Iterator<Item = CaseId>, relevant: &[CaseId]) -> Self {
        let start = Self { retrieved: 0, correct: 0, relevant: relevant.len() };
        retrieved.fold(start, |tally, case| Self {
            retrieved: tally.retrieved + 1,
            correct: tally.correct + usize::from(relevant.binary_search(&case).is_ok()),
            ..tally
        })
    }

    /// The mean share of the retrieved cases that are relevant, where any were retrieved.
    /// There is none until a tenth of the searches have an answer, since a few make it noise.
    pub(super) fn precision(tallies: &[Self]) -> Option<f64> {
        let answered = tallies.iter().filter(|tally| tally.retrieved > 0);
        if answered.clone().count() * 10 < tallies.len() {
            return None;
        }
        mean(answered.map(|tally| tally.correct as f64 / tally.retrieved as f64)).map(rounded)
    }

    /// The mean share of the relevant cases that were retrieved.
    pub(super) fn recall(tallies: &[Self]) -> f64 {
        let shares = tallies.iter().map(|tally| tally.correct as f64 / tally.relevant as f64);
        mean(shares).map_or(0.0, rounded)
    }
}
