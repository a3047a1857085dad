//! An event as a provider's log or match sheet gives it, whatever the format.

use crate::pitch::{RestartKind, Side, Vec2};

/// What a logged event was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Deed {
    Pass,
    Shot,
    Restart(RestartKind),
    Clearance,
    Tackle,
    Parry,
    Catch,
    /// He won a loose ball, or cut out a pass.
    Recovery,
    Goal,
    Foul,
    Offside,
    YellowCard,
    RedCard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    Complete,
    Incomplete,
    Goal,
    Saved,
    Blocked,
    OffTarget,
}

/// One logged event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub line: usize,
    pub period: u8,
    pub time_s: f64,
    pub deed: Deed,
    pub side: Side,
    pub number: Option<u8>,
    pub at: Option<Vec2>,
    pub end_s: Option<f64>,
    pub end: Option<Vec2>,
    pub outcome: Option<Outcome>,
    pub receiver: Option<u8>,
}
