//! Who plays, with which cases, under which conditions.

mod check;
pub(crate) mod stage;
mod team;

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

pub(crate) use check::check;

use self::{
    stage::Stage,
    team::{Formations, Substitute, Team},
};
use crate::{
    agent::{Briefing, MindConfig, Playbook, SkillsConfig, cases},
    body::{Ability, BodyConfig},
    files::{DataFolder, FileError, Source, Version, Within, read_folder},
    laws::{Decider, RefereeConfig, Terms},
    pitch::{PLAYERS, Side, TEAM_SIZE, TeamSheets, Tick},
};

/// The shortest and longest matches, in minutes.
pub(crate) const MINUTES: std::ops::RangeInclusive<f32> = 0.1..=240.0;
/// The largest thinking budget, in units of work.
pub(crate) const MOST_THOUGHT: u32 = 10_000_000;

/// What a user can choose about a match. The default is the shipped 90-minute match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choices {
    /// A shipped scenario's name, or a file.
    pub scenario: Option<String>,
    /// Regulation time in all, in place of the scenario's.
    pub minutes: Option<f32>,
    /// Home's and away's cases: a file, a folder, `standard` or `none`.
    pub cases: [Option<String>; 2],
    /// Home's and away's thinking budgets, in units of work.
    pub think: [Option<u32>; 2],
}

/// A scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenario {
    #[serde(rename = "version")]
    _version: Version<1>,
    minutes: Option<Within<100, 240_000>>,
    home: String,
    away: String,
    #[serde(default)]
    if_level: Decider,
    stage: Option<Stage>,
}

/// Everything that a match is played from, read and checked. Matches share it.
#[derive(Clone, Debug)]
pub struct Setup {
    choices: Choices,
    fingerprint: u64,
    sheets: TeamSheets,
    pub(crate) terms: Terms,
    pub(crate) stage: Option<Stage>,
    pub(crate) benches: [Vec<Substitute>; 2],
    pub(crate) abilities: [Ability; PLAYERS],
    pub(crate) briefings: [Briefing; 2],
    pub(crate) body: BodyConfig,
    pub(crate) referee: RefereeConfig,
}

/// Reads files and keeps a hash of all that it has read.
struct Loader<'a> {
    data: &'a DataFolder,
    hash: Xxh3Default,
}

impl Loader<'_> {
    fn parse<T: serde::de::DeserializeOwned>(&mut self, source: &Source) -> Result<T, FileError> {
        self.hash.update(source.text.as_bytes());
        source.parse()
    }

    fn config<T: serde::de::DeserializeOwned>(&mut self, name: &str) -> Result<T, FileError> {
        self.parse(&self.data.config(name)?)
    }

    /// A name in `config/{folder}/`, or a file, relative to `beside`.
    fn find(&self, folder: &str, name: &str, beside: &Path) -> Result<Source, FileError> {
        let path = beside.join(name);
        match path.is_file() || path.extension().is_some() {
            true => Source::read(&path),
            false => self.data.config(&format!("{folder}/{}.ron", name.to_lowercase())),
        }
    }

    fn teams(&mut self, scenario: &Source) -> Result<(Scenario, [Team; 2]), FileError> {
        let written: Scenario = self.parse(scenario)?;
        let formations: Formations = self.config("formations.ron")?;
        let mut team = |name: &str| {
            let beside = scenario.path.parent().unwrap_or(Path::new(""));
            let source =
                self.find("teams", name, beside).map_err(|error| scenario.error_at(name, error))?;
            self.hash.update(source.text.as_bytes());
            Team::read(&source, &formations)
        };
        let teams = [team(&written.home)?, team(&written.away)?];
        let sheets = TeamSheets([teams[0].sheet.clone(), teams[1].sheet.clone()]);
        let cast = written.stage.iter().flat_map(|stage| &stage.players).map(|(shirt, _)| *shirt);
        for (place, shirt) in cast.clone().enumerate() {
            let twice = cast.clone().take(place).any(|earlier| earlier == shirt);
            let fault =
                sheets.wearer(shirt).err().or(twice.then(|| format!("{shirt} is staged twice")));
            if let Some(cause) = fault {
                return Err(scenario.error_at(&format!("{shirt}\""), cause));
            }
        }
        Ok((written, teams))
    }

    fn playbook(
        &mut self,
        choice: Option<&str>,
        mind: &MindConfig,
    ) -> Result<Arc<Playbook>, FileError> {
        let is = |name: &str| choice.is_some_and(|choice| choice.eq_ignore_ascii_case(name));
        let sources = match choice.map(Path::new) {
            _ if is("none") => Vec::new(),
            Some(folder) if folder.is_dir() && !is("standard") => match read_folder(folder)? {
                sources if sources.is_empty() => {
                    return Err(FileError::new(folder, "the folder holds no .ron file of cases"));
                }
                sources => sources,
            },
            Some(file) if !is("standard") => vec![Source::read(file)?],
            _ => self.data.cases()?,
        };
        let mut all = Vec::new();
        for source in sources {
            self.hash.update(source.text.as_bytes());
            all.append(&mut cases::read(&source)?);
        }
        Ok(Arc::new(Playbook::new(all, mind.measure())))
    }
}

