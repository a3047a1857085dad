//! The anytime search: branch and bound over the tree, which can stop and go on later.
//!
//! It dives along the most promising branch to a case, so that an answer comes early, and then
//! starts again from the best branch that it set aside.

use std::{cmp::Ordering, collections::BinaryHeap};

use smallvec::SmallVec;

use super::{
    Binding, CaseBase, CaseId, Context, Degree, Kind, MAX_AGENTS, MAX_PERCEPTIONS, MOST_MERIT,
    Situation, Slot, Work,
    situation::Candidates,
    tree::{Node, SHARE_PARTS},
};

/// A case at a binding, with its exact similarity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Found {
    pub case: CaseId,
    pub score: f32,
    pub binding: Binding,
    /// How well each of the case's weighted perceptions holds.
    pub degrees: [Degree; MAX_PERCEPTIONS],
}

/// A node, and a group of bindings that agree on every test down to it.
#[derive(Clone, Copy, Debug)]
struct Branch {
    node: u32,
    candidates: Candidates,
    /// How far each weighted perception on the way falls short of holding, in hundredths.
    shortfalls: [u8; MAX_PERCEPTIONS],
}

/// A branch in the queue. No case under it scores above `bound`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Waiting {
    bound: f32,
    branch: u32,
}

impl Eq for Waiting {}

impl Ord for Waiting {
    /// Bounds are never negative, so their bits sort as they do. Earlier branches win ties.
    fn cmp(&self, other: &Self) -> Ordering {
        let key =
            |waiting: &Self| u64::from(waiting.bound.to_bits()) << 32 | u64::from(!waiting.branch);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A search in progress. Starting it again reuses its memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    branches: Vec<Branch>,
    set_aside: BinaryHeap<Waiting>,
    next: Option<Waiting>,
    /// The best so far of each kind, best first.
    found: SmallVec<[(Kind, Found); 8]>,
    /// The score to beat for each kind; below zero until one is found.
    to_beat: [f32; Kind::COUNT],
    rival_margin: f32,
    /// Every case that has passed a fixed threshold, if that is what is sought.
    gathered: Option<Vec<CaseId>>,
}

impl Search {
    /// Begins a search for the best case, and for the best of every other kind that scores
    /// within `rival_margin` of it. A margin of 1 asks for all kinds.
    pub(crate) fn start(&mut self, context: &impl Context, rival_margin: f32) {
        self.branches.clear();
        self.set_aside.clear();
        self.found.clear();
        self.gathered = None;
        self.to_beat = [-1.0; Kind::COUNT];
        self.rival_margin = if rival_margin < 1.0 { rival_margin } else { f32::INFINITY };
        self.branches.push(Branch {
            node: 0,
            candidates: [context.individuals(); MAX_AGENTS],
            shortfalls: [0; MAX_PERCEPTIONS],
        });
        self.next = Some(Waiting { bound: MOST_MERIT, branch: 0 });
    }

    /// Begins a search for every case that scores at least `threshold`, and for no ranking.
    pub(crate) fn start_gathering(&mut self, context: &impl Context, threshold: f32) {
        self.start(context, 1.0);
        self.to_beat = [threshold.next_down(); Kind::COUNT];
        self.gathered = Some(Vec::new());
    }

    /// The cases gathered so far, in the order that they were met.
    pub(crate) fn gathered(&self) -> &[CaseId] {
        self.gathered.as_deref().unwrap_or_default()
    }

    /// Goes on until the search is finished or the situation's work reaches `limit`.
    /// A step is never left half done, so the work may pass the limit by one node's tests.
    pub(crate) fn advance<S>(
        &mut self,
        base: &CaseBase<S>,
        situation: &mut Situation,
        context: &mut impl Context,
        limit: Work,
    ) {
        while situation.work < limit {
            let Some(waiting) = self.next.take() else { return };
            let branch = self.branches[waiting.branch as usize];
            let node = &base.tree.nodes[branch.node as usize];
            self.score_cases(base, node, &branch, situation);
            self.open_children(base, node, &branch, situation, context);
            if self.next.is_none() {
                self.next = self.best_set_aside(base);
            }
        }
    }

    /// Whether the answers are final.
    pub(crate) fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    /// The best case so far.
    pub(crate) fn best(&self) -> Option<&Found> {
        self.found.first().map(|(_, found)| found)
    }

    /// The best so far of each kind, best first. In a finished search, those within the rival
    /// margin are the true best of their kinds; the rest are merely the best that it met.
    pub(crate) fn ranking(&self) -> impl Iterator<Item = &Found> {
        self.found.iter().map(|(_, found)| found)
    }

    /// No case scores more than this.
    pub(crate) fn upper_bound(&self) -> f32 {
        let open = self.next.iter().chain(self.set_aside.peek()).map(|waiting| waiting.bound);
        open.fold(self.best().map_or(0.0, |best| best.score), f32::max)
    }

