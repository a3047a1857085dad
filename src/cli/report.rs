//! `touchline report`.

use std::{
    collections::HashSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;

use super::tell;
use crate::{
    analysis::report::{Scouted, Season},
    files::{DataFolder, Draft, has_extension, list_folder},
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
}

/// The file itself, or the recordings in a folder, with `match-9` before `match-10`.
fn recordings_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = list_folder(path)?;
    files.retain(|file| has_extension(file, "tlr"));
    files.sort_by_key(|file| file.as_os_str().len());
    if files.is_empty() {
        bail!("{}: the folder holds no .tlr recording", path.display());
    }
    Ok(files)
}

impl Report {
    /// Each recording once, provided that they all exist and none is the page.
    fn inputs(&self) -> Result<Vec<PathBuf>> {
        let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
        let out = self.out.canonicalize().ok();
        for path in &self.recordings {
            for file in recordings_at(path)? {
                file.metadata().map_err(|cause| super::no_recording(&file, cause))?;
                // A pipe has no other name.
                let name = file.canonicalize().unwrap_or(file.clone());
                if Some(&name) == out.as_ref() {
                    bail!("{}: the page would overwrite a recording", self.out.display());
                } else if seen.insert(name) {
                    inputs.push(file);
                } else {
                    tell(format_args!("warning: {} is counted only once", file.display()));
                }
            }
        }
        Ok(inputs)
    }

    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let inputs = self.inputs()?;
        if !has_extension(&self.out, "html") && !has_extension(&self.out, "htm") {
            // `--out *.tlr` would otherwise overwrite the first recording.
            bail!("{}: the page's name must end in .html", self.out.display());
        }
        // Opened first, so that a bad path is found out before the recordings are read.
        let mut draft = Draft::create(&self.out)?;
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
        draft.write(|file| file.write_all(page.as_bytes()))?;
        draft.finish()?;
        Ok(writeln!(io::stdout(), "{}", self.out.display())?)
    }
}
