//! A staged incident: where the ball and players start, and what each is told to do.

use serde::Deserialize;

use crate::{
    agent::cases::entries,
    files::Within,
    laws::Overrule,
    pitch::{RestartKind, Shirt, Side, Vec2, Vec3},
};

/// Cues for one player.
const MOST_CUES: usize = 1000;

type Seconds = Within<0, 3_600_000>;
type Speed = Within<0, 40_000>;
type Coordinate = Within<-60_000, 60_000>;

/// A place, direction or velocity on the grass.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(from = "(Coordinate, Coordinate)")]
pub(crate) struct Flat(pub Vec2);

impl From<(Coordinate, Coordinate)> for Flat {
    fn from((x, y): (Coordinate, Coordinate)) -> Self {
        Self(Vec2::new(x.0, y.0))
    }
}

/// The same with a height.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(from = "(Coordinate, Coordinate, Coordinate)")]
pub(crate) struct Solid(pub Vec3);

impl From<(Coordinate, Coordinate, Coordinate)> for Solid {
    fn from((x, y, z): (Coordinate, Coordinate, Coordinate)) -> Self {
        Self(Vec3::new(x.0, y.0, z.0))
    }
}

/// The start of a match that does not begin with a kick-off.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stage {
    /// How long it runs.
    pub seconds: Seconds,
    pub ball: StagedBall,
    #[serde(deserialize_with = "entries")]
    pub players: Vec<(Shirt, Actor)>,
    /// Whether those who are not listed play, from their places in the formation.
    #[serde(default)]
    pub others_play: bool,
    #[serde(default)]
    pub overrule: Overrule,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StagedBall {
    pub at: Flat,
    #[serde(default)]
    pub height: Within<0, 30_000>,
    #[serde(default)]
    pub velocity: Solid,
    /// The team that has it, or has the restart.
    pub side: Side,
    /// The restart to be taken from where it lies. With none it is in play.
    #[serde(default)]
    pub restart: Option<RestartKind>,
}

/// One player's start and script. His scripted touches come off exactly.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Actor {
    pub at: Flat,
    /// By default the way he moves, or else toward the ball.
    #[serde(default)]
    pub facing: Option<Flat>,
    #[serde(default)]
    pub velocity: Flat,
    #[serde(default)]
    pub cautioned: bool,
    #[serde(default)]
    pub script: Script,
}

/// Cues, each with the second at which it is given, in order.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<(Seconds, Cue)>")]
pub(crate) struct Script(pub Vec<(f32, Cue)>);

impl TryFrom<Vec<(Seconds, Cue)>> for Script {
    type Error = String;

    fn try_from(cues: Vec<(Seconds, Cue)>) -> Result<Self, String> {
        if cues.len() > MOST_CUES || !cues.is_sorted_by(|a, b| a.0.0 <= b.0.0) {
            return Err(format!("a script has at most {MOST_CUES} cues, in order of time"));
        }
        Ok(Self(cues.into_iter().map(|(at, cue)| (at.0, cue)).collect()))
    }
}

/// A way of moving lasts until the next one. A way of playing the ball lasts until it is done.
#[derive(Clone, Copy, Debug, Deserialize)]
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
    Trip,
    Hold,
    Feint,
    Catch,
    Dive(Solid),
    /// From now on his cases decide.
    Free,
}
