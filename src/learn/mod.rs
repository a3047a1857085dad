//! Revise and retain: how each case works out in play, and a base that has learned from that.

mod retain;
mod revise;
#[cfg(test)]
mod tests;

pub(crate) use retain::Experience;
pub(crate) use revise::Reviser;
