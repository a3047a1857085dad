//! The command line: arguments in, one call, results out.

mod analyst;
#[cfg(feature = "app")]
mod benchmark;
mod check;
mod coaching;
mod existing;
mod experiment;
mod explain;
mod incidents;
#[cfg(feature = "app")]
mod lesson;
mod options;
mod play;
mod quiz;
#[cfg(feature = "app")]
mod render;
#[cfg(feature = "app")]
mod replay;
mod report;
mod results;
mod shipped;
mod simulate;
mod squad;
mod teaching;
mod together;
#[cfg(not(feature = "app"))]
mod undrawn;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};

use crate::{
    files::{DataFolder, FileError, has_extension, list_folder},
    platform::storage::abandon_new_files,
    record::Recording,
    timeline::verify,
};

const EXAMPLES: &str = "Examples:
  touchline play --control home:9 --minutes 10
  touchline simulate --matches 4 --out runs
  touchline report runs --out report.html
  touchline explain runs/match-1.tlr --at 12:30 --player away:4";

fn after_help() -> String {
    let recordings = DataFolder::user().recordings();
    format!("{EXAMPLES}\n\nMatches that you watch are saved in {}", recordings.display())
}

/// A 3D football simulation whose players decide by anytime case retrieval.
///
/// With no command it opens the home screen.
#[derive(Parser)]
#[command(name = "touchline", version, after_help = after_help())]
struct Arguments {
    /// The folder whose cases/ and config/ override the shipped files [default: the platform's
    /// data folder]
    #[arg(long, global = true, value_name = "FOLDER", display_order = 100)]
    data: Option<PathBuf>,
    /// Replace a file that is not an earlier output of the same job
    #[arg(long, global = true, display_order = 101)]
    force: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Watch or play a match
    Play(play::Play),
    /// Run a match or a drill for several people on a local network
    Host(together::Host),
    /// Join somebody who is hosting
    Join(together::Join),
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
    /// Make a referee's lesson or exam into a page and clips for trainees' phones
    Lesson(#[cfg(feature = "app")] lesson::MakePack, #[cfg(not(feature = "app"))] undrawn::Undrawn),
    /// Mark referees' answers, and gather their results into one report and CSV
    Results(results::Results),
    /// Say why a player did what he did
    Explain(explain::Explain),
    /// Write one page of figures and pictures on one recording or many
    Report(report::Report),
    /// Make a team's file from a spreadsheet of its players
    Squad(squad::ReadSquad),
    #[command(flatten)]
    Coaching(coaching::Coaching),
    #[command(flatten)]
    Analyst(analyst::Analyst),
    #[command(flatten)]
    Teaching(teaching::Teaching),
    /// Validate cases, scenarios, drills, teams, configuration, recordings and results
    Check(check::Check),
    /// Write out the shipped cases and configuration, for editing
    Shipped(shipped::WriteShipped),
    /// Rerun a published experiment, and write its CSV and SVG
    Experiment(experiment::RunExperiment),
    /// Measure the window: its frame rate, CPU time and memory
    Benchmark(
        #[cfg(feature = "app")] benchmark::Benchmark,
        #[cfg(not(feature = "app"))] undrawn::Undrawn,
    ),
    /// Play a recorded match again and confirm that it comes out the same
    Verify {
        /// A .tlr file
        recording: PathBuf,
    },
}

/// Ctrl+C closes a window as its button does, and otherwise ends the job at once.
fn interrupt() {
    #[cfg(feature = "app")]
    if crate::app::close_window() {
        return;
    }
    if together::stop() {
        return;
    }
    abandon_new_files();
    tell(format_args!("\ninterrupted: finished files are kept, and unfinished ones are removed"));
    std::process::exit(130);
}

/// Runs the command line. Exits with 1 for bad input or a failed job, 2 for bad usage, and 130
/// when interrupted.
pub fn main() -> ExitCode {
    // Without it Ctrl+C still ends the program, and only leaves `.part` files behind.
    let _ = ctrlc::set_handler(interrupt);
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

fn tell_notes(notes: &[String]) {
    notes.iter().for_each(|note| tell(format_args!("note: {note}")));
}

/// Other programs tell a file's kind by its name.
fn must_end_in(extension: &str, path: Option<&Path>) -> Result<()> {
    match path.filter(|path| !has_extension(path, extension)) {
        Some(path) => bail!("{}: the name must end in .{extension}", path.display()),
        None => Ok(()),
    }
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
        Some(Command::Host(host)) => host.run(&data),
        Some(Command::Join(join)) => join.run(&data),
        Some(Command::Simulate(simulate)) => simulate.run(&data),
        #[cfg(feature = "app")]
        Some(Command::Replay(replay)) => replay.run(&data),
        #[cfg(feature = "app")]
        Some(Command::Render(render)) => render.run(),
        #[cfg(not(feature = "app"))]
        Some(Command::Replay(undrawn) | Command::Render(undrawn) | Command::Lesson(undrawn)) => {
            undrawn.refuse()
        }
        #[cfg(feature = "app")]
        Some(Command::Lesson(pack)) => pack.run(&data),
        Some(Command::Incidents(incidents)) => incidents.run(),
        Some(Command::Quiz(quiz)) => quiz.run(&data),
        Some(Command::Results(results)) => results.run(&data),
        Some(Command::Explain(explain)) => explain.run(),
        Some(Command::Report(report)) => report.run(&data),
        Some(Command::Squad(squad)) => squad.run(&data),
        Some(Command::Coaching(command)) => command.run(&data),
        Some(Command::Analyst(command)) => command.run(&data),
        Some(Command::Teaching(command)) => command.run(&data),
        Some(Command::Check(check)) => check.run(&data),
        Some(Command::Shipped(shipped)) => shipped.run(),
        Some(Command::Experiment(experiment)) => experiment.run(&data),
        #[cfg(feature = "app")]
        Some(Command::Benchmark(benchmark)) => benchmark.run(&data),
        #[cfg(not(feature = "app"))]
        Some(Command::Benchmark(undrawn)) => undrawn.refuse(),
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

/// Offers the recording that a folder, or a name without its ending, may have been meant for.
fn no_recording(path: &Path, cause: io::Error) -> FileError {
    let inside = list_folder(path).unwrap_or_default();
    let mut near = [path.with_extension("tlr")].into_iter().chain(inside);
    let error = FileError::io(path, cause);
    match near.find(|file| has_extension(file, "tlr") && file.is_file()) {
        Some(file) => error.adding(format_args!("did you mean {}?", file.display())),
        None => error,
    }
}

/// Opens a recording, with a warning if it was cut short.
fn open(path: &Path) -> Result<Recording, FileError> {
    let fault = match path.metadata() {
        Ok(found) => found.is_dir().then(|| io::ErrorKind::IsADirectory.into()),
        Err(cause) => Some(cause),
    };
    if let Some(cause) = fault {
        return Err(no_recording(path, cause));
    }
    let recording = Recording::open(path)?;
    recording.warning().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(recording)
}