    /// Scores at or below this interest nobody.
    fn floor(&self) -> f32 {
        self.best().map_or(-1.0, |best| best.score - self.rival_margin)
    }

    fn could_improve(&self, bound: f32, kinds: u32) -> bool {
        bound > self.floor()
            && Slot::each(kinds).any(|kind| bound > self.to_beat[usize::from(kind.0)])
    }

    fn best_set_aside<S>(&mut self, base: &CaseBase<S>) -> Option<Waiting> {
        while let Some(waiting) = self.set_aside.pop() {
            if waiting.bound <= self.floor() {
                self.set_aside.clear();
                break;
            }
            let node = self.branches[waiting.branch as usize].node;
            if self.could_improve(waiting.bound, base.tree.nodes[node as usize].kinds) {
                return Some(waiting);
            }
        }
        None
    }

    fn score_cases<S>(
        &mut self,
        base: &CaseBase<S>,
        node: &Node,
        branch: &Branch,
        situation: &mut Situation,
    ) {
        for &id in &base.tree.cases[node.ending.start as usize..node.ending.end as usize] {
            situation.work.0 += 1;
            let case = &base[id];
            let degrees = branch.shortfalls.map(|shortfall| Degree(Degree::FULL.0 - shortfall));
            let score = case.merit * base.measure().score(&case.perceptions, &degrees);
            let to_beat = &mut self.to_beat[usize::from(case.kind.0)];
            if score > *to_beat
                && let Some(binding) = base.filings[id.0 as usize].bind(&branch.candidates)
            {
                if let Some(gathered) = &mut self.gathered {
                    gathered.extend((!gathered.contains(&id)).then_some(id));
                    continue;
                }
                *to_beat = score;
                self.found.retain(|(kind, _)| *kind != case.kind);
                let place = self.found.partition_point(|(_, found)| found.score >= score);
                self.found.insert(place, (case.kind, Found { case: id, score, binding, degrees }));
            }
        }
    }

    /// Tests the arcs out of a node. The most promising branch is next and the rest wait.
    fn open_children<S>(
        &mut self,
        base: &CaseBase<S>,
        node: &Node,
        branch: &Branch,
        situation: &mut Situation,
        context: &mut impl Context,
    ) {
        let is_flawless = branch.shortfalls == [0; MAX_PERCEPTIONS];
        for index in node.children.clone() {
            situation.work.0 += 1;
            let child = &base.tree.nodes[index as usize];
            let (lost, missed) =
                if is_flawless { (0, 0) } else { losses(&child.least_shares, &branch.shortfalls) };
            let bound = |lost: u32, missed: u32| {
                let matched = u32::from(child.longest) * u32::from(Degree::FULL.0) - missed;
                child.boost
                    * base.measure().combine(lost as f32 * (100.0 * SHARE_PARTS).recip(), matched)
            };
            // Checked first, because a test may cost far more than a bound.
            let at_best = bound(lost, missed);
            if !self.could_improve(at_best, child.kinds) {
                continue;
            }
            let test = &base.tests[child.test as usize];
            situation.split(context, test, &branch.candidates, |candidates, degree| {
                let mut grown = Branch { node: index, candidates, shortfalls: branch.shortfalls };
                let mut reachable = at_best;
                if degree < Degree::FULL {
                    let place = usize::from(child.depth) - 1;
                    grown.shortfalls[place] = degree.shortfall();
                    let shortfall = u32::from(degree.shortfall());
                    let share = u32::from(child.least_shares[place]);
                    reachable = bound(lost + share * shortfall, missed + shortfall);
                    if !self.could_improve(reachable, child.kinds) {
                        return;
                    }
                }
                self.queue(grown, reachable);
            });
        }
    }

    fn queue(&mut self, branch: Branch, bound: f32) {
        let mut waiting = Waiting { bound, branch: self.branches.len() as u32 };
        self.branches.push(branch);
        match &mut self.next {
            None => self.next = Some(waiting),
            Some(next) => {
                if waiting > *next {
                    std::mem::swap(next, &mut waiting);
                }
                self.set_aside.push(waiting);
            }
        }
    }
}

/// The weight that is surely lost, and the perceptions missed, in the tree's fixed-point units.
fn losses(shares: &[u8; MAX_PERCEPTIONS], shortfalls: &[u8; MAX_PERCEPTIONS]) -> (u32, u32) {
    // The shares on one path sum to at most 255, so sixteen bits hold the products' sum.
    let products = shares.iter().zip(shortfalls).map(|(&a, &b)| u16::from(a) * u16::from(b));
    let missed = shortfalls.iter().map(|&shortfall| u32::from(shortfall)).sum();
    (products.sum::<u16>().into(), missed)
}
