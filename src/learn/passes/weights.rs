//! Chooses each case's perceptions and weights, so that its similarity follows the ratings.
//!
//! Perceptions are picked one at a time by least squares, as if their effects added up. The weights
//! are then refined through the similarity formula itself, in which they do not.

use rayon::prelude::*;

use super::{QUESTIONS, ROLE, kinds::Kind};
use crate::{
    agent::context::Predicate,
    cbr::{Degree, Labels, MAX_LABELS, Measure, Perception},
};

/// Keeps a perception that hardly varies from getting a large effect.
const RIDGE: f32 = 0.3;
/// Even a team-mate who is never chosen counts for this much in the fit.
const LEAST_IMPORTANCE: f32 = 0.005;
/// A smaller effect on the rating is not worth a perception, which always counts for something.
const LEAST_EFFECT: f32 = 0.1;
/// Losing all of a case's effects would take about this much from the logarithm of its similarity.
const SPAN: f32 = 1.9;
/// A case's few weights are settled by far fewer team-mates than this, which bounds the memory.
const MOST_ROWS: usize = 40_000;
const STEPS: usize = 60;
const STEP: f32 = 0.08;

/// A perception that a case could have, and how far each label falls short of it.
#[derive(Clone, Copy)]
struct Candidate {
    claim: Perception,
    question: usize,
    degrees: [Degree; MAX_LABELS],
}

fn candidates(measure: &Measure) -> Vec<Candidate> {
    let mut all = Vec::new();
    for (question, asked) in QUESTIONS.iter().enumerate() {
        let count = Predicate::from(asked.predicate).labels().len() as u8;
        let ranges = (0..count).flat_map(|first| (first + 1..=count).map(move |end| (first, end)));
        let ranges = ranges.filter(|&range| match question {
            ROLE => range == (0, 1) || range == (1, count),
            _ => range != (0, count),
        });
        all.extend(ranges.map(|(first, end)| {
            let claim = Perception { labels: Labels::between(first, end), ..*asked };
            Candidate { claim, question, degrees: measure.degrees(&claim) }
        }));
    }
    all
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

impl Kind {
    fn importance(&self) -> Vec<f32> {
        self.rows.iter().map(|row| row.chance * (1.0 - row.chance) + LEAST_IMPORTANCE).collect()
    }

    fn degrees(&self, candidate: &Candidate) -> Vec<f32> {
        let degree = |label: u8| candidate.degrees[usize::from(label)].share();
        self.rows.iter().map(|row| degree(row.answers[candidate.question])).collect()
    }

    /// The perceptions that explain most of the ratings, each with its effect.
    fn select(&self, candidates: &[Candidate], most: usize) -> Vec<(Candidate, f32)> {
        let importance = self.importance();
        let total = importance.iter().sum::<f32>().max(1e-6);
        let centred = |values: Vec<f32>| -> Vec<f32> {
            let mean = dot(&values, &importance) / total;
            values.iter().zip(&importance).map(|(value, it)| (value - mean) * it.sqrt()).collect()
        };
        let target = centred(self.rows.iter().map(|row| row.rating).collect());
        let columns: Vec<_> = candidates.iter().map(|it| centred(self.degrees(it))).collect();
        // A Cholesky factor grows by a row for each choice, and leaves what is still unexplained.
        let mut slopes: Vec<_> = columns.iter().map(|column| dot(column, &target)).collect();
        let mut spreads: Vec<_> =
            columns.iter().map(|column| dot(column, column) + RIDGE).collect();
        let mut chosen: Vec<(usize, Vec<f32>, f32)> = Vec::new();
        while chosen.len() < most {
            let gain = |&place: &usize| slopes[place].powi(2) / spreads[place];
            let open = (0..columns.len()).filter(|&place| {
                slopes[place] > LEAST_EFFECT * spreads[place]
                    && chosen.iter().all(|it| it.0 != place)
            });
            let Some(best) = open.max_by(|a, b| gain(a).total_cmp(&gain(b))) else { break };
            let (root, mut factor) = (spreads[best].sqrt(), Vec::new());
            let explained = slopes[best] / root;
            for (place, column) in columns.iter().enumerate() {
                let shared: f32 = chosen.iter().map(|(_, row, _)| row[place] * row[best]).sum();
                let entry = if place == best {
                    root
                } else {
                    (dot(column, &columns[best]) - shared) / root
                };
                slopes[place] -= entry * explained;
                spreads[place] = (spreads[place] - entry * entry).max(RIDGE);
                factor.push(entry);
            }
            chosen.push((best, factor, explained));
        }
        let mut effects: Vec<(usize, f32)> = Vec::new();
        for (place, row, explained) in chosen.iter().rev() {
            let later: f32 = effects.iter().map(|&(other, effect)| row[other] * effect).sum();
            effects.push((*place, (explained - later) / row[*place]));
        }
        effects.retain(|&(_, effect)| effect > LEAST_EFFECT);
        if effects.is_empty() {
            // Nothing tells these team-mates apart, so the case says what is true of most of them.
            let held = |&place: &usize| dot(&self.degrees(&candidates[place]), &importance);
            effects.extend(
                (0..candidates.len())
                    .max_by(|a, b| held(a).total_cmp(&held(b)))
                    .map(|it| (it, 1.0)),
            );
        }
        effects.into_iter().map(|(place, effect)| (candidates[place], effect)).collect()
    }

    /// The weights, and the logarithm of the precedence, with which the logarithm of the case's
    /// score comes nearest to the rating over `sharpness`.
    fn refine(
        &self,
        effects: &[(Candidate, f32)],
        sharpness: f32,
        measure: &Measure,
    ) -> (Vec<f32>, f32) {
        let importance = self.importance();
        let total = importance.iter().sum::<f32>().max(1e-6);
        let degrees: Vec<_> =
            effects.iter().map(|(candidate, _)| self.degrees(candidate)).collect();
        let sum = |weights: &[f32], row: usize| {
            degrees.iter().zip(weights).map(|(of, it)| of[row] * it).sum::<f32>()
        };
        let rows = 0..self.rows.len();
        let ones = vec![1.0; effects.len()];
        let targets = rows.clone().map(|row| {
            let coverage = measure.combine(0.0, (100.0 * sum(&ones, row)).round() as u32);
            self.rows[row].rating / sharpness - coverage.max(1e-3).ln()
        });
        let targets: Vec<_> = targets.collect();
        let mut weights: Vec<_> = effects.iter().map(|(_, effect)| *effect).collect();
        let mut offset = 0.0;
        for step in (0..=STEPS).rev() {
            let whole: f32 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= whole);
            let held: Vec<_> = rows.clone().map(|row| sum(&weights, row).max(0.02)).collect();
            let misses: Vec<_> = rows.clone().map(|row| targets[row] - held[row].ln()).collect();
            offset = dot(&misses, &importance) / total;
            let pulls: Vec<_> = rows
                .clone()
                .map(|row| importance[row] * (misses[row] - offset) / held[row])
                .collect();
            let size = 2.0 * STEP * step as f32 / STEPS as f32;
            for (weight, degrees) in weights.iter_mut().zip(&degrees) {
                *weight *= (size * dot(&pulls, degrees).signum()).exp();
            }
        }
        (weights, offset)
    }
}

