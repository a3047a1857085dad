//! A set of cases, put in canonical form and filed in the priority tree.

use std::{collections::HashMap, ops::Index};

use smallvec::SmallVec;

use super::{
    Agent, Binding, Case, MAX_AGENTS, Measure, Perception, Term, situation::Test, tree::Tree,
};

/// A case's position in its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CaseId(pub u32);

/// A test's position in its base.
pub(super) type TestId = u32;

/// How a case is filed.
#[derive(Clone, Debug)]
pub(super) struct Filing {
    /// Its guards, then its weighted perceptions, over canonical agents.
    pub path: SmallVec<[TestId; 16]>,
    /// The case's own agent for each canonical one.
    own_agents: SmallVec<[Agent; MAX_AGENTS]>,
}

impl Filing {
    /// The canonical name of one of the case's own agents.
    pub(super) fn canonical(&self, agent: Agent) -> Option<usize> {
        self.own_agents.iter().position(|&own| own == agent)
    }

    /// Binds the case's own agents to distinct candidates of the canonical ones.
    pub(super) fn bind(&self, candidates: &[u32; MAX_AGENTS]) -> Option<Binding> {
        let canonical = super::case::bind((1 << self.own_agents.len()) - 1, candidates)?;
        let mut binding = [None; MAX_AGENTS];
        for (agent, slot) in self.own_agents.iter().zip(canonical) {
            binding[usize::from(agent.0)] = slot;
        }
        Some(binding)
    }
}

/// Cases ready for retrieval.
#[derive(Clone, Debug)]
pub(crate) struct CaseBase<S> {
    cases: Vec<Case<S>>,
    measure: Measure,
    pub(super) filings: Vec<Filing>,
    pub(super) tests: Vec<Test>,
    pub(super) tree: Tree,
}

impl<S> CaseBase<S> {
    /// Each case's guards and perceptions are put in priority order. The situation size grows
    /// to that of the longest case if it is smaller.
    pub(crate) fn new(mut cases: Vec<Case<S>>, mut measure: Measure) -> Self {
        let longest = cases.iter().map(|case| case.perceptions.len()).max().unwrap_or(1);
        measure.situation_size = measure.situation_size.max(longest as u8);
        let mut tests = Vec::new();
        let mut ids = HashMap::new();
        let filings: Vec<_> = cases
            .iter_mut()
            .map(|case| {
                let own_agents = canonicalise(case, &measure);
                let path = case.claims().enumerate().map(|(place, claim)| {
                    let (claim, is_guard) =
                        (renamed(claim, &own_agents), place < case.guards.len());
                    *ids.entry((claim, is_guard)).or_insert_with(|| {
                        tests.push(match is_guard {
                            true => Test::guard(claim),
                            false => Test::weighted(claim, &measure),
                        });
                        tests.len() as TestId - 1
                    })
                });
                Filing { path: path.collect(), own_agents }
            })
            .collect();
        let tree = Tree::new(&cases, &filings);
        Self { cases, measure, filings, tests, tree }
    }

    pub(crate) fn len(&self) -> usize {
        self.cases.len()
    }

    pub(crate) fn cases(&self) -> &[Case<S>] {
        &self.cases
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = CaseId> + use<S> {
        (0..self.cases.len() as u32).map(CaseId)
    }

    pub(crate) fn measure(&self) -> &Measure {
        &self.measure
    }

    /// The perceptions that the tree stores: one for each node but the root.
    pub(crate) fn stored_perceptions(&self) -> usize {
        self.tree.nodes.len() - 1
    }
}

impl<S> Index<CaseId> for CaseBase<S> {
    type Output = Case<S>;

    fn index(&self, id: CaseId) -> &Case<S> {
        &self.cases[id.0 as usize]
    }
}

/// The perception with each agent named by its place in `order`.
fn renamed(perception: &Perception, order: &[Agent]) -> Perception {
    let terms = perception.terms.map(|term| match term {
        Term::Agent(agent) => {
            Term::Agent(Agent(order.iter().position(|&own| own == agent).unwrap_or(0) as u8))
        }
        fixed => fixed,
    });
    Perception { terms, ..*perception }
}

/// Sorts a case so that cases which differ only in order or agent names share a path.
/// Returns its agents in order of appearance.
fn canonicalise<S>(case: &mut Case<S>, measure: &Measure) -> SmallVec<[Agent; MAX_AGENTS]> {
    let sort = |case: &mut Case<S>, order: &[Agent]| {
        let key = |claim: &Perception| {
            (measure.ranks[usize::from(claim.predicate.0)], renamed(claim, order))
        };
        case.guards.sort_by_cached_key(key);
        case.perceptions.sort_by_cached_key(|(claim, _)| key(claim));
    };
    sort(case, &[]);
    let mut order = SmallVec::new();
    for agent in case.claims().flat_map(Perception::agents) {
        if !order.contains(&agent) {
            order.push(agent);
        }
    }
    sort(case, &order);
    order
}
