//! A team's results against its thinking budget.

use std::{cmp::Ordering, sync::Arc};

use rayon::prelude::*;
use serde::Serialize;

use super::{Failure, Lab, Results, quantile, rounded, sample::Searcher};
use crate::{
    analysis::average::mean,
    pitch::Side,
    plot::chart::{Axis, Chart},
    scenario::MOST_THOUGHT,
    sim::Match,
};

/// A team needs the budget with which this share of its searches finish, once pressure and fatigue
/// have taken their part. It is high because the few decisions on the ball are the longest, and
/// matter most.
const NEEDED: f64 = 0.999;
const SITUATIONS: usize = 10_000;
/// The budgets tried, as shares of that need.
const SHARES: [f64; 5] = [0.03, 0.1, 0.2, 0.5, 1.0];

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Opponent {
    /// The same cases, with no limit on thinking.
    Full,
    /// No cases.
    Empty,
}

impl Opponent {
    fn matches(self) -> usize {
        match self {
            Self::Full => 10,
            Self::Empty => 2,
        }
    }
}

#[derive(Serialize)]
pub(super) struct Row {
    opponent: Opponent,
    share_of_need: f64,
    budget: u32,
    won: usize,
    drawn: usize,
    lost: usize,
    /// In a match, on average.
    goals_for: f64,
    goals_against: f64,
}

pub(super) fn run(lab: &Lab) -> Result<Results<Row>, Failure> {
    let mut searcher = Searcher::default();
    let work = lab.situations(lab.count(SITUATIONS, 100))?.into_iter().map(|mut moment| {
        let mut reader = moment.reader(lab.setup);
        searcher.finish(&reader.briefing.playbook, &mut reader);
        f64::from(searcher.situation.work().0) / f64::from(reader.share_of_thought())
    });
    let need = quantile(&work.collect::<Vec<_>>(), NEEDED);
    let rows = [Opponent::Full, Opponent::Empty]
        .into_iter()
        .flat_map(|opponent| SHARES.map(|share| series(lab, opponent, share, need)));
    let rows: Vec<_> = rows.collect();
    let chart = |opponent, goals| {
        let line = |goals: fn(&Row) -> f64| {
            let own = rows.iter().filter(move |row| row.opponent == opponent);
            own.map(move |row| (f64::from(row.budget), goals(row)))
        };
        Chart::new(Axis::logarithmic("thinking budget (units of work)"), Axis::linear(goals))
            .line("scored", line(|row| row.goals_for))
            .line("conceded", line(|row| row.goals_against))
    };
    let charts = vec![
        chart(Opponent::Full, "goals a match against full thinking"),
        chart(Opponent::Empty, "goals a match against the empty base"),
    ];
    Ok(Results { charts, rows })
}

/// The limited team is home and away in turn, so that neither squad's strength counts.
fn series(lab: &Lab, opponent: Opponent, share_of_need: f64, need: f64) -> Row {
    let budget = ((need * share_of_need).round() as u32).max(1);
    let matches = lab.count(opponent.matches(), 2);
    (lab.progress)(format_args!("playing {matches} matches with a budget of {budget}"));
    let play = |index: usize| {
        let side = Side::BOTH[index % 2];
        let (own, other) = (side as usize, side.opponents() as usize);
        let mut setup = lab.setup.clone();
        setup.briefings[own].thinking_budget = budget;
        setup.briefings[other].thinking_budget = MOST_THOUGHT;
        if opponent == Opponent::Empty {
            setup.briefings[other].playbook = Arc::new(lab.base(&[]));
        }
        let mut game = Match::new(Arc::new(setup), lab.seed.wrapping_add(index as u64));
        while !game.is_over() {
            game.step();
        }
        [own, other].map(|side| game.snapshot().score[side])
    };
    let scores: Vec<_> = (0..matches).into_par_iter().map(play).collect();
    let count = |result| scores.iter().filter(|[own, other]| own.cmp(other) == result).count();
    let goals = |of: usize| mean(scores.iter().map(|score| score[of])).map_or(0.0, rounded);
    Row {
        opponent,
        share_of_need,
        budget,
        won: count(Ordering::Greater),
        drawn: count(Ordering::Equal),
        lost: count(Ordering::Less),
        goals_for: goals(0),
        goals_against: goals(1),
    }
}
