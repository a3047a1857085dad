//! All that a report knows, in a form that adds up over matches and hardly grows as it does.

use std::collections::BTreeMap;

use super::{
    cases::Usage,
    heat::Heat,
    outcome::Outcome,
    tally::{Measures, Tally},
};
use crate::{
    analysis::average::{Average, Mean, add_each},
    analysis::statistics::{Basis, METRICS},
    pitch::{Colour, TEAM_SIZE, TeamSheet, Tick, Vec2},
};

/// The team's lowest, mean and highest: of mood, and of the trust that each player is given.
pub(super) type Feelings = [Average<3>; 2];

/// From the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    OffTarget,
    Blocked,
    Saved,
    Goal,
}

/// One team, attacking toward +x on a pitch stretched to the usual size.
/// A substitute counts in the place that he took.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Team {
    pub name: String,
    pub colour: Colour,
    /// Who was first in each place, if it was always he or a substitute for him.
    pub numbers: [Option<u8>; TEAM_SIZE],
    pub wins: u32,
    pub goals: u32,
    pub possession_s: f64,
    /// The last defender's metres upfield of halfway, without the ball.
    pub line: Mean,
    pub measures: Measures,
    pub shots: Vec<(Vec2, Fate)>,
    /// Completed passes, from each place to each.
    pub passes: [[u32; TEAM_SIZE]; TEAM_SIZE],
    /// Where each place made and received those passes.
    pub passed_at: [Average<2>; TEAM_SIZE],
    /// Where each place stood without the ball, and with it.
    pub shape: [[Average<2>; TEAM_SIZE]; 2],
    /// Where each place was while the ball was in play.
    pub stood: [Heat; TEAM_SIZE],
    pub touches: Heat,
    /// By the time on the scoreboard.
    pub feelings: BTreeMap<Tick, Feelings>,
    pub cases: Usage,
}

impl Team {
    pub(super) fn new(sheet: &TeamSheet) -> Self {
        Self {
            name: sheet.name.clone(),
            colour: sheet.kit.shirt,
            numbers: [None; _],
            wins: 0,
            goals: 0,
            possession_s: 0.0,
            line: Average::default(),
            measures: [Tally::default(); _],
            shots: Vec::new(),
            passes: Default::default(),
            passed_at: Default::default(),
            shape: Default::default(),
            stood: Default::default(),
            touches: Heat::default(),
            feelings: BTreeMap::new(),
            cases: Usage::default(),
        }
    }

    fn absorb(&mut self, other: &Self) {
        self.wins += other.wins;
        self.goals += other.goals;
        self.possession_s += other.possession_s;
        self.line += other.line;
        add_each(&mut self.measures, &other.measures);
        self.shots.extend(&other.shots);
        add_each(self.passes.as_flattened_mut(), other.passes.as_flattened());
        add_each(&mut self.passed_at, &other.passed_at);
        add_each(self.shape.as_flattened_mut(), other.shape.as_flattened());
        for place in 0..TEAM_SIZE {
            self.numbers[place].take_if(|number| Some(*number) != other.numbers[place]);
            self.stood[place].absorb(&other.stood[place]);
        }
        self.touches.absorb(&other.touches);
        for (time, more) in &other.feelings {
            add_each(self.feelings.entry(*time).or_default(), more);
        }
        self.cases.absorb(&other.cases);
    }
}

/// One match or many between two teams.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figures {
    pub(super) teams: [Team; 2],
    /// Of both teams together.
    pub(super) measures: Measures,
    pub(super) matches: u32,
    /// Those whose score is known, as far as they go.
    pub(super) scored: u32,
    /// Those that were played to the final whistle.
    pub(super) finished: u32,
    /// Those of the finished ones whose result is known.
    pub(super) decided: u32,
    /// Those in which decisions and feelings were recorded.
    pub(super) with_minds: u32,
    /// Only what was tracked.
    pub(super) played_s: f64,
    /// The pitch's length as a share of the usual one.
    pub(super) stretch: Mean,
    /// If it is a single match.
    pub(super) outcome: Option<Outcome>,
}

impl Figures {
    pub(super) fn absorb(&mut self, other: &Self) {
        self.teams.iter_mut().zip(&other.teams).for_each(|(team, more)| team.absorb(more));
        add_each(&mut self.measures, &other.measures);
        self.matches += other.matches;
        self.finished += other.finished;
        self.played_s += other.played_s;
        self.scored += other.scored;
        self.decided += other.decided;
        self.with_minds += other.with_minds;
        self.stretch += other.stretch;
        self.outcome = None;
    }

    /// Whether any of the matches can tell a statistic of this basis.
    pub(super) fn tells(&self, basis: Basis) -> bool {
        let mut all = METRICS.iter().zip(&self.measures);
        all.any(|(metric, tally)| metric.basis == basis && tally.value().is_some())
    }

    pub(super) fn names(&self) -> [&str; 2] {
        self.teams.each_ref().map(|team| team.name.as_str())
    }
}
