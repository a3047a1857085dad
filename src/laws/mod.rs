//! The referee: contacts and positions in, rulings out.

mod boundary;
mod config;
mod fouls;
mod offside;
mod referee;
pub(crate) mod restarts;
#[cfg(test)]
mod tests;

pub(crate) use config::RefereeConfig;
pub(crate) use referee::{Order, Referee, Sight};
