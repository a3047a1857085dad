//! Where a recording's frames came from, and what in them is not to be taken as measured.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::frames::Frames;
use crate::pitch::{Happening, MatchEvent, Purpose, Snapshot, Tick, TouchKind};

/// Frames further apart than this are stills, and nothing is known of the time between.
pub(crate) const LONGEST_JOIN: Tick = Tick(100);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Provenance {
    /// A match that was played here from its start.
    Played,
    Imported(Imported),
    /// One run of a moment that was played out again.
    Branch(BranchOrigin),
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
    /// What its sources logged, or its tracking showed.
    #[serde(default)]
    pub topics: BTreeSet<Topic>,
}

/// Something that imported data may be silent on, so that none of it does not mean zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Topic {
    /// The result of the whole match.
    Score,
    Passes,
    Shots,
    Restarts,
    /// Tackles.
    Challenges,
    Fouls,
    Offsides,
    Cards,
    Substitutions,
}

impl Topic {
    /// Those that a tracked ball shows.
    pub(crate) const OF_THE_BALL: [Self; 4] =
        [Self::Score, Self::Passes, Self::Shots, Self::Restarts];

    /// Those of which there is at least one event.
    pub(crate) fn among<'a>(events: impl IntoIterator<Item = &'a MatchEvent>) -> BTreeSet<Self> {
        let of = |event: &MatchEvent| match event.what {
            Happening::Touch { restart: Some(_), .. } => Some(Self::Restarts),
            Happening::Touch { touch, .. } => match touch.kind {
                TouchKind::Strike(Purpose::Pass) => Some(Self::Passes),
                TouchKind::Strike(Purpose::Shot) => Some(Self::Shots),
                TouchKind::Tackle => Some(Self::Challenges),
                _ => None,
            },
            Happening::Goal { .. } => Some(Self::Score),
            Happening::Foul(_) => Some(Self::Fouls),
            Happening::Offside { .. } => Some(Self::Offsides),
            Happening::Card { .. } => Some(Self::Cards),
            Happening::Substitution { .. } => Some(Self::Substitutions),
            _ => None,
        };
        let mut topics: BTreeSet<_> = events.into_iter().filter_map(of).collect();
        // A shot's outcome says whether it was a goal.
        topics.extend(topics.contains(&Self::Shots).then_some(Self::Score));
        topics
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BranchOrigin {
    /// What was changed, such as "home:8 told to pass to home:7".
    pub change: String,
    /// Whether the moment was one of imported tracking.
    pub is_of_tracking: bool,
    ghost: Frames,
}

impl BranchOrigin {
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
        !matches!(self, Self::Played | Self::Branch(BranchOrigin { is_of_tracking: false, .. }))
    }

    pub(crate) fn is_simulated(&self) -> bool {
        self.imported().is_none_or(|imported| imported.is_simulated)
    }

    /// Whether a count of this is a measurement.
    pub(crate) fn tells(&self, topic: Topic) -> bool {
        self.imported().is_none_or(|imported| imported.topics.contains(&topic))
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
