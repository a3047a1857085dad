//! `touchline quiz`.

use std::{
    io::{self, Write},
    str::FromStr,
};

use anyhow::{Result, bail};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use strum::VariantNames;

use crate::{
    files::DataFolder,
    refereeing::{
        ClipMaker, Defender, Flank, Kind, MOST_QUESTIONS, Margins, Mix, TestPlan, USUAL_QUESTIONS,
    },
    results::Name,
};

#[derive(Args)]
pub(super) struct Quiz {
    /// The test's seed; give a class the same one [default: from the time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many clips
    #[arg(long, value_name = "N", default_value_t = USUAL_QUESTIONS as u16, value_parser = value_parser!(u16).range(1..=MOST_QUESTIONS as i64))]
    questions: u16,
    /// What to ask, with commas between
    #[arg(long, value_name = "KINDS", default_value = "offside", value_delimiter = ',', ignore_case = true, value_parser = one_among::<Kind>(Kind::EXAMINED.len()))]
    kinds: Vec<Kind>,
    /// By how much the runner is onside or offside, in centimetres
    #[arg(long, value_name = "FROM-TO", default_value_t)]
    margins: Margins,
    /// Only this side of the pitch, from the assistant [default: both]
    #[arg(long, ignore_case = true, value_parser = one_of::<Flank>())]
    side: Option<Flank>,
    /// Only a second-last defender who does this [default: both]
    #[arg(long, ignore_case = true, value_parser = one_of::<Defender>())]
    defender: Option<Defender>,
    /// Give no feedback until the last clip is answered
    #[arg(long)]
    feedback_at_end: bool,
    /// The trainee; with a name the test begins at once
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    name: Option<Name>,
    /// Print the right answers, with no window
    #[arg(long, requires = "seed", conflicts_with = "name")]
    key: bool,
    /// The window's width and height [default: 1280x720]
    #[cfg(feature = "app")]
    #[arg(long, value_name = "WxH")]
    size: Option<crate::app::WindowSize>,
}

/// Reads one of an enum's names, and lists them all in the help and in an error.
fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    one_among(T::VARIANTS.len())
}

/// The same among its first few.
fn one_among<T>(count: usize) -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(&T::VARIANTS[..count]).try_map(|name| name.parse::<T>())
}

impl Quiz {
    pub(super) fn run(self, data: &DataFolder) -> Result<()> {
        let paper = TestPlan {
            seed: self.seed.unwrap_or(TestPlan::fresh().seed),
            questions: self.questions.into(),
            kinds: self.kinds.clone(),
            offside: Mix { margins_cm: self.margins, flank: self.side, defender: self.defender },
            feedback_waits: self.feedback_at_end,
            lesson: None,
        };
        if self.key { print_key(&paper) } else { self.in_window(data, paper) }
    }

    #[cfg(feature = "app")]
    fn in_window(self, data: &DataFolder, paper: TestPlan) -> Result<()> {
        use crate::app::{WindowError, examine};
        let launch = super::replay::at_the_home_screen(data, self.size)?;
        match examine(launch, self.name.as_ref(), paper) {
            Err(WindowError::CannotOpen(obstacle)) => {
                bail!("the test needs a window, and {obstacle}")
            }
            ended => Ok(ended?),
        }
    }

    #[cfg(not(feature = "app"))]
    fn in_window(self, _: &DataFolder, _: TestPlan) -> Result<()> {
        bail!("the test needs a window, and this build has no display support")
    }
}

fn print_key(paper: &TestPlan) -> Result<()> {
    let studio = ClipMaker::open()?;
    for (order, number) in paper.orders().into_iter().zip(1..) {
        let question = order.make(&studio)?.swap_remove(0);
        writeln!(io::stdout(), "{number:>3}  {:<11}  {}", question.ruling, question.finding)?;
    }
    Ok(())
}
