//! `touchline check`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;

use super::{heard_or_not, tell};
use crate::{
    files::{DataFolder, FileError, counted, is_ron, list_folder},
    record::Review,
    scenario,
    training::{Kept, Sitting, practice::Log},
};

/// How many folders inside folders are followed.
const DEEPEST_FOLDER: usize = 8;

#[derive(Args)]
pub(super) struct Check {
    /// Any of Touchline's own files, or folders of .ron files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

fn ron_files(path: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    if depth > DEEPEST_FOLDER {
        bail!("{}: folders may be nested {DEEPEST_FOLDER} deep at most", path.display());
    }
    let mut files = Vec::new();
    for entry in list_folder(path)?.iter().filter(|entry| entry.is_dir() || is_ron(entry)) {
        files.append(&mut ron_files(entry, depth + 1)?);
    }
    if files.is_empty() && depth == 0 {
        bail!("{}: the folder holds no .ron file", path.display());
    }
    Ok(files)
}

/// What a sound file holds.
fn contents(file: &Path, data: &DataFolder) -> Result<String, FileError> {
    if file.ends_with("settings.ron") {
        #[cfg(feature = "app")]
        return crate::app::check_settings(file).map(|()| "settings".to_owned());
        #[cfg(not(feature = "app"))]
        return Ok("left unread, since this build has no window to use settings".to_owned());
    }
    match &*file.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "tlr" => {
            super::open(file).map(|it| format!("a recording up to {}", it.time_at(it.last_tick())))
        }
        "review" => Review::check(file).map(|count| counted(count, "bookmark")),
        Sitting::EXTENSION => Sitting::read(file).map(|it| counted(it.length(), "answer")),
        Log::EXTENSION => Log::read(file).map(|it| counted(it.length(), "repetition")),
        _ => scenario::check(file, data),
    }
}

impl Check {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let files = self.paths.iter().map(|path| ron_files(path, 0));
        let files = files.collect::<Result<Vec<_>>>()?.concat();
        let mut faulty = 0;
        for file in &files {
            match contents(file, data) {
                Ok(contents) => {
                    heard_or_not(writeln!(io::stdout(), "{}: ok, {contents}", file.display()))?
                }
                Err(error) => {
                    faulty += 1;
                    tell(format_args!("{error}"));
                }
            }
        }
        if faulty > 0 {
            bail!("{faulty} of {} files failed the check", files.len());
        }
        Ok(())
    }
}