/// For each kind, its weighted perceptions and its precedence. The greatest precedence is one.
pub(super) fn fit(kinds: &[Kind], measure: &Measure) -> Vec<(Vec<(Perception, f32)>, f32)> {
    let (candidates, kinds) =
        (candidates(measure), Vec::from_iter(kinds.iter().map(|kind| kind.thinned(MOST_ROWS))));
    let most = usize::from(measure.situation_size).min(crate::cbr::MAX_PERCEPTIONS);
    let effects: Vec<_> = kinds.par_iter().map(|kind| kind.select(&candidates, most)).collect();
    let whole: f32 = effects.iter().flatten().map(|(_, effect)| effect).sum();
    let sharpness = (whole / kinds.len() as f32 / SPAN).max(1.0);
    let refined = kinds
        .par_iter()
        .zip(&effects)
        .map(|(kind, effects)| kind.refine(effects, sharpness, measure));
    let refined: Vec<_> = refined.collect();
    let highest = refined.iter().map(|(_, offset)| *offset).fold(f32::MIN, f32::max);
    let cases = effects.iter().zip(refined).map(|(effects, (weights, offset))| {
        let rounded = weights.into_iter().map(|weight| (weight * 1000.0).round().max(1.0) / 100.0);
        (effects.iter().map(|(it, _)| it.claim).zip(rounded).collect(), (offset - highest).exp())
    });
    cases.collect()
}
