//! `touchline squad`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use clap::Args;

use super::{existing, must_end_in, tell_notes};
use crate::{
    body::{AgeGroup, Sex},
    exchange::Roll,
    files::{DataFolder, OutputJob, save},
    scenario::{Format, formations, squad::Squad},
};

#[derive(Args)]
pub(super) struct ReadSquad {
    /// A CSV file with any of the columns name, number, position, foot, height, age group and sex
    spreadsheet: PathBuf,
    /// The team's file to write [default: only list the players]
    #[arg(long, value_name = "TEAM.ron")]
    out: Option<PathBuf>,
    /// The team's name [default: that of the file]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Such as 3-2-3 [default: the usual one of the largest format that it has players for]
    #[arg(long, value_name = "NAME")]
    formation: Option<String>,
    /// From U6 to U19, or adult
    #[arg(long, value_name = "GROUP")]
    age: Option<AgeGroup>,
    /// The players are women or girls
    #[arg(long)]
    female: bool,
    #[arg(from_global)]
    force: bool,
}

impl ReadSquad {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        must_end_in("ron", self.out.as_deref())?;
        let roll = Roll::read(&self.spreadsheet)?;
        tell_notes(&roll.notes);
        let usual = Format::formation_for(roll.members.len(), data)?;
        let stem = self.out.as_ref().unwrap_or(&self.spreadsheet).file_stem().unwrap_or_default();
        let name = self.name.unwrap_or(stem.to_string_lossy().into_owned());
        let mut squad = Squad::new(name, self.formation.unwrap_or(usual));
        roll.join(&mut squad);
        (squad.age, squad.sex) =
            (self.age.or(squad.age), self.female.then_some(Sex::Female).or(squad.sex));
        if let Some(path) = &self.out {
            if let Some((_, cause)) = squad.fault(&formations(data)?) {
                bail!("{}: {cause}", self.spreadsheet.display());
            }
            OutputJob::new("squad", &[self.spreadsheet], self.force)
                .claim(path, existing::unmarked)?
                .write(|path| save(path, |file| file.write_all(squad.text().as_bytes())))?;
        }
        for it in &squad.members {
            let facts = [
                it.role.map(|role| role.to_string().to_lowercase()),
                it.wing.map(|wing| format!("on the {wing}").to_lowercase()),
                it.foot.map(|foot| format!("{foot}-footed").to_lowercase()),
                it.height_cm.map(|cm| format!("{cm} cm")),
            ];
            let facts =
                [Some(it.name.clone()).filter(|it| !it.is_empty())].into_iter().chain(facts);
            writeln!(
                io::stdout(),
                "{:>2}  {}",
                it.number,
                Vec::from_iter(facts.flatten()).join(", ")
            )?;
        }
        Ok(())
    }
}
