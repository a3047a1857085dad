//! Who plays, with which cases, under which conditions.

mod base;
mod check;
pub(crate) mod drill;
mod format;
mod loader;
pub(crate) mod squad;
pub(crate) mod stage;
mod start;
mod team;

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use self::{
    drill::{Drill, Practice},
    loader::{Loader, Pairing},
    stage::Stage,
    team::{Personalities, Physiques},
};
use crate::{
    agent::{
        Briefing, MindConfig, MovementConfig, SkillsConfig, Tactics,
        cases::FootballCase,
        feelings::{FeelingsConfig, Personality},
    },
    body::{Ability, AgeGroup, BodyConfig, ContactConfig, Growth, Physique},
    files::{DataFolder, FileError, Source, Version, Within, is_default},
    laws::{Decider, Eyesight, RefereeConfig, Terms},
    pitch::{Layout, PLAYERS, PlayerId, Shirt, Side, TEAM_SIZE, TeamSheets, Tick},
};

pub(crate) use base::Base;
pub(crate) use check::{check, fields};
pub(crate) use format::{Format, Formations, SIZES_OF_A_SIDE, formations};
pub(crate) use loader::find;
pub(crate) use start::{LastTouch, Release, Start, Zeal};
pub(crate) use team::Substitute;

/// The shortest and longest matches, in minutes.
pub(crate) const MINUTES: std::ops::RangeInclusive<f32> = 0.1..=240.0;
/// The largest thinking budget, in units of work.
pub(crate) const MOST_THOUGHT: u32 = 10_000_000;

/// What a user can choose about a match. The default is the shipped 90-minute match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choices {
    /// A scenario's or a drill's name, a file, or two teams as in `harbour v uplands`
    /// and `harbour v uplands, 9 a side`. With `, to a finish` after that, a draw goes to penalties.
    pub scenario: Option<String>,
    /// Regulation time in all, in place of the scenario's.
    pub minutes: Option<f32>,
    /// Home's and away's cases: a style's name, a file, a folder, `standard` or `none`.
    pub cases: [Option<String>; 2],
    /// Home's and away's thinking budgets, in units of work.
    pub think: [Option<u32>; 2],
    /// Home's and away's brains: `cases`, `rules`, or the file of a network or a learned tree.
    pub brains: [Option<String>; 2],
    /// Whether to hold emotion and trust neutral.
    pub no_feelings: bool,
    /// A team's name or file, to play as home. In a drill its players take the parts of their numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub squad: Option<String>,
    /// The name of one of a drill's progressions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub progression: Option<String>,
    /// Whether a drill is played as it is drawn: with exact touches, and nobody in the way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub as_drawn: bool,
    /// Whether the officials rule only from what each could see, and so make mistakes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub limited_referee: bool,
    /// A name for the player who starts in this place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub named: Option<(PlayerId, String)>,
}

/// A scenario file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenario {
    #[serde(rename = "version")]
    _version: Version<2>,
    /// With none, the number that home's formation is for.
    a_side: Option<usize>,
    /// Of teams that give none.
    age: Option<AgeGroup>,
    minutes: Option<Within<100, 240_000>>,
    home: String,
    away: String,
    #[serde(default)]
    if_level: Decider,
    stage: Option<Stage>,
}

/// What is played.
#[derive(Clone, Debug, Default)]
pub(crate) enum Activity {
    #[default]
    Match,
    Incident(Arc<Stage>),
    Drill(Arc<Practice>),
}

