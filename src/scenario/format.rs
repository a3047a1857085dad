//! Five, seven, nine and eleven a side: each one's pitch and rules, and the formations that there are.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    agent::Formation,
    files::{DataFolder, FileError, Source, Version, Within},
    laws::{Decider, RefereeConfig, Terms},
    pitch::{Field, TEAM_SIZE, Tick, Vec2},
};

pub(crate) const SIZES_OF_A_SIDE: [usize; 4] = [5, 7, 9, 11];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Format {
    pitch: (Within<20_000, 120_000>, Within<15_000, 90_000>),
    goals: (Within<1000, 7320>, Within<1000, 2440>),
    markings: Within<250, 1000>,
    pub minutes: Within<100, 240_000>,
    fewest: Within<1000, 11_000>,
    offside: bool,
    retreat_line: bool,
    rolling_substitutes: bool,
    /// The wait for a throw-in, if it is not that of `config/referee.ron`. Other waits follow from it.
    restart_s: Option<Within<1000, 60_000>>,
    /// Files of `cases/drills/` that are laid over a team's own cases.
    #[serde(default)]
    pub(super) cases: Vec<String>,
    /// For a team whose own is for another number of players.
    pub formation: String,
}

/// `config/formats.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Formats {
    #[serde(rename = "version")]
    _version: Version<1>,
    formats: BTreeMap<usize, Format>,
}

impl Format {
    pub(crate) fn of(a_side: usize, data: &DataFolder) -> Result<Self, FileError> {
        Self::read(a_side, &data.config("formats.ron")?)
    }

    /// The usual formation of the largest format that so many players can fill.
    pub(crate) fn formation_for(players: usize, data: &DataFolder) -> Result<String, FileError> {
        let a_side = SIZES_OF_A_SIDE.into_iter().rfind(|&size| size <= players);
        Ok(Self::of(a_side.unwrap_or(SIZES_OF_A_SIDE[0]), data)?.formation)
    }

    pub(super) fn read(a_side: usize, source: &Source) -> Result<Self, FileError> {
        let missing = || source.error_at("formats:", format!("there is none for {a_side} a side"));
        source.parse::<Formats>()?.formats.remove(&a_side).ok_or_else(missing)
    }

    pub(crate) fn field(&self) -> Field {
        let [pitch, goals] =
            [(self.pitch.0.0, self.pitch.1.0), (self.goals.0.0, self.goals.1.0)].map(Vec2::from);
        Field {
            scale: self.markings.0,
            has_a_retreat_line: self.retreat_line,
            ..Field::new(pitch, Some(goals))
        }
    }

    /// A chance is judged by this pitch and these numbers.
    pub(super) fn brief(&self, referee: &mut RefereeConfig, a_side: usize) {
        let (limits, length) = (&mut referee.judgement, self.field().stretch().x);
        limits.obvious_chance_m *= length;
        limits.promising_attack_m *= length;
        limits.promising_defenders *= (a_side - 1) as f32 / (TEAM_SIZE - 1) as f32;
        referee.waits = self.restart_s.map_or(referee.waits, |it| referee.waits.all_of(it.0));
    }

    pub(super) fn terms(&self, a_side: usize, half_length: Tick, decider: Decider) -> Terms {
        Terms {
            field: self.field(),
            offside: self.offside,
            a_side,
            fewest: (self.fewest.0 as usize).min(a_side),
            has_rolling_substitutes: self.rolling_substitutes,
            ..Terms::of_a_match(half_length, decider)
        }
    }
}

/// By name.
pub(crate) type Formations = BTreeMap<String, Formation>;

/// `config/formations.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FormationsFile {
    #[serde(rename = "version")]
    _version: Version<2>,
    formations: Formations,
}

/// Those of the data folder's file, and the shipped ones that it lacks.
pub(crate) fn formations(data: &DataFolder) -> Result<Formations, FileError> {
    let read = |data: &DataFolder| data.config("formations.ron")?.parse::<FormationsFile>();
    let mut all = read(&DataFolder::shipped())?.formations;
    all.extend(read(data)?.formations);
    Ok(all)
}
