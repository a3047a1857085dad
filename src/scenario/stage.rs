//! A staged incident as a scenario writes it: where the ball and players start, and their cues.

use serde::Deserialize;

use crate::{
    agent::{
        cases::entries,
        script::{Cue, Flat, Seconds, Solid},
    },
    files::Within,
    laws::Overrule,
    pitch::{RestartKind, Shirt, Side},
};

/// Cues for one player.
const MOST_CUES: usize = 1000;

/// The start of a match that does not begin with a kick-off.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stage {
    /// How long it runs.
    pub seconds: Seconds,
    pub ball: StagedBall,
    #[serde(deserialize_with = "entries")]
    pub players: Vec<(Shirt, Actor)>,
    /// Whether those who are not listed play, from their places in the formation.
    #[serde(default)]
    pub others_play: bool,
    #[serde(default)]
    pub overrule: Overrule,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StagedBall {
    pub at: Flat,
    #[serde(default)]
    pub height: Within<0, 30_000>,
    #[serde(default)]
    pub velocity: Solid,
    /// The team that has it, or has the restart.
    pub side: Side,
    /// The restart to be taken from where it lies. With none it is in play.
    #[serde(default)]
    pub restart: Option<RestartKind>,
}

/// One player's start and script. His scripted touches come off exactly.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Actor {
    pub at: Flat,
    /// By default the way he moves, or else toward the ball.
    #[serde(default)]
    pub facing: Option<Flat>,
    #[serde(default)]
    pub velocity: Flat,
    #[serde(default)]
    pub cautioned: bool,
    #[serde(default)]
    pub script: Cues,
}

/// Cues, each with the second at which it is given, in order.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<(Seconds, Cue)>")]
pub(crate) struct Cues(pub Vec<(f32, Cue)>);

impl TryFrom<Vec<(Seconds, Cue)>> for Cues {
    type Error = String;

    fn try_from(cues: Vec<(Seconds, Cue)>) -> Result<Self, String> {
        if cues.len() > MOST_CUES || !cues.is_sorted_by(|a, b| a.0.0 <= b.0.0) {
            return Err(format!("a script has at most {MOST_CUES} cues, in order of time"));
        }
        Ok(Self(cues.into_iter().map(|(at, cue)| (at.0, cue)).collect()))
    }
}
