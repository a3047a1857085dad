//! What a person's limbs do besides running. His pose follows from this and his run alone.

use serde::{Deserialize, Serialize};

use super::Vec3;

/// A movement of the limbs.
///
/// From `Touch` on, each is at its contact half of the way through. `Prod` to `DiveRight`, `Throw`
/// and `Fall` start at the contact: they are drawn where a recording knows of no wind-up, as in
/// imported tracking and in the first version of the format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
#[repr(u8)]
#[allow(missing_docs)]
#[non_exhaustive]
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
    /// An official's arm or flag held straight up: offside, or an indirect free kick.
    RaiseArm,
    /// An official's arm or flag held out the way he faces.
    Point,
    /// Both of the referee's arms swept forward: advantage.
    PlayOn,
    ShowYellow,
    ShowRed,
    /// Low and wide, with his arms out behind him.
    Shield,
    /// A throw, from behind the head.
    Release,
    /// A foot that cushions the ball or nudges it on.
    Touch,
    /// A kick, from its back-lift.
    Strike,
    Thigh,
    Chest,
    /// A header.
    Jump,
    /// Both hands to the ball.
    Gather,
    /// A keeper's dive.
    Leap,
    /// A leg put out, to tackle or to block.
    Lunge,
    Slide,
    /// A shoulder dropped into an opponent.
    Charge,
    Push,
    /// A hand on an opponent's shirt.
    Grab,
    Stumble,
    /// He is on the ground by the middle of it.
    Tumble,
}

impl Gesture {
    /// How far through a gesture its contact is.
    pub(crate) const CONTACT: f32 = 0.5;
    /// How far through a kick the foot is furthest back.
    pub(crate) const BACK_LIFT: f32 = 0.27;

    pub(crate) fn is_a_signal(self) -> bool {
        (Self::RaiseArm as u8..=Self::ShowRed as u8).contains(&(self as u8))
    }

    /// Whether it grows out of whatever he was doing, and dies away again by itself.
    pub(crate) fn eases_itself(self) -> bool {
        self as u8 >= Self::Touch as u8
    }
}

/// What a gesture is aimed at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reach {
    /// From the grass under him: forward, to his left and up.
    pub to: Vec3,
    /// From 0 to 1: the back-lift of a kick, the studs of a tackle, the arm of a jump.
    pub effort: f32,
    /// Which leg or arm it is.
    pub is_left: bool,
}

/// The gesture that the present one broke into, as it then was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fading {
    pub gesture: Gesture,
    pub progress: f32,
    pub reach: Reach,
    /// How much of it is left, from 1 to 0.
    pub share: f32,
}

fn whole(value: f32) -> i16 {
    (value + 0.5_f32.copysign(value)) as i16
}

impl Reach {
    pub(crate) fn steps(&self) -> [i16; 4] {
        let [x, y, z] = (self.to * 100.0).to_array().map(whole);
        [x, y, z, whole(self.effort * 16.0) << 1 | i16::from(self.is_left)]
    }

    pub(crate) fn from_steps([x, y, z, manner]: [i16; 4]) -> Self {
        let to = Vec3::from_array([x, y, z].map(f32::from)) / 100.0;
        Self { to, effort: (f32::from(manner >> 1) / 16.0).min(1.0), is_left: manner & 1 == 1 }
    }

    /// 0 for the left and 1 for the right, as pairs of limbs are listed.
    pub(crate) fn side(&self) -> usize {
        usize::from(!self.is_left)
    }
}

impl Fading {
    pub(crate) fn steps(&self) -> [i16; 7] {
        let [x, y, z, manner] = self.reach.steps();
        [
            self.gesture as i16,
            whole(self.progress * 64.0),
            whole(self.share * 64.0),
            x,
            y,
            z,
            manner,
        ]
    }

    pub(crate) fn from_steps([gesture, progress, share, reach @ ..]: [i16; 7]) -> Self {
        Self {
            gesture: Gesture::from_repr(gesture as u8).unwrap_or_default(),
            progress: f32::from(progress) / 64.0,
            reach: Reach::from_steps(reach),
            share: f32::from(share) / 64.0,
        }
    }
}
