//! Random bases and situations, with guards, graded labels, unknowns and relations.

use std::collections::BTreeSet;

use proptest::{collection::vec, option, prelude::*};

use super::*;

const PREDICATES: u8 = 4;
const LABELS: u8 = 3;
const KINDS: u8 = 3;
const AGENTS: u8 = 3;
/// Slots below this may be individuals. It is itself a fixed object.
const OBJECT: Slot = Slot(5);

#[derive(Clone, Debug)]
struct Problem {
    cases: Vec<Case<()>>,
    measure: Measure,
    facts: Facts,
}

fn perception() -> impl Strategy<Value = Perception> {
    let term = || {
        prop_oneof![
            3 => (0..AGENTS).prop_map(|agent| Term::Agent(Agent(agent))),
            1 => Just(Term::Fixed(OBJECT)),
            1 => Just(Term::UNUSED),
        ]
    };
    (0..PREDICATES, term(), term(), 1u8..1 << LABELS).prop_map(|(predicate, a, b, labels)| {
        let terms = [a, if a == b { Term::UNUSED } else { b }];
        Perception { predicate: PredicateId(predicate), terms, labels: Labels(labels) }
    })
}

/// Cases draw on a small stock of perceptions, so that they share paths in the tree.
fn cases() -> impl Strategy<Value = Vec<Case<()>>> {
    const STOCK: usize = 8;
    let weighted = vec((0..STOCK, 0.01f32..5.0), 1..7);
    let picks = vec(
        (vec(0..STOCK, 0..3), weighted, 0..KINDS, prop_oneof![Just(1.0), 0.5f32..MOST_MERIT]),
        0..24,
    );
    (vec(perception(), STOCK), picks).prop_map(|(stock, picks)| {
        let cases = picks.into_iter().map(|(guards, weighted, kind, merit)| Case {
            guards: guards.into_iter().map(|pick| stock[pick]).collect(),
            perceptions: weighted.into_iter().map(|(pick, weight)| (stock[pick], weight)).collect(),
            kind: Kind(kind),
            merit,
            solution: (),
        });
        cases.collect()
    })
}

fn measure() -> impl Strategy<Value = Measure> {
    let likeness = [0u8..100, 0..1, 0..100].prop_map(|degrees| {
        let mut likeness = Likeness::identity();
        for ((wanted, seen), degree) in [(0, 1), (1, 2), (2, 1)].into_iter().zip(degrees) {
            likeness.0[wanted][seen] = Degree(degree);
        }
        likeness
    });
    let each = usize::from(PREDICATES);
    (0.0f32..=1.0, 6u8..13, vec(0..PREDICATES, each), vec(likeness, each)).prop_map(
        |(alpha, situation_size, ranks, likeness)| Measure {
            alpha,
            situation_size,
            ranks,
            likeness,
        },
    )
}

fn facts() -> impl Strategy<Value = Facts> {
    let slots = || (0..=OBJECT.0).map(Slot).chain([Slot::UNUSED]);
    let questions: Vec<_> = (0..PREDICATES)
        .flat_map(|p| slots().flat_map(move |a| slots().map(move |b| (PredicateId(p), a, b))))
        .collect();
    let answers = vec(option::weighted(0.85, 0..LABELS), questions.len());
    (0..OBJECT.mask(), answers).prop_map(move |(individuals, answers)| {
        let known = questions.iter().zip(answers).filter_map(|(&q, a)| Some((q, Label(a?))));
        Facts { individuals, labels: known.collect() }
    })
}

fn problem() -> impl Strategy<Value = Problem> {
    (cases(), measure(), facts()).prop_map(|(cases, measure, facts)| Problem {
        cases,
        measure,
        facts,
    })
}

impl Problem {
    fn base(&self) -> CaseBase<()> {
        CaseBase::new(self.cases.clone(), self.measure.clone())
    }

