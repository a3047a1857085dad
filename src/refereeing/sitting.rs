//! One trainee's answers to one test, and the file that keeps them.

use std::{path::PathBuf, time::SystemTime};

use serde::{Deserialize, Deserializer, Serialize};

use super::{Answer, Kind, TestPlan, offside_mix::BANDS_CM, question::Particulars};
use crate::{
    files::{FileError, Source, Version, stem_for},
    results::{Name, ResultsFile, store::stamp},
};

const VERSION: u32 = 1;
/// Characters of a name that go into a file's name. At four bytes each they still fit.
const LONGEST_STEM: usize = 30;
/// The rate of television, a little less for rounding.
const SMOOTH_FRAMES_A_SECOND: u16 = 24;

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
    pub paper: TestPlan,
    pub answers: Vec<Marked>,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    Version::<VERSION>::deserialize(from).map(|_| VERSION)
}

impl Sitting {
    pub(crate) fn begin(name: Name, paper: TestPlan, now: SystemTime) -> Self {
        Self { version: VERSION, name, started: stamp(now), paper, answers: Vec::new() }
    }
}

impl ResultsFile for Sitting {
    const EXTENSION: &str = "tlq";

    fn started(&self) -> &str {
        &self.started
    }

    fn stem(&self) -> String {
        format!("test-{}-{}", self.paper.seed, stem_for(&self.name.to_string(), LONGEST_STEM))
    }

    fn identity(&self) -> impl Ord {
        (&self.name, &self.started, self.paper.seed)
    }

    fn length(&self) -> usize {
        self.answers.len()
    }

    fn check(&self, source: &Source) -> Result<(), FileError> {
        if self.answers.len() > self.paper.questions {
            return Err(source.error_at("questions:", "there are more answers than questions"));
        }
        let cause = "its ruling, the answer given and its margin do not belong together";
        match self.answers.iter().position(|marked| !marked.is_possible()) {
            Some(index) => {
                Err(FileError::new(&source.path, format!("answer {}: {cause}", index + 1)))
            }
            None => Ok(()),
        }
    }
}

/// The sittings in these files and folders, by name and time.
pub(crate) fn gather(paths: &[PathBuf]) -> Result<Vec<Sitting>, FileError> {
    let (sittings, errors) = Sitting::gather(paths);
    errors.into_iter().next().map_or(Ok(sittings), Err)
}
