//! The papers' experiments and our own, on simulated matches.

mod acquire;
mod alpha;
mod anytime;
mod balance;
mod contact;
mod estimate;
mod feelings;
mod minds;
mod movement;
mod player;
mod relevance;
mod sample;
mod scale;
mod series;
mod size;
#[cfg(test)]
mod tests;
mod thinking;
mod tricks;
pub(crate) mod workloads;

use std::{
    fmt::Arguments,
    path::{Path, PathBuf},
};

use serde::Serialize;

use self::estimate::Findings;
use crate::{
    files::{DataFolder, FileError, save},
    plot::{
        chart::{Chart, page_of},
        drawing::Drawing,
        svg::standalone_svg,
    },
    scenario::Setup,
};

/// What can be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Experiment {
    /// Perceptions stored in the tree and in a list as cases are acquired
    Size,
    /// Precision and recall against alpha
    Alpha,
    /// Precision and recall against time and tests, for three searches
    Anytime,
    /// The time of a search from 100 to 100,000 cases, tree against scan
    Scale,
    /// A team's results against its thinking budget
    Thinking,
    /// Happiness, trust, fouls and shots, with feelings on and off
    Feelings,
    /// Plan changes and results, with and without intention reconsidering
    Reconsidering,
    /// Cases against the rule-based team
    Rules,
    /// A base with bad cases in it, before and after it learns from its matches
    Retain,
    /// How high a team plays when it is a goal down late on
    Chasing,
    /// Matches beside real football, and goals by the distance of the shot
    Realism,
    /// Equal teams, and a clearly better one
    Fairness,
    /// The three styles against each other
    Styles,
    /// Penalties, lobs from midfield, and simple tricks
    Tricks,
    /// Time under each kind of case, and a team that only keeps its places
    Movement,
    /// Challenges and rulings, and whether the drawn bodies bear them out
    Contact,
    /// How often a scripted person has the ball, has his calls answered, and waits
    Player,
}

/// The conditions of one run.
pub(crate) struct Lab<'a> {
    /// The match that cases and situations come from.
    pub setup: &'a Setup,
    /// Where it was loaded from.
    pub data: &'a DataFolder,
    pub seed: u64,
    /// Cases, situations and matches are this many times fewer than in the published run.
    pub shrink: usize,
    /// Where `scale` writes its largest base.
    pub cases_out: Option<&'a Path>,
    pub progress: &'a (dyn Fn(Arguments) + Sync),
}

/// An experiment's results, as rows and as pictures.
struct Results<Row> {
    rows: Vec<Row>,
    charts: Vec<Chart>,
}

/// Why an experiment gave no results.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the matches gave too few {0}; play longer ones, or with more cases")]
    TooFew(&'static str),
}

impl Experiment {
    /// Its table and its plot.
    pub(crate) fn files_in(self, folder: &Path) -> [PathBuf; 2] {
        ["csv", "svg"].map(|ending| folder.join(format!("{self}.{ending}")))
    }
}

impl Lab<'_> {
    /// Writes `NAME.csv` and `NAME.svg` in `folder`, and returns their paths.
    pub(crate) fn run(&self, name: Experiment, folder: &Path) -> Result<[PathBuf; 2], Failure> {
        let paths = name.files_in(folder);
        match name {
            Experiment::Size => size::run(self)?.write(&paths),
            Experiment::Alpha => alpha::run(self)?.write(&paths),
            Experiment::Anytime => anytime::run(self)?.write(&paths),
            Experiment::Scale => scale::run(self)?.write(&paths),
            Experiment::Thinking => thinking::run(self)?.write(&paths),
            Experiment::Feelings => feelings::run(self)?.write(&paths),
            Experiment::Reconsidering => minds::reconsidering(self)?.write(&paths),
            Experiment::Rules => minds::rules(self)?.write(&paths),
            Experiment::Retain => minds::retain(self)?.write(&paths),
            Experiment::Chasing => minds::chasing(self)?.write(&paths),
            Experiment::Realism => balance::realism(self).write(&paths),
            Experiment::Fairness => balance::fairness(self)?.write(&paths),
            Experiment::Styles => balance::styles(self)?.write(&paths),
            Experiment::Tricks => tricks::run(self)?.write(&paths),
            Experiment::Player => player::run(self).write(&paths),
            Experiment::Contact => contact::run(self).write(&paths),
            Experiment::Movement => movement::run(self)?.write(&paths),
        }?;
        Ok(paths)
    }

    /// A published count, shrunk, but no smaller than `least`.
    fn count(&self, published: usize, least: usize) -> usize {
        (published / self.shrink).max(least)
    }
}

impl<Row: Serialize> Results<Row> {
    fn write(&self, paths: &[PathBuf; 2]) -> Result<(), FileError> {
        write(&self.rows, &page_of(&self.charts), paths)
    }
}

impl Findings {
    fn write(&self, paths: &[PathBuf; 2]) -> Result<(), FileError> {
        write(&self.0, &self.draw(), paths)
    }
}

fn write(
    rows: &[impl Serialize],
    picture: &Drawing,
    [csv, svg]: &[PathBuf; 2],
) -> Result<(), FileError> {
    save(csv, |out| {
        let mut table = csv::Writer::from_writer(out);
        rows.iter().try_for_each(|row| table.serialize(row))?;
        table.flush()
    })?;
    let title = svg.file_stem().unwrap_or_default().to_string_lossy();
    save(svg, |out| out.write_all(standalone_svg(picture, &title).as_bytes()))
}

/// The least of `values` that a `share` of them do not exceed.
fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (share * sorted.len() as f64).ceil() as usize;
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
}

/// To three decimal places, which is more than any of the figures can claim.
fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
