//! `touchline predict` and `touchline passing`.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::tell_notes;
use crate::{
    cli::tell,
    files::{DataFolder, counted, distinct},
    learn::{
        Whose,
        learner::Learner,
        passes::{Profile, Still},
        sources::Log,
    },
    scenario::{Base, Choices, Setup},
};

#[derive(Args)]
pub(in crate::cli) struct Predict {
    /// A recording, or a folder of tables
    source: PathBuf,
    /// A style's name, a file, a folder, `standard`, or `none` to rank by nearness alone
    #[arg(long, value_name = "CASES.ron")]
    cases: String,
}

impl Predict {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let setup = Setup::load(data, &Choices::default())?;
        let (base, mind) = (Base::read(data, &self.cases)?, &setup.briefings[0].mind);
        let books = [base.own.clone().playbook(mind), base.whole().playbook(mind)];
        let log = Log::read(&self.source)?;
        tell_notes(&log.notes);
        let stills = Vec::from_iter(log.stills());
        if stills.is_empty() {
            bail!("{}: it holds no pass", self.source.display());
        }
        let numbers = |still: &Still| {
            let ranking = still.ranking(&books, &setup).into_iter();
            Vec::from_iter(ranking.map(|mate| still.frame.players[mate.index()].number.to_string()))
        };
        let lines = stills.par_iter().map(|(period, time_s, still)| {
            format!(
                "{period},{time_s},{}",
                still.as_ref().map(numbers).unwrap_or_default().join(" ")
            )
        });
        let untracked = stills.iter().filter(|(.., still)| still.is_none()).count();
        if untracked > 0 {
            let passes = counted(untracked, "pass");
            tell(format_args!(
                "warning: the ranking is empty for {passes} whose passer is not tracked"
            ));
        }
        let mut out = BufWriter::new(io::stdout().lock());
        lines.collect::<Vec<_>>().iter().try_for_each(|line| writeln!(out, "{line}"))?;
        Ok(out.flush()?)
    }
}

#[derive(Args)]
pub(in crate::cli) struct Passing {
    /// What the others are held against: a recording, a folder of them, or a folder of tables
    reference: PathBuf,
    /// The same, one for each column
    #[arg(value_name = "SOURCE")]
    others: Vec<PathBuf>,
    /// Whose passes count in the others: home, away, a shirt such as home:9, or `avatar`
    #[arg(long, value_name = "WHO", default_value = "everybody")]
    from: Whose,
    /// One line of JSON for each source
    #[arg(long)]
    json: bool,
}

impl Passing {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let mut columns = Vec::new();
        let (others, notes) = distinct(&self.others);
        tell_notes(&notes);
        let others = others.iter().map(|path| (path, self.from));
        for (path, whose) in [(&self.reference, Whose::Everybody)].into_iter().chain(others) {
            let mut course = Learner::new(std::slice::from_ref(path), Some(whose), data)?;
            let passes = course.passes()?;
            tell_notes(&course.notes);
            if passes.is_empty() {
                return Err(course.lacks("there is no completed pass").into());
            }
            columns.push((path.display().to_string(), Profile::of(&passes, course.setup())));
        }
        let figures: Vec<_> = columns.iter().map(|(_, it)| it.figures(&columns[0].1)).collect();
        let mut out = io::stdout().lock();
        if self.json {
            for ((source, _), figures) in columns.iter().zip(&figures) {
                let mut line = json!({ "source": source });
                figures.iter().for_each(|(name, value)| line[name] = json!(value));
                writeln!(out, "{line}")?;
            }
            return Ok(());
        }
        let width = |column: usize| columns[column].0.chars().count().max(8) + 2;
        let names = (0..columns.len()).map(|it| format!("{:>1$}", columns[it].0, width(it)));
        writeln!(out, "{:28}{}", "", names.collect::<String>())?;
        for (row, (name, _)) in figures[0].iter().enumerate() {
            let places = usize::from(row > 0);
            let cells = (0..columns.len())
                .map(|it| format!("{:>1$.2$}", figures[it][row].1, width(it), places));
            writeln!(out, "{name:28}{}", cells.collect::<String>())?;
        }
        Ok(())
    }
}
