//! An event as a log or a match sheet gives it, whatever the format.

use std::path::PathBuf;

use crate::pitch::{Clock, RestartKind, Shirt, Side, Vec2};

/// What a logged event was.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EventKind {
    Pass,
    Shot,
    Restart(RestartKind),
    Clearance,
    Tackle,
    Parry,
    Catch,
    /// He won a loose ball, or cut out a pass.
    Recovery,
    /// By the side whose score goes up.
    Goal,
    /// By the side whose net it is.
    OwnGoal,
    ShootOutKick,
    Foul,
    Handball,
    Offside,
    Card(Booking),
    Substitution,
    FullTime,
}

impl EventKind {
    pub(super) fn plays_the_ball(self) -> bool {
        matches!(self, Self::Pass | Self::Shot | Self::Clearance | Self::Restart(_))
    }

    /// As the tables format has it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Restart(RestartKind::KickOff) => "kick_off",
            Self::Restart(RestartKind::ThrowIn) => "throw_in",
            Self::Restart(RestartKind::GoalKick) => "goal_kick",
            Self::Restart(RestartKind::Corner) => "corner",
            Self::Restart(RestartKind::FreeKick | RestartKind::IndirectFreeKick) => "free_kick",
            Self::Restart(RestartKind::Penalty) => "penalty",
            Self::Restart(RestartKind::DroppedBall) => "dropped_ball",
            Self::Card(Booking::Yellow) => "yellow_card",
            Self::Card(_) => "red_card",
            _ => self.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Booking {
    Yellow,
    SecondYellow,
    Red,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Outcome {
    Complete,
    Incomplete,
    Goal,
    Saved,
    Blocked,
    OffTarget,
}

/// Where an entry is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Written {
    /// On this line of the log, or as this item of it.
    InLog(usize),
    OnSheet,
}

/// One logged event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub written: Written,
    pub period: u8,
    pub time_s: f64,
    pub deed: EventKind,
    /// A referee's own log names nobody.
    pub side: Option<Side>,
    pub number: Option<u8>,
    pub at: Option<Vec2>,
    pub end_s: Option<f64>,
    pub end: Option<Vec2>,
    pub outcome: Option<Outcome>,
    pub receiver: Option<u8>,
}

impl Entry {
    /// In the team of the player who did it.
    pub(super) fn shirt(&self, number: Option<u8>) -> Option<Shirt> {
        Some(Shirt { side: self.side?, number: number? })
    }

    pub(super) fn is_on_sheet(&self) -> bool {
        self.written == Written::OnSheet
    }

    /// Whether it is part of the result, and so counts whether or not it was tracked.
    pub(super) fn is_decisive(&self) -> bool {
        use EventKind::{Card, Goal, OwnGoal, Restart, ShootOutKick, Shot};
        let is_a_kick = matches!(self.deed, Shot | Restart(RestartKind::Penalty));
        matches!(self.deed, Goal | OwnGoal | ShootOutKick | Card(_))
            || self.outcome == Some(Outcome::Goal)
            || is_a_kick && self.period == Clock::SHOOT_OUT
    }
}

/// The result, as far as the files state it apart from any event.
#[derive(Clone, Debug, Default)]
pub(super) struct Stated {
    pub path: PathBuf,
    pub score: Option<[u16; 2]>,
    pub shoot_out: Option<[u16; 2]>,
    /// Whether a match sheet lists every goal, and every card.
    pub lists_goals: bool,
    pub lists_cards: bool,
}
