//! What stands in for the commands that draw, in the build without graphics.

use std::ffi::OsString;

use anyhow::{Result, bail};
use clap::Args;

const REMEDY: &str = "this build has no graphics; build it again without --no-default-features";

#[derive(Args)]
#[command(after_help = format!("Note: {REMEDY}."))]
pub(super) struct Undrawn {
    #[arg(hide = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Undrawn {
    pub(super) fn refuse(self) -> Result<()> {
        bail!(REMEDY)
    }
}
