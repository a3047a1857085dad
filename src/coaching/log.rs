//! One trainee's results at one sitting of one drill, and the file that keeps them.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Debrief, Moment, Repetition};
use crate::{
    files::{FileError, Source, Version, stem_for},
    results::{Name, ResultsFile, store::stamp},
};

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

/// How a sitting was judged. Scores, looks and open men of two methods cannot be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Method {
    /// By how often each option won the whole drill. Every version 1 file was, and does not say so.
    #[default]
    Endings,
    /// By what each option soon leads to, and by his jobs off the ball.
    Options,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Log {
    version: Version<2>,
    #[serde(default)]
    pub method: Method,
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
    pub(crate) fn of(
        repetition: &Repetition,
        debrief: &Debrief,
        was_rewound: bool,
    ) -> Option<Self> {
        let (verdict, [open, open_seen]) = (repetition.verdict()?, debrief.open_and_seen());
        Some(Self {
            seed: repetition.seed,
            is_success: verdict.is_success,
            why: verdict.why.clone(),
            seconds: verdict.tick.seconds() as f32,
            was_coached: was_rewound || repetition.timeline.has_changes(),
            decisions: debrief.moments.iter().filter_map(Moment::score).count() as u16,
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
        let (method, started) = (Method::Options, stamp(now));
        Self { version: Version, method, name, drill, started, repetitions: Vec::new() }
    }
}

impl ResultsFile for Log {
    const EXTENSION: &str = "tlp";

    fn started(&self) -> &str {
        &self.started
    }

    fn stem(&self) -> String {
        let [name, drill] =
            [&self.name.to_string(), &self.drill].map(|it| stem_for(it, LONGEST_STEM));
        format!("drill-{name}-{drill}")
    }

    fn identity(&self) -> impl Ord {
        (&self.started, &self.drill, self.name.to_string())
    }

    fn length(&self) -> usize {
        self.repetitions.len()
    }

    fn check(&self, source: &Source) -> Result<(), FileError> {
        let Some(index) = self.repetitions.iter().position(|it| !it.is_possible()) else {
            return Ok(());
        };
        let cause = format!("repetition {} has a figure that cannot be", index + 1);
        Err(source.error_at("repetitions:", cause))
    }
}
