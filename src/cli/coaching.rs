//! The coach's commands: `drill`, `drills`, `plan` and `progress`.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Result, bail};
use clap::{Args, Subcommand, value_parser};

use super::{existing, must_end_in, options::within, tell, tell_notes};
use crate::{
    coaching::{Log, Plan, Preview, Progress, Session},
    files::{DataFolder, FileError, LONGEST_STEM, OutputJob, has_extension, stem_for, suggestion},
    results::{Name, ResultsFile},
    scenario::{Setup, drill::Drill, find, formations, squad::Squad},
};

#[cfg(feature = "app")]
use crate::app;

#[derive(Subcommand)]
pub(super) enum Coaching {
    /// Open the drill editor, or go straight into a drill
    Drill(Open),
    /// List the drills, or play them without a window and say how often they succeed
    Drills(Drills),
    /// Write a session or a drill as pages to print
    Plan(Print),
    /// Show trainees' results in drills, and write them as a table or a plot
    Progress(ShowProgress),
}

#[derive(Args)]
pub(super) struct Open {
    /// A drill's name, or a file [default: the list of drills]
    drill: Option<String>,
    /// Start it at once, and keep the results under this name
    #[arg(long, value_name = "NAME", requires = "drill")]
    trainee: Option<Name>,
    /// The first repetition's seed; the next has N+1 [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The window's width and height [default: 1280x720]
    #[cfg(feature = "app")]
    #[arg(long, value_name = "WxH")]
    size: Option<app::WindowSize>,
    /// One picture for each eye. This and the next two are kept as settings
    #[cfg(feature = "app")]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    stereo: Option<app::StereoMode>,
    /// The distance between the eyes
    #[cfg(feature = "app")]
    #[arg(long, value_name = "MM", value_parser = one_of(app::Stereo::EYE_DISTANCES_MM))]
    eye_distance: Option<f64>,
    /// The distance at which things seem to lie in the screen
    #[cfg(feature = "app")]
    #[arg(long, value_name = "M", value_parser = one_of(app::Stereo::CONVERGENCES_M))]
    convergence: Option<f64>,
}

#[cfg(feature = "app")]
fn one_of(
    range: std::ops::RangeInclusive<f32>,
) -> impl clap::builder::TypedValueParser<Value = f64> {
    within((*range.start()).into(), (*range.end()).into())
}

#[derive(Args)]
pub(super) struct Print {
    /// A session's or a drill's name, or a file
    #[arg(value_name = "SESSION")]
    name: String,
    /// The .pdf or .html file to write [default: a session's name with .pdf, a drill's with .html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// A team's name or file, for the groups, the names and the colours
    #[arg(long, value_name = "TEAM")]
    squad: Option<String>,
    #[arg(from_global)]
    force: bool,
}

#[derive(Args)]
pub(super) struct Drills {
    /// Drills' names, or files [default: all]
    #[arg(value_name = "DRILL")]
    names: Vec<String>,
    /// Play this many repetitions of each
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "50", value_parser = value_parser!(u64).range(1..=100_000))]
    preview: Option<u64>,
    /// The first repetition's seed
    #[arg(long, value_name = "N", default_value_t = 1, requires = "preview", value_parser = value_parser!(u64).range(..1 << 63))]
    seed: u64,
    /// Drop every script and trigger, so that all players are free from the start
    #[arg(long, requires = "preview")]
    free: bool,
    /// Make the pitch and every distance on it this many times as large
    #[arg(long, value_name = "X", requires = "preview", value_parser = within(0.1, 10.0))]
    scale: Option<f64>,
    /// Print one line of JSON for each drill
    #[arg(long, requires = "preview")]
    json: bool,
}

#[derive(Args)]
pub(super) struct ShowProgress {
    /// .tlp files, or folders of them [default: results/ in the data folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only this trainee
    #[arg(long, value_name = "NAME")]
    trainee: Option<String>,
    /// Only the drill with this title
    #[arg(long, value_name = "TITLE")]
    drill: Option<String>,
    /// Also give each week's figures
    #[arg(long)]
    weeks: bool,
    /// Also write every repetition to this .csv file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write one trainee's progress to this .svg file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[arg(from_global)]
    force: bool,
}

impl Coaching {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        match self {
            Self::Drill(open) => open.run(data),
            Self::Drills(drills) => drills.run(data),
            Self::Plan(print) => print.run(data),
            Self::Progress(progress) => progress.run(data),
        }
    }
}

impl Print {
    fn run(self, data: &DataFolder) -> Result<()> {
        let is_unknown =
            |path: &&PathBuf| !has_extension(path, "pdf") && !has_extension(path, "html");
        if let Some(path) = self.out.as_ref().filter(is_unknown) {
            bail!("{}: the name must end in .html or .pdf", path.display());
        }
        let sessions = || format!("the sessions are {}", data.names_in("sessions").join(", "));
        let session = |error: FileError| {
            Session::source(data, &self.name).map_err(|_| error.adding(sessions()))
        };
        let source = Drill::source(data, &self.name).or_else(session)?;
        let team = self.squad.map(|name| find(data, "teams", &name)).transpose()?;
        let squad = team.as_ref().map(|it| Squad::read(it, &formations(data)?)).transpose()?;
        let (plan, usual) = if Session::is_one(&source) {
            let session = Session::read(&source, data)?;
            let stem = stem_for(&session.name, LONGEST_STEM);
            (
                Plan::of_session(&session, squad.as_ref(), data)?,
                format!("{}.pdf", if stem.is_empty() { "session" } else { &stem }),
            )
        } else {
            let drill = Drill::read(&source)?;
            (Plan::of_drill(&drill, squad.as_ref(), data)?, format!("{}.html", drill.stem()))
        };
        let path = self.out.unwrap_or(usual.into());
        let inputs = Vec::from_iter(team.into_iter().chain([source]).map(|it| it.path));
        let output =
            OutputJob::new("plan", &inputs, self.force).claim(&path, existing::unmarked)?;
        output.write(|path| plan.write(path))?;
        Ok(writeln!(io::stdout(), "{}: open it and print", path.display())?)
    }
}

