//! `touchline shipped`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;

use crate::files::{DataFolder, counted};

#[derive(Args)]
pub(super) struct WriteShipped {
    /// The folder to write cases/ and config/ into. Play with it by giving it as --data
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    #[arg(from_global)]
    force: bool,
}

impl WriteShipped {
    pub(super) fn run(self) -> Result<()> {
        let [written, kept] = DataFolder::write_shipped(&self.out, self.force)?;
        let kept = if kept > 0 {
            format!("; {kept} that you have changed are kept, unless you give --force")
        } else {
            String::new()
        };
        Ok(writeln!(
            io::stdout(),
            "{}: {} written{kept}",
            self.out.display(),
            counted(written, "file")
        )?)
    }
}