    /// The paper's equation 1, or `None` if the binding is not one to one or a guard fails.
    fn similarity(&self, case: &Case<()>, binding: &Binding) -> Option<f32> {
        let mut free = self.facts.individuals;
        for agent in case.claims().flat_map(Perception::agents).collect::<BTreeSet<_>>() {
            let slot = binding[usize::from(agent.0)].filter(|slot| free & slot.mask() != 0)?;
            free &= !slot.mask();
        }
        let seen = |claim: &Perception| {
            let [first, second] = claim.terms.map(|term| term.under(binding));
            self.facts.labels.get(&(claim.predicate, first?, second?)).copied()
        };
        let holds = |guard: &Perception| seen(guard).is_some_and(|l| guard.labels.contains(l));
        if !case.guards.iter().all(holds) {
            return None;
        }
        let (mut matched_weight, mut total_weight, mut matched) = (0.0, 0.0, 0.0);
        for (claim, weight) in &case.perceptions {
            let likeness = &self.measure.likeness[usize::from(claim.predicate.0)].0;
            let wanted = (0..LABELS).filter(|&label| claim.labels.contains(Label(label)));
            let degree = wanted
                .filter_map(|label| Some(likeness[usize::from(label)][usize::from(seen(claim)?.0)]))
                .fold(0.0, |most, degree| degree.share().max(most));
            matched_weight += weight * degree;
            total_weight += weight;
            matched += degree;
        }
        let size = f32::from(self.measure.situation_size);
        Some(
            case.merit * matched_weight / total_weight
                * (1.0 - self.measure.alpha * (size - matched) / size),
        )
    }

    /// The best score among the cases of one kind, or of all, by trying every binding.
    fn brute_force(&self, kind: Option<Kind>) -> Option<f32> {
        let slots = || (0..OBJECT.0).map(|slot| Some(Slot(slot)));
        let bindings = || {
            slots().flat_map(|a| slots().flat_map(move |b| slots().map(move |c| [a, b, c, None])))
        };
        let cases = self.cases.iter().filter(|case| kind.is_none_or(|kind| case.kind == kind));
        cases
            .flat_map(|case| bindings().filter_map(|binding| self.similarity(case, &binding)))
            .reduce(f32::max)
    }
}

fn agree(found: Option<&Found>, expected: Option<f32>) -> bool {
    match (found, expected) {
        (Some(found), Some(expected)) => close(found.score, expected),
        (found, expected) => found.is_none() && expected.is_none(),
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn tree_scan_and_brute_force_give_one_best_score(problem in problem(), margin in 0.0f32..0.3) {
        let (base, expected) = (problem.base(), problem.brute_force(None));
        let scanned = problem.facts.scan(&base);
        prop_assert!(agree(scanned.as_ref(), expected));
        for margin in [0.0, margin] {
            let search = problem.facts.search(&base, margin, UNLIMITED);
            prop_assert_eq!(search.best().map(|best| best.score), scanned.map(|best| best.score));
        }
    }

    #[test]
    fn every_kind_within_the_margin_gives_its_best(problem in problem(), margin in 0.0f32..0.3) {
        let (base, best) = (problem.base(), problem.brute_force(None).unwrap_or(0.0));
        for margin in [margin, 1.0] {
            let search = problem.facts.search(&base, margin, UNLIMITED);
            for kind in (0..KINDS).map(Kind) {
                let expected = problem.brute_force(Some(kind));
                if margin == 1.0 || expected.is_some_and(|score| score > best - margin + 1e-5) {
                    let found = search.ranking().find(|found| base[found.case].kind == kind);
                    prop_assert!(agree(found, expected), "{found:?} against {expected:?}");
                }
            }
        }
    }

    #[test]
    fn an_answer_is_true_of_its_binding_whenever_it_is_taken(problem in problem(), work in 0u32..300) {
        for found in problem.facts.search(&problem.base(), 1.0, Work(work)).ranking() {
            let case = &problem.cases[found.case.0 as usize];
            prop_assert!(agree(Some(found), problem.similarity(case, &found.binding)));
        }
    }

    #[test]
    fn more_work_is_never_worse_and_the_bound_always_holds(problem in problem()) {
        let (base, last) = (problem.base(), problem.brute_force(None).unwrap_or(0.0));
        let mut before = None;
        for work in (0..24).map(|step| step * step) {
            let search = problem.facts.search(&base, 0.05, Work(work));
            let score = search.best().map(|best| best.score);
            prop_assert!(score >= before);
            prop_assert!(search.upper_bound() >= last - 1e-5);
            before = score;
        }
    }

    #[test]
    fn a_search_stopped_and_resumed_ends_the_same(problem in problem(), slice in 1u32..20) {
        let (base, mut facts) = (problem.base(), &problem.facts);
        let (mut search, mut situation) = (Search::default(), Situation::default());
        search.start(&facts, 0.1);
        while !search.is_finished() {
            (search, situation) = (search.clone(), situation.clone());
            let limit = Work(situation.work().0 + slice);
            search.advance(&base, &mut situation, &mut facts, limit);
        }
        prop_assert!(search.ranking().eq(facts.search(&base, 0.1, UNLIMITED).ranking()));
    }
}
