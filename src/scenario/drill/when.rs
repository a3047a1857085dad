//! The things that end a repetition or release a scripted player.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Who;
use crate::pitch::Side;

/// A text in one is the name of a zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum When {
    /// Seconds from the start.
    After(f32),
    /// Anybody strikes the ball.
    Kicked,
    Gets(Who),
    /// So many completed in a row.
    Passes(Side, u8),
    /// A completed pass along the ground between two opponents.
    Split(Side),
    BackPass(Side),
    /// In a goal or a mini goal.
    Goal(Side),
    Gate(Side),
    /// A goal, or a shot that the keeper stops.
    OnTarget(Side),
    /// It takes the ball from the other team.
    Wins(Side),
    /// One of its players controls the ball there.
    HasBallIn(Side, String),
    BallIn(String),
    Enters(Who, String),
    /// He shouts for the ball.
    Calls(Who),
    /// It is caught offside.
    Offside(Side),
    /// It is given any restart but a kick-off.
    Awarded(Side),
    /// It controls the ball near the end line that is further from where it got it, or last scored.
    FarEnd(Side),
}

/// The parts of a condition that can be changed.
#[derive(Default)]
pub(crate) struct Parts<'a> {
    pub seconds: Option<&'a mut f32>,
    pub who: Option<&'a mut Who>,
    pub side: Option<&'a mut Side>,
    pub count: Option<&'a mut u8>,
    pub zone: Option<&'a mut String>,
}

impl When {
    /// An end of the pitch is beyond this share of the way from its middle.
    pub(crate) const AN_END: f32 = 0.7;

    pub(crate) fn counts_passes(&self) -> bool {
        matches!(self, Self::Passes(..))
    }

    pub(crate) fn parts(&mut self) -> Parts<'_> {
        let none = Parts::default();
        match self {
            Self::After(seconds) => Parts { seconds: Some(seconds), ..none },
            Self::Kicked => none,
            Self::Calls(who) => Parts { who: Some(who), ..none },
            Self::Gets(who) => Parts { who: Some(who), ..none },
            Self::Passes(side, count) => Parts { side: Some(side), count: Some(count), ..none },
            Self::HasBallIn(side, zone) => Parts { side: Some(side), zone: Some(zone), ..none },
            Self::BallIn(zone) => Parts { zone: Some(zone), ..none },
            Self::Enters(who, zone) => Parts { who: Some(who), zone: Some(zone), ..none },
            Self::Split(side)
            | Self::BackPass(side)
            | Self::Goal(side)
            | Self::Gate(side)
            | Self::OnTarget(side)
            | Self::FarEnd(side)
            | Self::Wins(side)
            | Self::Offside(side)
            | Self::Awarded(side) => Parts { side: Some(side), ..none },
        }
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::After(seconds) => write!(f, "{} s have passed", (seconds * 10.0).round() / 10.0),
            Self::Calls(who) => write!(f, "{who} calls for the ball"),
            Self::Kicked => f.write_str("the ball is kicked"),
            Self::Gets(who) => write!(f, "{who} gets the ball"),
            Self::Passes(side, 1) => write!(f, "{side} completes a pass"),
            Self::Passes(side, count) => write!(f, "{side} completes {count} passes in a row"),
            Self::Split(side) => write!(f, "{side} splits two opponents with a pass"),
            Self::BackPass(side) => write!(f, "{side} passes backward"),
            Self::Goal(side) => write!(f, "{side} scores"),
            Self::Gate(side) => write!(f, "{side} goes through a gate"),
            Self::OnTarget(side) => write!(f, "{side} hits the target"),
            Self::FarEnd(side) => write!(f, "{side} reaches the far end"),
            Self::Wins(side) => write!(f, "{side} wins the ball"),
            Self::HasBallIn(side, zone) => write!(f, "{side} has the ball in \"{zone}\""),
            Self::BallIn(zone) => write!(f, "the ball is in \"{zone}\""),
            Self::Enters(who, zone) => write!(f, "{who} is in \"{zone}\""),
            Self::Offside(side) => write!(f, "{side} is caught offside"),
            Self::Awarded(side) => write!(f, "{side} is given a restart"),
        }
    }
}
