//! `touchline imitate`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{Sources, tell_notes};
use crate::{
    cli::existing,
    files::{DataFolder, counted},
    learn::tree::{FOLDS, Imitation, Task, arff},
};

#[derive(Args)]
pub(in crate::cli) struct Imitate {
    #[command(flatten)]
    sources: Sources,
    /// What the tree tells apart
    #[arg(long, value_name = "CLASSES", default_value = "all", ignore_case = true)]
    task: Task,
    /// Leave the tree as it grew
    #[arg(long)]
    unpruned: bool,
    /// Write the tree, for --home-brain or --away-brain
    #[arg(long, value_name = "TREE.ron")]
    out: Option<PathBuf>,
    /// The shirts that the written tree decides for, such as 9 or 7,11 [default: the whole team]
    #[arg(long, value_name = "N", value_delimiter = ',', requires = "out")]
    numbers: Vec<u8>,
    /// Write the data set, for Weka
    #[arg(long, value_name = "FILE.arff")]
    arff: Option<PathBuf>,
    /// The results as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Imitate {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let mut job = self.sources.job("imitate");
        let out = self.out.map(|path| job.claim(&path, existing::unmarked)).transpose()?;
        let data_set = self.arff.map(|path| job.claim(&path, existing::unmarked)).transpose()?;
        let mut course = self.sources.course(data)?;
        let traces = course.traces()?;
        tell_notes(&course.notes);
        let tree = Imitation::learn(&traces, self.task, !self.unpruned).ok_or_else(|| {
            let count = counted(traces.len(), "decision");
            course.lacks(&format!(
                "a tree needs {FOLDS} decisions on the ball, and there are {count}"
            ))
        })?;
        out.map_or(Ok(()), |output| output.save(&tree.text(&self.numbers)))?;
        data_set.map_or(Ok(()), |output| output.save(&arff(self.task, &traces)))?;
        let classes: Vec<_> = self.task.classes().into_iter().map(|(name, _)| name).collect();
        let rules: Vec<_> =
            tree.rules.iter().filter(|rule| rule.seen > 0).map(ToString::to_string).collect();
        let mut out = io::stdout().lock();
        if self.json {
            let mut line = json!(tree.evaluation);
            (line["decisions"], line["classes"]) = (json!(traces.len()), json!(classes));
            (line["habits"], line["rules"]) = (json!(tree.habits), json!(rules));
            return Ok(writeln!(out, "{line}")?);
        }
        writeln!(out, "{}\n\n{}\n", tree.habits.join("\n"), tree.evaluation)?;
        let heads: String =
            (b'a'..).take(classes.len()).map(|it| format!("{:>6}", char::from(it))).collect();
        writeln!(out, "{:16}{heads}  <- the tree said", "he did")?;
        for ((row, class), letter) in tree.evaluation.confusion.iter().zip(&classes).zip('a'..) {
            let cells: String = row.iter().map(|count| format!("{count:>6}")).collect();
            writeln!(out, "{letter} {class:14}{cells}")?;
        }
        Ok(writeln!(out, "\n{}:\n{}", counted(rules.len(), "rule"), rules.join("\n"))?)
    }
}
