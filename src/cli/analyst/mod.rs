//! The analyst's commands.

mod export;
mod import;

use anyhow::Result;
use clap::Subcommand;

use crate::files::DataFolder;

#[derive(Subcommand)]
pub(super) enum Analyst {
    /// Turn real tracking data into a recording
    Import(import::Import),
    /// Hand a recorded match to other software
    Export(export::Export),
}

impl Analyst {
    pub(super) fn run(self, _data: &DataFolder) -> Result<()> {
        match self {
            Self::Import(import) => import.run(),
            Self::Export(export) => export.run(),
        }
    }
}
