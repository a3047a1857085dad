//! A clip, what is asked about it, and the referee's ruling.

use serde::{Deserialize, Serialize};

use super::{Defender, Flank, Kind};
use crate::{
    laws::offside::Measure,
    pitch::{PlayerId, Side, Snapshot, Vec2, Vec3},
};

pub(super) const EYE_HEIGHT_M: f32 = 1.68;

/// A decision, by the trainee or by the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub(crate) enum Answer {
    Onside,
    Offside,
    #[strum(to_string = "Free kick")]
    FreeKick,
    Penalty,
    #[strum(to_string = "No card")]
    NoCard,
    #[strum(to_string = "Yellow card")]
    Yellow,
    #[strum(to_string = "Red card")]
    Red,
    #[strum(to_string = "Stop play")]
    StopPlay,
    Advantage,
}

impl Answer {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Onside | Self::Offside => Kind::Offside,
            Self::FreeKick | Self::Penalty => Kind::Place,
            Self::NoCard | Self::Yellow | Self::Red => Kind::Card,
            Self::StopPlay | Self::Advantage => Kind::Advantage,
        }
    }
}

impl Kind {
    pub(crate) fn answers(self) -> &'static [Answer] {
        match self {
            Self::Offside => &[Answer::Onside, Answer::Offside],
            Self::Place => &[Answer::FreeKick, Answer::Penalty],
            Self::Card => &[Answer::NoCard, Answer::Yellow, Answer::Red],
            Self::Advantage => &[Answer::StopPlay, Answer::Advantage],
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Offside => "Offside",
            Self::Place => "A foul's place",
            Self::Card => "Card",
            Self::Advantage => "Advantage",
        }
    }

    pub(crate) fn asks(self) -> &'static str {
        match self {
            Self::Offside => "Is the runner in an offside position when the pass is played?",
            Self::Place => "Is the foul outside the penalty area, or inside?",
            Self::Card => "Which card does the foul deserve?",
            Self::Advantage => "Do you stop play for the foul, or play advantage?",
        }
    }
}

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
    /// One for each tick, with the official's view. No ruling shows in them.
    pub frames: Vec<(Snapshot, Viewpoint)>,
    /// Which of the frames is the pass or the foul.
    pub key: usize,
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
