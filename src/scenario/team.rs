//! Team files and the formations that they name.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    agent::{Formation, Strategy},
    body::Ability,
    files::{FileError, Source, Version},
    pitch::{Kit, TEAM_SIZE, TeamSheet},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Formations {
    #[serde(rename = "version")]
    _version: Version<1>,
    formations: BTreeMap<String, Formation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TeamFile {
    #[serde(rename = "version")]
    _version: Version<1>,
    name: String,
    kit: Kit,
    formation: String,
    strategy: Strategy,
    /// Shirt numbers and abilities, in the formation's order.
    players: Vec<(u8, Ability)>,
}

pub(super) struct Team {
    pub sheet: TeamSheet,
    pub formation: Formation,
    pub strategy: Strategy,
    pub abilities: [Ability; TEAM_SIZE],
}

impl Team {
    pub(super) fn read(source: &Source, formations: &Formations) -> Result<Self, FileError> {
        let TeamFile { name, kit, formation, strategy, players, .. } = source.parse()?;
        let Some(&formation) = formations.formations.get(&formation) else {
            let known = formations.formations.keys().cloned().collect::<Vec<_>>().join(", ");
            let cause = format!("unknown formation `{formation}`; there are {known}");
            return Err(source.error_at("formation:", cause));
        };
        let players: [_; TEAM_SIZE] = players.try_into().map_err(|players: Vec<_>| {
            source.error_at("players:", format!("a team has 11 players, not {}", players.len()))
        })?;
        let numbers = players.map(|(number, _)| number);
        for (place, number) in numbers.iter().enumerate() {
            if numbers[..place].contains(number) || !(1..=99).contains(number) {
                let cause = format!("shirt number {number} is repeated or not from 1 to 99");
                return Err(source.error_at("players:", cause));
            }
        }
        let abilities = players.map(|(_, ability)| ability);
        Ok(Self { sheet: TeamSheet { name, kit, numbers }, formation, strategy, abilities })
    }
}
