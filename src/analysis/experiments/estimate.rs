//! Means with 95% confidence intervals, as rows and as a picture.

use std::{error::Error, ops::RangeInclusive};

use plotters::prelude::*;
use serde::Serialize;

use super::plot::{COLOURS, FONT};
use crate::analysis::{average::mean, interval::Interval};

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
    pub(super) fn draw(&self) -> Result<String, Box<dyn Error>> {
        let groups: Vec<_> = self.0.chunk_by(|a, b| a.measure == b.measure).collect();
        let height = |group: &[Estimate]| 66 + 22 * group.len() as u32;
        let mut text = String::new();
        {
            let size = (820, groups.iter().map(|group| height(group)).sum::<u32>().max(1));
            let mut rest = SVGBackend::with_string(&mut text, size).into_drawing_area();
            rest.fill(&WHITE)?;
            for group in groups {
                let strip;
                (strip, rest) = rest.split_vertically(height(group));
                strip.draw(&Text::new(group[0].measure.as_str(), (10, 8), FONT))?;
                let ends = group
                    .iter()
                    .flat_map(|row| [row.low, row.mean, row.high])
                    .filter(|end| end.is_finite());
                let (low, high) =
                    ends.fold((0.0_f64, 0.0_f64), |(low, high), end| (low.min(end), high.max(end)));
                let slack = (0.04 * (high - low)).max(1e-3);
                let mut chart = ChartBuilder::on(&strip)
                    .margin_top(30)
                    .margin_left(190)
                    .margin_right(30)
                    .x_label_area_size(30)
                    .build_cartesian_2d(
                        low - slack..high + slack,
                        group.len() as f64 - 0.5..-0.5,
                    )?;
                chart
                    .configure_mesh()
                    .disable_y_mesh()
                    .max_light_lines(0)
                    .bold_line_style(BLACK.mix(0.1))
                    .x_labels(8)
                    .label_style((FONT.0, 13))
                    .draw()?;
                for (place, row) in group.iter().enumerate() {
                    let (y, colour) = (place as f64, COLOURS[place % COLOURS.len()]);
                    strip.draw(&Text::new(
                        row.arm.as_str(),
                        (24, 36 + 23 * place as i32),
                        (FONT.0, 15),
                    ))?;
                    if row.low.is_finite() && row.high.is_finite() {
                        chart.draw_series(LineSeries::new(
                            [(row.low, y), (row.high, y)],
                            colour.stroke_width(2),
                        ))?;
                    }
                    chart.draw_series(
                        row.mean
                            .is_finite()
                            .then(|| Circle::new((row.mean, y), 4, colour.filled())),
                    )?;
                }
            }
            rest.present()?;
        }
        Ok(text)
    }
}
