//! The commands that learn from demonstrations.

mod cases;
mod imitate;
mod passing;
mod teach;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::tell_notes;
use crate::{
    files::{DataFolder, FileError, OutputJob},
    learn::{Whose, learner::Learner},
};

#[derive(Subcommand)]
pub(super) enum Teaching {
    /// Learn cases from recordings or real data
    Teach(teach::Teach),
    /// Rank the likely receivers of each pass by a base of cases
    Predict(passing::Predict),
    /// Compare how teams pass, in recordings or real data
    Passing(passing::Passing),
    /// Learn a decision tree from what a player does on the ball
    Imitate(imitate::Imitate),
    /// Search, review or condense a base of cases
    Cases(cases::Cases),
}

/// What `teach` and `imitate` learn from.
#[derive(Args)]
struct Sources {
    /// Recordings, folders of them, or folders of tables
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Whom to learn from: home, away, a shirt such as home:9, `avatar` or `everybody` [default:
    /// whoever a person controlled, or else everybody]
    #[arg(long, value_name = "WHO")]
    from: Option<Whose>,
    #[arg(from_global)]
    force: bool,
}

impl Sources {
    fn job(&self, command: &'static str) -> OutputJob {
        OutputJob::new(command, &self.sources, self.force)
    }

    fn course(&self, data: &DataFolder) -> Result<Learner, FileError> {
        Learner::new(&self.sources, self.from, data)
    }
}

impl Teaching {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        match self {
            Self::Teach(teach) => teach.run(data),
            Self::Predict(predict) => predict.run(data),
            Self::Passing(passing) => passing.run(data),
            Self::Imitate(imitate) => imitate.run(data),
            Self::Cases(cases) => cases.run(data),
        }
    }
}
