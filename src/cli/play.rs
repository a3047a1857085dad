//! `touchline play`, and `touchline` alone.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Result, anyhow};
use clap::Args;

use super::{heard_or_not, options::MatchOptions, tell};
use crate::{
    analysis::commentary,
    files::DataFolder,
    pitch::{Happening, PlayerId, Shirt, Side},
    platform::clock::seed_from_the_time,
    record::{Recorder, unused_path},
    scenario::Setup,
    sim::Match,
};

#[cfg(feature = "app")]
use crate::app;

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
    /// The window's width and height [default: 1280x720]
    #[cfg(feature = "app")]
    #[arg(long, value_name = "WxH")]
    size: Option<app::WindowSize>,
}

/// The arguments, checked and with their defaults filled in.
struct Booking {
    setup: Arc<Setup>,
    seed: u64,
    out: PathBuf,
}

/// `touchline` with no command.
pub(super) fn home(data: &DataFolder) -> Result<()> {
    Play::default().start(data, true)
}

impl Play {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        self.start(data, false)
    }

    fn start(self, data: &DataFolder, home_screen: bool) -> Result<()> {
        let setup = Arc::new(self.options.load(data)?);
        let control = self.control.map(|shirt| setup.sheets().wearer(shirt));
        let control = control.transpose().map_err(|cause| anyhow!(cause))?;
        let seed = self.seed.unwrap_or_else(seed_from_the_time);
        let booking =
            Booking { setup, seed, out: self.out.clone().unwrap_or_else(|| data.recordings()) };
        let Some(obstacle) = self.in_window(data, &booking, control, home_screen)? else {
            return Ok(());
        };
        tell(format_args!("The match is played as text commentary, because {obstacle}."));
        if let Some(shirt) = self.control {
            tell(format_args!("Nobody can be taken over there, so {shirt} plays by himself."));
        }
        self.as_text(booking)
    }

    /// Returns why there can be no window, or nothing once the window has closed.
    #[cfg(feature = "app")]
    fn in_window(
        &self,
        data: &DataFolder,
        booking: &Booking,
        control: Option<PlayerId>,
        home_screen: bool,
    ) -> Result<Option<String>> {
        let launch = app::Launch {
            folder: data.clone(),
            choices: self.options.choices(),
            setup: booking.setup.clone(),
            seed: booking.seed,
            control,
            frame_budget: self.options.frame_budget().or(Some(app::DEFAULT_BUDGET)),
            out: booking.out.clone(),
            size: self.size.unwrap_or_default(),
            home_screen,
        };
        match app::run(launch) {
            Ok(()) => Ok(None),
            Err(app::WindowError::CannotOpen(obstacle)) => Ok(Some(obstacle)),
            Err(error) => Err(error.into()),
        }
    }

    #[cfg(not(feature = "app"))]
    fn in_window(
        &self,
        _: &DataFolder,
        _: &Booking,
        _: Option<PlayerId>,
        _: bool,
    ) -> Result<Option<String>> {
        Ok(Some("this build has no display support".to_owned()))
    }

    fn as_text(&self, Booking { setup, seed, out }: Booking) -> Result<()> {
        let path = unused_path(&out, seed);
        let mut game = Match::new(setup, seed);
        game.set_frame_budget(self.options.frame_budget());
        let mut recorder = Recorder::create(&path, &game)?;
        while !game.is_over() {
            game.step();
            recorder.add(&game)?;
            heard_or_not(commentate(&game))?;
        }
        recorder.finish()?;
        tell(format_args!("The recording is {}", path.display()));
        Ok(())
    }
}

/// Prints what happened in the last tick.
fn commentate(game: &Match) -> io::Result<()> {
    let (sheets, mut out) = (game.sheets(), io::stdout());
    for event in game.events() {
        let Some(line) = commentary(event, sheets, &game.setup().layout.field) else { continue };
        write!(
            out,
            "{} {}",
            event.clock.shown(game.setup().half_length()),
            sheets.with_names(&line)
        )?;
        if matches!(event.what, Happening::Goal { .. } | Happening::PeriodEnd { .. }) {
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
