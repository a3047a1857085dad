//! `touchline results`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use clap::Args;

use super::{existing, must_end_in, tell_notes};
use crate::{
    files::{DataFolder, OutputJob},
    refereeing::{Report, Sitting, export_csv, gather},
};

#[derive(Args)]
pub(super) struct Results {
    /// .tlq files, .tla files of answers to a pack, or folders of them [default: results/ in the data folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the test with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also write every answer to this .csv file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[arg(from_global)]
    force: bool,
}

impl Results {
    pub(super) fn run(mut self, data: &DataFolder) -> Result<()> {
        must_end_in("csv", self.csv.as_deref())?;
        if self.paths.is_empty() {
            if !data.results().is_dir() {
                bail!("no test has been saved in {}", data.results().display());
            }
            self.paths.push(data.results());
        }
        let (mut sittings, gathered) = gather(&self.paths, data);
        tell_notes(&gathered.whole()?.notes);
        if let Some(seed) = self.seed {
            sittings.retain(|sitting| sitting.paper.seed == seed);
            if sittings.is_empty() {
                bail!("none of the results has seed {seed}");
            }
        }
        if let Some(path) = &self.csv {
            OutputJob::new("results", &self.paths, self.force)
                .claim(path, existing::unmarked)?
                .write(|path| export_csv(&sittings, path))?;
        }
        Ok(print(&sittings, &mut io::stdout().lock())?)
    }
}

fn print(sittings: &[Sitting], out: &mut impl Write) -> io::Result<()> {
    for sitting in sittings {
        let (report, Sitting { name, started, paper, .. }) = (Report::of([sitting]), sitting);
        write!(out, "{name:<20} {started}  {}  {} right", sitting.title(), report.right)?;
        let flags = report.flags;
        if flags != Default::default() {
            write!(out, ", wrong flags {}, missed flags {}", flags.wrong, flags.missed)?;
        }
        if report.jerky.count > 0 {
            write!(out, ", {} drawn too jerkily to judge", report.jerky.count)?;
        }
        match paper.questions.saturating_sub(sitting.answers.len()) {
            0 => writeln!(out)?,
            left => writeln!(out, ", {left} not answered")?,
        }
    }
    let class = Report::of(sittings);
    writeln!(out, "\n{:<16}Right", "Question")?;
    for (kind, right) in class.kinds() {
        writeln!(out, "{kind:<16}{right}")?;
    }
    for (part, right) in class.parts() {
        writeln!(out, "{:<16}{right}", format!("the {part}"))?;
    }
    for (lesson, incidents) in Report::by_incident(sittings) {
        writeln!(out, "\n{lesson}")?;
        for (right, number) in incidents.iter().zip(1..) {
            writeln!(out, "{:<16}{right}", format!("incident {number}"))?;
        }
    }
    for (row, (clips, flags)) in class.offside_rows().iter().enumerate() {
        if row == 0 {
            writeln!(out, "\n{:<16}{:<14}Missed flags", "Offside", "Wrong flags")?;
        }
        writeln!(out, "{clips:<16}{:<14}{}", flags.wrong, flags.missed)?;
    }
    Ok(())
}
