//! Things that happen in a match.

use serde::{Deserialize, Serialize};

use super::{Clock, PlayerId, Purpose, Side, Tick, Vec2, Vec3};

/// Something that happened, with its time and the ball's place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchEvent {
    /// When, from the start of the match.
    pub tick: Tick,
    /// When, on the referee's watch.
    pub clock: Clock,
    /// Where.
    pub at: Vec3,
    /// What.
    pub what: Happening,
}

/// The kinds of event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Happening {
    /// A player touched the ball. The touch that takes a restart names it.
    Touch {
        touch: Touch,
        restart: Option<RestartKind>,
    },
    /// The ball hit a post or the bar.
    Woodwork,
    /// The whole ball crossed a line, and it is no goal.
    Out,
    /// `side`'s score went up. `by` touched the ball last, and may be an opponent.
    Goal {
        side: Side,
        by: Option<PlayerId>,
    },
    Foul {
        by: PlayerId,
        on: PlayerId,
    },
    Offside {
        by: PlayerId,
    },
    /// The taker of a restart played the ball again before anyone else.
    DoubleTouch {
        by: PlayerId,
    },
    /// `side` took too long over a restart, or its keeper held the ball too long.
    Delay {
        side: Side,
    },
    Card {
        to: PlayerId,
        card: Card,
    },
    /// The referee gave a restart.
    Awarded {
        kind: RestartKind,
        side: Side,
    },
    /// The whistle for half-time or full time.
    PeriodEnd,
}

/// A caution or a sending-off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Card {
    Yellow,
    Red,
}

/// One contact between a player and the ball.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Touch {
    /// Who.
    pub by: PlayerId,
    /// How.
    pub kind: TouchKind,
    /// The team-mate whose name he shouted.
    pub meant_for: Option<PlayerId>,
}

/// How a player touched the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TouchKind {
    /// He took it under control.
    Control,
    /// He already had it, and moved it on.
    Carry,
    /// He kicked, headed or threw it.
    Strike(Purpose),
    /// He knocked it away from an opponent.
    Tackle,
    /// It came off him.
    Deflection,
    /// The keeper pushed it away.
    Parry,
    /// The keeper held it.
    Catch,
}

impl TouchKind {
    /// Whether his team now has the ball, or has chosen where it goes.
    pub(crate) fn is_deliberate(self) -> bool {
        !matches!(self, Self::Deflection | Self::Parry)
    }
}

/// The ways of putting the ball back in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
pub enum RestartKind {
    KickOff,
    ThrowIn,
    GoalKick,
    Corner,
    FreeKick,
    IndirectFreeKick,
    Penalty,
}

/// A restart that has been given and not yet taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Restart {
    /// Which.
    pub kind: RestartKind,
    /// Who takes it.
    pub side: Side,
    /// Where.
    pub spot: Vec2,
    /// Since when it may be taken, once the referee allows it.
    pub ready: Option<Tick>,
}
