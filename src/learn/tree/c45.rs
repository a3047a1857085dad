//! Quinlan's C4.5, as Weka's J48 has it by default, for attributes with few values.

use std::f64::consts::LN_2;

/// The fewest instances that two branches of a test must each have.
const FEWEST: f64 = 2.0;
/// The confidence factor of pruning, and its deviate of the normal distribution.
const CONFIDENCE: f64 = 0.25;
const DEVIATE: f64 = 0.674_489_75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attribute {
    /// One of so many labels.
    Nominal(usize),
    Numeric,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instance {
    pub values: Vec<u8>,
    pub class: usize,
}

/// A branch for each label, or two: at most the threshold, and above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Test {
    pub attribute: usize,
    pub threshold: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    /// The training instances that came here, by class.
    pub counts: Vec<f64>,
    pub split: Option<(Test, Vec<Node>)>,
}

/// What is to be learned, and how.
#[derive(Clone, Copy)]
pub(super) struct Learner<'a> {
    pub attributes: &'a [Attribute],
    pub classes: usize,
    pub prunes: bool,
}

fn total(counts: &[f64]) -> f64 {
    counts.iter().sum()
}

/// The bits that it takes to tell these apart, over all instances.
fn bits(counts: impl Iterator<Item = f64> + Clone) -> f64 {
    let spread = |count: f64| if count > 0.0 { count * count.ln() / LN_2 } else { 0.0 };
    spread(counts.clone().sum()) - counts.map(spread).sum::<f64>()
}

fn bits_in(branches: &[Vec<f64>]) -> f64 {
    branches.iter().map(|counts| bits(counts.iter().copied())).sum()
}

/// The commonest class; of equals, the first.
pub(super) fn likeliest(counts: &[f64]) -> usize {
    (0..counts.len()).rev().max_by(|&a, &b| counts[a].total_cmp(&counts[b])).unwrap_or(0)
}

fn errors(counts: &[f64]) -> f64 {
    total(counts) - counts[likeliest(counts)]
}

/// The upper confidence limit of the errors that a leaf will make.
pub(super) fn feared_errors(counts: &[f64]) -> f64 {
    let (all, wrong) = (total(counts), errors(counts));
    if wrong == 0.0 {
        return if all > 0.0 { all * (1.0 - CONFIDENCE.powf(1.0 / all)) } else { 0.0 };
    }
    let (rate, square) = ((wrong + 0.5) / all, DEVIATE * DEVIATE);
    let doubt = DEVIATE * (rate * (1.0 - rate) / all + square / (4.0 * all * all)).sqrt();
    all * (rate + square / (2.0 * all) + doubt) / (1.0 + square / all)
}

impl Test {
    fn branch(self, values: &[u8]) -> usize {
        let value = values[self.attribute];
        self.threshold.map_or(value.into(), |threshold| (value > threshold).into())
    }

    fn divide<'a>(self, data: &[&'a Instance], branches: usize) -> Vec<Vec<&'a Instance>> {
        let mut parts = vec![Vec::new(); branches];
        data.iter().for_each(|&instance| parts[self.branch(&instance.values)].push(instance));
        parts
    }
}

impl Node {
    /// The counts at the leaf that these values reach, or at its parent if nothing came there.
    pub(super) fn counts_for(&self, values: &[u8]) -> &[f64] {
        let child = self.split.as_ref().map(|(test, children)| &children[test.branch(values)]);
        child
            .filter(|child| total(&child.counts) > 0.0)
            .map_or(&self.counts, |it| it.counts_for(values))
    }

    fn over_leaves(&self, of: fn(&[f64]) -> f64) -> f64 {
        match &self.split {
            Some((_, children)) => children.iter().map(|child| child.over_leaves(of)).sum(),
            None => of(&self.counts),
        }
    }
}

