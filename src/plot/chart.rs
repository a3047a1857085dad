//! Lines against two axes.

use std::ops::RangeInclusive;

use bevy::math::{DVec2, Rect};

use super::drawing::{Align, BLACK, Drawing, GREY, Ink, Mark, PAPER};
use crate::pitch::{Colour, Vec2};

/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
pub(crate) const COLOURS: [Colour; 3] =
    [Colour(0, 114, 178), Colour(213, 94, 0), Colour(0, 158, 115)];
/// The size of each chart on a page of them, and of its words.
const ON_A_PAGE: Vec2 = Vec2::new(560.0, 380.0);
const PAGE_TEXT: f32 = 14.0;

#[derive(Clone, Default)]
pub(crate) struct Axis {
    title: &'static str,
    is_logarithmic: bool,
    /// With none it holds every point.
    range: Option<RangeInclusive<f64>>,
    is_hidden: bool,
}

impl Axis {
    /// It takes in zero.
    pub(crate) fn linear(title: &'static str) -> Self {
        Self { title, ..Self::default() }
    }

    /// It spans whole powers of ten.
    pub(crate) fn logarithmic(title: &'static str) -> Self {
        Self { title, is_logarithmic: true, ..Self::default() }
    }

    pub(crate) fn over(range: RangeInclusive<f64>) -> Self {
        Self { range: Some(range), ..Self::default() }
    }

    /// With no figures and no rules.
    pub(crate) fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    fn place(&self, value: f64) -> f64 {
        if self.is_logarithmic { value.log10() } else { value }
    }

    /// The places of its two ends.
    fn span(&self, values: impl Iterator<Item = f64>) -> (f64, f64) {
        let places = values.map(|value| self.place(value)).filter(|place| place.is_finite());
        let (low, high) = places.fold((f64::MAX, f64::MIN), |(a, b), it| (a.min(it), b.max(it)));
        match &self.range {
            Some(range) => range.clone().into_inner(),
            None if self.is_logarithmic && low <= high => {
                (low.floor(), high.ceil().max(low.floor() + 1.0))
            }
            None if low < 0.0 || high > 0.0 => (1.03 * low.min(0.0), 1.03 * high.max(0.0)),
            None => (0.0, 1.0),
        }
    }

    /// Round values to mark, no more than there is `room` for.
    fn marks(&self, (low, high): (f64, f64), room: f32) -> impl Iterator<Item = f64> {
        let (least, low) = ((high - low).abs() / f64::from(room.max(2.0)), low.min(high));
        let decade = 10_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * decade).into_iter().find(|&it| it >= least);
        let step = step.unwrap_or(10.0 * decade).max(f64::from(self.is_logarithmic));
        let counts = (low / step).ceil() as i64..=(high / step + 1e-9).floor() as i64;
        let places = counts.filter(|_| !self.is_hidden).map(move |count| count as f64 * step);
        places.map(|it| if self.is_logarithmic { 10_f64.powf(it) } else { it })
    }
}

#[derive(Clone)]
pub(crate) struct Series {
    /// For the key. One with none is left out of it.
    pub name: &'static str,
    pub points: Vec<DVec2>,
    pub colour: Colour,
    pub width: f32,
    /// The radius of a dot on each point, or zero.
    pub dots: f32,
}

impl Series {
    pub(crate) fn new(
        points: impl IntoIterator<Item = (f64, f64)>,
        colour: Colour,
        width: f32,
    ) -> Self {
        let points = points.into_iter().map(DVec2::from).collect();
        Self { name: "", points, colour, width, dots: 0.0 }
    }
}

#[derive(Clone)]
pub(crate) struct Chart {
    across: Axis,
    up: Axis,
    /// From the back to the front.
    pub series: Vec<Series>,
}

/// Where a chart's values fall in a drawing.
pub(crate) struct Scale {
    pub frame: Rect,
    axes: [Axis; 2],
    low: DVec2,
    high: DVec2,
}

impl Scale {
    pub(crate) fn at(&self, x: f64, y: f64) -> Vec2 {
        let place = DVec2::new(self.axes[0].place(x), self.axes[1].place(y));
        let share = ((place - self.low) / (self.high - self.low)).as_vec2();
        self.frame.min + self.frame.size() * share.with_y(1.0 - share.y)
    }

    /// The value at a distance from the drawing's left edge, if the axis is linear.
    pub(crate) fn value_across(&self, x: f32) -> f64 {
        self.low.x
            + (self.high.x - self.low.x) * f64::from((x - self.frame.min.x) / self.frame.width())
    }
}

impl Chart {
    pub(crate) fn new(across: Axis, up: Axis) -> Self {
        Self { across, up, series: Vec::new() }
    }

