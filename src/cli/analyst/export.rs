//! `touchline export`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use crate::{
    cli::{existing, must_end_in, options::within},
    exchange::{
        CDF_FILES, Clip, TABLES_FILES, export_cdf, export_poses, export_sportscode, export_tables,
    },
    files::{FileError, Output, OutputJob},
    pitch::{MatchTime, Tick},
    record::Recording,
};

#[derive(Args)]
pub(in crate::cli) struct Export {
    /// A .tlr file
    recording: PathBuf,
    /// What to write
    #[arg(long, ignore_case = true, default_value = "tables")]
    format: Format,
    /// Frames a second of tracking, from 0.1 to 50
    #[arg(long, value_name = "HZ", default_value_t = 25.0, value_parser = within(0.1, 50.0))]
    rate: f64,
    /// For sportscode: where the video starts, as given to `render` [default: 00:00].
    /// For poses: the moment
    #[arg(long, value_name = "MM:SS")]
    at: Option<MatchTime>,
    /// For sportscode: where the video ends [default: the end]
    #[arg(long, value_name = "MM:SS")]
    to: Option<MatchTime>,
    /// For sportscode: the video's speed [default: 1]
    #[arg(long, value_name = "X", value_parser = within(0.05, 16.0))]
    speed: Option<f64>,
    /// For poses: the seconds on each side of the moment, up to 300 [default: 1]
    #[arg(long, value_name = "S", value_parser = within(0.0, 300.0))]
    around: Option<f64>,
    /// The folder to write, or for sportscode and poses the file
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[arg(from_global)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// tracking.csv and events.csv
    #[value(alias = "csv")]
    Tables,
    /// The football Common Data Format: meta.json, match.json, tracking.jsonl and events.jsonl
    Cdf,
    /// An XML timeline of the events, for a rendered video
    #[value(alias = "xml")]
    Sportscode,
    /// One CSV file of every body's capsules and the ball, in each frame around a moment
    Poses,
}

impl Export {
    pub(super) fn run(self) -> Result<()> {
        let recording = crate::cli::open(&self.recording)?;
        let written = match self.format {
            Format::Poses => vec![self.poses(&recording)?],
            _ if self.around.is_some() => bail!("--around goes with --format poses"),
            Format::Sportscode => vec![self.timeline(&recording)?],
            _ if self.at.or(self.to).is_some() || self.speed.is_some() => {
                bail!(
                    "--at, --to and --speed describe a video, so they go with --format sportscode"
                )
            }
            Format::Tables => self.folder(&recording, &TABLES_FILES, export_tables)?,
            Format::Cdf => self.folder(&recording, &CDF_FILES, export_cdf)?,
        };
        Ok(written.iter().try_for_each(|path| writeln!(io::stdout(), "{}", path.display()))?)
    }

    fn job(&self) -> OutputJob {
        OutputJob::new("export", std::slice::from_ref(&self.recording), self.force)
    }

    /// The first of the `names` is that of the file that says where the others come from.
    fn folder(
        &self,
        recording: &Recording,
        names: &[&str],
        export: impl FnOnce(&Recording, f64, &Path) -> Result<Vec<PathBuf>, FileError>,
    ) -> Result<Vec<PathBuf>, FileError> {
        let (mut job, label) = (self.job(), self.out.join(names[0]));
        let inspect = |_: &Path| existing::exported(&label);
        let outputs = names.iter().map(|name| job.claim(&self.out.join(name), inspect));
        let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
        let written = export(recording, self.rate, &self.out)?;
        outputs.into_iter().for_each(Output::note_as_written);
        Ok(written)
    }

    fn poses(&self, recording: &Recording) -> Result<PathBuf> {
        let (Some(at), None, None) = (self.at, self.to, self.speed) else {
            bail!(
                "--format poses takes a moment with --at, and --around in place of --to or --speed"
            )
        };
        let (at, around) =
            (recording.tick_at(at)?, Tick::from_seconds(self.around.unwrap_or(1.0) as f32));
        let path = if self.out.is_dir() { self.out.join("poses.csv") } else { self.out.clone() };
        must_end_in("csv", Some(&path))?;
        let ticks = [Tick(at.0.saturating_sub(around.0)), at + around];
        self.job()
            .claim(&path, existing::poses)?
            .write(|path| export_poses(recording, ticks, path))?;
        Ok(path)
    }

    fn timeline(&self, recording: &Recording) -> Result<PathBuf> {
        let tick = |time: Option<MatchTime>, usual: Tick| {
            time.map_or(Ok(usual), |it| recording.tick_at(it))
        };
        let (from, to) = (tick(self.at, Tick(0))?, tick(self.to, recording.last_tick())?);
        if to < from {
            bail!("the video would end at {:.2}, before its start", recording.time_at(to));
        }
        let path =
            if self.out.is_dir() { self.out.join("sportscode.xml") } else { self.out.clone() };
        must_end_in("xml", Some(&path))?;
        let clip = Clip { from, to, speed: self.speed.unwrap_or(1.0) };
        self.job()
            .claim(&path, existing::timeline)?
            .write(|path| export_sportscode(recording, clip, path))?;
        Ok(path)
    }
}
