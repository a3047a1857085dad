//! Two branches on the same seeds, as rates with 95% intervals.

use std::{fmt, ops::RangeInclusive};

use rayon::prelude::*;
use serde::Serialize;

use super::{Change, Fork, fork::LONGEST_RUN_S, run::Run};

/// Standard errors to each side of a 95% interval.
const Z: f64 = 1.96;

/// How much is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trial {
    /// Of each branch.
    pub runs: u32,
    pub seconds: f32,
    /// The first run's. The next has one more.
    pub seed: u64,
}

impl Trial {
    pub(crate) const USUAL: Self = Self { runs: 200, seconds: 10.0, seed: 1 };
    pub(crate) const RUNS: RangeInclusive<u32> = 10..=100_000;
    pub(crate) const SECONDS: RangeInclusive<f32> = 1.0..=LONGEST_RUN_S;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Interval {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// One measure. A rate is a percentage.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Row {
    pub measure: &'static str,
    /// `None` where no pass was made.
    pub as_played: Option<Interval>,
    pub changed: Option<Interval>,
    /// The changed branch less the other, run by run.
    pub difference: Option<Interval>,
    pub verdict: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Comparison {
    pub rows: Vec<Row>,
    /// For each branch, the seed of the run that is most like the others.
    pub typical_seeds: [u64; 2],
}

impl Interval {
    fn rounded(mean: f64, doubt: f64, middle: f64) -> Self {
        // Adding zero turns a negative zero into a plain one.
        let [mean, low, high] =
            [mean, middle - doubt, middle + doubt].map(|it| (it * 10.0).round() / 10.0 + 0.0);
        Self { mean, low, high }
    }

    /// Wilson's, which stays honest near 0 and 100.
    pub(super) fn of_a_rate(percents: &[f64]) -> Option<Self> {
        let count = Some(percents.len() as f64).filter(|&count| count > 0.0)?;
        let (rate, pull) = (percents.iter().sum::<f64>() / count / 100.0, Z * Z / count);
        let doubt = Z * (rate * (1.0 - rate) / count + pull / (4.0 * count)).sqrt() / (1.0 + pull);
        Some(Self::rounded(100.0 * rate, 100.0 * doubt, 100.0 * (rate + pull / 2.0) / (1.0 + pull)))
    }

    fn of_a_mean(values: &[f64]) -> Option<Self> {
        let count = Some(values.len() as f64).filter(|&count| count > 1.0)?;
        let mean = values.iter().sum::<f64>() / count;
        let variance =
            values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Some(Self::rounded(mean, Z * (variance / count).sqrt(), mean))
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { mean, low, high } = self;
        match f.sign_plus() {
            true => write!(f, "{mean:+.1} ({low:+.1} to {high:+.1})"),
            false => write!(f, "{mean:.1} ({low:.1} to {high:.1})"),
        }
    }
}

impl Row {
    /// The two branches and their difference, as text.
    pub(crate) fn cells(&self) -> [String; 3] {
        let plain =
            |interval: Option<Interval>| interval.map_or("-".to_owned(), |it| it.to_string());
        let difference = self.difference.map_or("-".to_owned(), |it| format!("{it:+}"));
        [plain(self.as_played), plain(self.changed), difference]
    }
}

fn percent(is_so: bool) -> f64 {
    100.0 * f64::from(is_so)
}

type Measure = (&'static str, fn(&Run) -> Option<f64>);

const MEASURES: [Measure; 6] = [
    ("Pass completed, %", |run| run.is_complete.map(percent)),
    ("Ball lost, %", |run| Some(percent(run.is_lost))),
    ("Shot, %", |run| Some(percent(run.has_shot))),
    ("Goal, %", |run| Some(percent(run.has_scored))),
    ("Shot against, %", |run| Some(percent(run.has_conceded_a_shot))),
    ("Ground gained, m", |run| Some(run.gained_m.into())),
];

fn row((measure, of): Measure, pairs: &[[Run; 2]]) -> Row {
    let interval = if measure.ends_with('%') { Interval::of_a_rate } else { Interval::of_a_mean };
    let [as_played, changed] = [0, 1]
        .map(|branch| interval(&Vec::from_iter(pairs.iter().filter_map(|it| of(&it[branch])))));
    let differences = pairs.iter().filter_map(|[old, new]| Some(of(new)? - of(old)?));
    let difference = Interval::of_a_mean(&Vec::from_iter(differences));
    let verdict = match difference {
        None => "",
        Some(Interval { low: 0.0, high: 0.0, .. }) => "no difference",
        Some(Interval { low, .. }) if low > 0.0 => "more",
        Some(Interval { high, .. }) if high < 0.0 => "less",
        Some(_) => "too close to call",
    };
    Row { measure, as_played, changed, difference, verdict }
}

/// Of the runs with the commonest story, the one whose ball ends nearest to their middle.
fn typical(runs: &[Run]) -> usize {
    let story = |run: &Run| (run.is_complete, run.is_lost, run.has_shot, run.has_scored);
    let mut order = Vec::from_iter(0..runs.len());
    order.sort_by_key(|&place| story(&runs[place]));
    let alike = order.chunk_by(|&a, &b| story(&runs[a]) == story(&runs[b]));
    let alike = alike.max_by_key(|group| group.len()).unwrap_or_default();
    let middle =
        alike.iter().map(|&it| runs[it].end).sum::<crate::pitch::Vec2>() / alike.len() as f32;
    let gap = |&place: &usize| runs[place].end.distance(middle);
    alike.iter().copied().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default()
}

impl Fork {
    /// Plays both branches on all cores. `goes_on` is asked before each pair of runs, and the
    /// result is `None` once it has said no.
    pub(crate) fn compare(
        &self,
        change: &Change,
        Trial { runs, seconds, seed }: Trial,
        goes_on: impl Fn() -> bool + Sync,
    ) -> Option<Comparison> {
        let (branches, seed_of) =
            ([&Change::default(), change], |run: usize| seed.wrapping_add(run as u64));
        let pair = |run| {
            goes_on().then(|| branches.map(|it| self.run((it, seed_of(run)), seconds, |_, _| true)))
        };
        let pairs: Vec<_> = (0..runs as usize).into_par_iter().map(pair).collect::<Option<_>>()?;
        let typical_seeds = [0, 1]
            .map(|branch| seed_of(typical(&Vec::from_iter(pairs.iter().map(|it| it[branch])))));
        Some(Comparison { rows: MEASURES.map(|it| row(it, &pairs)).into(), typical_seeds })
    }
}