    /// A line with a dot on each point, in the next colour.
    pub(crate) fn line(
        mut self,
        name: &'static str,
        points: impl Iterator<Item = (f64, f64)>,
    ) -> Self {
        let colour = COLOURS[self.series.len() % COLOURS.len()];
        self.series.push(Series { name, dots: 3.5, ..Series::new(points, colour, 2.0) });
        self
    }

    /// Fills a part of a drawing, with words of this size and colour.
    pub(crate) fn draw(
        &self,
        drawing: &mut Drawing,
        area: Rect,
        size: f32,
        colour: Colour,
    ) -> Scale {
        let Self { across, up, series } = self;
        let points = series.iter().flat_map(|series| &series.points);
        let (x, y) = (across.span(points.clone().map(|it| it.x)), up.span(points.map(|it| it.y)));
        let has_key = series.iter().any(|series| !series.name.is_empty());
        let lines =
            |wanted: &[bool]| size * (0.6 + 1.5 * wanted.iter().filter(|&&it| it).count() as f32);
        let top = lines(&[has_key, !up.title.is_empty()]);
        let foot = lines(&[!across.is_hidden, !across.title.is_empty()]);
        let left = size * if up.title.is_empty() { 2.6 } else { 4.4 };
        let frame = Rect::from_corners(
            area.min + Vec2::new(left, top),
            area.max - Vec2::new(0.6 * left, foot),
        );
        let (low, high) = (DVec2::new(x.0, y.0), DVec2::new(x.1, y.1));
        let scale = Scale { frame, axes: [across.clone(), up.clone()], low, high };
        let write = |drawing: &mut Drawing, at, text: String, align| {
            drawing.marks.push(Mark::Text { at, text, size, colour, align })
        };
        let (figure, rule) =
            (|value: f64| ((value * 1e4).round() / 1e4).to_string(), Ink(GREY, 0.3));
        for value in across.marks(x, frame.width() / (4.0 * size)) {
            let foot = scale.at(value, 1.0).with_y(frame.max.y);
            drawing.line([foot, foot.with_y(frame.min.y)], 0.8, rule);
            write(drawing, foot + Vec2::Y * size, figure(value), Align::Middle);
        }
        for value in up.marks(y, frame.height() / (1.8 * size)) {
            let start = scale.at(1.0, value).with_x(frame.min.x);
            drawing.line([start, start.with_x(frame.max.x)], 0.8, rule);
            write(drawing, start - Vec2::X * 0.4 * size, figure(value), Align::End);
        }
        write(
            drawing,
            Vec2::new(area.min.x + size, frame.min.y - 1.3 * size),
            up.title.into(),
            Align::Start,
        );
        write(
            drawing,
            Vec2::new(frame.center().x, area.max.y - size),
            across.title.into(),
            Align::Middle,
        );
        // The key is above the chart, where it can hide no line.
        let mut key = Vec2::new(frame.min.x, area.min.y + 0.8 * size);
        for &Series { name, ref points, colour, width, dots } in series {
            let places = points.iter().map(|it| scale.at(it.x, it.y)).filter(|it| it.is_finite());
            drawing.line(places.clone(), width, colour);
            places.filter(|_| dots > 0.0).for_each(|at| drawing.disc(at, dots, colour, colour));
            if !name.is_empty() {
                drawing.line([key, key + Vec2::X * size], width + 1.0, colour);
                write(drawing, key + Vec2::X * 1.3 * size, name.into(), Align::Start);
                key.x += size * (2.2 + 0.5 * name.len() as f32);
            }
        }
        scale
    }
}

/// On white, two in a row.
pub(crate) fn page_of(charts: &[Chart]) -> Drawing {
    let (columns, rows) = (charts.len().clamp(1, 2), charts.len().div_ceil(2));
    let mut page = Drawing::new(ON_A_PAGE.x * columns as f32, ON_A_PAGE.y * rows as f32);
    page.block([Vec2::ZERO, page.size], PAPER);
    for (place, chart) in charts.iter().enumerate() {
        let corner = ON_A_PAGE * Vec2::new((place % 2) as f32, (place / 2) as f32);
        chart.draw(
            &mut page,
            Rect::from_corners(corner, corner + ON_A_PAGE).inflate(-6.0),
            PAGE_TEXT,
            BLACK,
        );
    }
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_holds_every_point_and_is_marked_in_round_values() {
        let marks = |axis: Axis, values: &[f64]| {
            Vec::from_iter(axis.marks(axis.span(values.iter().copied()), 6.0))
        };
        assert_eq!(marks(Axis::linear(""), &[3.0, 41.0, f64::NAN]), [0.0, 10.0, 20.0, 30.0, 40.0]);
        assert_eq!(marks(Axis::linear(""), &[-2.0, 1.0]), [-2.0, -1.0, 0.0, 1.0]);
        assert_eq!(marks(Axis::logarithmic(""), &[0.0, 20.0, 300.0]), [10.0, 100.0, 1000.0]);
    }
}
