//! Validates any one of the files that a match is set up from.

use std::{collections::BTreeMap, fmt, path::Path};

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, Visitor},
};

use super::{Formations, Loader, Team};
use crate::{
    agent::{MindConfig, SkillsConfig, cases},
    body::BodyConfig,
    files::{DataFolder, FileError, Source},
    laws::RefereeConfig,
};

/// The name of a field, which RON writes without quotes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Field(String);

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Name;

        impl Visitor<'_> for Name {
            type Value = Field;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a field's name")
            }

            fn visit_str<E>(self, name: &str) -> Result<Field, E> {
                Ok(Field(name.to_owned()))
            }
        }

        from.deserialize_identifier(Name)
    }
}

/// Says what the file holds, or what is wrong with it. Its fields tell its kind.
pub(crate) fn check(path: &Path, data: &DataFolder) -> Result<String, FileError> {
    let source = Source::read(path)?;
    let fields: BTreeMap<Field, IgnoredAny> = source.parse()?;
    let has = |names: &[&str]| fields.keys().any(|field| names.contains(&field.0.as_str()));
    let mut loader = Loader { data, hash: Default::default() };
    if has(&["cases", "always"]) {
        return Ok(format!("{} cases", cases::read(&source)?.len()));
    }
    let kind = if has(&["players", "kit"]) {
        Team::read(&source, &loader.config("formations.ron")?).map(|_| "a team")
    } else if has(&["home", "away"]) {
        loader.teams(&source).map(|_| "a scenario")
    } else if has(&["formations"]) {
        source.parse::<Formations>().map(|_| "formations")
    } else if has(&["running", "ball"]) {
        source.parse::<BodyConfig>().map(|_| "body settings")
    } else if has(&["senses", "predicates"]) {
        source.parse::<MindConfig>().map(|_| "mind settings")
    } else if has(&["paces", "kicks"]) {
        source.parse::<SkillsConfig>().map(|_| "skill settings")
    } else if has(&["waits", "cards"]) {
        source.parse::<RefereeConfig>().map(|_| "referee settings")
    } else {
        Err(FileError::new(path, "it has the fields of no case, team, scenario or settings file"))
    };
    kind.map(str::to_owned)
}