impl Setup {
    /// Reads and checks the scenario, teams, configuration and cases.
    pub fn load(data: &DataFolder, choices: &Choices) -> Result<Self, FileError> {
        let mut loader = Loader { data, hash: Xxh3Default::new() };
        let source = loader.find(
            "scenarios",
            choices.scenario.as_deref().unwrap_or("match"),
            Path::new(""),
        )?;
        let (scenario, teams) = loader.teams(&source)?;
        let minutes = choices.minutes.or(scenario.minutes.map(|minutes| minutes.0)).unwrap_or(90.0);
        if !MINUTES.contains(&minutes) {
            let cause = format!("a match lasts from 0.1 to 240 minutes, not {minutes}");
            return Err(FileError::new(source.path, cause));
        }
        let body: BodyConfig = loader.config("body.ron")?;
        let mind: MindConfig = loader.config("mind.ron")?;
        let skills: SkillsConfig = loader.config("skills.ron")?;
        let home = loader.playbook(choices.cases[0].as_deref(), &mind)?;
        let away = match choices.cases[0] == choices.cases[1] {
            true => home.clone(),
            false => loader.playbook(choices.cases[1].as_deref(), &mind)?,
        };
        let playbooks = [home, away];
        let of = |index: usize| (&teams[index / TEAM_SIZE], index % TEAM_SIZE);
        let briefings = Side::BOTH.map(|side| Briefing {
            positions: std::array::from_fn(|index| of(index).0.formation.0[of(index).1]),
            strategy: teams[side as usize].strategy,
            playbook: playbooks[side as usize].clone(),
            thinking_budget: choices.think[side as usize]
                .unwrap_or(mind.thinking.budget as u32)
                .min(MOST_THOUGHT),
            mind: mind.clone(),
            skills,
            air: body.ball,
        });
        Ok(Self {
            choices: choices.clone(),
            terms: Terms {
                half_length: Tick::from_seconds(minutes * 30.0),
                decider: scenario.if_level,
            },
            stage: scenario.stage,
            benches: teams.each_ref().map(|team| team.bench.clone()),
            abilities: std::array::from_fn(|index| of(index).0.abilities[of(index).1]),
            briefings,
            body,
            referee: loader.config("referee.ron")?,
            fingerprint: loader.hash.digest(),
            sheets: TeamSheets(teams.map(|team| team.sheet)),
        })
    }

    /// The teams' names, kits and starting numbers.
    pub fn sheets(&self) -> &TeamSheets {
        &self.sheets
    }

    /// The length of each half.
    pub fn half_length(&self) -> Tick {
        self.terms.half_length
    }

    /// What it was loaded from.
    pub(crate) fn choices(&self) -> &Choices {
        &self.choices
    }

    /// A hash of every file that went into it.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}
