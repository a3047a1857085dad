use proptest::{collection::vec, prelude::*};

use super::{c45::*, evaluate::areas, *};
use crate::{
    agent::imitation::{Imitator, Percepts},
    files::Source,
};

/// Quinlan's days for golf: outlook (sunny, overcast, rain), temperature, humidity, wind, and play.
const DAYS: [[u8; 5]; 14] = [
    [0, 85, 85, 0, 0],
    [0, 80, 90, 1, 0],
    [1, 83, 86, 0, 1],
    [2, 70, 96, 0, 1],
    [2, 68, 80, 0, 1],
    [2, 65, 70, 1, 0],
    [1, 64, 65, 1, 1],
    [0, 72, 95, 0, 0],
    [0, 69, 70, 0, 1],
    [2, 75, 80, 0, 1],
    [0, 75, 70, 1, 1],
    [1, 72, 90, 1, 1],
    [1, 81, 75, 0, 1],
    [2, 71, 91, 1, 0],
];

#[test]
fn the_golf_days_give_quinlans_tree() {
    let data = DAYS.map(|day| Instance { values: day[..4].to_vec(), class: day[4].into() });
    let attributes =
        &[Attribute::Nominal(3), Attribute::Numeric, Attribute::Numeric, Attribute::Nominal(2)];
    let tree = Learner { attributes, classes: 2, prunes: true }.learn(&data.each_ref());
    let (root, outlooks) = tree.split.as_ref().unwrap();
    let tests: Vec<_> =
        outlooks.iter().map(|it| it.split.as_ref().map(|(test, _)| test.attribute)).collect();
    assert_eq!((root.attribute, tests), (0, vec![Some(2), None, Some(3)]));
    assert!(data.iter().all(|day| likeliest(tree.counts_for(&day.values)) == day.class));
}

#[test]
fn a_leaf_is_expected_to_err_more_than_it_did() {
    assert!((feared_errors(&[6.0, 0.0]) - 1.238).abs() < 1e-3);
    assert!((feared_errors(&[15.0, 1.0]) - 2.476).abs() < 1e-2);
}

#[test]
fn the_areas_are_those_worked_out_by_hand() {
    let [roc, prc] = areas(vec![(0.9, true), (0.8, false), (0.7, true), (0.1, false)]);
    assert!((roc - 0.75).abs() < 1e-9 && (prc - 5.0 / 6.0).abs() < 1e-9, "{roc} {prc}");
    assert_eq!(areas(vec![(0.5, true), (0.5, false)]), [0.5, 0.5]);
}

fn trace(labels: [u8; 3], degree: u8, choice: Choice) -> Trace {
    let mut percepts = Percepts::default();
    for (percept, label) in percepts.iter_mut().zip(labels) {
        (percept.label, percept.degree) = (label, degree);
    }
    Trace { percepts, choice }
}

#[test]
fn pruning_drops_the_slips_and_the_sentences_name_the_habit() {
    use rand::{RngExt, SeedableRng};
    let mut dice = crate::body::Dice::seed_from_u64(4);
    let traces = (0..600).map(|_| {
        let labels = [0; 3].map(|_| dice.random_range(0..3));
        let is_safe = (labels[0] == 0) != dice.random_bool(0.15);
        trace(
            labels,
            dice.random_range(50..=100),
            if is_safe { Choice::PassBack } else { Choice::CarryForward },
        )
    });
    let traces: Vec<_> = traces.collect();
    let pruned = Imitation::learn(&traces, Task::Two, true).unwrap();
    assert_eq!(pruned.rules.iter().map(|rule| rule.when.len()).max(), Some(1));
    assert!((0.8..0.9).contains(&pruned.evaluation.accuracy), "{:?}", pruned.evaluation);
    assert!(
        pruned
            .habits
            .iter()
            .any(|it| it.starts_with("When he is tightly pressed, he mostly keeps it safe")),
        "{:?}",
        pruned.habits
    );
    assert!(Imitation::learn(&traces[..FOLDS - 1], Task::Two, true).is_none());
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn a_trees_file_has_exactly_one_rule_for_each_decision(
        decisions in vec(([0..3_u8, 0..3_u8, 0..3_u8], 50..=100_u8, 0..Choice::VARIANTS.len()), FOLDS..80),
        prunes: bool,
    ) {
        let traces: Vec<_> = decisions.iter().map(|&(labels, degree, it)| trace(labels, degree, Choice::VARIANTS[it])).collect();
        let text = Imitation::learn(&traces, Task::All, prunes).unwrap().text(&[9]);
        let rules = Imitator::read(&Source { path: "tree.ron".into(), text }).unwrap().rules;
        for rule in &rules {
            let fitting = traces.iter().filter(|it| rule.when.iter().all(|test| test.holds(&it.percepts)));
            prop_assert_eq!(fitting.count() as u32, rule.seen);
        }
        prop_assert_eq!(rules.iter().map(|rule| rule.seen).sum::<u32>() as usize, traces.len());
    }
}
