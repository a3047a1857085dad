//! The priority tree: a flat trie keyed by whole perceptions, with what bounds a score.

use std::ops::Range;

use super::{
    Case, CaseId, MAX_PERCEPTIONS,
    base::{Filing, TestId},
};

/// Shares of a case's weight are stored in these parts, rounded down.
pub(super) const SHARE_PARTS: f32 = 255.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// The test on the way in. The root has none.
    pub test: TestId,
    pub children: Range<u32>,
    /// The cases that end here, as a range of [`Tree::cases`].
    pub ending: Range<u32>,
    /// The kinds of the cases here and below, one bit each.
    pub kinds: u32,
    /// The most weighted perceptions in any case here or below.
    pub longest: u8,
    /// The greatest merit of any case here or below, or 1 if that is more.
    pub boost: f32,
    /// Weighted perceptions on the way here, this node's included.
    pub depth: u8,
    /// For each of those, the least share of its weight that any case here or below gives it.
    /// Keeping these per node, not per arc, is what keeps bounds tight when weights vary.
    pub least_shares: [u8; MAX_PERCEPTIONS],
}

/// The root is node 0, and siblings lie side by side.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// All cases, sorted by path.
    pub cases: Vec<CaseId>,
}

impl Tree {
    pub(super) fn new<S>(cases: &[Case<S>], filings: &[Filing]) -> Self {
        let mut order: Vec<_> = (0..cases.len() as u32).map(CaseId).collect();
        order.sort_by_key(|id| &filings[id.0 as usize].path);
        let mut tree = Self { nodes: vec![Node::default()], cases: order };
        tree.grow(0, 0, 0..cases.len(), (cases, filings));
        tree.nodes.shrink_to_fit();
        tree
    }

    /// The cases that end at a node or below it.
    pub(super) fn cases_below(&self, node: &Node) -> &[CaseId] {
        let mut last = node;
        while let Some(child) = last.children.clone().next_back() {
            last = &self.nodes[child as usize];
        }
        &self.cases[node.ending.start as usize..last.ending.end as usize]
    }

    /// Fills in the node that the cases in `span` reach after `steps` tests.
    fn grow<S>(
        &mut self,
        at: usize,
        steps: usize,
        span: Range<usize>,
        base: (&[Case<S>], &[Filing]),
    ) {
        let (cases, filings) = base;
        let next_test = |id: &CaseId| filings[id.0 as usize].path.get(steps).copied();
        let mut node = Node { least_shares: [u8::MAX; MAX_PERCEPTIONS], ..self.nodes[at].clone() };
        node.ending = span.start as u32..span.start as u32;
        let first_child = self.nodes.len();
        let mut spans = Vec::new();
        let mut start = span.start;
        for group in self.cases[span].chunk_by(|a, b| next_test(a) == next_test(b)) {
            let case = &cases[group[0].0 as usize];
            match next_test(&group[0]) {
                Some(test) => {
                    let depth = (steps + 1).saturating_sub(case.guards.len()) as u8;
                    self.nodes.push(Node { test, depth, ..Node::default() });
                    spans.push(start..start + group.len());
                }
                None => {
                    node.ending.end += group.len() as u32;
                    for id in group {
                        node.cover(&Node::of_case(&cases[id.0 as usize]));
                    }
                }
            }
            start += group.len();
        }
        node.children = first_child as u32..self.nodes.len() as u32;
        for (child, span) in (first_child..).zip(spans) {
            self.grow(child, steps + 1, span, base);
            node.cover(&self.nodes[child]);
        }
        self.nodes[at] = node;
    }
}

impl Node {
    fn of_case<S>(case: &Case<S>) -> Self {
        let total: f32 = case.perceptions.iter().map(|(_, weight)| weight).sum();
        let mut least_shares = [0; MAX_PERCEPTIONS];
        for (share, (_, weight)) in least_shares.iter_mut().zip(&case.perceptions) {
            // The slack keeps a bound above the true score whatever the rounding.
            *share = (weight / total * SHARE_PARTS - 0.01) as u8;
        }
        let longest = case.perceptions.len() as u8;
        let boost = case.merit.max(1.0);
        Self { kinds: 1 << case.kind.0, longest, boost, least_shares, ..Self::default() }
    }

    /// Widens this node's bounds to hold for `other` too.
    fn cover(&mut self, other: &Self) {
        self.kinds |= other.kinds;
        self.boost = self.boost.max(other.boost);
        self.longest = self.longest.max(other.longest);
        for (least, &share) in self.least_shares.iter_mut().zip(&other.least_shares) {
            *least = share.min(*least);
        }
    }
}
