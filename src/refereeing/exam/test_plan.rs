//! The plan of a test: which clips a seed orders, and in what order.

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    Mix, Question, foul_sets, involvement,
    offside::{self, OffsideOrder},
};
use crate::{
    body::Dice,
    files::is_default,
    platform::clock::seed_from_the_time,
    refereeing::{ClipMaker, Kind, staging::Unstageable},
};

pub(crate) const USUAL_QUESTIONS: usize = 20;
pub(crate) const MOST_QUESTIONS: usize = 200;
/// Scenes drawn for one order before giving up. Most orders need a few.
const MOST_SCENES: usize = 400;

/// All that decides a test. Equal papers give equal clips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TestPlan {
    pub seed: u64,
    pub questions: usize,
    pub kinds: Vec<Kind>,
    pub offside: Mix,
    /// Whether he is told nothing until he has answered the last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub feedback_waits: bool,
    /// The name of the lesson, if it is one. The seed then tells its clips from another's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lesson: Option<String>,
}

/// One clip to be made. `scene` seeds everything in it that is not ordered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Order {
    pub(crate) subject: Subject,
    pub(crate) scene: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    Offside(OffsideOrder),
    /// This one of a set of that kind.
    OneOf(Kind, usize),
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
fn offside_subjects(mix: Mix, is_level: bool, count: usize, dice: &mut Dice) -> Vec<Subject> {
    let pairs = count.div_ceil(2);
    let mut subjects = Vec::new();
    for sign in [-1, 1] {
        let bands = deal(&mix.margins_cm.bands(), pairs, dice);
        let flanks = deal_of(mix.flank, pairs, dice);
        let defenders = deal_of(mix.defender, pairs, dice);
        for ((band, flank), defender) in bands.into_iter().zip(flanks).zip(defenders) {
            let margin_cm = sign * dice.random_range(band);
            subjects.push(Subject::Offside(OffsideOrder { margin_cm, flank, defender, is_level }));
        }
    }
    deal(&subjects, count, dice)
}

fn set_size(kind: Kind) -> usize {
    if kind.is_of_offside() { involvement::SET_SIZE } else { foul_sets::stories(kind).len() }
}

impl Order {
    /// The clip that it orders, and then the others of its set, which differ only in what is taught.
    pub(crate) fn make(self, studio: &ClipMaker) -> Result<Vec<Question>, Unstageable> {
        let mut dice = Dice::seed_from_u64(self.scene);
        let attempt = |_| match self.subject {
            Subject::Offside(order) => offside::set(studio, order, &mut dice),
            Subject::OneOf(kind, place) => {
                let make = if kind.is_of_offside() { involvement::set } else { foul_sets::set };
                let mut set = make(studio, kind, &mut dice)?;
                set[..=place].rotate_right(1);
                Some(set)
            }
        };
        (0..MOST_SCENES).find_map(attempt).ok_or(Unstageable)
    }
}

impl TestPlan {
    /// The usual offside test, with a seed from the time that is short enough to read out.
    pub(crate) fn fresh() -> Self {
        let seed = seed_from_the_time() % 100_000;
        Self {
            seed,
            questions: USUAL_QUESTIONS,
            kinds: vec![Kind::Offside],
            offside: Mix::default(),
            feedback_waits: false,
            lesson: None,
        }
    }

    /// What its results are listed under.
    pub(crate) fn title(&self) -> String {
        let what = match self.kinds[..] {
            [Kind::Whistle] => "whistle",
            [Kind::Video] => "video",
            _ => "seed",
        };
        self.lesson.clone().unwrap_or_else(|| format!("{what} {}", self.seed))
    }

    /// The kinds come in blocks of equal length, offside first, however they were listed.
    pub(crate) fn orders(&self) -> Vec<Order> {
        let mut dice = Dice::seed_from_u64(self.seed);
        let mut kinds = Kind::EXAMINED.to_vec();
        kinds.retain(|kind| self.kinds.contains(kind));
        let (mut orders, total) = (Vec::new(), self.questions.min(MOST_QUESTIONS));
        for (block, &kind) in kinds.iter().enumerate() {
            let count = (total - orders.len()).div_ceil(kinds.len() - block);
            let subjects = match kind {
                Kind::Offside | Kind::Angle => {
                    offside_subjects(self.offside, kind == Kind::Offside, count, &mut dice)
                }
                // Each is drawn alone, so that no answer follows from those before it.
                _ => (0..count)
                    .map(|_| Subject::OneOf(kind, dice.random_range(0..set_size(kind))))
                    .collect(),
            };
            orders.extend(
                subjects.into_iter().map(|subject| Order { subject, scene: dice.random() }),
            );
        }
        orders
    }
}
