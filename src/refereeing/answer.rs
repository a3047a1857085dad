//! The kinds of question, and what can be answered to each.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Ruling;

/// What a question is about. The test's come first, in the order in which it asks them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Kind {
    Offside,
    Place,
    Card,
    Advantage,
    Tackle,
    Dive,
    Handball,
    Holding,
    Keeper,
    Chance,
    Attackers,
    Interference,
    Deflection,
    Save,
    Angle,
    Lesson,
    Whistle,
    Video,
}

/// A decision, by the trainee or by the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Answer {
    Onside,
    Offside,
    FreeKick,
    Penalty,
    NoCard,
    Yellow,
    Red,
    StopPlay,
    Advantage,
    Whole(Ruling),
    Video(Recommendation),
}

/// What a video assistant tells the referee. A review is of one of the protocol's four kinds.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
pub(crate) enum Recommendation {
    #[strum(to_string = "Check complete")]
    NoReview,
    #[strum(to_string = "Review the goal")]
    Goal,
    #[strum(to_string = "Review the penalty")]
    Penalty,
    #[strum(to_string = "Review the red card")]
    RedCard,
    #[strum(to_string = "Review the identity")]
    Identity,
}

impl Answer {
    /// The first kind that has it as an answer.
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Onside | Self::Offside => Kind::Offside,
            Self::FreeKick | Self::Penalty => Kind::Place,
            Self::NoCard | Self::Yellow | Self::Red => Kind::Card,
            Self::StopPlay | Self::Advantage => Kind::Advantage,
            Self::Whole(_) => Kind::Tackle,
            Self::Video(_) => Kind::Video,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Onside => "Onside",
            Self::Offside => "Offside",
            Self::FreeKick => "Free kick",
            Self::Penalty => "Penalty",
            Self::NoCard => "No card",
            Self::Yellow => "Yellow card",
            Self::Red => "Red card",
            Self::StopPlay => "Stop play",
            Self::Advantage => "Advantage",
            Self::Whole(ruling) => return ruling.fmt(f),
            Self::Video(recommendation) => return recommendation.fmt(f),
        })
    }
}

impl Kind {
    /// Those that the test makes clips for.
    pub(crate) const EXAMINED: &[Self] = Self::VARIANTS.split_at(Self::Lesson as usize).0;

    /// Empty where the decision, the restart and the card are asked for together.
    pub(crate) fn answers(self) -> &'static [Answer] {
        match self {
            Self::Offside | Self::Angle => &[Answer::Onside, Answer::Offside],
            Self::Place => &[Answer::FreeKick, Answer::Penalty],
            Self::Card => &[Answer::NoCard, Answer::Yellow, Answer::Red],
            Self::Advantage => &[Answer::StopPlay, Answer::Advantage],
            _ => &[],
        }
    }

    pub(crate) fn allows(self, answer: Answer) -> bool {
        match answer {
            Answer::Video(_) => self == Self::Video,
            Answer::Whole(_) => self != Self::Video && self.answers().is_empty(),
            _ => self.answers().contains(&answer),
        }
    }

    /// Whether it is about Law 11.
    pub(crate) fn is_of_offside(self) -> bool {
        use Kind::*;
        matches!(self, Offside | Attackers | Interference | Deflection | Save | Angle)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Offside => "Offside position",
            Self::Place => "A foul's place",
            Self::Card => "A foul's card",
            Self::Advantage => "Advantage",
            Self::Tackle => "Tackles",
            Self::Dive => "Foul or dive",
            Self::Handball => "Handball",
            Self::Holding => "Holding in the area",
            Self::Keeper => "Keepers' challenges",
            Self::Chance => "A chance denied",
            Self::Attackers => "Several attackers",
            Self::Interference => "Interference",
            Self::Deflection => "Deflections",
            Self::Save => "Saves",
            Self::Angle => "From a bad place",
            Self::Lesson => "Lessons",
            Self::Whistle => "With the whistle",
            Self::Video => "Video checks",
        }
    }

    pub(crate) fn asks(self) -> &'static str {
        match self {
            Self::Offside => "Is the runner in an offside position when the pass is played?",
            Self::Angle => "You are not level with the line. Is the runner offside at the pass?",
            Self::Place => "Is the foul outside the penalty area, or inside?",
            Self::Card => "Which card does the foul deserve?",
            Self::Advantage => "Do you stop play for the foul, or play advantage?",
            _ => "What do you give?",
        }
    }
}
