//! `touchline experiment`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use clap::{Args, value_parser};

use super::{existing, tell};
use crate::{
    analysis::experiments::{Experiment, Lab},
    files::{DataFolder, Output, OutputJob},
    scenario::{Choices, Setup},
};

/// The length of a match in the published runs, and the least that `--shrink` makes it.
const MINUTES: [f32; 2] = [90.0, 1.0];

#[derive(Args)]
pub(super) struct RunExperiment {
    #[arg(ignore_case = true)]
    name: Experiment,
    /// Write NAME.csv and NAME.svg here
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// The first match's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// A quicker, rougher run, with N times fewer cases, situations, matches and minutes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1000))]
    shrink: u16,
    /// With `scale`, also write its largest base as a case file
    #[arg(long, value_name = "CASES.ron")]
    cases_out: Option<PathBuf>,
    #[arg(from_global)]
    force: bool,
}

impl RunExperiment {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        if self.cases_out.is_some() && self.name != Experiment::Scale {
            bail!("only the `scale` experiment writes its cases");
        }
        let mut job = OutputJob::new("experiment", &[], self.force);
        let mut outputs = Vec::new();
        for path in self.name.files_in(&self.out) {
            outputs.push(job.claim(&path, existing::unmarked)?);
        }
        outputs.extend(
            self.cases_out.as_ref().map(|it| job.claim(it, existing::unmarked)).transpose()?,
        );
        let minutes = Some((MINUTES[0] / f32::from(self.shrink)).max(MINUTES[1]));
        let lab = Lab {
            setup: &Setup::load(data, &Choices { minutes, ..Choices::default() })?,
            data,
            seed: self.seed,
            shrink: self.shrink.into(),
            cases_out: self.cases_out.as_deref(),
            progress: &tell,
        };
        let written = lab.run(self.name, &self.out)?;
        outputs.into_iter().for_each(Output::note_as_written);
        for path in written.iter().chain(&self.cases_out) {
            writeln!(io::stdout(), "{}", path.display())?;
        }
        Ok(())
    }
}
