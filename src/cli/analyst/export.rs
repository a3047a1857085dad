//! `touchline export`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::cli::options::within;
use crate::exchange::export_tables;

#[derive(Args)]
pub(super) struct Export {
    /// A .tlr file
    recording: PathBuf,
    /// What to write
    #[arg(long, ignore_case = true, default_value = "tables")]
    format: Format,
    /// Frames a second of tracking, up to 50
    #[arg(long, value_name = "HZ", default_value_t = 25.0, value_parser = within(0.01, 50.0))]
    rate: f64,
    /// The folder to write
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// tracking.csv and events.csv
    #[value(alias = "csv")]
    Tables,
}

impl Export {
    pub(super) fn run(self) -> Result<()> {
        let recording = crate::cli::open(&self.recording)?;
        let written = match self.format {
            Format::Tables => export_tables(&recording, self.rate, &self.out)?,
        };
        Ok(written.iter().try_for_each(|path| writeln!(io::stdout(), "{}", path.display()))?)
    }
}