/// Everything that a match is played from, read and checked. Matches share it.
#[derive(Clone, Debug)]
pub struct Setup {
    choices: Choices,
    fingerprint: u64,
    sheets: TeamSheets,
    pub(crate) terms: Terms,
    pub(crate) layout: Arc<Layout>,
    pub(crate) activity: Activity,
    pub(crate) benches: [Vec<Substitute>; 2],
    personalities: [Personalities; 2],
    physiques: [Physiques; 2],
    /// Those that each team knows for this format, and the name of the one that it is playing.
    pub(crate) formations: [(Formations, String); 2],
    pub(crate) abilities: [Ability; PLAYERS],
    pub(crate) briefings: [Briefing; 2],
    /// The format's own cases, which lie over each team's.
    pub(crate) overlay: Arc<[FootballCase]>,
    pub(crate) body: BodyConfig,
    pub(crate) contact: ContactConfig,
    pub(crate) referee: RefereeConfig,
    pub(crate) eyesight: Eyesight,
}

impl Setup {
    /// Reads and checks the scenario, teams, configuration and cases.
    pub fn load(data: &DataFolder, choices: &Choices) -> Result<Self, FileError> {
        let mut loader = Loader::new(data);
        let name = choices.scenario.as_deref().unwrap_or("match");
        let drill = |error| loader.find("drills", name, Path::new("")).map_err(|_| error);
        let source = loader.scenario(name).or_else(drill)?;
        match check::is_a_drill(&source) {
            true => Self::of_sound_drill(loader, Drill::read(&source)?, choices),
            false if choices.as_drawn || choices.progression.is_some() => Err(FileError::new(
                &source.path,
                "only a drill has progressions, or is played as it is drawn",
            )),
            false => Self::of_match(&mut loader, &source, choices),
        }
    }

