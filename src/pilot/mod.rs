//! From what a person presses to `Controls`, with the help that he is given.
//!
//! The window drives a [`Pilot`] from the devices. The debrief drives one too, so that an option
//! is played out just as it would have been had he pressed for it.

mod aim;
mod duels;
mod footwork;
#[cfg(test)]
mod tests;

pub(crate) use aim::{Aim, Assistance};
#[cfg(test)]
pub(crate) use footwork::JOG;
pub(crate) use footwork::Pilot;

#[cfg(test)]
pub(crate) use footwork::SPRINT;

use crate::pitch::Vec2;

/// What the person wants just now, in the pitch's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Intent {
    /// A unit direction, or zero to stand.
    pub run: Vec2,
    pub sprint: bool,
    /// The share of his pace that he leaves unused.
    pub easing: f32,
    /// Go to the ball from however far, jockey an opponent who has it, and shield it if it is his.
    pub chase: bool,
    pub aim: Aim,
    /// Whether power is building for a strike.
    pub is_shaping_up: bool,
    /// The direction for his chest. Zero leaves it to the pilot.
    pub face: Vec2,
}

/// Something to do with the ball at the first chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Pass,
    Through,
    Loft,
    Shoot,
    /// A pass, and a call to have it back.
    OneTwo,
    /// A shot that bends in.
    Curl,
    /// A shot over the keeper, or a dink over an opponent.
    Chip,
    /// Show the ball one way, and go the way of the aim.
    Feint,
    /// A standing tackle, or for a keeper a catch or a dive.
    Win,
    Slide,
}

impl Order {
    /// Whether it is for a ball that the opponents have.
    pub(crate) fn is_a_challenge(self) -> bool {
        matches!(self, Self::Win | Self::Slide)
    }

    fn is_a_strike(self) -> bool {
        !self.is_a_challenge() && self != Self::Feint
    }
}
