//! Things that happen in a match.

use serde::{Deserialize, Serialize};

use super::{Challenge, Clock, Due, Foul, Offence, PlayerId, Purpose, Side, Tick, Vec2, Vec3};

/// Something that happened, with its time and place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchEvent {
    /// When, from the start of the match.
    pub tick: Tick,
    /// When, on the referee's watch.
    pub clock: Clock,
    /// Where: the ball, the offence, or the spot of the restart.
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
    /// The whole ball crossed a line, and it is no goal. `last` touched it last.
    Out {
        last: Option<PlayerId>,
    },
    /// `side`'s score went up. `by` is credited with it, and is an opponent only for an own goal.
    /// `None` is a scorer who is not known, as when imported data does not name him.
    Goal {
        side: Side,
        by: Option<PlayerId>,
    },
    /// A direct free kick offence, whether or not play stops for it.
    Foul(Foul),
    /// `by` was `margin_m` beyond the line when `passer` played the ball at `played_at`.
    Offside {
        by: PlayerId,
        passer: PlayerId,
        played_at: Tick,
        margin_m: f32,
        touched: bool,
    },
    /// Any other breach of the Laws by `side`.
    Offence {
        offence: Offence,
        side: Side,
        by: Option<PlayerId>,
        margin_m: Option<f32>,
    },
    /// Play goes on although `side` was fouled.
    Advantage {
        side: Side,
    },
    /// The advantage did not come, so play goes back to the foul.
    NoAdvantage {
        side: Side,
    },
    Warning {
        to: PlayerId,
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
    /// The referee began to count down a restart that `side` is delaying.
    Count {
        side: Side,
    },
    /// Shirt `on` has taken the place of shirt `off`.
    Substitution {
        place: PlayerId,
        off: u8,
        on: u8,
    },
    /// The least time that will be added to this period.
    AddedTime {
        minutes: u8,
    },
    /// The whistle at the end of a period.
    PeriodEnd {
        is_last: bool,
    },
    ShootOutKick {
        by: PlayerId,
        scored: bool,
    },
    /// `side` has fewer than seven players, so the match ends with no normal result.
    Abandoned {
        side: Side,
    },
    /// Play is stopped so that a player can be treated.
    Injury,
    /// Play is stopped because the ball came off the referee, and that mattered.
    OffTheReferee,
    /// In imported tracking, a place goes to another shirt, and it is no substitution.
    Renumbered {
        place: PlayerId,
        number: u8,
    },
    /// Shirt `on` leaves the place `from` to keep goal, since shirt `off` was sent off. It is a
    /// change of role and no substitution: the two shirts change places on the team sheet.
    WentInGoal {
        from: PlayerId,
        off: u8,
        on: u8,
    },
    /// A shoot-out is given up with no winner, which ends the match.
    ShootOutUndecided(Undecided),
    /// Two opponents met, fairly or not. If it is a foul, that follows in the same tick.
    Challenge(Challenge),
    /// In a drill, a team has done something that scores. Points are apart from goals.
    Points {
        side: Side,
        points: u8,
    },
    /// What should be given here, whether or not it is. It is noted only where the officials can err.
    Due(Due),
    /// A person who is refereeing stops play. What he gives follows when he has chosen it.
    Whistle,
}

/// Why a shoot-out has no winner. It prints as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Undecided {
    #[strum(to_string = "the teams were still level after {kicks} kicks each")]
    StillLevel { kicks: u16 },
    #[strum(to_string = "{kicks} kicks in a row were not taken in the time allowed")]
    NotTaken { kicks: u16 },
    #[strum(to_string = "a team had nobody left to kick")]
    NoKickers,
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
#[non_exhaustive]
pub struct Touch {
    /// Who.
    pub by: PlayerId,
    /// How.
    pub kind: TouchKind,
    /// With what.
    pub part: Part,
    /// The team-mate whose name he shouted.
    pub meant_for: Option<PlayerId>,
}

/// The part of the body that meets the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Part {
    Foot,
    Body,
    Head,
    Hands,
}

/// How a player touched the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TouchKind {
    /// He took it under control.
    Control,
    /// He already had it, and moved it on.
    Carry,
    /// He kicked, headed or threw it.
    Strike(Purpose),
    /// He knocked it away from an opponent.
    Tackle,
    /// He tried to control it and failed.
    Miscontrol,
    /// It came off him.
    Deflection,
    /// He pushed it away with his hands.
    Parry,
    /// He held it.
    Catch,
}

impl TouchKind {
    /// Whether his team now has the ball, or has chosen where it goes.
    pub(crate) fn gives_possession(self) -> bool {
        !matches!(self, Self::Miscontrol | Self::Deflection | Self::Parry)
    }
}

/// The ways of putting the ball back in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum RestartKind {
    #[strum(to_string = "kick-off")]
    KickOff,
    #[strum(to_string = "throw-in")]
    ThrowIn,
    #[strum(to_string = "goal kick")]
    GoalKick,
    #[strum(to_string = "corner")]
    Corner,
    #[strum(to_string = "direct free kick")]
    FreeKick,
    #[strum(to_string = "penalty")]
    Penalty,
    #[strum(to_string = "dropped ball")]
    DroppedBall,
    #[strum(to_string = "indirect free kick")]
    IndirectFreeKick,
}

impl Happening {
    /// Whether somebody met the ball or an opponent.
    pub(crate) fn is_a_contact(self) -> bool {
        matches!(self, Self::Touch { .. } | Self::Challenge(_))
    }
}

impl RestartKind {
    /// Whether nobody can be offside from it.
    pub(crate) fn is_exempt_from_offside(self) -> bool {
        matches!(self, Self::ThrowIn | Self::GoalKick | Self::Corner)
    }
}

/// A restart that has been given and not yet taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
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

impl Restart {
    pub(crate) fn new(kind: RestartKind, side: Side, spot: Vec2) -> Self {
        Self { kind, side, spot, ready: None }
    }

    /// Whether it is one that a team has a taker for: a corner, or a kick in the other half.
    pub(crate) fn is_a_set_piece(&self) -> bool {
        use RestartKind::{Corner, FreeKick, IndirectFreeKick, Penalty};
        matches!(self.kind, Corner | FreeKick | IndirectFreeKick | Penalty)
            && self.side.turn(self.spot).x > 0.0
    }
}
