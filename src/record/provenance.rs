//! Where a recording's frames came from, and what in them is not to be taken as measured.

use serde::{Deserialize, Serialize};

use super::frames::Frames;
use crate::pitch::{Snapshot, Tick};

/// Frames further apart than this are stills, and nothing is known of the time between.
pub(crate) const LONGEST_JOIN: Tick = Tick(100);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Provenance {
    /// A match that was played here from its start.
    Played,
    Imported(Imported),
    /// One run of a moment that was played out again.
    Branch(Branch),
}

/// Tracking has one point for each player, so facing and limbs are always estimates.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Imported {
    pub format: String,
    /// Whether its files were marked as simulated.
    pub is_simulated: bool,
    pub has_ball_height: bool,
    pub has_inferred_touches: bool,
    /// The spans in which the ball was not tracked, in order, without the ticks at their ends.
    pub ball_unseen: Vec<(Option<Tick>, Tick)>,
    /// What was assumed, filled in or left out, each as a sentence.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Branch {
    /// What was changed, such as "home:8 told to pass to home:7".
    pub change: String,
    /// Whether the moment was one of imported tracking.
    pub is_of_tracking: bool,
    ghost: Frames,
}

impl Branch {
    /// `happened` is what followed the moment in the recording that it was taken from.
    pub(crate) fn new(change: String, is_of_tracking: bool, happened: &[Snapshot]) -> Self {
        Self { change, is_of_tracking, ghost: Frames::pack(happened) }
    }

    pub(crate) fn happened(&self) -> Vec<Snapshot> {
        self.ghost.unpack().unwrap_or_default()
    }
}

impl Provenance {
    pub(crate) fn imported(&self) -> Option<&Imported> {
        match self {
            Self::Imported(imported) => Some(imported),
            _ => None,
        }
    }

    /// Whether its players are known only from tracking, and have no abilities or cases.
    pub(crate) fn is_of_tracking(&self) -> bool {
        !matches!(self, Self::Played | Self::Branch(Branch { is_of_tracking: false, .. }))
    }

    pub(crate) fn is_simulated(&self) -> bool {
        self.imported().is_none_or(|imported| imported.is_simulated)
    }

    /// False where the ball's place was filled in.
    pub(crate) fn sees_ball(&self, tick: Tick) -> bool {
        let spans = self.imported().map_or(&[][..], |imported| &imported.ball_unseen);
        let next = spans.partition_point(|&(_, found)| found <= tick);
        spans.get(next).is_none_or(|&(lost, _)| Some(tick) <= lost)
    }

    /// What a viewer must be told. `None` for a match that was simply played.
    pub(crate) fn caveat(&self) -> Option<String> {
        Some(match self {
            Self::Played => return None,
            Self::Branch(branch) => format!("Simulated: {}", branch.change),
            Self::Imported(imported) => format!(
                "{} tracking from {}; facing and limbs are estimated{}",
                if imported.is_simulated { "Simulated" } else { "Real" },
                imported.format,
                if imported.has_inferred_touches { ", and touches inferred" } else { "" },
            ),
        })
    }
}
