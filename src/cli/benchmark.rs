//! `touchline benchmark`.

use std::sync::Arc;

use anyhow::Result;
use clap::{Args, value_parser};

use super::{options::within, replay::at_the_home_screen};
use crate::{
    app::{self, Quality, WindowSize},
    files::DataFolder,
    scenario::Setup,
};

#[derive(Args)]
pub(super) struct Benchmark {
    /// The length of the match
    #[arg(long, value_name = "N", default_value_t = 2.0, value_parser = within(0.5, 240.0))]
    minutes: f64,
    /// Play twice as fast this many times over
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(..=3))]
    faster: u8,
    /// The graphics preset
    #[arg(long, value_name = "PRESET", default_value = "low", ignore_case = true)]
    quality: Quality,
    /// The window's width and height [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    size: Option<WindowSize>,
}

impl Benchmark {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let (mut launch, scratch) = (at_the_home_screen(data, self.size)?, tempfile::tempdir()?);
        launch.choices.minutes = Some(self.minutes as f32);
        launch.setup = Arc::new(Setup::load(data, &launch.choices)?);
        (launch.seed, launch.out) = (1, scratch.path().to_owned());
        Ok(app::benchmark(launch, self.quality, self.faster)?)
    }
}
