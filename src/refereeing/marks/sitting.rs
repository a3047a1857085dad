//! One trainee's answers to one test, and the file that keeps them.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::{
    files::{FileError, Source, Version, is_default, stem_for},
    refereeing::{
        Answer, Kind, TestPlan,
        exam::{offside_mix::BANDS_CM, question::Particulars},
    },
    results::{Name, ResultsFile, store::stamp},
};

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
    /// How smoothly the clip was drawn, if it was shown only once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frames_a_second: Option<u16>,
    /// Whether he gave it to the wrong team, or the card to the wrong player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_reversed: bool,
}

impl Marked {
    /// For what is no clip of the test's.
    pub(crate) fn of(kind: Kind, [ruling, given]: [Answer; 2]) -> Self {
        let clip = Particulars { kind: Some(kind), ..Particulars::default() };
        Self { ruling, given, clip, frames_a_second: None, is_reversed: false }
    }

    pub(crate) fn kind(&self) -> Kind {
        self.clip.kind.unwrap_or(self.ruling.kind())
    }

    pub(crate) fn is_right(&self) -> bool {
        self.given == self.ruling && !self.is_reversed
    }

    /// Whether the clip was drawn too jerkily for the answer to say much about the trainee.
    pub(crate) fn was_jerky(&self) -> bool {
        self.frames_a_second.is_some_and(|it| it < SMOOTH_FRAMES_A_SECOND)
    }

    /// Which of [`BANDS_CM`] an offside clip is in.
    pub(super) fn band(&self) -> Option<usize> {
        let margin_cm = self.clip.margin_cm.filter(|_| self.kind() == Kind::Offside)?;
        BANDS_CM.iter().position(|band| band.contains(&margin_cm.saturating_abs()))
    }

    fn is_possible(&self) -> bool {
        let kind = self.kind();
        let beyond = self.clip.margin_cm.is_some_and(i32::is_positive);
        let fits = self.band().is_some() && beyond == (self.ruling == Answer::Offside);
        kind.allows(self.given) && kind.allows(self.ruling) && (kind != Kind::Offside || fits)
    }
}

/// One trainee's go at one paper, finished or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sitting {
    version: Version<2>,
    pub name: Name,
    /// In UTC, as `2026-08-01T18:30:00Z`.
    pub started: String,
    pub paper: TestPlan,
    pub answers: Vec<Marked>,
    /// His overall mark, if he had the whistle or a flag.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mark: Option<u8>,
}

impl Sitting {
    pub(crate) fn begin(name: Name, paper: TestPlan, now: SystemTime) -> Self {
        Self { version: Version, name, started: stamp(now), paper, answers: Vec::new(), mark: None }
    }

    /// What it was of, with any mark.
    pub(crate) fn title(&self) -> String {
        self.paper.title() + &self.mark.map_or(String::new(), |it| format!(", marked {it}"))
    }

    /// With no answer yet, of so many `questions` that are not the test's.
    pub(crate) fn other(
        name: Name,
        kind: Kind,
        (seed, questions): (u64, usize),
        now: SystemTime,
    ) -> Self {
        Self::begin(name, TestPlan { seed, questions, kinds: vec![kind], ..TestPlan::fresh() }, now)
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
