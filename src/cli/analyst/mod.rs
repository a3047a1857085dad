//! The analyst's commands.

mod export;

use anyhow::Result;
use clap::Subcommand;

use crate::files::DataFolder;

#[derive(Subcommand)]
pub(super) enum Analyst {
    /// Hand a recorded match to other software
    Export(export::Export),
}

impl Analyst {
    pub(super) fn run(self, _data: &DataFolder) -> Result<()> {
        match self {
            Self::Export(export) => export.run(),
        }
    }
}
