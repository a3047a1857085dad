//! The only way to act, for a person and for a program.

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::{PlayerId, Vec2, Vec3};

/// What a player asks of his body. It holds until replaced; the body does what it can.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// The wanted velocity in m/s. Anything above his top speed is a sprint.
    pub run: Vec2,
    /// The direction for his chest at low speed. Zero means the way he runs.
    pub face: Vec2,
    /// The direction for his eyes. Zero means straight ahead.
    pub look: Vec2,
    /// What to do if the ball comes within reach.
    pub act: Act,
    /// What he shouts.
    pub call: Option<Call>,
}

/// A way of playing the ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Act {
    /// Leave it.
    #[default]
    None,
    /// A first touch or a dribbling touch, which sends it on at this velocity in m/s.
    Control(Vec2),
    /// Kick, head or throw it. Its height and the restart decide which.
    Strike(Strike),
    /// Challenge the opponent who has it.
    Tackle,
    /// Bring down the opponent who has it, as a tackle does when it misses the ball.
    Trip,
    /// Pull back the nearest opponent.
    Hold,
    /// Pretend to take a penalty.
    Feint,
    /// Take it in the hands. The referee allows that of a keeper in his area and for a throw-in.
    Catch,
    /// A keeper throws himself toward this point, to catch or parry.
    Dive(Vec3),
}

/// A deliberate kick, header or throw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strike {
    /// What it is meant to be.
    pub purpose: Purpose,
    /// The point that it should pass through.
    pub aim: Vec3,
    /// How it should get there.
    pub flight: Flight,
    /// The team-mate whose name he shouts as he plays it.
    pub meant_for: Option<PlayerId>,
}

/// What a strike is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Purpose {
    Pass,
    Shot,
    Clearance,
}

/// How a struck ball should travel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Flight {
    /// Along the grass.
    Ground {
        /// Its speed at the aim point, in m/s.
        arrival_speed: f32,
    },
    /// Through the air with backspin, as hard as the distance needs.
    Lofted {
        /// The launch angle above the grass, in radians.
        angle: f32,
    },
    /// As flat as its speed allows.
    Driven {
        /// Its speed off the foot, in m/s.
        speed: f32,
    },
    /// Through the air on a curve, as hard as the distance needs.
    Curled {
        /// The launch angle above the grass, in radians.
        angle: f32,
        /// In radians a second. Above zero it bends to the left.
        spin: f32,
    },
}

/// A shout to team-mates.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::FromRepr,
)]
#[non_exhaustive]
#[repr(u8)]
pub enum Call {
    /// Give it to me.
    #[strum(to_string = "Here!")]
    ForBall,
    /// Come and help.
    #[strum(to_string = "Help!")]
    ForSupport,
    /// Give it straight back.
    #[strum(to_string = "One-two!")]
    OneTwo,
    /// I am going round you.
    #[strum(to_string = "Overlap!")]
    Overlap,
    /// Find me through somebody else.
    #[strum(to_string = "Third man!")]
    ThirdMan,
}

impl Controls {
    /// Whether every number is finite. The match ignores controls that are not.
    pub(crate) fn is_finite(&self) -> bool {
        let act = match self.act {
            Act::None | Act::Tackle | Act::Trip | Act::Hold | Act::Feint | Act::Catch => true,
            Act::Control(velocity) => velocity.is_finite(),
            Act::Dive(toward) => toward.is_finite(),
            Act::Strike(Strike { aim, flight, .. }) => {
                let amount = match flight {
                    Flight::Ground { arrival_speed: amount }
                    | Flight::Lofted { angle: amount }
                    | Flight::Driven { speed: amount } => amount,
                    Flight::Curled { angle, spin } => angle + spin,
                };
                aim.is_finite() && amount.is_finite()
            }
        };
        act && self.run.is_finite() && self.face.is_finite() && self.look.is_finite()
    }
}
