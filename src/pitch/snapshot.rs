//! Everything that a spectator can see at one tick.

use serde::{Deserialize, Serialize};

use super::{Call, Clock, PLAYERS, PlayerId, Restart, Tick, Vec2, Vec3};

/// One moment of a match. Viewers and exports read nothing else.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// When, from the start of the match.
    pub tick: Tick,
    /// When, on the referee's watch.
    pub clock: Clock,
    /// Home's goals, then away's.
    pub score: [u16; 2],
    /// The ball.
    pub ball: BallState,
    /// Who has it at his feet or in his hands.
    pub holder: Option<PlayerId>,
    /// The restart that play waits for. `None` while the ball is in play.
    pub restart: Option<Restart>,
    /// The players, by [`PlayerId::index`].
    pub players: [Figure; PLAYERS],
}

/// The ball's motion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BallState {
    /// Its centre.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// In radians a second, about each axis.
    pub spin: Vec3,
}

/// A player as others see him.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The point on the grass under his hips.
    pub position: Vec2,
    /// In m/s.
    pub velocity: Vec2,
    /// The unit direction of his chest.
    pub facing: Vec2,
    /// The unit direction of his eyes.
    pub gaze: Vec2,
    /// Where he is in a pair of steps, from 0 to 1.
    pub stride: f32,
    /// What his limbs do besides running.
    pub gesture: Gesture,
    /// How far through the gesture he is, from 0 to 1.
    pub progress: f32,
    /// From 1, fresh, to 0, spent.
    pub stamina: f32,
    /// What he is shouting.
    pub call: Option<Call>,
    /// False once he has been sent off.
    pub playing: bool,
}

/// A movement of the limbs. Those that play the ball start at the contact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
#[repr(u8)]
#[allow(missing_docs)]
pub enum Gesture {
    #[default]
    None,
    /// A light touch with the foot.
    Prod,
    Kick,
    Header,
    Tackle,
    DiveLeft,
    DiveRight,
    /// The ball held to the chest.
    Hold,
    /// The ball held above the head.
    HoldOverhead,
    Throw,
    Fall,
}
