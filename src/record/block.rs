//! Ten seconds of a match, as three chunks, so that a reader unpacks only what it needs.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::{
    agent::Explanation,
    pitch::{MatchEvent, PlayerId, Spirits, Tick},
    sim::Input,
};

/// The kinds of chunk: the file's first, and then those of each block in order.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Header,
    Log,
    Frames,
    Decisions,
}

/// The chunks in a block.
pub(super) const PARTS: usize = 3;

/// What happened in a block, and what came into the match from outside.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Log {
    pub last_tick: Tick,
    /// The match's digest at that tick.
    pub digest: u64,
    /// Whether the recording was finished after this block.
    pub is_last: bool,
    /// The periods after the first that began in this block, with their first ticks.
    pub periods: Vec<(u8, Tick)>,
    pub events: Vec<MatchEvent>,
    /// The inputs, each with the tick after which it came.
    #[serde(default)]
    pub given: Vec<(Tick, Input)>,
    pub spirits: Vec<Spirits>,
}

/// Decisions, with each of their phrases stored once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Decisions {
    phrases: Vec<String>,
    decisions: Vec<Explanation<u32>>,
}

impl Decisions {
    pub(super) fn pack(explanations: &[Explanation]) -> Self {
        let mut phrases = Vec::new();
        let mut numbers = HashMap::new();
        let mut number = |phrase: &String| match numbers.get(phrase) {
            Some(&number) => number,
            None => {
                numbers.insert(phrase.clone(), phrases.len() as u32);
                phrases.push(phrase.clone());
                phrases.len() as u32 - 1
            }
        };
        let decisions =
            explanations.iter().map(|explanation| explanation.map(&mut number)).collect();
        Self { phrases, decisions }
    }

    /// Every decision, in order.
    pub(super) fn each(&self) -> impl Iterator<Item = Explanation<&str>> {
        let phrase = |&number: &u32| self.phrases.get(number as usize).map_or("", String::as_str);
        self.decisions.iter().map(move |made| made.map(phrase))
    }

    /// A player's last decision at or before `tick`.
    pub(super) fn latest(&self, player: PlayerId, tick: Tick) -> Option<Explanation> {
        let found =
            self.decisions.iter().rfind(|made| made.player == player && made.tick <= tick)?;
        Some(found.map(|&number| self.phrases.get(number as usize).cloned().unwrap_or_default()))
    }
}