impl Open {
    #[cfg(not(feature = "app"))]
    fn run(self, _: &DataFolder) -> Result<()> {
        bail!("this build has no window; `touchline drills --preview` plays drills without one")
    }

    #[cfg(feature = "app")]
    fn run(self, data: &DataFolder) -> Result<()> {
        let source = self.drill.map(|name| Drill::source(data, &name)).transpose()?;
        let mut launch = super::replay::at_the_home_screen(data, self.size)?;
        launch.seed = self.seed.unwrap_or(launch.seed);
        let stereo = |stereo: &mut app::Stereo| {
            stereo.mode = self.stereo.unwrap_or(stereo.mode);
            stereo.eye_distance_mm =
                self.eye_distance.map_or(stereo.eye_distance_mm, |mm| mm as f32);
            stereo.convergence_m = self.convergence.map_or(stereo.convergence_m, |m| m as f32);
        };
        match app::train(launch, source.as_ref().zip(Some(self.trainee)), stereo) {
            Err(app::WindowError::CannotOpen(obstacle)) => bail!(
                "the drill cannot open, because {obstacle}; `touchline drills --preview` plays it without a window"
            ),
            ended => Ok(ended?),
        }
    }
}

impl Drills {
    fn run(self, data: &DataFolder) -> Result<()> {
        let names =
            if self.names.is_empty() { data.names_in("drills") } else { self.names.clone() };
        let mut failed = 0;
        for name in &names {
            match self.describe(name, data) {
                Ok(words) => writeln!(io::stdout(), "{words}")?,
                Err(error) if names.len() == 1 => return Err(error),
                Err(error) => {
                    failed += 1;
                    tell(format_args!("{error}"));
                }
            }
        }
        if failed > 0 {
            bail!("{failed} of {} drills cannot be played", names.len());
        }
        Ok(())
    }

    fn describe(&self, name: &str, data: &DataFolder) -> Result<String> {
        let mut drill = Drill::read(&Drill::source(data, name)?)?;
        let Some(repetitions) = self.preview else {
            let (numbers, size) =
                (drill.numbers(), format!("{} × {} m", drill.pitch.x, drill.pitch.y));
            return Ok(format!("{name:<20} {numbers:<11} {size:<12} {}", drill.name));
        };
        if let Some(scale) = self.scale {
            drill.resize(drill.pitch * scale as f32);
        }
        let drill = if self.free { drill.freed() } else { drill };
        let setup = Arc::new(Setup::of_drill(data, &drill)?);
        let preview = Preview::of(&setup, self.seed..self.seed + repetitions);
        if self.json {
            let mut line = serde_json::to_value(&preview)?;
            line["drill"] = name.into();
            return Ok(line.to_string());
        }
        let endings = preview.endings.iter().map(|ending| {
            let mark = if ending.is_success { "success" } else { "" };
            format!("\n{:>8} {mark:<8} {}", ending.count, ending.why)
        });
        Ok(format!(
            "{name}: {preview}, {} different{}",
            preview.different,
            String::from_iter(endings)
        ))
    }
}

impl ShowProgress {
    fn run(mut self, data: &DataFolder) -> Result<()> {
        must_end_in("csv", self.csv.as_deref())?;
        must_end_in("svg", self.plot.as_deref())?;
        self.paths.extend(self.paths.is_empty().then(|| data.results()).filter(|it| it.is_dir()));
        let (logs, gathered) = Log::gather_with_notes(&self.paths);
        tell_notes(&gathered.whole()?.notes);
        let mut job = OutputJob::new("progress", &self.paths, self.force);
        let table = self.csv.map(|path| job.claim(&path, existing::unmarked)).transpose()?;
        let plot = self.plot.map(|path| job.claim(&path, existing::unmarked)).transpose()?;
        let all = Progress(logs);
        let Some(first) = all.0.first() else {
            let place = self.paths.first().cloned().unwrap_or_else(|| data.results());
            bail!("{}: no drill's results have been saved there", place.display());
        };
        let progress = all.only(self.trainee.as_deref(), self.drill.as_deref());
        if progress.0.is_empty() {
            let pairs = all.pairs();
            let known = pairs.iter().flat_map(|(name, drill)| [name.as_str(), drill.as_str()]);
            let hint = suggestion(&self.drill.or(self.trainee).unwrap_or_default(), known);
            bail!("no results fit; the first are {}'s in \"{}\"{hint}", first.name, first.drill);
        }
        let pairs = progress.pairs();
        if plot.is_some() && progress.only(Some(&pairs[0].0), None).0.len() < progress.0.len() {
            bail!("a plot is of one trainee; choose him with --trainee");
        }
        table.map_or(Ok(()), |output| output.write(|path| progress.write_csv(path)))?;
        plot.map_or(Ok(()), |output| output.write(|path| progress.write_plot(path)))?;
        for (name, drill) in &pairs {
            let own = progress.only(Some(name), Some(drill));
            writeln!(io::stdout(), "{name}, {drill}: {}", own.summary())?;
            for (monday, week) in own.weeks().into_iter().filter(|_| self.weeks) {
                writeln!(io::stdout(), "  week of {monday}: {week}")?;
            }
        }
        Ok(())
    }
}
