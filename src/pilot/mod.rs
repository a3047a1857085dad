//! From what a person presses to `Controls`, with the help that he is given.
//!
//! The window drives a [`Pilot`] from the devices. The debrief drives one too, so that an option
//! is played out just as it would have been had he pressed for it.

mod aim;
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
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    /// A unit direction, or zero to stand.
    pub run: Vec2,
    pub sprint: bool,
    /// The share of his pace that he leaves unused.
    pub easing: f32,
    /// Go to the ball from however far.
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
    /// Tackle, or for a keeper catch or dive.
    Win,
}
