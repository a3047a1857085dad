//! The coach's practice: previews, repetitions that can be rewound, debriefs, results and plans.

mod debrief;
mod diagram;
mod log;
mod options;
mod plan;
mod preview;
mod progress;
mod sight;
mod take;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use debrief::{Debrief, Moment};
pub(crate) use diagram::{Diagram, Look};
pub(crate) use log::{Entry, Log};
pub(crate) use options::Choice;
pub(crate) use plan::write_plan;
pub(crate) use preview::{Preview, USUAL_REPETITIONS};
pub(crate) use progress::Progress;
pub(crate) use sight::{FIELD_OF_VIEW_DEG, Noticed, is_open, team_mates};
pub(crate) use take::{Take, Tape};
