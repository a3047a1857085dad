//! The plan of a test: which clips a seed orders, and in what order.

use std::time::UNIX_EPOCH;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Mix, foul_script::FoulScript, offside::OffsideOrder};
use crate::body::Dice;

pub(crate) const USUAL_QUESTIONS: usize = 20;
pub(crate) const MOST_QUESTIONS: usize = 200;

/// What a question asks.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Kind {
    Offside,
    Place,
    Card,
    Advantage,
}

/// All that decides a test. Equal papers give equal clips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TestPlan {
    pub seed: u64,
    pub questions: usize,
    pub kinds: Vec<Kind>,
    pub offside: Mix,
}

/// One clip to be made. `scene` seeds everything in it that is not ordered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Order {
    pub(super) subject: Subject,
    pub(super) scene: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    Offside(OffsideOrder),
    Foul(FoulScript),
}

/// `count` of `choices` in a random order, each as often as the others, give or take one.
fn deal<T: Clone>(choices: &[T], count: usize, dice: &mut Dice) -> Vec<T> {
    let mut choices = choices.to_vec();
    choices.shuffle(dice);
    let mut hand: Vec<T> = choices.iter().cycle().take(count).cloned().collect();
    hand.shuffle(dice);
    hand
}

/// A hand of the chosen sort, or of every sort if none is chosen.
fn deal_of<T: Copy + VariantArray>(chosen: Option<T>, count: usize, dice: &mut Dice) -> Vec<T> {
    chosen.map_or_else(|| deal(T::VARIANTS, count, dice), |sort| vec![sort; count])
}

/// Half are onside. Each half has decks of its own, so that no trait says which half a clip is in.
fn offside_subjects(mix: Mix, count: usize, dice: &mut Dice) -> Vec<Subject> {
    let pairs = count.div_ceil(2);
    let mut subjects = Vec::new();
    for sign in [-1, 1] {
        let bands = deal(&mix.margins_cm.bands(), pairs, dice);
        let flanks = deal_of(mix.flank, pairs, dice);
        let defenders = deal_of(mix.defender, pairs, dice);
        for ((band, flank), defender) in bands.into_iter().zip(flanks).zip(defenders) {
            let margin_cm = sign * dice.random_range(band);
            subjects.push(Subject::Offside(OffsideOrder { margin_cm, flank, defender }));
        }
    }
    deal(&subjects, count, dice)
}

fn foul_subjects(kind: Kind, count: usize, dice: &mut Dice) -> Vec<Subject> {
    let answers = deal(kind.answers(), count, dice);
    let plots =
        answers.into_iter().flat_map(|answer| deal(FoulScript::leading_to(answer), 1, dice));
    plots.map(Subject::Foul).collect()
}

impl TestPlan {
    /// The usual offside test, with a seed from the time that is short enough to read out.
    pub(crate) fn fresh() -> Self {
        let seed = UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() % 100_000);
        Self {
            seed,
            questions: USUAL_QUESTIONS,
            kinds: vec![Kind::Offside],
            offside: Mix::default(),
        }
    }

    /// The kinds come in blocks of equal length, offside first, however they were listed.
    pub(crate) fn orders(&self) -> Vec<Order> {
        let mut dice = Dice::seed_from_u64(self.seed);
        let mut kinds = Kind::VARIANTS.to_vec();
        kinds.retain(|kind| self.kinds.contains(kind));
        let (mut orders, total) = (Vec::new(), self.questions.min(MOST_QUESTIONS));
        for (block, &kind) in kinds.iter().enumerate() {
            let count = (total - orders.len()).div_ceil(kinds.len() - block);
            let subjects = match kind {
                Kind::Offside => offside_subjects(self.offside, count, &mut dice),
                _ => foul_subjects(kind, count, &mut dice),
            };
            orders.extend(
                subjects.into_iter().map(|subject| Order { subject, scene: dice.random() }),
            );
        }
        orders
    }
}
