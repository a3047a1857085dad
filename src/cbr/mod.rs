//! Case-based retrieval that can be stopped at any step. It knows neither football nor Bevy.
//!
//! A [`Case`] describes a situation by weighted [`Perception`]s over fixed objects and generic
//! agents. A [`CaseBase`] files cases in a priority tree, and a [`Search`] walks that tree for
//! the case and binding most similar to a [`Situation`]. [`scan`] is the plain answer that the
//! search must agree with.

mod base;
pub(crate) mod breadth_first;
mod case;
pub(crate) mod scan;
mod search;
mod similarity;
mod situation;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use base::{CaseBase, CaseId};
pub(crate) use case::{
    Agent, Binding, Case, Kind, Label, Labels, MAX_AGENTS, MAX_LABELS, MAX_PERCEPTIONS, MOST_MERIT,
    Mask, Perception, PredicateId, Slot, Term,
};
pub(crate) use search::{Found, Search};
pub(crate) use similarity::{Degree, Likeness, Measure};
pub(crate) use situation::{Context, Situation, Work};
