//! The options that `play` and `simulate` share.

use std::time::Duration;

use clap::{Args, value_parser};

use crate::{
    files::{DataFolder, FileError},
    scenario::{Activity, Choices, MINUTES, MOST_THOUGHT, Setup},
};

/// Reads a number from `low` to `high`. A decimal comma is as good as a point.
pub(super) fn within(low: f64, high: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().replace(',', ".").parse().ok();
        let number = number.filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("it must be a number from {low} to {high}"))
    }
}

#[derive(Args, Clone, Default)]
pub(super) struct MatchOptions {
    /// A scenario, a drill, a file, or two teams as in "harbour v foundry" and
    /// "harbour v foundry, 9 a side" [default: match]
    #[arg(long, value_name = "S")]
    scenario: Option<String>,
    /// A team's name or file, to play as home in a match or a drill
    #[arg(long, value_name = "TEAM")]
    squad: Option<String>,
    /// Play this one of a drill's progressions
    #[arg(long, value_name = "NAME")]
    progression: Option<String>,
    /// Play a drill as it is drawn, with exact touches and passive defenders
    #[arg(long)]
    as_drawn: bool,
    /// Regulation time in all [default: the scenario's, 90]
    #[arg(long, value_name = "M", value_parser = within(0.1, (*MINUTES.end()).into()))]
    minutes: Option<f64>,
    /// Home's cases: a style (possession, direct, counter), a file, a folder, `standard`, or `none`
    /// for the empty base
    #[arg(long, value_name = "PATH")]
    home_cases: Option<String>,
    /// Away's cases
    #[arg(long, value_name = "PATH")]
    away_cases: Option<String>,
    /// Home's brain: `cases`, `rules`, or the file of a network or a learned tree [default: cases]
    #[arg(long, value_name = "B")]
    home_brain: Option<String>,
    /// Away's brain
    #[arg(long, value_name = "B")]
    away_brain: Option<String>,
    /// Hold emotion and trust neutral
    #[arg(long)]
    no_feelings: bool,
    /// Have the officials rule only from what each could see, so that they make mistakes
    #[arg(long)]
    limited_referee: bool,
    /// Home's thinking budget, in units of work for each decision
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_THOUGHT)))]
    home_think: Option<u32>,
    /// Away's thinking budget
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_THOUGHT)))]
    away_think: Option<u32>,
    /// Milliseconds that all decisions may take in one frame [default: no limit without a window]
    #[arg(long, value_name = "X", value_parser = within(0.001, 1000.0))]
    budget_ms: Option<f64>,
}

impl MatchOptions {
    pub(super) fn load(&self, data: &DataFolder) -> Result<Setup, FileError> {
        let setup = Setup::load(data, &self.choices())?;
        if self.minutes.is_some() && !matches!(setup.activity, Activity::Match) {
            super::tell(format_args!(
                "warning: a drill or a staged incident lasts as long as its file says, not --minutes"
            ));
        }
        Ok(setup)
    }

    pub(super) fn choices(&self) -> Choices {
        Choices {
            named: None,
            scenario: self.scenario.clone(),
            minutes: self.minutes.map(|minutes| minutes as f32),
            cases: [self.home_cases.clone(), self.away_cases.clone()],
            think: [self.home_think, self.away_think],
            brains: [self.home_brain.clone(), self.away_brain.clone()],
            no_feelings: self.no_feelings,
            squad: self.squad.clone(),
            progression: self.progression.clone(),
            as_drawn: self.as_drawn,
            limited_referee: self.limited_referee,
        }
    }

    pub(super) fn frame_budget(&self) -> Option<Duration> {
        self.budget_ms.map(|milliseconds| Duration::from_secs_f64(milliseconds / 1000.0))
    }
}
