//! `touchline report`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;

use super::{existing, tell, tell_notes};
use crate::{
    analysis::report::{Scouted, Season},
    files::{DataFolder, OutputJob, Reach, Wanted, gather, has_extension},
    record::Recording,
};

/// Each recording that is being read is held whole, so this bounds the memory.
const MOST_AT_ONCE: usize = 8;

#[derive(Args)]
pub(super) struct Report {
    /// .tlr files, or folders of them
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    #[arg(from_global)]
    force: bool,
}

impl Report {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let wanted =
            Wanted { kind: ".tlr recording", is_one: &Recording::is_listed, reach: Reach::Files };
        let gathered = gather(&self.recordings, wanted).whole()?;
        let inputs = gathered.sources;
        for file in &inputs {
            file.metadata().map_err(|cause| super::no_recording(file, cause))?;
        }
        if !has_extension(&self.out, "html") && !has_extension(&self.out, "htm") {
            bail!("{}: the page's name must end in .html", self.out.display());
        }
        let output =
            OutputJob::new("report", &inputs, self.force).claim(&self.out, existing::unmarked)?;
        tell_notes(&gathered.notes);
        let mut season = Season::new(data);
        let progress = ProgressBar::new(inputs.len() as u64).with_finish(ProgressFinish::AndClear);
        for batch in inputs.chunks(rayon::current_num_threads().min(MOST_AT_ONCE)) {
            let read = batch.par_iter().map(|path| Scouted::read(&super::open(path)?));
            for (path, scouted) in batch.iter().zip(read.collect::<Vec<_>>()) {
                if let Some(error) = season.add(scouted?) {
                    let path = path.display();
                    progress.suspend(|| {
                        tell(format_args!(
                            "warning: the unused cases of {path} are unknown: {error}"
                        ))
                    });
                }
                progress.inc(1);
            }
        }
        drop(progress);
        let page = season.into_page().context("there is no recording to report on")?;
        output.save(&page)?;
        Ok(writeln!(io::stdout(), "{}", self.out.display())?)
    }
}
