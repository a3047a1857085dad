//! One trainee's answers to one test, and the file that keeps them.

use std::{
    fmt, io,
    path::{Path, PathBuf},
    str::FromStr,
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Deserializer, Serialize};

use super::{Answer, Kind, Paper, mix::BANDS_CM, question::Particulars};
use crate::files::{FileError, Source, Version, list_folder, save};

const EXTENSION: &str = "tlq";
const VERSION: u32 = 1;
const LONGEST_NAME: usize = 60;
/// Characters of a name that go into a file's name. At four bytes each they still fit.
const LONGEST_STEM: usize = 30;
/// The rate of television, a little less for rounding.
const SMOOTH_FRAMES_A_SECOND: u16 = 24;

/// A trainee's name: one short line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Name(String);

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim();
        if (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control) {
            Ok(Self(name.to_owned()))
        } else {
            Err(format!("a name is one line of 1 to {LONGEST_NAME} characters"))
        }
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// One answer, beside the referee's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Marked {
    pub ruling: Answer,
    pub given: Answer,
    pub clip: Particulars,
    /// How smoothly the clip was drawn.
    pub frames_a_second: u16,
}

impl Marked {
    pub(crate) fn is_right(&self) -> bool {
        self.given == self.ruling
    }

    /// Whether the clip was drawn too jerkily for the answer to say much about the trainee.
    pub(crate) fn was_jerky(&self) -> bool {
        self.frames_a_second < SMOOTH_FRAMES_A_SECOND
    }

    /// Which of [`BANDS_CM`] an offside clip is in.
    pub(super) fn band(&self) -> Option<usize> {
        let margin_cm = self.clip.margin_cm.filter(|_| self.ruling.kind() == Kind::Offside)?;
        BANDS_CM.iter().position(|band| band.contains(&margin_cm.saturating_abs()))
    }

    fn is_possible(&self) -> bool {
        let kind = self.ruling.kind();
        let beyond = self.clip.margin_cm.is_some_and(i32::is_positive);
        let fits = self.band().is_some() && beyond == (self.ruling == Answer::Offside);
        self.given.kind() == kind && (kind != Kind::Offside || fits)
    }
}

/// One trainee's go at one paper, finished or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sitting {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    pub name: Name,
    /// In UTC, as `2026-08-01T18:30:00Z`.
    pub started: String,
    pub paper: Paper,
    pub answers: Vec<Marked>,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    Version::<VERSION>::deserialize(from).map(|_| VERSION)
}

impl Sitting {
    pub(crate) fn begin(name: Name, paper: Paper, now: SystemTime) -> Self {
        let started = humantime::format_rfc3339_seconds(now.max(UNIX_EPOCH)).to_string();
        Self { version: VERSION, name, started, paper, answers: Vec::new() }
    }

    /// Its file in `folder`. Only the letters and digits of the name have a say in that.
    pub(crate) fn path(&self, folder: &Path) -> PathBuf {
        let words = self.name.0.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
        let name = words.collect::<Vec<_>>().join("-").to_lowercase();
        let name: String = name.chars().take(LONGEST_STEM).collect();
        let time: String = self.started.chars().filter(char::is_ascii_alphanumeric).collect();
        folder.join(format!("test-{}-{name}-{time}.{EXTENSION}", self.paper.seed))
    }

    /// What tells it from every other sitting, however many answers it has.
    fn identity(&self) -> (&str, &str, u64) {
        (&self.name.0, &self.started, self.paper.seed)
    }

    /// Writes all of the answers. It replaces no file but an earlier save of this same sitting.
    pub(crate) fn save(&self, folder: &Path) -> Result<(), FileError> {
        let path = self.path(folder);
        if path.exists() && Self::read(&path)?.identity() != self.identity() {
            return Err(FileError::new(path, "it holds someone else's answers"));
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
        let sitting: Self = source.parse()?;
        if humantime::parse_rfc3339(&sitting.started).is_err() {
            return Err(source.error_at("started:", "write a time like 2026-08-01T18:30:00Z"));
        }
        if sitting.answers.len() > sitting.paper.questions {
            return Err(source.error_at("questions:", "there are more answers than questions"));
        }
        if let Some(index) = sitting.answers.iter().position(|marked| !marked.is_possible()) {
            let cause = "its ruling, the answer given and its margin do not belong together";
            return Err(FileError::new(path, format!("answer {}: {cause}", index + 1)));
        }
        Ok(sitting)
    }
}

/// The sittings in these files and directly in these folders, by name and time. One that was
/// handed in twice counts once, as far as it got.
pub(crate) fn gather(paths: &[PathBuf]) -> Result<Vec<Sitting>, FileError> {
    let is_results =
        |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(EXTENSION));
    let mut sittings = Vec::new();
    for path in paths {
        let files = match path.is_dir() {
            true => list_folder(path)?.into_iter().filter(is_results).collect(),
            false => vec![path.clone()],
        };
        if files.is_empty() {
            return Err(FileError::new(path, "the folder holds no .tlq file of results"));
        }
        for file in files {
            sittings.push(Sitting::read(&file)?);
        }
    }
    sittings.sort_by(|a, b| {
        a.identity().cmp(&b.identity()).then(b.answers.len().cmp(&a.answers.len()))
    });
    sittings.dedup_by(|a, b| a.identity() == b.identity());
    Ok(sittings)
}
