//! The command line: arguments in, one call, results out.

mod experiment;
mod explain;
mod incidents;
mod options;
mod play;
mod quiz;
#[cfg(feature = "app")]
mod render;
#[cfg(feature = "app")]
mod replay;
mod report;
mod results;
mod simulate;
#[cfg(not(feature = "app"))]
mod undrawn;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, bail};
use clap::{Parser, Subcommand, ValueEnum};

use crate::{
    exchange::export_tables,
    files::{DataFolder, FileError, is_ron, list_folder},
    record::{Recording, verify},
    scenario::check,
};

/// Folders inside folders that `check` follows.
const DEEPEST_FOLDER: usize = 8;

/// A 3D football simulation whose players decide by anytime case retrieval.
///
/// With no command it opens the home screen.
#[derive(Parser)]
#[command(name = "touchline", version)]
struct Arguments {
    /// The folder whose cases/ and config/ override the shipped files [default: the platform's
    /// data folder]
    #[arg(long, global = true, value_name = "FOLDER")]
    data: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Watch or play a match
    Play(play::Play),
    /// Play matches without a window
    Simulate(simulate::Simulate),
    /// Review a recording in the replay room
    Replay(#[cfg(feature = "app")] replay::Replay, #[cfg(not(feature = "app"))] undrawn::Undrawn),
    /// Draw a recording as a PNG or an MP4, with no display needed
    Render(#[cfg(feature = "app")] render::Render, #[cfg(not(feature = "app"))] undrawn::Undrawn),
    /// List the referee's decisions, with Law and margin
    Incidents(incidents::Incidents),
    /// Take a referee's test on offside and fouls
    Quiz(quiz::Quiz),
    /// Gather saved tests into one report and CSV
    Results(results::Results),
    /// Say why a player did what he did
    Explain(explain::Explain),
    /// Write one page of figures and pictures on one recording or many
    Report(report::Report),
    /// Hand a recorded match to other software
    Export {
        /// A .tlr file
        recording: PathBuf,
        #[arg(long, ignore_case = true)]
        format: Format,
        /// Frames a second of tracking, up to 50
        #[arg(long, value_name = "HZ", default_value_t = 25.0, value_parser = options::within(0.01, 50.0))]
        rate: f64,
        /// The folder to write
        #[arg(long, value_name = "PATH")]
        out: PathBuf,
    },
    /// Validate cases, scenarios, teams and configuration
    Check {
        /// Files, or folders of them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Rerun a published experiment, and write its CSV and SVG
    Experiment(experiment::RunExperiment),
    /// Play a recorded match again and confirm that it comes out the same
    Verify {
        /// A .tlr file
        recording: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// tracking.csv and events.csv
    Tables,
}

/// Runs the command line. Exits with 1 for bad input or a failed job, and 2 for bad usage.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has all that they want.
        Err(error) if error.downcast_ref().is_some_and(is_closed) => ExitCode::SUCCESS,
        Err(error) => {
            // Every other file's errors come with its name.
            let place = if error.is::<io::Error>() { "standard output: " } else { "" };
            tell(format_args!("error: {place}{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// For output beside a job that must still be done when its reader has left, as `| head` does.
fn heard_or_not(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) })
}

/// Writes to standard error. If that is closed there is nobody left to tell.
fn tell(message: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn run(arguments: Arguments) -> Result<()> {
    let data = match arguments.data {
        Some(folder) if !folder.is_dir() => bail!("{}: there is no such folder", folder.display()),
        Some(folder) => DataFolder::at(folder),
        None => DataFolder::user(),
    };
    match arguments.command {
        None => play::home(&data),
        Some(Command::Play(play)) => play.run(&data),
        Some(Command::Simulate(simulate)) => simulate.run(&data),
        #[cfg(feature = "app")]
        Some(Command::Replay(replay)) => replay.run(&data),
        #[cfg(feature = "app")]
        Some(Command::Render(render)) => render.run(),
        #[cfg(not(feature = "app"))]
        Some(Command::Replay(undrawn) | Command::Render(undrawn)) => undrawn.refuse(),
        Some(Command::Incidents(incidents)) => incidents.run(),
        Some(Command::Quiz(quiz)) => quiz.run(&data),
        Some(Command::Results(results)) => results.run(&data),
        Some(Command::Explain(explain)) => explain.run(),
        Some(Command::Report(report)) => report.run(&data),
        Some(Command::Export { recording, format: Format::Tables, rate, out }) => {
            Ok(export_tables(&open(&recording)?, rate, &out)?)
        }
        Some(Command::Check { paths }) => check_all(&paths, &data),
        Some(Command::Experiment(experiment)) => experiment.run(&data),
        Some(Command::Verify { recording }) => {
            let cuts = verify(&open(&recording)?, &data)?;
            Ok(writeln!(
                io::stdout(),
                "{}: plays the same again, with {cuts} budget cuts",
                recording.display()
            )?)
        }
    }
}

/// Opens a recording, with a warning if it was cut short.
fn open(path: &Path) -> Result<Recording, FileError> {
    if path.metadata().map_err(|cause| FileError::io(path, cause))?.is_dir() {
        return Err(FileError::io(path, io::ErrorKind::IsADirectory.into()));
    }
    let recording = Recording::open(path)?;
    if !recording.is_whole() {
        let end = recording.time_at(recording.last_tick());
        tell(format_args!("warning: {} was cut short; it is read up to {end}", path.display()));
    }
    Ok(recording)
}

fn ron_files(path: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    if depth > DEEPEST_FOLDER {
        bail!("{}: folders may be nested {DEEPEST_FOLDER} deep at most", path.display());
    }
    let mut files = Vec::new();
    for entry in list_folder(path)?.iter().filter(|entry| entry.is_dir() || is_ron(entry)) {
        files.append(&mut ron_files(entry, depth + 1)?);
    }
    if files.is_empty() && depth == 0 {
        bail!("{}: the folder holds no .ron file", path.display());
    }
    Ok(files)
}

fn check_all(paths: &[PathBuf], data: &DataFolder) -> Result<()> {
    let files = paths.iter().map(|path| ron_files(path, 0)).collect::<Result<Vec<_>>>()?.concat();
    let mut faulty = 0;
    for file in &files {
        match check(file, data) {
            Ok(contents) => {
                heard_or_not(writeln!(io::stdout(), "{}: ok, {contents}", file.display()))?
            }
            Err(error) => {
                faulty += 1;
                tell(format_args!("{error}"));
            }
        }
    }
    if faulty > 0 {
        bail!("{faulty} of {} files failed the check", files.len());
    }
    Ok(())
}
