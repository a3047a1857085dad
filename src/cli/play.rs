//! `touchline play`, and `touchline` alone.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::{Result, anyhow};
use clap::Args;

use super::{options::MatchOptions, tell};
use crate::{
    analysis::commentary,
    files::DataFolder,
    pitch::{Happening, Shirt, Side},
    record::Recorder,
    scenario::Setup,
    sim::Match,
};

#[derive(Args, Default)]
pub(super) struct Play {
    #[command(flatten)]
    options: MatchOptions,
    /// The player to take over, such as home:9
    #[arg(long, value_name = "PLAYER")]
    control: Option<Shirt>,
    /// The match's seed [default: from the time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to save match-SEED.tlr [default: recordings/ in the data folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

/// `touchline` with no command.
pub(super) fn home(data: &DataFolder) -> Result<()> {
    Play::default().run(data)
}

impl Play {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let setup = Arc::new(Setup::load(data, &self.options.choices())?);
        self.control
            .map(|shirt| setup.sheets().wearer(shirt))
            .transpose()
            .map_err(|cause| anyhow!(cause))?;
        let clock =
            || SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs());
        let seed = self.seed.unwrap_or_else(clock);
        let path = self.out.unwrap_or_else(|| data.recordings()).join(format!("match-{seed}.tlr"));
        tell(format_args!("There is no display, so the match is played as text commentary."));
        let mut game = Match::new(setup, seed);
        game.set_frame_budget(self.options.frame_budget());
        let mut recorder = Recorder::create(&path, &game)?;
        while !game.is_over() {
            game.step();
            recorder.add(&game)?;
            commentate(&game)?;
        }
        recorder.finish()?;
        tell(format_args!("The recording is {}", path.display()));
        Ok(())
    }
}

/// Prints what happened in the last tick.
fn commentate(game: &Match) -> io::Result<()> {
    let (sheets, mut out) = (game.setup().sheets(), io::stdout());
    for event in game.events() {
        let Some(line) = commentary(event, sheets) else { continue };
        write!(out, "{} {line}", event.clock.shown(game.setup().half_length()))?;
        if matches!(event.what, Happening::Goal { .. } | Happening::PeriodEnd) {
            let [home, away] = game.snapshot().score;
            write!(
                out,
                " {} {home}, {} {away}.",
                sheets[Side::Home].name,
                sheets[Side::Away].name
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}
