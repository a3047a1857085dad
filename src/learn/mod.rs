//! Cases and trees from demonstrations, and a base revised by how its cases work out in play.
//!
//! `watch` picks actions out of a match, `recognise` names each as a step, `describe` makes a case
//! of it and `acquire` merges that into a style. `passes` learns weights from many passes, and
//! `tree` imitates a player. `course` runs them on files.

pub(crate) mod acquire;
mod condense;
pub(crate) mod describe;
pub(crate) mod learner;
mod matches;
pub(crate) mod passes;
mod places;
mod recognise;
mod retain;
pub(crate) mod review;
mod revise;
pub(crate) mod sources;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
pub(crate) mod watch;
mod whose;

pub(crate) use condense::condense;
pub(crate) use retain::Experience;
pub(crate) use revise::Reviser;
pub(crate) use whose::Whose;
