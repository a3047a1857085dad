//! Simulated feelings and team strategies, as a spectator is shown them.

use serde::{Deserialize, Serialize};

use super::{PLAYERS, TEAM_SIZE, Tick};

/// Mood, happiness and trust rest here.
pub(crate) const NEUTRAL: f32 = 0.5;

/// How one player feels. Every number is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Hundredths", into = "Hundredths")]
#[non_exhaustive]
pub struct Morale {
    /// The slow sum of his happiness. It is neutral at 0.5.
    pub mood: f32,
    /// From being fouled, booked or beaten. It rests at 0.
    pub anger: f32,
    /// From costly mistakes. It rests at 0.
    pub fear: f32,
    /// About each place in his team, his own included. It is neutral at 0.5.
    pub happiness: [f32; TEAM_SIZE],
    /// In each place in his team, neutral at 0.5. Trust in his own is self-confidence.
    pub trust: [f32; TEAM_SIZE],
}

impl Default for Morale {
    fn default() -> Self {
        let neutral = [NEUTRAL; TEAM_SIZE];
        Self { mood: NEUTRAL, anger: 0.0, fear: 0.0, happiness: neutral, trust: neutral }
    }
}

/// How a recording stores it.
#[derive(Serialize, Deserialize)]
struct Hundredths([u8; 3], [u8; TEAM_SIZE], [u8; TEAM_SIZE]);

pub(crate) fn percent(share: f32) -> u8 {
    (share * 100.0).round() as u8
}

impl From<Morale> for Hundredths {
    fn from(Morale { mood, anger, fear, happiness, trust }: Morale) -> Self {
        Self([mood, anger, fear].map(percent), happiness.map(percent), trust.map(percent))
    }
}

impl From<Hundredths> for Morale {
    fn from(Hundredths(own, happiness, trust): Hundredths) -> Self {
        let share = |percent: u8| f32::from(percent.min(100)) / 100.0;
        let [mood, anger, fear] = own.map(share);
        Self { mood, anger, fear, happiness: happiness.map(share), trust: trust.map(share) }
    }
}

/// What a team has been told to do. In the order of the `strategy` predicate's labels.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Strategy {
    #[default]
    #[strum(to_string = "balanced")]
    Balanced,
    #[strum(to_string = "press high")]
    PressHigh,
    #[strum(to_string = "sit deep")]
    SitDeep,
    #[strum(to_string = "build up")]
    BuildUp,
    #[strum(to_string = "counter")]
    Counter,
    #[strum(to_string = "chase the game")]
    Chase,
}

/// Everybody's morale and both teams' strategies at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spirits {
    /// When.
    pub tick: Tick,
    /// By [`PlayerId::index`](super::PlayerId::index).
    pub players: [Morale; PLAYERS],
    /// Home's, then away's.
    pub strategies: [Strategy; 2],
}
