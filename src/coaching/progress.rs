//! Trainees' results over time, as a plot and as a table.

use std::path::Path;

use bevy::math::Rect;

use super::{Entry, Log, log::Method};
use crate::{
    analysis::average::mean,
    files::{FileError, counted, save},
    pitch::{Colour, Vec2},
    plot::{
        chart::{Axis, Chart, Series},
        drawing::{Align, BLACK, Drawing, GREY, Ink, PAPER},
        svg::standalone_svg,
    },
    results::csv::{as_text, optional, write_table},
};

const COLUMNS: [&str; 16] = [
    "name",
    "drill",
    "started",
    "repetition",
    "seed",
    "success",
    "ending",
    "seconds",
    "coached",
    "decisions",
    "decision_score",
    "looks",
    "decide_s",
    "open",
    "open_seen",
    "method",
];
/// The lines are means over this many repetitions.
const WINDOW: usize = 5;
const SIZE: Vec2 = Vec2::new(560.0, 260.0);
const SCORE: Colour = Colour(24, 84, 196);
const SUCCESS: Colour = Colour(214, 110, 16);

/// Logs, oldest first.
pub(crate) struct Progress(pub Vec<Log>);

impl Progress {
    /// Those of one trainee or one drill, whatever the letter case.
    pub(crate) fn only(&self, trainee: Option<&str>, drill: Option<&str>) -> Self {
        let is = |wanted: Option<&str>, name: &str| {
            wanted.is_none_or(|wanted| wanted.trim().to_lowercase() == name.to_lowercase())
        };
        let logs =
            self.0.iter().filter(|it| is(trainee, &it.name.to_string()) && is(drill, &it.drill));
        Self(logs.cloned().collect())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.0.iter().flat_map(|log| &log.repetitions)
    }

    /// The method of each of [`Self::entries`].
    fn methods(&self) -> Vec<Method> {
        self.0.iter().flat_map(|log| log.repetitions.iter().map(|_| log.method)).collect()
    }

    /// Each trainee with each of his drills, in order of name.
    pub(crate) fn pairs(&self) -> Vec<(String, String)> {
        let mut pairs: Vec<_> =
            self.0.iter().map(|it| (it.name.to_string(), it.drill.clone())).collect();
        let key = |(name, drill): &(String, String)| (name.to_lowercase(), drill.to_lowercase());
        pairs.sort_by_key(key);
        pairs.dedup_by_key(|pair| key(pair));
        pairs
    }

    /// Such as "12 repetitions, 5 succeeded, decision score 71 (first 5: 60, last 5: 82)".
    pub(crate) fn summary(&self) -> String {
        let (count, good) =
            (self.entries().count(), self.entries().filter(|it| it.is_success).count());
        let methods = self.methods();
        let scores_by = |method| {
            let judged = self.entries().zip(&methods).filter(move |(_, its)| **its == method);
            Vec::from_iter(judged.filter_map(|(entry, _)| entry.score))
        };
        let [mut scores, mut older] = [Method::Options, Method::Endings].map(scores_by);
        if scores.is_empty() {
            std::mem::swap(&mut scores, &mut older);
        }
        let mean = |scores: &[u8]| mean(scores.iter().copied()).unwrap_or(0.0).round();
        let mut words = format!("{}, {good} succeeded", counted(count, "repetition"));
        if !scores.is_empty() {
            words += &format!(", decision score {}", mean(&scores));
        }
        if scores.len() >= 2 * WINDOW {
            let [first, last] = [&scores[..WINDOW], &scores[scores.len() - WINDOW..]].map(mean);
            words += &format!(" (first {WINDOW}: {first}, last {WINDOW}: {last})");
        }
        let unscored = count - scores.len() - older.len();
        if unscored > 0 {
            words += &format!(", {unscored} with no score");
        }
        if !older.is_empty() {
            let (count, score) = (older.len(), mean(&older));
            words += &format!("; apart from those, {count} scored {score} by an older method");
        }
        words
    }

