//! How well a tree foretells decisions that it has not seen: stratified cross-validation.

use rand::{SeedableRng, seq::SliceRandom};
use rayon::prelude::*;
use serde::Serialize;

use super::c45::{Instance, Learner, likeliest};
use crate::body::Dice;

pub(crate) const FOLDS: usize = 10;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Evaluation {
    pub accuracy: f64,
    /// The accuracy of always naming the commonest class.
    pub majority: f64,
    /// Each class against the rest, averaged by the classes' sizes.
    pub roc_area: f64,
    pub prc_area: f64,
    /// A row for what he did, and a column for what the tree said.
    pub confusion: Vec<Vec<u32>>,
}

impl std::fmt::Display for Evaluation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { accuracy, majority, roc_area, prc_area, .. } = self;
        write!(
            f,
            "{FOLDS}-fold accuracy {accuracy:.3}, against {majority:.3} for always naming his \
             commonest action. ROC area {roc_area:.3}, PRC area {prc_area:.3}."
        )
    }
}

/// The areas under the ROC and precision-recall curves, for scores of instances that are or are not
/// of a class. Equal scores pass a threshold together.
pub(super) fn areas(mut scored: Vec<(f64, bool)>) -> [f64; 2] {
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut hits, mut misses, mut roc, mut prc) = (0.0, 0.0, 0.0, 0.0);
    for equals in scored.chunk_by(|a, b| a.0 == b.0) {
        let new_hits = equals.iter().filter(|(_, is_of_it)| *is_of_it).count() as f64;
        let new_misses = equals.len() as f64 - new_hits;
        roc += new_misses * (hits + new_hits / 2.0);
        (hits, misses) = (hits + new_hits, misses + new_misses);
        prc += new_hits * hits / (hits + misses);
    }
    [if hits * misses > 0.0 { roc / (hits * misses) } else { 0.5 }, prc / f64::max(hits, 1.0)]
}

/// `data` has at least as many instances as there are folds.
pub(super) fn cross_validate(learner: Learner, data: &[Instance]) -> Evaluation {
    let mut order: Vec<_> = data.iter().collect();
    order.shuffle(&mut Dice::seed_from_u64(1));
    order.sort_by_key(|instance| instance.class);
    let foretold = (0..FOLDS).into_par_iter().flat_map_iter(|fold| {
        let part = |is_held_out: bool| {
            let places = order
                .iter()
                .enumerate()
                .filter(move |(place, _)| (place % FOLDS == fold) == is_held_out);
            places.map(|(_, &instance)| instance)
        };
        let tree = learner.learn(&part(false).collect::<Vec<_>>());
        part(true).map(move |it| (it.class, tree.counts_for(&it.values).to_vec()))
    });
    let foretold: Vec<_> = foretold.collect();
    let mut confusion = vec![vec![0; learner.classes]; learner.classes];
    foretold.iter().for_each(|(class, counts)| confusion[*class][likeliest(counts)] += 1);
    let [mut accuracy, mut majority, mut roc_area, mut prc_area] = [0.0; 4];
    for (class, row) in confusion.iter().enumerate() {
        let share = f64::from(row.iter().sum::<u32>()) / data.len() as f64;
        let scored = foretold
            .iter()
            .map(|(was, counts)| (counts[class] / counts.iter().sum::<f64>(), *was == class));
        let [roc, prc] = areas(scored.collect());
        accuracy += f64::from(row[class]) / data.len() as f64;
        (majority, roc_area, prc_area) =
            (share.max(majority), roc_area + share * roc, prc_area + share * prc);
    }
    Evaluation { accuracy, majority, roc_area, prc_area, confusion }
}
