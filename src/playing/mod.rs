//! One person in a match: the stoppages that he is spared, what comes of his calls, the advice that
//! he is given, and a script that plays as he might.

pub(crate) mod advice;
mod calls;
mod script;
mod stoppages;
#[cfg(test)]
mod tests;

pub(crate) use calls::{Calls, Reply};
pub(crate) use script::{Openness, ScriptedPerson};
pub(crate) use stoppages::{Stoppages, Turn};
