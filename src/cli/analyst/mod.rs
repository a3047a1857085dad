//! The analyst's commands.

mod export;
mod fidelity;
mod import;
mod whatif;

use anyhow::Result;
use clap::Subcommand;

use crate::files::DataFolder;

#[derive(Subcommand)]
pub(super) enum Analyst {
    /// Turn real tracking data into a recording
    Import(import::Import),
    /// Play a moment out many times, as it was and changed
    Whatif(whatif::WhatIf),
    /// Measure the simulation against what real players went on to do
    Fidelity(fidelity::Fidelity),
    /// Hand a recorded match to other software
    Export(export::Export),
}

impl Analyst {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        match self {
            Self::Import(import) => import.run(),
            Self::Whatif(whatif) => whatif.run(data),
            Self::Fidelity(fidelity) => fidelity.run(data),
            Self::Export(export) => export.run(),
        }
    }
}
