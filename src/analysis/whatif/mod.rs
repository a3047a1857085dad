//! A moment of a recording, played out many times as it was and with one thing changed.

pub(crate) mod fidelity;
mod fork;
mod missing;
mod play;
mod rates;
mod run;
#[cfg(test)]
mod run_tests;
#[cfg(test)]
mod tests;

pub(crate) use fork::{Change, Fork, Order, way_of_passing};
pub(crate) use rates::{Comparison, Trial};
