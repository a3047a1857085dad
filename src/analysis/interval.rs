//! Means with 95% intervals that hold for rare events and few samples.

use std::{fmt, ops::RangeInclusive};

use serde::Serialize;
use statrs::distribution::{Beta, ChiSquared, ContinuousCDF, StudentsT};

use super::average::mean;

/// The chance that the truth lies beyond one end.
const TAIL: f64 = 0.025;
/// The quantiles of a beta distribution are not reliable with larger parameters than this.
const LARGEST_SHAPE: f64 = 1e7;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Interval {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// Gaffke's lower bound on a mean: the samples and one more, of the least possible value, are
/// weighted at random. A beta distribution with the same mean and variance stands for the result,
/// and is exact where there are only two values.
fn lower_bound(samples: impl Iterator<Item = f64> + Clone, least: f64) -> f64 {
    let span = samples.clone().fold(least, f64::max) - least;
    if span == 0.0 {
        return least;
    }
    let shares = samples.map(|sample| (sample - least).max(0.0) / span).chain([0.0]);
    let count = shares.clone().count() as f64;
    let middle = shares.clone().sum::<f64>() / count;
    let spread = shares.map(|share| (share - middle).powi(2)).sum::<f64>() / count;
    let shape = (middle * (1.0 - middle) * (count + 1.0) / spread - 1.0).min(LARGEST_SHAPE);
    let weighted = Beta::new(middle * shape, (1.0 - middle) * shape);
    least + span * weighted.map_or(0.0, |beta| beta.inverse_cdf(TAIL))
}

impl Interval {
    /// Of samples that cannot leave `range`. It allows for an extreme that has not come up yet, so
    /// it is never a point. For a rate it is Clopper and Pearson's.
    pub(crate) fn within(range: RangeInclusive<f64>, samples: &[f64]) -> Option<Self> {
        let samples = samples.iter().copied();
        Some(Self {
            mean: mean(samples.clone())?,
            low: lower_bound(samples.clone(), *range.start()),
            high: -lower_bound(samples.map(|sample| -sample), -range.end()),
        })
    }

    /// Student's. `None` unless the samples differ, since nothing else shows how far they can.
    pub(crate) fn of_a_mean(samples: &[f64]) -> Option<Self> {
        samples.iter().find(|&&sample| sample != samples[0])?;
        let (mean, count) = (mean(samples.iter().copied())?, samples.len() as f64);
        let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
        let errors = StudentsT::new(0.0, 1.0, count - 1.0).ok()?.inverse_cdf(1.0 - TAIL);
        let doubt = errors * (squares / (count - 1.0) / count).sqrt();
        Some(Self { mean, low: mean - doubt, high: mean + doubt })
    }

    /// Garwood's, for the rate of something that happened `count` times in so many matches.
    pub(crate) fn of_a_count(count: f64, matches: f64) -> Self {
        let bound = |events: f64, chance| {
            ChiSquared::new(2.0 * events).map_or(0.0, |it| it.inverse_cdf(chance) / 2.0 / matches)
        };
        Self {
            mean: count / matches,
            low: bound(count, TAIL),
            high: bound(count + 1.0, 1.0 - TAIL),
        }
    }

    /// Of a count for each match. It is wider than [`Interval::of_a_count`] if the matches differ
    /// more than chance would make them.
    pub(crate) fn of_counts(counts: &[f64]) -> Option<Self> {
        counts.first()?;
        let by_chance = Self::of_a_count(counts.iter().sum(), counts.len() as f64);
        let Self { low, high, .. } = Self::of_a_mean(counts).unwrap_or(by_chance);
        Some(Self {
            low: low.clamp(0.0, by_chance.low),
            high: high.max(by_chance.high),
            ..by_chance
        })
    }

    /// The ends are rounded outward, so that rounding never makes it surer.
    pub(crate) fn rounded(self, decimals: i32) -> Self {
        let steps = 10_f64.powi(decimals);
        // Adding zero turns a negative zero into a plain one.
        let to = |figure: f64, whole: fn(f64) -> f64| whole(figure * steps) / steps + 0.0;
        Self {
            mean: to(self.mean, f64::round),
            low: to(self.low, f64::floor),
            high: to(self.high, f64::ceil),
        }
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

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_distr::Poisson;

    use super::*;
    use crate::body::Dice;

    const TRIALS: u32 = 2000;
    /// 95%, less three standard errors of so many trials.
    const LEAST_COVERAGE: f64 = 0.935;

    /// So many samples of each value.
    fn samples(counts: &[(usize, f64)]) -> Vec<f64> {
        counts.iter().flat_map(|&(count, value)| vec![value; count]).collect()
    }

    fn ends(interval: Option<Interval>) -> [f64; 2] {
        let Interval { low, high, .. } = interval.unwrap().rounded(1);
        [low, high]
    }

    fn rate(times: usize, runs: usize) -> [f64; 2] {
        ends(Interval::within(0.0..=100.0, &samples(&[(times, 100.0), (runs - times, 0.0)])))
    }

    /// Of pairs in which only the second branch had it, only the first, and both or neither.
    fn difference(gains: usize, losses: usize, runs: usize) -> [f64; 2] {
        let pairs = [(gains, 100.0), (losses, -100.0), (runs - gains - losses, 0.0)];
        ends(Interval::within(-100.0..=100.0, &samples(&pairs)))
    }

    #[test]
    fn a_rate_has_clopper_and_pearsons_interval() {
        assert_eq!(rate(0, 200), [0.0, 1.9]);
        assert_eq!(rate(200, 200), [98.1, 100.0]);
        assert_eq!(rate(3, 3), [29.2, 100.0]);
        assert_eq!(rate(1, 3), [0.8, 90.6]);
        assert_eq!(rate(5, 10), [18.7, 81.3]);
        assert!(rate(1, 1)[0] <= 2.5);
        assert_eq!(Interval::within(0.0..=1.0, &[]), None);
    }

    #[test]
    fn the_most_runs_still_give_an_interval_of_the_right_width() {
        assert_eq!(rate(0, 100_000), [0.0, 0.1]);
        assert_eq!(rate(50_000, 100_000), [49.6, 50.4]);
        assert_eq!(difference(0, 0, 100_000), [-0.1, 0.1]);
        assert_eq!(difference(1, 1, 100_000), [-0.1, 0.1]);
        assert_eq!(difference(2000, 1000, 100_000), [0.8, 1.2]);
    }

    #[test]
    fn branches_that_never_differ_may_still_differ_a_little() {
        assert_eq!(difference(0, 0, 200), [-1.9, 1.9]);
        assert_eq!(difference(0, 0, 3), [-70.8, 70.8]);
    }

    #[test]
    fn five_runs_that_differ_settle_nothing_and_ten_do() {
        for runs in [1, 3, 5, 10, 200, 1000] {
            assert!((1..=runs.min(5)).all(|gains| difference(gains, 0, runs)[0] < 0.0), "{runs}");
            assert!(runs < 10 || difference(10, 0, runs)[0] > 0.0, "{runs}");
        }
    }

    #[test]
    fn a_mean_of_few_samples_has_students_interval_and_like_samples_have_none() {
        assert_eq!(ends(Interval::of_a_mean(&[1.0, 3.0])), [-10.8, 14.8]);
        assert_eq!([&[][..], &[2.0], &[0.1; 7]].map(Interval::of_a_mean), [None; 3]);
    }

    #[test]
    fn no_goal_in_six_matches_is_not_never() {
        assert_eq!(ends(Interval::of_counts(&[0.0; 6])), [0.0, 0.7]);
        assert_eq!(ends(Some(Interval::of_a_count(10.0, 1.0))), [4.7, 18.4]);
    }

    /// The least share of trials, over these sizes of sample, whose interval holds the truth.
    fn coverage(
        truth: f64,
        mut draw: impl FnMut(&mut Dice) -> f64,
        interval: impl Fn(&[f64]) -> Option<Interval>,
    ) -> f64 {
        let dice = &mut Dice::seed_from_u64(1);
        let shares = [1, 3, 10, 30, 200].map(|size| {
            let held = (0..TRIALS).filter(|_| {
                let found = interval(&Vec::from_iter((0..size).map(|_| draw(dice)))).unwrap();
                assert!(found.low < found.high, "{found:?}");
                (found.low..=found.high).contains(&truth)
            });
            held.count() as f64 / f64::from(TRIALS)
        });
        shares.into_iter().fold(1.0, f64::min)
    }

    fn assert_covered(what: &str, coverages: impl IntoIterator<Item = f64>) {
        let least = coverages.into_iter().fold(1.0, f64::min);
        println!("{what}: {:.1}% at least", 100.0 * least);
        assert!(least >= LEAST_COVERAGE, "{what}: {least}");
    }

    #[test]
    fn intervals_hold_the_truth_95_times_in_100() {
        let rates = [0.001, 0.01, 0.05, 0.3, 0.5, 0.97].map(|chance| {
            let draw = |dice: &mut Dice| dice.random_bool(chance).into();
            coverage(chance, draw, |it| Interval::within(0.0..=1.0, it))
        });
        assert_covered("rates", rates);
        let chances =
            [(0.005, 0.0), (0.02, 0.005), (0.02, 0.02), (0.3, 0.1), (0.75, 0.25), (0.9, 0.01)];
        let differences = chances.map(|(gain, loss)| {
            let draw = |dice: &mut Dice| match dice.random::<f64>() {
                luck if luck < gain => 1.0,
                luck => -f64::from(luck < gain + loss),
            };
            coverage(gain - loss, draw, |it| Interval::within(-1.0..=1.0, it))
        });
        assert_covered("paired differences", differences);
        // Mostly a few metres, and now and then the whole way.
        let metres = [0.005, 0.05, 0.5].map(|chance| {
            let draw = |dice: &mut Dice| match dice.random_bool(chance) {
                true => 60.0,
                false => dice.random_range(0.0..6.0),
            };
            coverage(3.0 + 57.0 * chance, draw, |it| Interval::within(0.0..=60.0, it))
        });
        assert_covered("ground gained", metres);
        let counts = [0.02, 0.2, 2.8].map(|rate| {
            coverage(rate, |dice| dice.sample(Poisson::new(rate).unwrap()), Interval::of_counts)
        });
        assert_covered("counts", counts);
    }
}