impl Learner<'_> {
    pub(super) fn learn(&self, data: &[&Instance]) -> Node {
        let mut root = self.grow(data);
        if self.prunes {
            self.prune(&mut root, data);
        }
        root
    }

    fn counts(&self, data: &[&Instance]) -> Vec<f64> {
        let mut counts = vec![0.0; self.classes];
        data.iter().for_each(|instance| counts[instance.class] += 1.0);
        counts
    }

    /// The best test of one attribute, with its gain and the bits that its branches cost.
    fn test(
        &self,
        attribute: usize,
        data: &[&Instance],
        counts: &[f64],
    ) -> Option<(Test, f64, f64)> {
        let values =
            data.iter().map(|instance| usize::from(instance.values[attribute]) + 1).max()?;
        let mut by_value = vec![vec![0.0; self.classes]; values];
        data.iter().for_each(|it| by_value[usize::from(it.values[attribute])][it.class] += 1.0);
        let judged = |threshold, branches: &[Vec<f64>]| {
            let gain = bits(counts.iter().copied()) - bits_in(branches);
            (Test { attribute, threshold }, gain, bits(branches.iter().map(|branch| total(branch))))
        };
        if let Attribute::Nominal(_) = self.attributes[attribute] {
            let filled = by_value.iter().filter(|branch| total(branch) >= FEWEST);
            return (filled.count() >= 2).then(|| judged(None, &by_value));
        }
        let fewest = (0.1 * total(counts) / self.classes as f64).clamp(FEWEST, 25.0);
        let (mut sides, mut tests) = ([vec![0.0; self.classes], counts.to_vec()], Vec::new());
        for (value, here) in by_value.iter().enumerate().filter(|(_, here)| total(here) > 0.0) {
            for (class, count) in here.iter().enumerate() {
                sides[0][class] += count;
                sides[1][class] -= count;
            }
            if sides.iter().all(|side| total(side) >= fewest) {
                tests.push(judged(Some(value as u8), &sides));
            }
        }
        let (test, gain, cost) = *tests.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
        // Naming one threshold among many costs bits too.
        Some((test, gain - (tests.len() as f64).log2(), cost)).filter(|it| it.1 > 1e-6)
    }

    /// Of the tests with at least average gain, it takes the one with the best gain ratio.
    fn grow(&self, data: &[&Instance]) -> Node {
        let counts = self.counts(data);
        let attributes = 0..if errors(&counts) > 0.0 { self.attributes.len() } else { 0 };
        let mut tests: Vec<_> = attributes.filter_map(|it| self.test(it, data, &counts)).collect();
        let average = tests.iter().map(|test| test.1).sum::<f64>() / tests.len() as f64;
        tests.retain(|&(_, gain, _)| gain > 1e-6 && gain >= average - 1e-3 * total(&counts));
        let best = tests.iter().rev().max_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2)));
        let split = best.map(|&(test, ..)| {
            let branches = match self.attributes[test.attribute] {
                Attribute::Nominal(labels) => labels,
                Attribute::Numeric => 2,
            };
            (test, test.divide(data, branches).iter().map(|part| self.grow(part)).collect())
        });
        let mut node = Node { counts, split };
        if node.over_leaves(errors) >= errors(&node.counts) {
            node.split = None;
        }
        node
    }

    /// The same tests, with the counts that other data gives them.
    fn refilled(&self, node: &Node, data: &[&Instance]) -> Node {
        let split = node.split.as_ref().map(|(test, children)| {
            let parts = test.divide(data, children.len());
            (*test, children.iter().zip(parts).map(|(it, part)| self.refilled(it, &part)).collect())
        });
        Node { counts: self.counts(data), split }
    }

    /// Puts a leaf, or the largest branch, in the place of a subtree that promises no better.
    fn prune(&self, node: &mut Node, data: &[&Instance]) {
        let Some((test, children)) = &mut node.split else { return };
        let parts = test.divide(data, children.len());
        children.iter_mut().zip(&parts).for_each(|(child, part)| self.prune(child, part));
        let sizes: Vec<_> = parts.iter().map(|part| part.len() as f64).collect();
        let raised = self.refilled(&children[likeliest(&sizes)], data);
        let [as_it_is, if_raised] = [&*node, &raised].map(|tree| tree.over_leaves(feared_errors));
        if feared_errors(&node.counts) <= as_it_is.min(if_raised) + 0.1 {
            node.split = None;
        } else if if_raised <= as_it_is + 0.1 {
            *node = raised;
            self.prune(node, data);
        }
    }
}
