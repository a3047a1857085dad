//! What bodies and the ball can do: running, limbs, touches, tackles and flight.

mod action;
mod balance;
mod ball;
mod challenge;
mod clash;
mod config;
mod contest;
mod dive;
pub(crate) mod flight;
mod impact;
mod lanes;
mod legs;
mod limb_speed;
mod motion;
mod physique;
pub(crate) mod pose;
mod reach;
mod running;
mod solid;
mod technique;
#[cfg(test)]
mod tests;
mod touching;

pub(crate) use ball::Ball;
pub(crate) use config::{Ability, Aerodynamics, BodyConfig, ContactConfig};
pub(crate) use contest::{Clash, Contact, Contacts, Contest, Permit};
pub(crate) use flight::Forecast;
pub(crate) use impact::Physics;
pub(crate) use legs::Legs;
pub(crate) use physique::{AgeGroup, Foot, Growth, HEIGHTS_CM, Physique, Sex};
pub(crate) use running::Body;

/// The random stream type. It is `Clone`, so that a match can be saved.
pub(crate) type Dice = rand_xoshiro::Xoshiro256PlusPlus;

/// A draw from the normal distribution with this standard deviation.
pub(crate) fn scatter(dice: &mut Dice, deviation: f32) -> f32 {
    use rand::RngExt;
    dice.sample::<f32, _>(rand_distr::StandardNormal) * deviation
}
