//! The plain scan: every case at its best binding, with no tree. The search's oracle.

use smallvec::SmallVec;

use super::{
    Agent, CaseBase, CaseId, Context, Degree, Found, MAX_AGENTS, MAX_PERCEPTIONS, Situation, Slot,
    situation::Candidates,
};

/// The most similar case; of equals, the first. It leaves a case as soon as that cannot win.
pub(crate) fn best<S>(
    base: &CaseBase<S>,
    situation: &mut Situation,
    context: &mut impl Context,
) -> Option<Found> {
    base.ids().fold(None, |best, case| improve(best, base, case, situation, context))
}

/// One case at its best binding, or `None` if no binding passes its guards.
pub(crate) fn score<S>(
    base: &CaseBase<S>,
    case: CaseId,
    situation: &mut Situation,
    context: &mut impl Context,
) -> Option<Found> {
    improve(None, base, case, situation, context)
}

/// One case at its best binding among those that give `agent` this slot.
pub(crate) fn score_with<S>(
    base: &CaseBase<S>,
    case: CaseId,
    (agent, slot): (Agent, Slot),
    situation: &mut Situation,
    context: &mut impl Context,
) -> Option<Found> {
    let mut candidates = [context.individuals(); MAX_AGENTS];
    candidates[base.filings[case.0 as usize].canonical(agent)?] &= slot.mask();
    let mut scoring = Scoring { base, case, situation, context, best: None };
    scoring.descend(0, candidates, [Degree::FULL; MAX_PERCEPTIONS]);
    scoring.best
}

fn improve<S>(
    best: Option<Found>,
    base: &CaseBase<S>,
    case: CaseId,
    situation: &mut Situation,
    context: &mut impl Context,
) -> Option<Found> {
    let candidates = [context.individuals(); MAX_AGENTS];
    let mut scoring = Scoring { base, case, situation, context, best };
    scoring.descend(0, candidates, [Degree::FULL; MAX_PERCEPTIONS]);
    scoring.best
}

struct Scoring<'a, S, C> {
    base: &'a CaseBase<S>,
    case: CaseId,
    situation: &'a mut Situation,
    context: &'a mut C,
    best: Option<Found>,
}

impl<S, C: Context> Scoring<'_, S, C> {
    /// Untested perceptions stand at full degree, so the score so far is an upper bound.
    fn descend(&mut self, step: usize, candidates: Candidates, degrees: [Degree; MAX_PERCEPTIONS]) {
        self.situation.work.0 += 1;
        let (base, case) = (self.base, &self.base[self.case]);
        let filing = &base.filings[self.case.0 as usize];
        let score = || case.merit * base.measure().score(&case.perceptions, &degrees);
        if step >= case.guards.len() && self.best.is_some_and(|best| score() <= best.score) {
            return;
        }
        let Some(&test) = filing.path.get(step) else {
            if let Some(binding) = filing.bind(&candidates) {
                self.best = Some(Found { case: self.case, score: score(), binding, degrees });
            }
            return;
        };
        let mut groups = SmallVec::<[_; 4]>::new();
        let test = &base.tests[test as usize];
        self.situation.split(self.context, test, &candidates, |candidates, degree| {
            groups.push((candidates, degree));
        });
        for (candidates, degree) in groups {
            let mut degrees = degrees;
            if let Some(place) = step.checked_sub(case.guards.len()) {
                degrees[place] = degree;
            }
            self.descend(step + 1, candidates, degrees);
        }
    }
}
