//! `touchline replay`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use crate::{
    app::{self, WindowError, WindowSize},
    files::DataFolder,
    pitch::{MatchTime, Tick},
};

#[derive(Args)]
pub(super) struct Replay {
    /// A .tlr file
    recording: PathBuf,
    /// The time on the scoreboard to start at
    #[arg(long, value_name = "MM:SS")]
    at: Option<MatchTime>,
    /// The window's width and height [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    size: Option<WindowSize>,
}

impl Replay {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let recording = super::open(&self.recording)?;
        let at = self.at.map_or(Ok(Tick(0)), |at| recording.tick_at(at))?;
        match app::review(at_the_home_screen(data, self.size)?, recording, at) {
            Err(WindowError::CannotOpen(obstacle)) => bail!(
                "the replay room cannot open, because {obstacle}; `touchline incidents` lists the \
                 decisions without it"
            ),
            ended => Ok(ended?),
        }
    }
}

/// A window whose first screen, once it is left, gives way to the home screen.
pub(super) fn at_the_home_screen(
    data: &DataFolder,
    size: Option<WindowSize>,
) -> Result<app::Launch> {
    Ok(app::Launch { size: size.unwrap_or_default(), ..app::Launch::at_the_home_screen(data)? })
}
