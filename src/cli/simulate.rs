//! `touchline simulate`.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    thread,
    time::Instant,
};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use hdrhistogram::Histogram;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{existing, options::MatchOptions};
use crate::{
    files::{DataFolder, FileError, Output, OutputJob, list_folder, save},
    learn::{Experience, Reviser},
    pitch::{Happening, Side, TICKS_PER_SECOND},
    record::Recorder,
    scenario::{Base, Setup},
    sim::Match,
};

#[derive(Args)]
pub(super) struct Simulate {
    #[command(flatten)]
    options: MatchOptions,
    /// The first match's seed; the next has N+1
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..=10_000_000))]
    matches: u64,
    /// How many to play at once; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1024))]
    jobs: Option<u64>,
    /// Record each match here as match-SEED.tlr [default: no recordings]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Save home's cases here afterwards, revised by how they worked out in these matches
    #[arg(long, value_name = "FILE")]
    retain: Option<PathBuf>,
    /// Print one line of JSON for each match, in seed order
    #[arg(long)]
    json: bool,
    #[arg(from_global)]
    force: bool,
}

#[derive(Serialize)]
struct Summary {
    seed: u64,
    score: [u16; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    shoot_out: Option<[u16; 2]>,
    /// Why the shoot-out has no winner.
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<String>,
    /// Of a drill's repetition, with why it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    success: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<String>,
    played_s: f64,
    wall_s: f64,
    digest: String,
    decisions: u64,
    decisions_from_cases: u64,
    retrieval_us: Option<Quantiles>,
    frame_us: Option<Quantiles>,
    longest_wait_ms: f64,
    #[serde(skip)]
    experience: Option<Experience>,
}

#[derive(Serialize)]
struct Quantiles {
    p50: f64,
    p99: f64,
    p999: f64,
}

impl Quantiles {
    /// In microseconds.
    fn of(nanoseconds: &Histogram<u32>) -> Self {
        let at = |quantile| nanoseconds.value_at_quantile(quantile) as f64 / 1000.0;
        Self { p50: at(0.5), p99: at(0.99), p999: at(0.999) }
    }
}

impl Simulate {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        if self.seed.checked_add(self.matches - 1).is_none() {
            bail!("the seeds would pass the largest, {}", u64::MAX);
        }
        let setup = Arc::new(self.options.load(data)?);
        let retained = self.claim_outputs(data)?;
        let mut experience = Experience::default();
        let cores = || thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
        let seconds = self.matches * u64::from(2 * setup.half_length().0 / TICKS_PER_SECOND);
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
        let progress = ProgressBar::new(seconds).with_style(style);
        let next = AtomicU64::new(0);
        let (sender, results) = mpsc::channel();
        let printed: Result<()> = thread::scope(|scope| {
            for sender in vec![sender; self.jobs.unwrap_or_else(cores).min(self.matches) as usize] {
                let (this, setup, next, progress) = (&self, &setup, &next, &progress);
                // A worker stops when the matches run out or nobody wants its results.
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    indices.take_while(|&index| index < this.matches).all(|index| {
                        sender.send((index, this.play(setup, this.seed + index, progress))).is_ok()
                    })
                });
            }
            let (mut waiting, mut due) = (BTreeMap::new(), 0);
            for (index, summary) in results {
                waiting.insert(index, summary?);
                while let Some(summary) = waiting.remove(&due) {
                    progress.suspend(|| self.print(&summary, &setup))?;
                    summary.experience.into_iter().for_each(|more| experience.add(more));
                    due += 1;
                }
            }
            Ok(())
        });
        progress.finish_and_clear();
        printed?;
        if let Some(output) = retained {
            let lessons = experience.lessons(&setup.briefings[0]);
            output.write(|path| save(path, |out| lessons.write(out)))?;
            super::tell(format_args!("{lessons}"));
        }
        Ok(())
    }

    /// Returns the place for the retained cases. A recording says itself which match it is.
    fn claim_outputs(&self, data: &DataFolder) -> Result<Option<Output>> {
        let choices = self.options.choices();
        let [home, away] = choices.cases.each_ref().map(|it| Base::file(data, it.as_deref()?));
        let against = Vec::from_iter(away.filter(|away| Some(away) != home.as_ref()));
        let mut job = OutputJob::new("simulate", &against, self.force).adding_to(home);
        // There may be millions of seeds, so only the first and those that have a file are tried.
        let files = self.out.iter().flat_map(|folder| list_folder(folder).unwrap_or_default());
        let taken = files.filter_map(|file| {
            let name = file.file_name()?.to_str()?.to_lowercase();
            name.strip_prefix("match-")?.strip_suffix(".tlr")?.parse().ok()
        });
        let seeds = BTreeSet::from_iter(taken.chain([self.seed]));
        for &seed in seeds.range(self.seed..=self.seed + (self.matches - 1)) {
            if let Some(path) = self.recording_of(seed) {
                job.claim(&path, |old| existing::simulated(old, seed))?;
            }
        }
        Ok(self.retain.as_ref().map(|path| job.claim(path, existing::saved_cases)).transpose()?)
    }

    fn recording_of(&self, seed: u64) -> Option<PathBuf> {
        self.out.as_ref().map(|folder| folder.join(format!("match-{seed}.tlr")))
    }

    fn play(
        &self,
        setup: &Arc<Setup>,
        seed: u64,
        progress: &ProgressBar,
    ) -> Result<Summary, FileError> {
        let started = Instant::now();
        let mut game = Match::new(setup.clone(), seed);
        game.set_frame_budget(self.options.frame_budget());
        if self.json {
            game.keep_timings();
        }
        let path = self.recording_of(seed);
        let mut recorder = path.map(|path| Recorder::create(&path, &game)).transpose()?;
        let mut reviser = self.retain.is_some().then(Reviser::default);
        while !game.is_over() {
            game.step();
            reviser.iter_mut().for_each(|reviser| reviser.watch(&game));
            recorder.as_mut().map_or(Ok(()), |recorder| recorder.add(&game))?;
            if game.tick().0.is_multiple_of(10 * TICKS_PER_SECOND) {
                progress.inc(10);
            }
        }
        recorder.map_or(Ok(()), Recorder::finish)?;
        let effort = game.effort();
        Ok(Summary {
            seed,
            score: game.snapshot().score,
            shoot_out: game.snapshot().shoot_out.map(|kicks| kicks.scored),
            undecided: game.events().iter().find_map(|event| match event.what {
                Happening::ShootOutUndecided(why) => Some(why.to_string()),
                _ => None,
            }),
            success: game.verdict().map(|verdict| verdict.is_success),
            ending: game.verdict().map(|verdict| verdict.why.clone()),
            played_s: game.tick().seconds(),
            wall_s: started.elapsed().as_secs_f64(),
            digest: format!("{:016x}", game.digest()),
            decisions: effort.decisions,
            decisions_from_cases: effort.decisions_from_cases,
            retrieval_us: game.timings().map(|it| Quantiles::of(&it.retrieval_ns)),
            frame_us: game.timings().map(|it| Quantiles::of(&it.frame_ns)),
            longest_wait_ms: (effort.longest_wait.seconds() * 1000.0).round(),
            experience: reviser.map(Reviser::finish),
        })
    }

    fn print(&self, summary: &Summary, setup: &Setup) -> Result<()> {
        let Summary { seed, score: [home, away], played_s, wall_s, .. } = summary;
        let [home_name, away_name] = Side::BOTH.map(|side| &setup.sheets()[side].name);
        let kicks = summary
            .shoot_out
            .map_or(String::new(), |[home, away]| format!(", {home} to {away} on penalties"));
        let no_winner = summary.undecided.as_ref().map(|why| format!(", with no winner: {why}"));
        let kicks = kicks + &no_winner.unwrap_or_default();
        let saved = self
            .recording_of(*seed)
            .map_or(String::new(), |path| format!(", saved as {}", path.display()));
        let result = match summary.success.zip(summary.ending.as_ref()) {
            Some((true, why)) => format!("success, {why}"),
            Some((false, why)) => format!("failure, {why}"),
            None => format!("{home_name} {home}, {away_name} {away}{kicks}"),
        };
        let line = match self.json {
            true => serde_json::to_string(summary)?,
            false => {
                format!("seed {seed}: {result} ({played_s:.0} s played in {wall_s:.1} s){saved}")
            }
        };
        let written = writeln!(io::stdout(), "{line}");
        let writes_files = self.out.is_some() || self.retain.is_some();
        Ok(if writes_files { super::heard_or_not(written) } else { written }?)
    }
}
