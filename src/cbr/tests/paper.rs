//! Figures 5 and 6 of the anytime retrieval paper.

use super::*;

const HAS_BALL: PredicateId = PredicateId(0);
const PARTNER: PredicateId = PredicateId(1);
const DISTANCE: PredicateId = PredicateId(2);
const ME: Slot = Slot(20);
const BALL: Slot = Slot(21);
const A: Term = Term::Agent(Agent(0));
const B: Term = Term::Agent(Agent(1));
const CLOSE: Label = Label(0);
const LONG: Label = Label(2);

fn has_ball(holds: bool) -> Perception {
    let labels = Labels::only(Label(holds.into()));
    Perception { predicate: HAS_BALL, terms: [Term::Fixed(ME), Term::UNUSED], labels }
}

fn partner(agent: Term, holds: bool) -> Perception {
    let labels = Labels::only(Label(holds.into()));
    Perception { predicate: PARTNER, terms: [agent, Term::UNUSED], labels }
}

fn long_from_ball(agent: Term) -> Perception {
    let labels = Labels::only(LONG);
    Perception { predicate: DISTANCE, terms: [Term::Fixed(BALL), agent], labels }
}

fn base(cases: &[&[(Perception, f32)]]) -> CaseBase<()> {
    let cases = cases.iter().zip(0..).map(|(perceptions, kind)| Case {
        guards: Vec::new(),
        perceptions: perceptions.to_vec(),
        kind: Kind(kind),
        merit: 1.0,
        solution: (),
    });
    let likeness = vec![Likeness::identity(); 3];
    CaseBase::new(
        cases.collect(),
        Measure { alpha: 0.5, situation_size: 3, ranks: vec![0, 1, 2], likeness },
    )
}

/// Whether he has the ball, and for each other player his team and his distance from the ball.
fn facts(has_ball: bool, others: &[(bool, Label)]) -> Facts {
    let mut labels = BTreeMap::from([((HAS_BALL, ME, Slot::UNUSED), Label(has_ball.into()))]);
    for (&(is_partner, distance), slot) in others.iter().zip((0..).map(Slot)) {
        labels.insert((PARTNER, slot, Slot::UNUSED), Label(is_partner.into()));
        labels.insert((DISTANCE, BALL, slot), distance);
    }
    Facts { individuals: (1 << others.len()) - 1, labels }
}

fn figure_5() -> [(Perception, f32); 3] {
    [(has_ball(false), 0.3), (partner(A, true), 0.7), (long_from_ball(A), 0.45)]
}

fn figure_6() -> CaseBase<()> {
    base(&[
        &figure_5(),
        &[(has_ball(true), 1.0), (partner(B, true), 1.0)],
        &[(long_from_ball(B), 1.0), (partner(A, false), 1.0), (has_ball(false), 1.0)],
    ])
}

#[test]
fn the_case_of_figure_5_matches_its_instance_wholly() {
    let search = facts(false, &[(true, LONG)]).search(&base(&[&figure_5()]), 0.0, UNLIMITED);
    let best = search.best().unwrap();
    assert_eq!((best.score, best.binding[0]), (1.0, Some(Slot(0))));
}

#[test]
fn a_failed_perception_costs_its_weight_and_does_not_prune_the_case() {
    let search = facts(true, &[(true, LONG)]).search(&base(&[&figure_5()]), 0.0, UNLIMITED);
    assert!(close(search.best().unwrap().score, 1.15 / 1.45 * (1.0 - 0.5 / 3.0)));
}

#[test]
fn the_tree_of_figure_6_stores_a_shared_perception_once() {
    assert_eq!(figure_6().stored_perceptions(), 7);
}

#[test]
fn the_tree_of_figure_6_answers_as_the_scan_does() {
    let base = figure_6();
    for (facts, winner) in [
        (facts(false, &[(false, CLOSE), (true, LONG)]), 0),
        (facts(true, &[(false, CLOSE), (true, CLOSE)]), 1),
        (facts(false, &[(false, CLOSE), (false, LONG)]), 2),
    ] {
        let found = facts.search(&base, 0.0, UNLIMITED).best().copied();
        assert_eq!(found.map(|found| found.case), Some(CaseId(winner)));
        assert_eq!(found, facts.scan(&base));
    }
}

#[test]
fn two_agents_never_bind_one_player() {
    let base = base(&[&[(partner(A, false), 1.0), (long_from_ball(B), 1.0)]]);
    assert_eq!(facts(false, &[(false, LONG)]).search(&base, 0.0, UNLIMITED).best(), None);
}

#[test]
fn the_empty_base_finishes_with_no_answer() {
    let search = facts(false, &[(true, LONG)]).search(&base(&[]), 1.0, UNLIMITED);
    assert!(search.is_finished() && search.best().is_none());
}
