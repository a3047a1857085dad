//! Validates any one of the files that a match is set up from.

use std::path::Path;

use super::{
    Drill, Loader,
    format::{Format, FormationsFile, Formats},
    squad::Squad,
    team::Team,
};
use crate::{
    agent::{
        MindConfig, MovementConfig, SkillsConfig, feelings::FeelingsConfig, imitation::Imitator,
        network::Network,
    },
    body::{AgeGroup, BodyConfig, ContactConfig, Growth, Sex},
    files::{DataFolder, FileError, Source},
    laws::RefereeConfig,
};

/// The names of a RON text's fields, in order. It need not parse, so that a broken file is
/// still reported as what it is meant to be.
pub(crate) fn fields(text: &str) -> impl Iterator<Item = &str> {
    let code = text.lines().filter_map(|line| line.split("//").next());
    code.flat_map(|line| line.split_inclusive(':')).filter_map(|piece| {
        piece
            .strip_suffix(':')?
            .trim_end()
            .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
    })
}

pub(super) fn is_a_drill(source: &Source) -> bool {
    fields(&source.text).any(|field| matches!(field, "drill" | "trainee"))
}

/// Says what the file holds, or what is wrong with it. Its first telling field gives its kind.
pub(crate) fn check(path: &Path, data: &DataFolder) -> Result<String, FileError> {
    let source = Source::read(path)?;
    let mut loader = Loader::new(data);
    if is_a_drill(&source) {
        return Drill::read(&source).map(|drill| format!("a drill for {}", drill.numbers()));
    }
    for field in fields(&source.text) {
        let kind = match field {
            "cases" | "always" | "like" | "plan" | "standard_without" | "test_first"
            | "tactics" | "places" | "routines" => {
                return Ok(loader.base(std::slice::from_ref(&source))?.whole().contents());
            }
            "kit" | "players" | "squad" => {
                let (squad, shared) =
                    (Squad::read(&source, &loader.formations()?)?, loader.formations()?);
                let a_side = squad.formations(&shared)[&squad.formation].a_side();
                let format = (a_side, &Format::of(a_side, data)?);
                let team = Team::field(
                    (squad, source.clone()),
                    format,
                    (&shared, (AgeGroup::ADULT, Sex::Male)),
                )?;
                loader.networks(&team, None).map(|_| "a team")
            }
            "home" | "away" | "stage" => {
                let teams = loader.teams(&source, None)?.teams;
                teams.iter().try_for_each(|team| loader.networks(team, None).map(drop))?;
                Ok("a scenario")
            }
            "moves" | "rules" | "numbers" => Imitator::read(&source).map(|_| "a learned tree"),
            "percepts" | "states" => Network::read(&source).map(|_| "a network"),
            "memory" | "desires" => source.parse::<FeelingsConfig>().map(|_| "feelings settings"),
            "formations" => source.parse::<FormationsFile>().map(|_| "formations"),
            "formats" => source.parse::<Formats>().map(|_| "formats"),
            "male" | "female" => source.parse::<Growth>().map(|_| "growth settings"),
            "running" | "ball" => source.parse::<BodyConfig>().map(|_| "body settings"),
            "wind_ups" | "balance" => source.parse::<ContactConfig>().map(|_| "contact settings"),
            "senses" | "predicates" => source.parse::<MindConfig>().map(|_| "mind settings"),
            "paces" | "kicks" => source.parse::<SkillsConfig>().map(|_| "skill settings"),
            "attacking" | "gait" => source.parse::<MovementConfig>().map(|_| "movement settings"),
            "waits" | "cards" => source.parse::<RefereeConfig>().map(|_| "referee settings"),
            _ => continue,
        };
        return kind.map(str::to_owned);
    }
    Err(FileError::new(
        path,
        "it has the fields of no case, team, scenario, drill, network or settings file",
    ))
}
