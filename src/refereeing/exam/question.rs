//! A clip, and what is so in it.

use serde::{Deserialize, Serialize};

use super::{Defender, Flank};
use crate::{
    laws::offside::Measure,
    pitch::{PlayerId, Side, Tick, Vec2, Vec3},
    refereeing::{Answer, Kind, staging::ClipRun},
};

pub(super) const EYE_HEIGHT_M: f32 = 1.68;

/// Where someone stands and what he takes in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewpoint {
    pub eye: Vec3,
    pub target: Vec3,
    /// From the left of the picture to its right.
    pub across_rad: f32,
}

/// What the results keep of a clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Particulars {
    /// Beyond the offside line or inside the penalty area. Negative is short of it.
    pub margin_cm: Option<i32>,
    pub flank: Option<Flank>,
    pub defender: Option<Defender>,
    /// Where the answer does not tell it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// How well he was placed, from 0 to 100, if he chose his own place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<u8>,
}

/// What is drawn on the frozen moment to show the ruling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Evidence {
    /// The runner, and his place against the line at the pass.
    Offside(PlayerId, Measure),
    /// Where the foul was.
    Foul(Vec2),
}

/// One question, ready to be shown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Question {
    /// No ruling shows in its frames.
    pub run: ClipRun,
    /// The official's, for each frame.
    pub views: Vec<Viewpoint>,
    /// The pass or the contact.
    pub key: Tick,
    pub attackers: Side,
    /// A view from which the ruling can be checked.
    pub close_up: Viewpoint,
    pub evidence: Evidence,
    pub ruling: Answer,
    pub particulars: Particulars,
    /// What was so, in a sentence.
    pub finding: String,
    /// The Law that applies to it.
    pub law: &'static str,
}

impl Question {
    pub(crate) fn kind(&self) -> Kind {
        self.particulars.kind.unwrap_or(self.ruling.kind())
    }
}
