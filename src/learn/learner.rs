//! A job of learning from files, as the command line and the window both run it.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::{
    Whose,
    acquire::{acquire, unused_name},
    condense, matches,
    passes::{self, FEWEST_PASSES, Pass},
    places::{self, FEWEST_SIGHTINGS},
    sources::{self, Log},
    tree::Trace,
};
use crate::{
    agent::cases::{Chapter, FootballCase, Solution},
    files::{DataFolder, FileError, Gathered, counted},
    scenario::{Base, Choices, Setup},
};

/// More kinds of pass than this name receivers no better, and are more than a coach will read.
const KINDS_OF_PASS: usize = 24;

/// What is learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Subject {
    /// Whom to pass to, as a few cases with weights learned from all completed passes
    Passes,
    /// Every action as a case, with near-duplicates merged
    Moves,
    /// Where each player stands, for every place of the ball, with it and without it
    Places,
}

/// Recordings and real data to learn from.
pub(crate) struct Learner {
    sources: Vec<PathBuf>,
    whose: Whose,
    data: DataFolder,
    setup: Setup,
    /// What was assumed in reading them, each as a sentence.
    pub notes: Vec<String>,
}

/// A style, and a sentence on what it was learned from.
pub(crate) struct Taught {
    pub style: Chapter,
    pub about: String,
}

/// Each new case gets a name that replaces no other. One that is there already is not added again.
fn add(cases: &mut Vec<FootballCase>, new: Vec<FootballCase>, standard: &[FootballCase]) {
    // Compared as they are written, since a file rounds and reorders.
    let gist = |case: &FootballCase| {
        let solution = Solution { name: String::new(), ..case.solution.clone() };
        let case = FootballCase::of(case.guards.clone(), case.perceptions.clone(), solution);
        Chapter::style(vec![case]).text("")
    };
    let known: HashSet<_> = cases.iter().map(gist).collect();
    for mut case in new.into_iter().filter(|case| !known.contains(&gist(case))) {
        case.solution.name = unused_name(&case.solution.name, cases.iter().chain(standard));
        cases.push(case);
    }
}

impl Learner {
    /// With nobody named, it learns from the person who played, or else from everybody.
    pub(crate) fn new(
        paths: &[PathBuf],
        whose: Option<Whose>,
        data: &DataFolder,
    ) -> Result<Self, FileError> {
        let Gathered { sources, notes, .. } = matches::each_once(paths)?;
        let mut usual = Whose::Everybody;
        for source in &sources {
            if whose.is_none() && usual != Whose::Avatar && sources::has_an_avatar(source)? {
                usual = Whose::Avatar;
            }
        }
        let setup = Setup::load(data, &Choices::default())?;
        Ok(Self { sources, whose: whose.unwrap_or(usual), data: data.clone(), setup, notes })
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The error for sources in which these players do too little.
    pub(crate) fn lacks(&self, what: &str) -> FileError {
        let first = self.sources.first().cloned().unwrap_or_default();
        let others = if self.sources.len() > 1 { " or in the other sources" } else { "" };
        FileError::new(first, format!("{what} by {} here{others}", self.whose))
    }

    fn note(&mut self, source: &Path, notes: Vec<String>) {
        let notes = notes.into_iter().map(|note| format!("{}: {note}", source.display()));
        let new: Vec<_> = notes.filter(|note| !self.notes.contains(note)).collect();
        self.notes.extend(new);
    }

    pub(crate) fn passes(&mut self) -> Result<Vec<Pass>, FileError> {
        let mut passes = Vec::new();
        for source in self.sources.clone() {
            let log = Log::read(&source)?;
            let recording = (self.whose == Whose::Avatar && sources::has_an_avatar(&source)?)
                .then(|| crate::record::Recording::open(&source))
                .transpose()?;
            match recording {
                Some(it) => passes.extend(
                    log.completed(Whose::Everybody)
                        .filter(|pass| it.is_driven(pass.still.passer, pass.still.frame.tick)),
                ),
                None => passes.extend(log.completed(self.whose)),
            }
            self.note(&source, log.notes);
        }
        Ok(passes)
    }

    /// Every decision with the ball at his feet.
    pub(crate) fn traces(&mut self) -> Result<Vec<Trace>, FileError> {
        let mut traces = Vec::new();
        for source in self.sources.clone() {
            let world = (&self.data, &self.setup);
            let notes = sources::actions(&source, self.whose, world, |action, layout, setup| {
                traces.extend(action.trace(layout, &setup.briefings));
            })?;
            self.note(&source, notes);
        }
        Ok(traces)
    }

    /// Adds what it learns, as `most` cases at most, to the base's own. With no subject
    /// it learns a person's moves, and other players' passes if there are enough of them.
    pub(crate) fn teach(
        &mut self,
        Base { own: mut style, standard }: Base,
        subject: Option<Subject>,
        most: Option<usize>,
    ) -> Result<Taught, FileError> {
        if subject == Some(Subject::Places) {
            return self.teach_places(style);
        }
        let subject = subject.or((self.whose == Whose::Avatar).then_some(Subject::Moves));
        let passes = if subject == Some(Subject::Moves) { Vec::new() } else { self.passes()? };
        if passes.len() >= FEWEST_PASSES {
            let learned = passes::learn(&Vec::from_iter(&passes), Self::kinds(most), &self.setup);
            add(&mut style.cases, learned.cases, &standard);
            let about =
                format!("Learned from {} completed passes by {}.", passes.len(), self.whose);
            return Ok(Taught { style, about });
        }
        if subject == Some(Subject::Passes) {
            let count = counted(passes.len(), "completed pass");
            let needed =
                format!("weights need {FEWEST_PASSES}, and `--learn moves` takes any number");
            return Err(self.lacks(&format!("there are only {count}")).adding(needed));
        }
        let (measure, mut shown) = (self.setup.briefings[0].mind.measure(), 0);
        let known = style.cases.len();
        for source in self.sources.clone() {
            let world = (&self.data, &self.setup);
            let notes = sources::actions(&source, self.whose, world, |action, layout, setup| {
                if let Some(case) = action.case(layout, &setup.briefings) {
                    acquire(&mut style.cases, case, &measure);
                    shown += 1;
                }
            })?;
            self.note(&source, notes);
        }
        if shown == 0 {
            return Err(
                self.lacks("there is nothing to learn from: no completed pass, shot or run")
            );
        }
        let new = condense(&style.cases.split_off(known), most.unwrap_or(usize::MAX), &measure);
        add(&mut style.cases, new, &standard);
        Ok(Taught {
            style,
            about: format!("Taught by {} of {}.", counted(shown, "action"), self.whose),
        })
    }

    fn teach_places(&mut self, mut style: Chapter) -> Result<Taught, FileError> {
        let mut sightings = Vec::new();
        for source in self.sources.clone() {
            let notes = places::watch(&source, self.whose, &mut sightings)?;
            self.note(&source, notes);
        }
        let count = counted(sightings.len(), "sighting");
        if sightings.len() < FEWEST_SIGHTINGS {
            let needed =
                format!("places need {FEWEST_SIGHTINGS}, in frames with the ball and a whole team");
            return Err(self.lacks(&format!("there are only {count} in open play")).adding(needed));
        }
        let known = (*self.setup.briefings[0].places).clone().with(&style.heading.places);
        style.heading.places = places::learn(&sightings, &known);
        Ok(Taught { style, about: format!("Places learned from {count} of {}.", self.whose) })
    }

    /// How many cases stand for a team's passes.
    pub(crate) fn kinds(most: Option<usize>) -> usize {
        most.unwrap_or(KINDS_OF_PASS).max(2)
    }
}
