//! One statistic over the matches that can tell it. The others add nothing, and never a zero.

use std::ops::AddAssign;

use super::coverage::Coverage;
use crate::{
    analysis::{
        average::Mean,
        statistics::{METRICS, Metric, Statistics},
    },
    pitch::{Side, Tick},
};

/// In the order of [`METRICS`].
pub(super) type Measures = [Tally; METRICS.len()];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    /// A total weighs one for each match, and a share or a mean as many as its passes or shots.
    pub comparable: Mean,
    /// From a drill or a small pitch, or a count with no time. It is shown only if there is no other.
    apart: Mean,
    /// The play that `comparable` comes from.
    pub seconds: f64,
    /// How many full matches that play is worth.
    pub worth: f64,
}

impl Tally {
    pub(super) fn of(
        metric: &Metric,
        (statistics, sides): (&Statistics, &[Side]),
        (coverage, half_length): (&Coverage, Tick),
    ) -> Self {
        let Some(time) = coverage.time_for(metric.basis) else { return Self::default() };
        let (seconds, is_a_total) = (time.seconds(), metric.basis.is_a_total());
        let value = match is_a_total && seconds > 0.0 {
            true => (metric.measure)(&statistics.during(|clock| time.holds(clock)), sides),
            false => (metric.measure)(statistics, sides),
        };
        let mean = Mean::measured(value, metric.basis.cases(statistics, sides));
        match coverage.is_a_full_match && (seconds > 0.0 || !is_a_total) {
            true => Self {
                comparable: mean,
                seconds,
                worth: time.worth(half_length),
                ..Self::default()
            },
            false => Self { apart: mean, ..Self::default() },
        }
    }

    /// A total is the mean for one recording, as it was played.
    pub(super) fn value(&self) -> Option<f64> {
        self.comparable.value().or(self.apart.value())
    }

    /// What a total is multiplied by to make it a full match's.
    pub(super) fn scale(&self) -> Option<f64> {
        (self.worth > 0.0).then(|| self.comparable.weight() / self.worth)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.comparable += other.comparable;
        self.apart += other.apart;
        self.seconds += other.seconds;
        self.worth += other.worth;
    }
}