    /// Each repetition's decision score, and running means of the score and of success.
    pub(crate) fn plot(&self) -> Drawing {
        let entries: Vec<_> = self.entries().collect();
        let (methods, last) = (self.methods(), entries.len().max(2) as f64);
        let mut chart = Chart::new(Axis::over(0.5..=last + 0.5), Axis::over(0.0..=100.0));
        let score = |entry: &Entry| entry.score.map(f32::from);
        let success = |entry: &Entry| Some(100.0 * f32::from(entry.is_success));
        let measures: [fn(&Entry) -> Option<f32>; 2] = [success, score];
        let series = [(measures[0], SUCCESS, "Success, %"), (measures[1], SCORE, "Decision score")];
        for (measure, colour, mut name) in series {
            // Success means the same under any method, and a score does not.
            let mut first = 0;
            for stretch in methods.chunk_by(|a, b| a == b || colour == SUCCESS) {
                let means = (first..first + stretch.len()).filter_map(|index| {
                    let recent = &entries[(index + 1).saturating_sub(WINDOW).max(first)..=index];
                    Some((index as f64 + 1.0, mean(recent.iter().filter_map(|it| measure(it)))?))
                });
                let name = std::mem::take(&mut name);
                chart.series.push(Series { name, ..Series::new(means, colour, 2.0) });
                first += stretch.len();
            }
        }
        let mut drawing = Drawing::new(SIZE.x, SIZE.y);
        drawing.block([Vec2::ZERO, SIZE], PAPER);
        let scale = chart.draw(&mut drawing, Rect::new(6.0, 4.0, SIZE.x, SIZE.y - 20.0), 9.5, GREY);
        let at = |index: f32, percent: f32| scale.at(f64::from(index) + 1.0, percent.into());
        for index in (1..methods.len()).filter(|&index| methods[index - 1] != methods[index]) {
            let [top, foot] = [100.0, 0.0].map(|percent| at(index as f32 - 0.5, percent));
            drawing.line([top, foot], 1.0, BLACK);
            let align = if top.x < SIZE.x / 2.0 { Align::Start } else { Align::End };
            drawing.label(top + Vec2::Y * 8.0, " The method of scoring changes here ", align);
        }
        for (index, entry) in entries.iter().enumerate() {
            let ink = if entry.is_success { Ink(SCORE, 1.0) } else { Ink(PAPER, 1.0) };
            let Some(place) = score(entry).map(|it| at(index as f32, it)) else { continue };
            if entry.was_coached {
                drawing.disc(place, 5.5, Ink(PAPER, 1.0), BLACK);
            }
            drawing.disc(place, 3.0, ink, BLACK);
        }
        let note = format!("Means of the last {WINDOW}. Filled: succeeded. Ringed: coached.");
        drawing.label(Vec2::new(SIZE.x - 16.0, 246.0), note, Align::End);
        drawing
    }

    pub(crate) fn write_plot(&self, path: &Path) -> Result<(), FileError> {
        save(path, |file| file.write_all(standalone_svg(&self.plot(), "Progress").as_bytes()))
    }

    /// One row for each repetition.
    pub(crate) fn write_csv(&self, path: &Path) -> Result<(), FileError> {
        let rows = self.0.iter().flat_map(|log| {
            log.repetitions.iter().zip(1..).map(|(entry, number): (_, usize)| {
                [
                    as_text(log.name.to_string()),
                    as_text(log.drill.clone()),
                    log.started.clone(),
                    number.to_string(),
                    entry.seed.to_string(),
                    u8::from(entry.is_success).to_string(),
                    as_text(entry.why.clone()),
                    entry.seconds.to_string(),
                    u8::from(entry.was_coached).to_string(),
                    entry.decisions.to_string(),
                    optional(entry.score),
                    optional(entry.looks),
                    optional(entry.decided_s),
                    entry.open.to_string(),
                    entry.open_seen.to_string(),
                    log.method.to_string(),
                ]
            })
        });
        write_table(path, COLUMNS, rows)
    }
}
