//! The paper's own search, kept for comparison: breadth first, and pruned at any failed arc.
//!
//! A pruned case keeps the value of the perceptions that held before the failure, so it gets
//! nothing for later ones that equation 1 would count.

use std::collections::VecDeque;

use super::{CaseBase, CaseId, Context, Degree, MAX_AGENTS, MAX_PERCEPTIONS, Situation, Work};

/// A node all of whose tests held, guards and at least one weighted perception among them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reached(u32);

/// Tells `reached` of each such node, with the work until then.
pub(crate) fn walk<S>(
    base: &CaseBase<S>,
    situation: &mut Situation,
    context: &mut impl Context,
    mut reached: impl FnMut(Reached, Work),
) {
    let mut queue = VecDeque::from([(0, [context.individuals(); MAX_AGENTS])]);
    while let Some((node, candidates)) = queue.pop_front() {
        for index in base.tree.nodes[node as usize].children.clone() {
            situation.work.0 += 1;
            let (child, waiting) = (&base.tree.nodes[index as usize], queue.len());
            situation.split(
                context,
                &base.tests[child.test as usize],
                &candidates,
                |group, degree| {
                    if degree == Degree::FULL {
                        queue.push_back((index, group));
                    }
                },
            );
            if queue.len() > waiting && child.depth > 0 {
                reached(Reached(index), situation.work);
            }
        }
    }
}

impl Reached {
    /// Every case at or below the node, valued by the paper's equation 4.
    pub(crate) fn values<S>(self, base: &CaseBase<S>) -> impl Iterator<Item = (CaseId, f32)> {
        let node = &base.tree.nodes[self.0 as usize];
        let mut degrees = [Degree::NONE; MAX_PERCEPTIONS];
        degrees[..node.depth.into()].fill(Degree::FULL);
        let below = base.tree.cases_below(node).iter();
        below.map(move |&id| (id, base.measure().score(&base[id].perceptions, &degrees)))
    }
}
