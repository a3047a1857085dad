//! `touchline cases`.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
    sync::Arc,
};

use anyhow::Result;
use clap::{Args, value_parser};

use crate::{
    agent::cases::Chapter,
    cli::{existing, tell},
    files::{DataFolder, OutputJob, counted},
    learn::{
        condense,
        review::{mentions, review},
    },
    pitch::Side,
    scenario::{Base, Choices, Setup},
};

#[derive(Args)]
pub(in crate::cli) struct Cases {
    /// A style's name, a file, a folder or `standard`
    #[arg(default_value = "standard", value_name = "CASES")]
    base: String,
    /// List only the cases that have all of these words in their name, claims or plan
    #[arg(long, value_name = "WORDS", default_value = "")]
    search: String,
    /// Play this many matches, and list the cases that conflict or never fire
    #[arg(long, value_name = "MATCHES", num_args = 0..=1, default_missing_value = "1", value_parser = value_parser!(u64).range(1..=1000))]
    review: Option<u64>,
    /// The length of each of those matches [default: 90]
    #[arg(long, value_name = "M", requires = "review", value_parser = crate::cli::options::within(0.1, 240.0))]
    minutes: Option<f64>,
    /// Merge its own cases that are alike, down to this many
    #[arg(long, value_name = "N", requires = "out", conflicts_with_all = ["review", "search"], value_parser = value_parser!(u32).range(1..))]
    condense: Option<u32>,
    /// Where the condensed base goes
    #[arg(long, value_name = "CASES.ron", requires = "condense")]
    out: Option<PathBuf>,
    #[arg(from_global)]
    force: bool,
}

impl Cases {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let base = Base::read(data, &self.base)?;
        let mut out = BufWriter::new(io::stdout().lock());
        if let Some((most, path)) = self.condense.zip(self.out.as_ref()) {
            let file = Base::file(data, &self.base).unwrap_or(self.base.as_str().into());
            let output =
                OutputJob::new("cases", &[file], self.force).claim(path, existing::unmarked)?;
            let old = if base.own.cases.is_empty() { base.whole() } else { base.own };
            let measure = Setup::load(data, &Choices::default())?.briefings[0].mind.measure();
            let cases = condense(&old.cases, most as usize, &measure);
            if cases.len() > most as usize {
                tell(format_args!("warning: cases with other plans or guards are never merged"));
            }
            let about = format!("Condensed from {}.", counted(old.cases.len(), "case"));
            let new = Chapter { cases, heading: old.heading };
            output.save(&new.text(&about))?;
            writeln!(out, "{}: {}. {about}", path.display(), counted(new.cases.len(), "case"))?;
            return Ok(out.flush()?);
        }
        let whole = base.whole();
        let wanted = || whole.cases.iter().filter(|case| mentions(case, &self.search));
        let Some(matches) = self.review else {
            wanted().try_for_each(|it| {
                writeln!(out, "{}: {}", it.solution.name, it.solution.in_words())
            })?;
            tell(format_args!("{} of {}", wanted().count(), counted(whole.cases.len(), "case")));
            return Ok(out.flush()?);
        };
        let (cases, minutes) = ([Some(self.base.clone()), None], self.minutes.map(|it| it as f32));
        let setup = Setup::load(data, &Choices { cases, minutes, ..Choices::default() })?;
        let review = review(&Arc::new(setup), Side::Home, 1..matches + 1);
        let names: std::collections::HashSet<_> =
            wanted().map(|case| &case.solution.name).collect();
        let silent = format!("Never chosen in {}", counted(review.decisions, "decision"));
        for (heading, findings) in [("In conflict", &review.conflicts), (&*silent, &review.silent)]
        {
            let listed = findings.iter().filter(|it| {
                names.contains(&it.case) || it.other.as_ref().is_some_and(|it| names.contains(it))
            });
            writeln!(out, "{heading}: {}", listed.clone().count())?;
            listed
                .into_iter()
                .try_for_each(|finding| writeln!(out, "  {}: {}", finding.case, finding.why))?;
        }
        Ok(out.flush()?)
    }
}
