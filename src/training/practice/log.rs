//! One trainee's results at one sitting of one drill, and the file that keeps them.

use std::{
    io,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};

use super::{Debrief, Tape};
use crate::{
    files::{FileError, Source, Version, has_extension, list_folder, save, stem_for},
    training::Name,
};

const EXTENSION: &str = "tlp";
const LONGEST_STEM: usize = 24;

/// One repetition. What could not be measured in it is left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub seed: u64,
    pub is_success: bool,
    pub why: String,
    pub seconds: f32,
    /// Whether the coach rewound it or moved anybody.
    pub was_coached: bool,
    pub decisions: u16,
    pub score: Option<u8>,
    pub looks: Option<f32>,
    pub decided_s: Option<f32>,
    /// Team-mates who were open at his decisions, and those of them that he had seen.
    pub open: u16,
    pub open_seen: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Log {
    version: Version<1>,
    pub name: Name,
    pub drill: String,
    /// In UTC, as `2026-08-01T18:30:00Z`.
    pub started: String,
    pub repetitions: Vec<Entry>,
}

fn hundredths(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

impl Entry {
    /// `None` for a repetition that has not ended.
    pub(crate) fn of(tape: &Tape, debrief: &Debrief, was_rewound: bool) -> Option<Self> {
        let (verdict, [open, open_seen]) = (tape.verdict.as_ref()?, debrief.open_and_seen());
        Some(Self {
            seed: tape.seed,
            is_success: verdict.is_success,
            why: verdict.why.clone(),
            seconds: verdict.tick.seconds() as f32,
            was_coached: was_rewound || tape.is_tampered_with(),
            decisions: debrief.moments.len() as u16,
            score: debrief.score(),
            looks: debrief.looks().map(hundredths),
            decided_s: debrief.decided_s().map(hundredths),
            open,
            open_seen,
        })
    }

    fn is_possible(&self) -> bool {
        let amounts = [Some(self.seconds), self.looks, self.decided_s];
        amounts.into_iter().flatten().all(|amount| (0.0..=1e4).contains(&amount))
            && self.score.is_none_or(|score| score <= 100)
            && self.open_seen <= self.open
    }
}

impl Log {
    pub(crate) fn begin(name: Name, drill: String, now: SystemTime) -> Self {
        let started = humantime::format_rfc3339_seconds(now.max(UNIX_EPOCH)).to_string();
        Self { version: Version, name, drill, started, repetitions: Vec::new() }
    }

    fn identity(&self) -> (&str, &str, String) {
        (&self.started, &self.drill, self.name.to_string())
    }

    /// Writes all of it into `folder`. It replaces no file but an earlier save of this same log.
    pub(crate) fn save(&self, folder: &Path) -> Result<(), FileError> {
        let [name, drill] = [&self.name.to_string(), &self.drill].map(|it| stem_for(it, LONGEST_STEM));
        let time: String = self.started.chars().filter(char::is_ascii_alphanumeric).collect();
        let path = folder.join(format!("drill-{name}-{drill}-{time}.{EXTENSION}"));
        if path.exists() && Self::read(&path)?.identity() != self.identity() {
            return Err(FileError::new(path, "it holds someone else's results"));
        }
        let style = ron::ser::PrettyConfig::new()
            .depth_limit(2)
            .extensions(ron::extensions::Extensions::IMPLICIT_SOME);
        save(&path, |file| {
            writeln!(file, "{}", ron::ser::to_string_pretty(self, style).map_err(io::Error::other)?)
        })
    }

    fn read(path: &Path) -> Result<Self, FileError> {
        let source = Source::read(path)?;
        let log: Self = source.parse()?;
        if humantime::parse_rfc3339(&log.started).is_err() {
            return Err(source.error_at("started:", "write a time like 2026-08-01T18:30:00Z"));
        }
        match log.repetitions.iter().position(|entry| !entry.is_possible()) {
            Some(index) => {
                let cause = format!("repetition {} has a figure that cannot be", index + 1);
                Err(source.error_at("repetitions:", cause))
            }
            None => Ok(log),
        }
    }

    /// The logs in these files and directly in these folders, oldest first, and the errors of
    /// those that cannot be read. One that is there twice counts once, as far as it got.
    pub(crate) fn gather(paths: &[PathBuf]) -> (Vec<Self>, Vec<FileError>) {
        let (mut logs, mut errors) = (Vec::new(), Vec::new());
        for path in paths {
            let mut files = vec![path.clone()];
            if path.is_dir() {
                files = list_folder(path).map_err(|error| errors.push(error)).unwrap_or_default();
                files.retain(|file| has_extension(file, EXTENSION));
            }
            for file in files {
                logs.extend(Self::read(&file).map_err(|error| errors.push(error)));
            }
        }
        logs.sort_by(|a, b| {
            a.identity().cmp(&b.identity()).then(b.repetitions.len().cmp(&a.repetitions.len()))
        });
        logs.dedup_by(|a, b| a.identity() == b.identity());
        (logs, errors)
    }
}
