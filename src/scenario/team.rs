//! Team files and the formations that they name.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    agent::{Formation, Role, cases::entries, feelings::Personality},
    body::Ability,
    files::{FileError, Source, Version, Within},
    pitch::{Kit, Strategy, TEAM_SIZE, TICKS_PER_SECOND, TeamSheet, Tick},
};

/// In characters.
const LONGEST_NAME: usize = 100;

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
    #[serde(default)]
    substitutes: Vec<Substitute>,
    #[serde(default, deserialize_with = "entries")]
    personalities: Vec<(u8, Personality)>,
    #[serde(default)]
    networks: NetworkNames,
}

/// By shirt number.
pub(super) type Personalities = BTreeMap<u8, Personality>;

/// Each is a name in `config/networks/`, a file beside the team's, or `none`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct NetworkNames {
    pub strategy: String,
    pub instincts: String,
}

impl Default for NetworkNames {
    fn default() -> Self {
        Self { strategy: "strategy".to_owned(), instincts: "instincts".to_owned() }
    }
}

/// A player on the bench, and when he is sent on.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Substitute {
    pub number: u8,
    pub role: Role,
    /// Of a 90-minute match.
    minute: Within<1000, 120_000>,
    pub ability: Ability,
}

impl Substitute {
    /// His minute never comes, so he waits to be asked for.
    pub(crate) fn hold_back(&mut self) {
        self.minute.0 = f32::INFINITY;
    }

    /// His minute on the scoreboard of a match with these halves, to a whole second.
    pub(crate) fn due(&self, half_length: Tick) -> Tick {
        let seconds = (half_length.seconds() as f32 * self.minute.0 / 45.0).ceil() as u32;
        Tick(seconds.saturating_mul(TICKS_PER_SECOND))
    }
}

pub(super) struct Team {
    pub sheet: TeamSheet,
    pub formation: Formation,
    pub strategy: Strategy,
    pub abilities: [Ability; TEAM_SIZE],
    pub bench: Vec<Substitute>,
    pub personalities: Personalities,
    pub networks: NetworkNames,
    pub source: Source,
}

impl Team {
    pub(super) fn read(source: &Source, formations: &Formations) -> Result<Self, FileError> {
        let TeamFile {
            name,
            kit,
            formation,
            strategy,
            players,
            substitutes: bench,
            personalities,
            networks,
            ..
        } = source.parse()?;
        if name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || name.contains(char::is_control)
        {
            let cause = format!("a team's name is 1 to {LONGEST_NAME} characters on one line");
            return Err(source.error_at("name:", cause));
        }
        let Some(&formation) = formations.formations.get(&formation) else {
            let known = formations.formations.keys().cloned().collect::<Vec<_>>().join(", ");
            let cause = format!("unknown formation `{formation}`; there are {known}");
            return Err(source.error_at("formation:", cause));
        };
        let players: [_; TEAM_SIZE] = players.try_into().map_err(|players: Vec<_>| {
            source.error_at("players:", format!("a team has 11 players, not {}", players.len()))
        })?;
        let numbers = players.map(|(number, _)| number);
        let squad: Vec<_> =
            numbers.into_iter().chain(bench.iter().map(|substitute| substitute.number)).collect();
        for (place, number) in squad.iter().enumerate() {
            if squad[..place].contains(number) || !(1..=99).contains(number) {
                let cause = format!("shirt number {number} is repeated or not from 1 to 99");
                let written = match place < TEAM_SIZE {
                    true => format!("({number}, (pace"),
                    false => format!("number: {number},"),
                };
                return Err(source.error_at_last(&written, cause));
            }
        }
        for (place, &(number, ref personality)) in personalities.iter().enumerate() {
            if personalities[..place].iter().any(|&(earlier, _)| earlier == number) {
                let cause = format!("number {number} has two personalities");
                return Err(source.error_at("personalities:", cause));
            }
            let mut named =
                personality.turns().filter_map(|(dial, _)| dial.shirt()).chain([number]);
            if let Some(stranger) = named.find(|shirt| !squad.contains(shirt)) {
                return Err(source
                    .error_at("personalities:", format!("nobody in this team wears {stranger}")));
            }
        }
        Ok(Self {
            sheet: TeamSheet { name, kit, numbers },
            abilities: players.map(|(_, ability)| ability),
            source: source.clone(),
            formation,
            strategy,
            bench,
            personalities: personalities.into_iter().collect(),
            networks,
        })
    }
}
