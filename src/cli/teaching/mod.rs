//! The commands that learn from demonstrations.

use anyhow::Result;
use clap::Subcommand;

use crate::files::DataFolder;

#[derive(Subcommand)]
pub(super) enum Teaching {}

impl Teaching {
    pub(super) fn run(self, _data: &DataFolder) -> Result<()> {
        match self {}
    }
}
