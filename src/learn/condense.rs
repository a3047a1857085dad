//! Condenses a large base: cases with one plan and the same guards are merged where they are alike.

use std::collections::{BTreeMap, BinaryHeap, HashMap};

use crate::{
    agent::cases::{FootballCase, Record, Solution},
    cbr::{Labels, MAX_LABELS, Measure, Perception, PredicateId, Term},
};

/// A merged perception has the commonest labels, up to this share of its cases.
const COVERED: f32 = 0.85;

type Question = (PredicateId, [Term; 2]);
type Group<'a> = Vec<&'a FootballCase>;

/// How some cases answer one question. Each counts as often as it was shown.
#[derive(Default)]
struct Tally {
    by_label: [f32; MAX_LABELS],
    cases: f32,
    weight: f32,
}

fn times(case: &FootballCase) -> u32 {
    case.solution.shown.max(1)
}

fn tallies(group: &Group) -> BTreeMap<Question, Tally> {
    let mut all = BTreeMap::<_, Tally>::new();
    for case in group {
        for (claim, weight) in &case.perceptions {
            let (tally, times) = (all.entry(claim.question()).or_default(), times(case) as f32);
            claim.labels.each().for_each(|label| tally.by_label[usize::from(label.0)] += times);
            tally.cases += times;
            tally.weight += times * weight;
        }
    }
    all
}

impl Tally {
    fn commonest(&self) -> Vec<u8> {
        let mut labels = Vec::from_iter(0..MAX_LABELS as u8);
        labels.sort_by(|&a, &b| {
            self.by_label[usize::from(b)].total_cmp(&self.by_label[usize::from(a)])
        });
        labels
    }

    /// The weight that its cases put on labels other than the commonest.
    fn discord(&self) -> f32 {
        self.weight * (1.0 - self.by_label[usize::from(self.commonest()[0])] / self.cases)
    }

    fn labels(&self) -> Labels {
        let (mut labels, mut left) = (0, COVERED * self.by_label.iter().sum::<f32>());
        for label in self.commonest() {
            if left > 0.0 {
                labels |= 1 << label;
                left -= self.by_label[usize::from(label)];
            }
        }
        Labels(labels)
    }
}

/// The cases that have the commonest label of the question that they disagree on most, and the rest.
fn halves<'a>(group: &Group<'a>) -> Option<(Group<'a>, Group<'a>)> {
    let tallies = tallies(group);
    let (question, tally) =
        tallies.iter().max_by(|a, b| a.1.discord().total_cmp(&b.1.discord()))?;
    let label = crate::cbr::Label(tally.commonest()[0]);
    let has_it = |claim: &Perception| claim.question() == *question && claim.labels.contains(label);
    let halves: (Group, Group) =
        group.iter().partition(|case| case.perceptions.iter().any(|it| has_it(&it.0)));
    (!halves.0.is_empty() && !halves.1.is_empty()).then_some(halves)
}

fn merged(group: &Group, measure: &Measure) -> FootballCase {
    let &[first, _, ..] = &group[..] else { return group[0].clone() };
    let shown = group.iter().fold(0_u32, |sum, case| sum.saturating_add(times(case)));
    let mean = |of: &dyn Fn(&FootballCase) -> f32| {
        group.iter().map(|case| of(case) * times(case) as f32).sum::<f32>() / shown as f32
    };
    let perceptions = tallies(group).into_iter().map(|((predicate, terms), tally)| {
        let labels = tally.labels();
        // What takes many labels to cover says less.
        let weight = tally.weight / shown as f32 / (labels.0.count_ones() as f32).sqrt();
        (
            Perception { predicate, terms, labels },
            ((weight * 100.0).round() / 100.0).clamp(0.01, 1000.0),
        )
    });
    let mut perceptions: Vec<_> = perceptions.collect();
    perceptions.sort_by(|a, b| b.1.total_cmp(&a.1));
    perceptions.truncate(group.iter().map(|case| case.perceptions.len()).max().unwrap_or(1));
    let record = group.iter().map(|case| case.solution.record).fold(Record::default(), Record::and);
    let solution = Solution { shown, record, ..first.solution.clone() };
    let mut case = FootballCase::of(first.guards.clone(), perceptions, solution);
    let best_score =
        mean(&|case| case.solution.precedence * measure.at_best(case.perceptions.len()));
    case.set_precedence(best_score / measure.at_best(case.perceptions.len()));
    case
}

/// At most `most` cases, unless there are more plans and sets of guards than that.
pub(crate) fn condense(
    cases: &[FootballCase],
    most: usize,
    measure: &Measure,
) -> Vec<FootballCase> {
    if cases.len() <= most {
        return cases.to_vec();
    }
    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for case in cases {
        let place = *places.entry((case.solution.in_words(), &case.guards)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(case);
    }
    let mut largest: BinaryHeap<_> = groups.iter().map(Vec::len).zip(0..).collect();
    while groups.len() < most
        && let Some((_, place)) = largest.pop()
    {
        if let Some((one, other)) = halves(&groups[place]) {
            largest.extend([(one.len(), place), (other.len(), groups.len())]);
            groups[place] = one;
            groups.push(other);
        }
    }
    let mut names = HashMap::<_, u32>::new();
    let named = groups.iter().map(|group| {
        let mut case = merged(group, measure);
        let count = names
            .entry(case.solution.name.to_lowercase())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        if *count > 1 {
            case.solution.name += &format!(" ({count})");
        }
        case
    });
    named.collect()
}
