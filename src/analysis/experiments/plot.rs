//! Line charts as SVG.

use std::{error::Error, ops::Range};

use plotters::{coord::Shift, prelude::*};

const PANEL_PX: (u32, u32) = (560, 380);
const PANELS_ACROSS: usize = 2;
pub(super) const FONT: (&str, u32) = ("sans-serif", 16);
/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
pub(super) const COLOURS: [RGBColor; 3] =
    [RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115)];

#[derive(Clone, Copy)]
pub(super) struct Axis {
    title: &'static str,
    is_logarithmic: bool,
}

impl Axis {
    /// It starts at zero.
    pub(super) fn linear(title: &'static str) -> Self {
        Self { title, is_logarithmic: false }
    }

    /// It spans whole powers of ten.
    pub(super) fn logarithmic(title: &'static str) -> Self {
        Self { title, is_logarithmic: true }
    }

    fn place(self, value: f64) -> f64 {
        if self.is_logarithmic { value.log10() } else { value }
    }

    fn label(self, place: f64) -> String {
        super::rounded(if self.is_logarithmic { 10f64.powf(place) } else { place }).to_string()
    }

    /// A range that holds these places, and the most labels that it may have.
    fn span(self, places: impl Iterator<Item = f64> + Clone) -> (Range<f64>, usize) {
        let low = places.clone().reduce(f64::min).unwrap_or(0.0).floor();
        let high = places.reduce(f64::max).unwrap_or(0.0);
        if self.is_logarithmic {
            let high = high.ceil().max(low + 1.0);
            (low..high, (high - low) as usize + 1)
        } else {
            (0.0..if high > 0.0 { high * 1.03 } else { 1.0 }, 8)
        }
    }
}

/// One chart.
pub(super) struct Panel {
    across: Axis,
    up: Axis,
    lines: Vec<(&'static str, Vec<(f64, f64)>)>,
}

impl Panel {
    pub(super) fn new(across: Axis, up: Axis) -> Self {
        Self { across, up, lines: Vec::new() }
    }

    pub(super) fn line(
        mut self,
        name: &'static str,
        points: impl Iterator<Item = (f64, f64)>,
    ) -> Self {
        let places = points.map(|(x, y)| (self.across.place(x), self.up.place(y)));
        let places = places.filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        self.lines.push((name, places));
        self
    }

    fn draw(&self, area: &DrawingArea<SVGBackend, Shift>) -> Result<(), Box<dyn Error>> {
        let points = self.lines.iter().flat_map(|(_, points)| points);
        let (across, x_labels) = self.across.span(points.clone().map(|point| point.0));
        let (up, y_labels) = self.up.span(points.map(|point| point.1));
        let mut chart = ChartBuilder::on(area)
            .margin(30)
            .margin_bottom(8)
            .margin_left(8)
            .x_label_area_size(46)
            .y_label_area_size(76)
            .build_cartesian_2d(across, up)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style(FONT)
            .x_desc(self.across.title)
            .y_desc(self.up.title)
            .x_labels(x_labels)
            .y_labels(y_labels)
            .x_label_formatter(&|&place| self.across.label(place))
            .y_label_formatter(&|&place| self.up.label(place))
            .draw()?;
        // The key is above the chart, where it can hide no line.
        let mut key_at = 84;
        for ((name, points), colour) in self.lines.iter().zip(COLOURS) {
            chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
            chart.draw_series(points.iter().map(|&at| Circle::new(at, 3, colour.filled())))?;
            area.draw(&Circle::new((key_at + 5, 14), 5, colour.filled()))?;
            area.draw(&Text::new(*name, (key_at + 15, 8), FONT))?;
            key_at += 36 + 7 * name.len() as i32;
        }
        Ok(())
    }
}

/// The panels in rows, as the text of an SVG file.
pub(super) fn draw(panels: &[Panel]) -> Result<String, Box<dyn Error>> {
    let columns = panels.len().clamp(1, PANELS_ACROSS);
    let rows = panels.len().div_ceil(columns);
    let mut text = String::new();
    {
        let size = (PANEL_PX.0 * columns as u32, PANEL_PX.1 * rows as u32);
        let page = SVGBackend::with_string(&mut text, size).into_drawing_area();
        page.fill(&WHITE)?;
        for (panel, area) in panels.iter().zip(page.split_evenly((rows, columns))) {
            panel.draw(&area)?;
        }
        page.present()?;
    }
    Ok(text)
}
