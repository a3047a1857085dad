//! `touchline teach`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::{Args, value_parser};

use super::{Sources, tell_notes};
use crate::{
    cli::existing,
    files::DataFolder,
    learn::{
        learner::{Learner, Subject, Taught},
        passes::{FEWEST_PASSES, cross_validate},
    },
    scenario::Base,
};

#[derive(Args)]
pub(in crate::cli) struct Teach {
    #[command(flatten)]
    sources: Sources,
    /// The style to write. It lies over the standard cases
    #[arg(long, value_name = "CASES.ron")]
    out: PathBuf,
    /// What to learn [default: a person's moves; otherwise passes, if there are 50]
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    learn: Option<Subject>,
    /// A style's name or a file, whose cases the new ones are added to
    #[arg(long, value_name = "CASES", default_value = "standard")]
    onto: String,
    /// Condense what is learned to this many cases [default: 24 for passes, no limit for moves]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..))]
    most: Option<u32>,
    /// Also say how well the receivers are named, by cross-validation over this many folds
    #[arg(long, value_name = "K", value_parser = value_parser!(u8).range(2..=20))]
    folds: Option<u8>,
}

impl Teach {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let mut job = self.sources.job("teach").adding_to(Base::file(data, &self.onto));
        let output = job.claim(&self.out, existing::saved_cases)?;
        let onto = Base::read(data, &self.onto)?;
        let (mut course, most) = (self.sources.course(data)?, self.most.map(|most| most as usize));
        let held_out = self.folds.map(|_| course.passes()).transpose()?;
        if held_out.as_ref().is_some_and(|passes| passes.len() < 2 * FEWEST_PASSES) {
            let what = format!(
                "--folds needs {} completed passes, and there are fewer",
                2 * FEWEST_PASSES
            );
            return Err(course.lacks(&what).into());
        }
        let taught = course.teach(onto, self.learn, most);
        tell_notes(&course.notes);
        let Taught { style, about } = taught?;
        output.save(&style.text(&about))?;
        let mut out = io::stdout();
        writeln!(out, "{}: {}. {about}", self.out.display(), style.contents())?;
        if let Some((passes, folds)) = held_out.zip(self.folds) {
            let all = cross_validate(&passes, folds.into(), Learner::kinds(most), course.setup());
            for (method, hits) in
                ["Cases from the other folds", "The nearest team-mate"].iter().zip(all)
            {
                let [first, three] = [hits.first, hits.among_three].map(|share| 100.0 * share);
                writeln!(out, "{method}: {first:.1}% first, {three:.1}% among three")?;
            }
        }
        Ok(())
    }
}
