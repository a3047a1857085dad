//! Gradient-boosted trees over the labels, which rate each team-mate as the receiver of a pass.

use rand::{RngExt, SeedableRng};

use super::{ASKED, Answers, Options};
use crate::{body::Dice, cbr::MAX_LABELS};

const ROUNDS: usize = 200;
const DEPTH: u32 = 3;
const LEARNING_RATE: f32 = 0.08;
/// Pulls the rating of a leaf with little evidence toward zero.
const DOUBT: f32 = 20.0;

/// One team-mate at one pass.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub answers: Answers,
    pub is_chosen: bool,
    /// The logarithm of his chance of being chosen, but for a constant at each pass.
    pub rating: f32,
    pub chance: f32,
}

/// The slope of the log-likelihood over some rows, and its curvature.
#[derive(Clone, Copy, Default)]
struct Pull(f32, f32);

impl Pull {
    fn and(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    fn step(self) -> f32 {
        self.0 / (self.1 + DOUBT)
    }

    fn gain(self) -> f32 {
        self.0 * self.step()
    }
}

impl Row {
    fn pull(&self) -> Pull {
        Pull(f32::from(self.is_chosen) - self.chance, self.chance * (1.0 - self.chance))
    }
}

/// Adds one tree to the ratings of `members`. The tree itself is never needed again.
fn grow(rows: &mut [Row], members: &[u32], questions: &[usize], depth: u32) {
    let (mut whole, mut by_label) = (Pull::default(), [[Pull::default(); MAX_LABELS]; ASKED.len()]);
    let questions = if depth == 0 { &[] } else { questions };
    for row in members.iter().map(|&member| &rows[member as usize]) {
        let pull = row.pull();
        whole = whole.and(pull);
        for &question in questions {
            let sum = &mut by_label[question][usize::from(row.answers[question])];
            *sum = sum.and(pull);
        }
    }
    let (mut best, mut most) = (None, whole.gain());
    for &question in questions {
        let mut below = Pull::default();
        for (label, &pull) in (0..).zip(&by_label[question]) {
            below = below.and(pull);
            let gain = below.gain() + Pull(whole.0 - below.0, whole.1 - below.1).gain();
            if gain > most + 1e-4 {
                (best, most) = (Some((question, label)), gain);
            }
        }
    }
    let Some((question, last)) = best else {
        return members
            .iter()
            .for_each(|&row| rows[row as usize].rating += LEARNING_RATE * whole.step());
    };
    let (low, high): (Vec<_>, Vec<_>) =
        members.iter().partition(|&&member| rows[member as usize].answers[question] <= last);
    for members in [low, high] {
        grow(rows, &members, questions, depth - 1);
    }
}

fn renew_chances(mut rows: &mut [Row], passes: &[Options]) {
    for pass in passes {
        let mates = rows.split_off_mut(..pass.mates.len()).unwrap_or_default();
        mates.iter_mut().for_each(|mate| mate.chance = mate.rating.exp());
        let total: f32 = mates.iter().map(|mate| mate.chance).sum();
        mates.iter_mut().for_each(|mate| mate.chance /= total);
    }
}

/// Every team-mate at every pass. Each tree sees half of the questions, by a fixed draw.
pub(super) fn rate(passes: &[Options]) -> Vec<Row> {
    let rows = passes.iter().flat_map(|pass| {
        let row = |(mate, &answers)| Row {
            answers,
            is_chosen: mate == pass.chosen,
            rating: 0.0,
            chance: 0.0,
        };
        pass.mates.iter().enumerate().map(row)
    });
    let (mut rows, mut dice) = (Vec::from_iter(rows), Dice::seed_from_u64(0));
    let everybody = Vec::from_iter(0..rows.len() as u32);
    for _ in 0..ROUNDS {
        renew_chances(&mut rows, passes);
        let questions: Vec<_> = (0..ASKED.len()).filter(|_| dice.random_bool(0.5)).collect();
        grow(&mut rows, &everybody, &questions, DEPTH);
    }
    renew_chances(&mut rows, passes);
    rows
}
