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
    /// Put a foot in on the opponent who has it, as soon as the man is not in the way.
    Tackle,
    /// Take the legs of the opponent who has it.
    Trip,
    /// Pull back the nearest opponent.
    Hold,
    /// Pretend to take a penalty.
    Feint,
    /// Take it in the hands. The referee allows that of a keeper in his area and for a throw-in.
    Catch,
    /// A keeper throws himself toward this point, to catch or parry.
    Dive(Vec3),
    /// Go to ground for the ball. It needs a run.
    Slide,
    /// Put a leg in the way of the kick that an opponent is about to make.
    Block,
    /// Go shoulder to shoulder with the nearest opponent.
    Charge,
    /// Shove the nearest opponent with both hands.
    Push,
    /// Make himself wide, to keep an opponent behind him.
    Shield,
    /// Throw himself down, as if he had been fouled.
    GoDown,
    /// Go for the legs of the nearest opponent, in just this way.
    Lunge(Lunge),
    /// Hold a hand at this place: forward, to his left and up from the grass under him.
    Arm(Vec3),
}

/// A challenge that is aimed at the man.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lunge {
    /// Where on his leg: 0 is the ankle, 1 the knee and 2 the hip.
    pub height: f32,
    /// From 0, with the toes down, to 1, with the studs first.
    pub studs: f32,
    /// How far short of him the boot stops, in metres.
    pub short_m: f32,
    /// Whether he goes to ground.
    pub slides: bool,
}

impl Lunge {
    /// A foot that is hooked round a shin.
    pub(crate) const TRIP: Self = Self { height: 0.35, studs: 0.0, short_m: 0.0, slides: false };
}

impl Act {
    /// Whether it is timed to meet the ball, and not a man.
    pub(crate) fn is_at_the_ball(&self) -> bool {
        matches!(
            self,
            Self::Control(_) | Self::Strike(_) | Self::Catch | Self::Dive(_) | Self::Feint
        )
    }

    /// How it goes for an opponent's legs, if it does.
    pub(crate) fn lunge(&self) -> Option<Lunge> {
        match *self {
            Self::Trip => Some(Lunge::TRIP),
            Self::Lunge(lunge) => Some(lunge),
            _ => None,
        }
    }

    /// Whether it tries to take the ball from an opponent.
    pub(crate) fn is_a_tackle(&self) -> bool {
        matches!(self, Self::Tackle | Self::Slide)
    }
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
            Act::Control(velocity) => velocity.is_finite(),
            Act::Dive(toward) | Act::Arm(toward) => toward.is_finite(),
            Act::Lunge(it) => (it.height + it.studs + it.short_m).is_finite(),
            Act::Strike(Strike { aim, flight, .. }) => {
                let amount = match flight {
                    Flight::Ground { arrival_speed: amount }
                    | Flight::Lofted { angle: amount }
                    | Flight::Driven { speed: amount } => amount,
                    Flight::Curled { angle, spin } => angle + spin,
                };
                aim.is_finite() && amount.is_finite()
            }
            _ => true,
        };
        act && self.run.is_finite() && self.face.is_finite() && self.look.is_finite()
    }
}
