//! `touchline check`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;

use super::{heard_or_not, tell, tell_notes};
use crate::{
    career::Career,
    coaching::{Log, Session},
    files::{DataFolder, FileError, Reach, Source, Wanted, counted, gather, has_extension},
    record::{Recording, Review},
    refereeing::{AnswerFile, Key, Sitting, incident::Staging, lesson::Lesson},
    results::ResultsFile,
    scenario,
};

#[derive(Args)]
pub(super) struct Check {
    /// Any of Touchline's own files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

fn is_ours(file: &Path) -> bool {
    let endings = [
        "ron",
        "tlr",
        "review",
        Sitting::EXTENSION,
        Log::EXTENSION,
        AnswerFile::EXTENSION,
        Key::EXTENSION,
    ];
    endings.iter().any(|ending| has_extension(file, ending)) || Recording::is_one(file)
}

/// What a sound file holds.
fn contents(file: &Path, data: &DataFolder) -> Result<String, FileError> {
    if Recording::is_one(file) || has_extension(file, "tlr") {
        let recording = super::open(file)?;
        return Ok(format!("a recording up to {}", recording.time_at(recording.last_tick())));
    }
    if file.ends_with("settings.ron") {
        #[cfg(feature = "app")]
        return crate::app::check_settings(file).map(|()| "settings".to_owned());
        #[cfg(not(feature = "app"))]
        return Ok("left unread, since this build has no window to use settings".to_owned());
    }
    match &*file.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "review" => Review::check(file).map(|count| counted(count, "bookmark")),
        Sitting::EXTENSION => Sitting::read(file).map(|it| counted(it.length(), "answer")),
        Log::EXTENSION => Log::read(file).map(|it| counted(it.length(), "repetition")),
        AnswerFile::EXTENSION => {
            AnswerFile::read(file).map(|it| counted(it.answers.len(), "answer"))
        }
        Key::EXTENSION => {
            Key::read(file).map(|it| format!("a key of {}", counted(it.rulings.len(), "ruling")))
        }
        _ => match Source::read(file)? {
            it if Lesson::is_one(&it) => Lesson::read(&it)
                .map(|it| format!("a lesson of {}", counted(it.items.len(), "incident"))),
            it if Career::is_one(&it) => Career::read(&it)
                .map(|it| format!("a player, after {}", counted(it.matches.len(), "match"))),
            it if Staging::is_one(&it) => {
                Staging::read(&it).map(|_| "a staged incident".to_owned())
            }
            it if Session::is_one(&it) => {
                Session::read(&it, data).map(|it| format!("a session of {} minutes", it.minutes()))
            }
            _ => scenario::check(file, data),
        },
    }
}

impl Check {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let kind = ".ron file, recording, review or result";
        let wanted = Wanted { kind, is_one: &is_ours, reach: Reach::Tree };
        let gathered = gather(&self.paths, wanted).whole()?;
        tell_notes(&gathered.notes);
        let files = gathered.sources;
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
