//! One case of where to be, as it is read and written.

use std::fmt;

use serde::Deserialize;

use crate::{files::Within, pitch::Vec2};

macro_rules! labels {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident $words:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[derive(strum::VariantArray, strum::Display)]
        pub(crate) enum $name {
            $(#[strum(to_string = $words)] $variant,)*
        }
    )*};
}

labels! {
    Phase {
        Attack "attacking",
        Defence "defending",
    }
    /// Of the ball, every 16 m up the pitch.
    BallZone {
        OwnGoalLine "by our goal line",
        OwnThird "in our third",
        OwnHalf "in our half",
        Halfway "at halfway",
        TheirHalf "in their half",
        FinalThird "in the final third",
        TheirGoalLine "by their goal line",
    }
    /// Of the ball, every 15 m from the middle.
    BallChannel {
        Centre "in the centre",
        Inside "in an inside channel",
        Wing "on the wing",
    }
    TeamLine {
        Back "A defender",
        Midfield "A midfielder",
        Front "A forward",
        Keeper "The keeper",
    }
    /// Of his position in the formation. Near is the ball's side.
    TeamSide {
        FarWing "on the far wing",
        FarInside "inside on the far side",
        Middle "in the middle",
        NearInside "inside on the ball's side",
        NearWing "on the ball's wing",
    }
}

/// The situation that a place is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Occasion(pub Phase, pub BallZone, pub BallChannel, pub TeamLine, pub TeamSide);

impl Occasion {
    /// Whether it has a case of its own. The keeper has no side, and with the ball in the centre
    /// the far side is the near one in a mirror.
    pub(super) fn is_written(self) -> bool {
        let Self(_, _, channel, line, side) = self;
        (line != TeamLine::Keeper || side == TeamSide::Middle)
            && (channel != BallChannel::Centre || side >= TeamSide::Middle)
    }
}

impl fmt::Display for Occasion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(phase, zone, channel, line, side) = *self;
        match line {
            TeamLine::Keeper => write!(f, "{line}")?,
            _ => write!(f, "{line} {side}")?,
        }
        write!(f, ", {phase}, with the ball {zone} and {channel}")
    }
}

/// Where players stand in one situation, on a full pitch: x is upfield from the halfway line, and
/// y is toward the ball's side.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub(crate) struct PlaceCase {
    pub when: Occasion,
    pub at: Vec2,
    /// The standard deviation, along the pitch and across it.
    pub scatter: Vec2,
    /// How many real sightings it stands for.
    pub shown: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    when: Occasion,
    at: (Within<-60_000, 60_000>, Within<-45_000, 45_000>),
    scatter: (Within<0, 30_000>, Within<0, 30_000>),
    #[serde(default)]
    shown: u32,
}

impl TryFrom<Written> for PlaceCase {
    type Error = &'static str;

    fn try_from(Written { when, at, scatter, shown }: Written) -> Result<Self, Self::Error> {
        let (at, scatter) = (Vec2::new(at.0.0, at.1.0), Vec2::new(scatter.0.0, scatter.1.0));
        when.is_written().then_some(Self { when, at, scatter, shown }).ok_or(
            "a Keeper's side is Middle, and with the ball in the Centre a side is Middle, \
             NearInside or NearWing",
        )
    }
}

impl fmt::Display for PlaceCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { when: Occasion(phase, zone, channel, line, side), at, scatter, shown } = self;
        write!(
            f,
            "(when: ({phase:?}, {zone:?}, {channel:?}, {line:?}, {side:?}), \
             at: ({:.1}, {:.1}), scatter: ({:.1}, {:.1}), shown: {shown})",
            at.x, at.y, scatter.x, scatter.y
        )
    }
}
