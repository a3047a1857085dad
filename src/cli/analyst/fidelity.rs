//! `touchline fidelity`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use serde_json::json;

use crate::{
    analysis::whatif::fidelity::{Completion, Drift, completion, drift},
    exchange::plays,
    files::DataFolder,
    scenario::{Choices, Setup},
};

#[derive(Args)]
pub(in crate::cli) struct Fidelity {
    /// An imported match
    recording: PathBuf,
    /// Runs from each moment
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1000))]
    runs: u32,
    /// The results as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Fidelity {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let drift = drift(&crate::cli::open(&self.recording)?, self.runs, data)?;
        let passes = completion(&plays(&self.recording)?, &Setup::load(data, &Choices::default())?);
        if drift.is_empty() && passes.is_empty() {
            bail!(
                "{}: it has no completed pass, nor five seconds of play",
                self.recording.display()
            );
        }
        let mut out = io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{}", json!({ "positions": drift, "passes": passes }))?);
        }
        if let Some(first) = drift.first() {
            writeln!(out, "Mean position error in metres, from {} moments", first.moments)?;
            writeln!(out, "After  Mean of runs  One run  Constant velocity")?;
        }
        for Drift { seconds, mean_of_runs_m, one_run_m, constant_velocity_m, .. } in drift {
            writeln!(
                out,
                "{seconds:3} s{mean_of_runs_m:14.2}{one_run_m:9.2}{constant_velocity_m:19.2}"
            )?;
        }
        if !passes.is_empty() {
            writeln!(out, "Completed passes, played again\nLength, m  Passes  Completed, %")?;
        }
        for Completion { length_m, passes, completed_pct } in passes {
            let rate = completed_pct.map(|rate| rate.to_string()).unwrap_or_default();
            writeln!(out, "{length_m:9}{passes:8}  {rate}")?;
        }
        Ok(())
    }
}
