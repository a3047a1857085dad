//! What a person keeps from match to match: his player, his cup and his bests, in one file.

pub(crate) mod challenges;
pub(crate) mod cup;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use self::{challenges::Best, cup::Cup};
use crate::{
    agent::feelings::{Craft, Dial, Turn},
    files::{DataFolder, FileError, Source, Version, Within, save, to_text},
    pitch::PlayerId,
    platform::storage,
    results::Name,
    scenario::fields,
    sim::{Intervention, Match},
};

const FILE: &str = "player.ron";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Career {
    version: Version<1>,
    #[serde(rename = "player")]
    pub name: Option<Name>,
    pub has_done_the_tutorial: bool,
    /// The earliest first.
    pub matches: Vec<Appearance>,
    /// By team, and then by each team-mate's shirt.
    pub trust: BTreeMap<String, BTreeMap<u8, Trust>>,
    pub cup: Option<Cup>,
    pub cups_won: u16,
    /// By the name of the challenge's drill.
    pub bests: BTreeMap<String, Best>,
}

/// A match that he played to its end. His own team is first in each pair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Appearance {
    /// In UTC, as `2026-08-01T18:30:00Z`.
    pub played: String,
    pub teams: [String; 2],
    pub score: [u16; 2],
    pub rating: Within<1000, 10_000>,
}

/// What one team-mate thinks of him.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trust {
    pub level: Within<0, 1000>,
    /// How good he believes him at each [`Craft`], which the level follows.
    crafts: [Within<0, 1000>; 4],
}

/// Each team-mate of a player, with his shirt.
fn mates(player: PlayerId, game: &Match) -> Vec<(PlayerId, u8)> {
    let others = player.side().players().take(game.setup().terms.a_side).filter(|&it| it != player);
    others.map(|it| (it, game.sheets().shirt(it).number)).collect()
}

impl Career {
    pub(crate) fn is_one(source: &Source) -> bool {
        fields(&source.text).take(2).any(|field| field == "player")
    }

    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let career: Self = source.parse()?;
        career
            .cup
            .as_ref()
            .and_then(Cup::fault)
            .map_or(Ok(career.clone()), |it| Err(source.error_at("cup:", it)))
    }

    /// A new one if none is kept.
    pub(crate) fn open(data: &DataFolder) -> Result<Self, FileError> {
        let path = data.own(FILE).filter(|it| storage::exists(it));
        path.map_or(Ok(Self::default()), |it| Self::read(&Source::read(&it)?))
    }

    /// Reads it afresh, so that two windows lose nothing of each other's, and never replaces a
    /// file that it cannot read.
    pub(crate) fn change(
        data: &DataFolder,
        change: impl FnOnce(&mut Self),
    ) -> Result<Self, FileError> {
        let mut career = Self::open(data)?;
        change(&mut career);
        let path =
            data.own(FILE).ok_or(FileError::new(FILE, "there is no data folder to keep it in"))?;
        save(&path, |file| file.write_all(to_text(&career).as_bytes()))?;
        Ok(career)
    }

    pub(crate) fn mean_rating(&self) -> Option<f32> {
        let sum: f32 = self.matches.iter().map(|it| it.rating.0).sum();
        (!self.matches.is_empty()).then(|| sum / self.matches.len() as f32)
    }

    /// What gives his team-mates, at the kick-off, the trust that they had in him when they last played.
    pub(crate) fn trust_to_restore(&self, player: PlayerId, game: &Match) -> Vec<Intervention> {
        let (kept, his) = (
            self.trust.get(&game.sheets()[player.side()].name),
            game.sheets().shirt(player).number,
        );
        let of_mate = |(mate, number): (PlayerId, u8)| {
            let trust = kept?.get(&number)?;
            let crafts =
                Craft::VARIANTS.iter().map(|&it| Dial::Capability(his, it)).zip(trust.crafts);
            let turn = |(dial, value): (Dial, Within<0, 1000>)| Intervention::Feeling {
                player: mate,
                dial,
                turn: Turn::Set(value.0),
            };
            Some(Vec::from_iter(crafts.chain([(Dial::Trust(his), trust.level)]).map(turn)))
        };
        mates(player, game).into_iter().filter_map(of_mate).flatten().collect()
    }

    /// Takes in a match that is over.
    pub(crate) fn note(&mut self, player: PlayerId, game: &Match, (played, rating): (String, f32)) {
        let (sides, his) =
            ([player.side(), player.side().opponents()], game.sheets().shirt(player).number);
        let (teams, score) =
            (sides.map(|it| game.sheets()[it].name.clone()), game.snapshot().score);
        let hundredths = |value: f32| (100.0 * value).round() / 100.0;
        for (mate, number) in mates(player, game) {
            let read =
                |dial| game.dial(mate, dial).map(|it| Within(hundredths(it.0.clamp(0.0, 1.0))));
            let Some(level) = read(Dial::Trust(his)) else { continue };
            let crafts = [0, 1, 2, 3]
                .map(|it| read(Dial::Capability(his, Craft::VARIANTS[it])).unwrap_or(level));
            self.trust.entry(teams[0].clone()).or_default().insert(number, Trust { level, crafts });
        }
        let (score, rating) = (sides.map(|it| score[it as usize]), Within(hundredths(rating)));
        self.matches.push(Appearance { played, teams, score, rating });
    }
}
