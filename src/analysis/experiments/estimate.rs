//! Means with 95% confidence intervals, as rows and as a picture.

use std::ops::RangeInclusive;

use bevy::math::Rect;
use serde::Serialize;

use crate::{
    analysis::{average::mean, interval::Interval},
    pitch::Vec2,
    plot::{
        chart::{Axis, COLOURS, Chart, Series},
        drawing::{Align, BLACK, Drawing, PAPER},
    },
};

const DECIMALS: i32 = 4;

/// One measure in one arm of an experiment.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Estimate {
    pub measure: String,
    pub arm: String,
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    pub samples: usize,
}

/// An experiment's estimates. Those of one measure stand together.
#[derive(Default)]
pub(super) struct Findings(pub Vec<Estimate>);

impl Findings {
    /// Samples that are not numbers, such as a share of nothing, are left out.
    fn add(
        &mut self,
        (measure, arm): (&str, &str),
        samples: impl IntoIterator<Item = f64>,
        interval: impl FnOnce(&[f64]) -> Option<Interval>,
    ) {
        let samples: Vec<_> = samples.into_iter().filter(|sample| sample.is_finite()).collect();
        let figures = match interval(&samples).map(|it| it.rounded(DECIMALS)) {
            Some(Interval { mean, low, high }) => [mean, low, high],
            None => [mean(samples.iter().copied()).unwrap_or(f64::NAN), f64::NAN, f64::NAN],
        };
        self.stated(measure, arm, figures, samples.len());
    }

    /// Of a quantity that varies smoothly. Samples that are all alike give no interval.
    pub(super) fn arm(&mut self, measure: &str, arm: &str, samples: impl IntoIterator<Item = f64>) {
        self.add((measure, arm), samples, Interval::of_a_mean);
    }

    /// Of samples that cannot leave `range`.
    pub(super) fn within(
        &mut self,
        measure: &str,
        arm: &str,
        range: RangeInclusive<f64>,
        samples: impl IntoIterator<Item = f64>,
    ) {
        self.add((measure, arm), samples, |samples| Interval::within(range, samples));
    }

    /// Of samples that are 1 where it happened and 0 where it did not.
    pub(super) fn rate(
        &mut self,
        measure: &str,
        arm: &str,
        samples: impl IntoIterator<Item = f64>,
    ) {
        self.within(measure, arm, 0.0..=1.0, samples);
    }

    /// Of how often it happened in each match.
    pub(super) fn count(
        &mut self,
        measure: &str,
        arm: &str,
        counts: impl IntoIterator<Item = f64>,
    ) {
        self.add((measure, arm), counts, Interval::of_counts);
    }

    pub(super) fn stated(&mut self, measure: &str, arm: &str, figures: [f64; 3], samples: usize) {
        let steps = 10_f64.powi(DECIMALS);
        let [mean, low, high] = figures.map(|figure| (figure * steps).round() / steps);
        self.0.push(Estimate {
            measure: measure.into(),
            arm: arm.into(),
            mean,
            low,
            high,
            samples,
        });
    }

    /// Two arms that were played on the same seeds, and the first less the second.
    pub(super) fn paired<T>(
        &mut self,
        measure: &str,
        arms: [&str; 2],
        pairs: &[[T; 2]],
        of: impl Fn(&T) -> f64,
    ) {
        for (side, arm) in arms.into_iter().enumerate() {
            self.arm(measure, arm, pairs.iter().map(|pair| of(&pair[side])));
        }
        self.arm(measure, "difference", pairs.iter().map(|[first, second]| of(first) - of(second)));
    }

    /// A strip for each measure, with a dot and whiskers for each arm.
    pub(super) fn draw(&self) -> Drawing {
        let groups = self.0.chunk_by(|a, b| a.measure == b.measure);
        let height = |group: &[Estimate]| 66.0 + 22.0 * group.len() as f32;
        let (mut page, mut top) = (Drawing::new(820.0, groups.clone().map(height).sum()), 0.0);
        page.block([Vec2::ZERO, page.size], PAPER);
        for group in groups {
            let arms = Axis::over(group.len() as f64 - 0.5..=-0.5).hidden();
            let mut chart = Chart::new(Axis::linear(""), arms);
            for ((row, y), &colour) in group.iter().zip(0_u8..).zip(COLOURS.iter().cycle()) {
                let series =
                    |ends: &[f64]| Series::new(ends.iter().map(|&x| (x, y.into())), colour, 2.0);
                chart.series.extend([
                    series(&[row.low, row.high]),
                    Series { dots: 4.0, ..series(&[row.mean]) },
                ]);
            }
            page.text(Vec2::new(10.0, top + 16.0), &group[0].measure, 16.0, Align::Start);
            let strip = Rect::new(170.0, top + 26.0, page.size.x, top + height(group));
            let scale = chart.draw(&mut page, strip, 13.0, BLACK);
            for (row, y) in group.iter().zip(0_u8..) {
                page.text(scale.at(0.0, y.into()).with_x(24.0), &row.arm, 14.0, Align::Start);
            }
            top = strip.max.y;
        }
        page
    }
}
