//! Two branches on the same seeds, as rates with 95% intervals.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{
    Change, Fork,
    fork::LONGEST_RUN_S,
    run::{Footing, Run},
};
use crate::{
    analysis::interval::Interval,
    pitch::{Side, Vec2},
};

/// How much is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trial {
    /// Of each branch.
    pub runs: u32,
    /// With the ball in play.
    pub seconds: f32,
    /// The first run's. The next has one more.
    pub seed: u64,
}

impl Trial {
    pub(crate) const USUAL: Self = Self { runs: 200, seconds: 10.0, seed: 1 };
    pub(crate) const RUNS: RangeInclusive<u32> = 1..=100_000;
    pub(crate) const SECONDS: RangeInclusive<f32> = 1.0..=LONGEST_RUN_S;
}

/// The changed branch against the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display)]
#[serde(into = "String")]
pub(crate) enum Verdict {
    #[strum(to_string = "more")]
    More,
    #[strum(to_string = "less")]
    Less,
    #[strum(to_string = "too close to call")]
    TooClose,
    /// Nothing was changed.
    #[strum(to_string = "no difference")]
    Same,
    /// One branch has no such figure.
    #[strum(to_string = "")]
    Incomparable,
}

impl From<Verdict> for String {
    fn from(verdict: Verdict) -> Self {
        verdict.to_string()
    }
}

/// One measure. A rate is a percentage.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Row {
    pub measure: &'static str,
    /// `None` where no pass was chosen.
    pub as_played: Option<Interval>,
    pub changed: Option<Interval>,
    /// The changed branch less the other, run by run.
    pub difference: Option<Interval>,
    pub verdict: Verdict,
    /// Whether the difference is to the team's good. `None` if it is unsure, or neither.
    pub is_better: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Comparison {
    /// The team that the rows are of: the one that has the ball.
    pub side: Side,
    pub rows: Vec<Row>,
    /// For each branch, the seed of the run that is most like the others.
    pub typical_seeds: [u64; 2],
}

impl Row {
    /// The two branches and their difference, as text.
    pub(crate) fn cells(&self) -> [String; 3] {
        let plain =
            |interval: Option<Interval>| interval.map_or("-".to_owned(), |it| it.to_string());
        let difference = self.difference.map_or("-".to_owned(), |it| format!("{it:+}"));
        [plain(self.as_played), plain(self.changed), difference]
    }

    /// Such as "more: worse".
    pub(crate) fn in_words(&self) -> String {
        match self.is_better {
            Some(true) => format!("{}: better", self.verdict),
            Some(false) => format!("{}: worse", self.verdict),
            None => self.verdict.to_string(),
        }
    }
}

struct Measure {
    name: &'static str,
    /// `None` if more of it is neither good nor bad.
    is_more_better: Option<bool>,
    /// From nothing to this.
    most: f64,
    of: fn(&Run) -> Option<f64>,
}

pub(super) fn percent(is_so: bool) -> f64 {
    100.0 * f64::from(is_so)
}

fn measures(footing: Footing) -> [Measure; 8] {
    let rate = |name, is_more_better, of| Measure { name, is_more_better, most: 100.0, of };
    let (good, bad) = (Some(true), Some(false));
    [
        rate("Pass completed, %", good, |run| run.is_complete.map(percent)),
        rate("Ball lost, %", bad, |run| Some(percent(run.is_lost))),
        // Anybody can shoot from anywhere.
        rate("Shot, %", None, |run| Some(percent(run.has_shot))),
        rate("Goal, %", good, |run| Some(percent(run.has_scored))),
        rate("Shot against, %", bad, |run| Some(percent(run.has_conceded_a_shot))),
        Measure {
            name: "Ground gained, m",
            is_more_better: good,
            most: footing.most_gained_m().into(),
            of: |run| Some(run.gained_m.into()),
        },
        rate("Shot in the box, %", good, |run| Some(percent(run.has_shot_in_the_box))),
        rate("Goal against, %", bad, |run| Some(percent(run.has_conceded))),
    ]
}

impl Measure {
    fn row(&self, pairs: &[[Run; 2]], is_unchanged: bool) -> Row {
        let (of, most) = (self.of, self.most);
        let interval = |least, samples: Vec<_>| {
            Interval::within(least..=most, &samples).map(|it| it.rounded(1))
        };
        let [as_played, changed] = [0, 1]
            .map(|branch| interval(0.0, pairs.iter().filter_map(|it| of(&it[branch])).collect()));
        let differences = pairs.iter().filter_map(|[old, new]| Some(of(new)? - of(old)?));
        let difference = interval(-most, differences.collect());
        let verdict = match difference {
            None => Verdict::Incomparable,
            Some(_) if is_unchanged => Verdict::Same,
            Some(Interval { low, .. }) if low > 0.0 => Verdict::More,
            Some(Interval { high, .. }) if high < 0.0 => Verdict::Less,
            Some(_) => Verdict::TooClose,
        };
        let is_better = match verdict {
            Verdict::More => self.is_more_better,
            Verdict::Less => self.is_more_better.map(|is_better| !is_better),
            _ => None,
        };
        Row { measure: self.name, as_played, changed, difference, verdict, is_better }
    }
}

/// Of the runs with the commonest story, the one whose ball ends nearest to their middle.
fn typical(runs: &[Run]) -> usize {
    let story = |run: &Run| (run.is_complete, run.is_lost, run.has_shot, run.has_scored);
    let mut order = Vec::from_iter(0..runs.len());
    order.sort_by_key(|&place| story(&runs[place]));
    let alike = order.chunk_by(|&a, &b| story(&runs[a]) == story(&runs[b]));
    let alike = alike.max_by_key(|group| group.len()).unwrap_or_default();
    let middle = alike.iter().map(|&it| runs[it].end).sum::<Vec2>() / alike.len() as f32;
    let gap = |&place: &usize| runs[place].end.distance(middle);
    alike.iter().copied().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default()
}

impl Fork {
    /// Plays both branches on all cores. `goes_on` is asked before each run, and the
    /// result is `None` once it has said no.
    pub(crate) fn compare(
        &self,
        change: &Change,
        Trial { runs, seconds, seed }: Trial,
        goes_on: impl Fn() -> bool + Sync,
    ) -> Option<Comparison> {
        let seed_of = |run: usize| seed.wrapping_add(run as u64);
        let (seeds, footing) = ((0..runs as usize).map(seed_of), self.footing(seconds));
        let as_played = self.runs((&Change::default(), seeds.clone()), footing, &goes_on)?;
        let changed = self.runs((change, seeds), footing, &goes_on)?;
        let typical_seeds = [&as_played, &changed].map(|runs| seed_of(typical(runs)));
        let pairs = Vec::from_iter(as_played.into_iter().zip(changed).map(<[Run; 2]>::from));
        let is_unchanged =
            change.order.or(self.played) == self.played && self.moved(change) == self.moment;
        let rows = measures(footing).map(|measure| measure.row(&pairs, is_unchanged)).into();
        Some(Comparison { side: footing.side, rows, typical_seeds })
    }
}
