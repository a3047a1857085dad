//! `touchline import`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    cli::{existing, tell_notes},
    exchange::{self, Directions, Hints, Origin, PitchSize, Timing, Unit},
    files::OutputJob,
};

#[derive(Args)]
pub(in crate::cli) struct Import {
    /// The files of one match, or their folder: tables, Metrica CSV, FIFA EPTS or CDF
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The .tlr file to write
    #[arg(long, value_name = "RECORDING")]
    out: PathBuf,
    /// The pitch in metres, such as 100x64 [default: as the files say, or 105x68]
    #[arg(long, value_name = "LxW")]
    pitch: Option<PitchSize>,
    /// What positions count in: m, dm, cm, mm, yd, ft, fraction or percent [default: as the files say,
    /// or by their range]
    #[arg(long, value_name = "UNIT", value_parser = Unit::named)]
    unit: Option<Unit>,
    /// What positions are measured from: centre, corner, or the X,Y that the files give the centre
    /// spot [default: as the files say, or by their range]
    #[arg(long, value_name = "centre|corner|X,Y", allow_hyphen_values = true)]
    origin: Option<Origin>,
    /// The way that home attacks in each period, such as right,left. Right is toward +x [default:
    /// by where the teams stand, or as the files say]
    #[arg(long, value_name = "WAYS")]
    direction: Option<Directions>,
    /// What the times of tables count from: each period's kick-off, or the match's [default: by
    /// when the periods start]
    #[arg(long, value_name = "period|match", value_parser = Timing::named)]
    clock: Option<Timing>,
    /// Accept files that stop before their match does, or do not add up to their stated score
    #[arg(long)]
    partial: bool,
    #[arg(from_global)]
    force: bool,
}

impl Import {
    pub(super) fn run(self) -> Result<()> {
        let hints = Hints {
            unit: self.unit,
            pitch: self.pitch,
            origin: self.origin,
            directions: self.direction.unwrap_or_default(),
            timing: self.clock,
            is_partial: self.partial,
        };
        let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}")?;
        let progress =
            ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let import = exchange::Import::read(&self.paths, hints, &progress)?;
        OutputJob::new("import", &self.paths, self.force)
            .of_one_match()
            .claim(&self.out, |old| existing::imported(old, &import))?
            .write(|path| import.save(path))?;
        drop(progress);
        tell_notes(import.notes());
        Ok(writeln!(io::stdout(), "{}: {}", self.out.display(), import.summary())?)
    }
}