    fn of_match(
        loader: &mut Loader,
        source: &Source,
        choices: &Choices,
    ) -> Result<Self, FileError> {
        let Pairing { scenario, format, teams } = loader.teams(source, choices.squad.as_deref())?;
        let minutes = choices.minutes.unwrap_or(scenario.minutes.unwrap_or(format.minutes).0);
        if !MINUTES.contains(&minutes) {
            let cause = format!("a match lasts from 0.1 to 240 minutes, not {minutes}");
            return Err(FileError::new(&source.path, cause));
        }
        let terms = format.terms(
            teams[0].starters.len(),
            Tick::from_seconds(minutes * 30.0),
            scenario.if_level,
        );
        let mut body: BodyConfig = loader.config("body.ron")?;
        body.field = terms.field;
        let growth: Growth = loader.config("growth.ron")?;
        let mut sheets = teams.each_ref().map(|team| team.sheet(&growth));
        if let Some((player, name)) = &choices.named {
            let (sheet, _) = &mut sheets[player.side() as usize];
            sheet.names.insert(sheet.numbers[player.place()], name.clone());
        }
        let mind: MindConfig = loader.config("mind.ron")?;
        let skills: SkillsConfig = loader.config("skills.ron")?;
        let movement: MovementConfig = loader.config("movement.ron")?;
        let home = loader.repertoire(choices.cases[0].as_deref(), (&mind, &skills))?;
        let away = match choices.cases[0] == choices.cases[1] {
            true => home.clone(),
            false => loader.repertoire(choices.cases[1].as_deref(), (&mind, &skills))?,
        };
        let repertoires = [home, away];
        let feelings: FeelingsConfig = loader.config("feelings.ron")?;
        let brains = choices.brains.each_ref().map(Option::as_deref);
        let trees = [loader.tree(&teams[0], brains[0])?, loader.tree(&teams[1], brains[1])?];
        let mut networks = |side: usize| {
            loader.networks(&teams[side], brains[side].filter(|_| trees[side].is_none()))
        };
        let networks = [networks(0)?, networks(1)?];
        let of = |index: usize| (&teams[index / TEAM_SIZE], index % TEAM_SIZE);
        let overlay =
            loader.drill_cases(&Vec::from_iter(format.cases.iter().map(String::as_str)))?;
        let mut referee = loader.config("referee.ron")?;
        format.brief(&mut referee, terms.a_side);
        let mut briefings = Side::BOTH.map(|side| Briefing {
            positions: std::array::from_fn(|index| of(index).0.shape().at(of(index).1)),
            tactics: repertoires[side as usize].tactics.unwrap_or(Tactics {
                strategy: teams[side as usize].squad.strategy,
                ..Tactics::default()
            }),
            stance: None,
            playbook: repertoires[side as usize].playbook.clone(),
            places: repertoires[side as usize].places.clone(),
            routines: (teams[side as usize]
                .squad
                .routines
                .iter()
                .chain(&*repertoires[side as usize].routines))
            .cloned()
            .collect(),
            networks: networks[side as usize].clone(),
            imitator: trees[side as usize].clone(),
            has_feelings: !choices.no_feelings,
            feelings: feelings.clone(),
            thinking_budget: choices.think[side as usize]
                .unwrap_or(mind.thinking.budget as u32)
                .min(MOST_THOUGHT),
            mind: mind.clone(),
            skills,
            movement,
            air: body.ball,
        });
        briefings.iter_mut().for_each(|it| it.lay_over(&overlay, |_| true));
        Ok(Self {
            choices: choices.clone(),
            terms,
            layout: Arc::new(Layout { field: terms.field, ..Layout::default() }),
            activity: scenario.stage.map_or(Activity::Match, |it| Activity::Incident(it.into())),
            benches: teams.each_ref().map(|team| team.bench(terms.has_rolling_substitutes)),
            personalities: teams
                .each_ref()
                .map(|team| team.squad.personalities.iter().cloned().collect()),
            physiques: sheets.each_ref().map(|(_, physiques)| physiques.clone()),
            formations: teams
                .each_ref()
                .map(|team| (team.formations.clone(), team.formation.clone())),
            abilities: std::array::from_fn(|index| of(index).0.abilities()[of(index).1]),
            briefings,
            body,
            contact: loader.config("contact.ron")?,
            referee,
            eyesight: if choices.limited_referee { Eyesight::Limited } else { Eyesight::Perfect },
            overlay: overlay.into(),
            fingerprint: loader.fingerprint(),
            sheets: TeamSheets(sheets.map(|(sheet, _)| sheet)),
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

    pub(crate) fn incident(&self) -> Option<&Stage> {
        if let Activity::Incident(stage) = &self.activity { Some(stage) } else { None }
    }

    pub(crate) fn practice(&self) -> Option<&Arc<Practice>> {
        if let Activity::Drill(practice) = &self.activity { Some(practice) } else { None }
    }

    /// With home's players and formation on both sides. Each side keeps its own cases and brain.
    pub(crate) fn mirrored(mut self) -> Self {
        self.sheets.0[1].numbers = self.sheets.0[0].numbers;
        self.benches[1] = self.benches[0].clone();
        self.personalities[1] = self.personalities[0].clone();
        self.physiques[1] = self.physiques[0].clone();
        self.abilities.copy_within(..TEAM_SIZE, TEAM_SIZE);
        self.briefings
            .iter_mut()
            .for_each(|briefing| briefing.positions.copy_within(..TEAM_SIZE, TEAM_SIZE));
        self
    }

    /// These players and cases, to play on from a moment of another match or of a drill.
    pub(crate) fn carrying_on(mut self, sheets: TeamSheets, layout: &Layout, half: Tick) -> Self {
        (self.sheets, self.layout, self.terms.half_length) = (sheets, layout.clone().into(), half);
        (self.terms.field, self.body.field) = (layout.field, layout.field);
        (self.activity, self.benches) = Default::default();
        self
    }

    /// A player who has none in his team's file is average, as is everybody without feelings.
    pub(crate) fn personality(&self, Shirt { side, number }: Shirt) -> Personality {
        let own = self.personalities[side as usize].get(&number);
        own.filter(|_| self.briefings[side as usize].has_feelings).cloned().unwrap_or_default()
    }

    pub(crate) fn physique(&self, Shirt { side, number }: Shirt) -> Physique {
        self.physiques[side as usize].get(&number).copied().unwrap_or(Physique::STANDARD)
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
