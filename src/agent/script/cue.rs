//! The steps of a script that come off exactly.

use serde::Deserialize;

use crate::{
    files::Within,
    pitch::{Act, Vec2, Vec3},
};

pub(crate) type Seconds = Within<0, 3_600_000>;
type Speed = Within<0, 40_000>;
type Coordinate = Within<-60_000, 60_000>;

/// A place, direction or velocity on the grass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "(Coordinate, Coordinate)")]
pub(crate) struct Flat(pub Vec2);

impl From<(Coordinate, Coordinate)> for Flat {
    fn from((x, y): (Coordinate, Coordinate)) -> Self {
        Self(Vec2::new(x.0, y.0))
    }
}

/// The same with a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "(Coordinate, Coordinate, Coordinate)")]
pub(crate) struct Solid(pub Vec3);

impl From<(Coordinate, Coordinate, Coordinate)> for Solid {
    fn from((x, y, z): (Coordinate, Coordinate, Coordinate)) -> Self {
        Self(Vec3::new(x.0, y.0, z.0))
    }
}

/// A way of moving lasts until the next one. A way of playing the ball lasts until it is done.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Cue {
    /// To a place, at a speed, and stop there.
    Run(Flat, Speed),
    /// To meet the ball, at a speed.
    Chase(Speed),
    Stop,
    /// Keep his chest this way while he is slow enough to.
    Face(Flat),
    /// Along the ground, to arrive at a speed.
    Pass(Flat, Speed),
    Loft(Solid),
    Shoot(Solid, Speed),
    Clear(Flat),
    /// Touch the ball on at this velocity.
    Control(Flat),
    Tackle,
    Slide,
    Block,
    Charge,
    Push,
    Shield,
    GoDown,
    Trip,
    Hold,
    Feint,
    Catch,
    Dive(Solid),
    /// From now on his cases decide.
    Free,
    /// Any act at all, for the incident editor and the referee's test.
    #[serde(skip)]
    Act(Act),
}
