//! The coach's practice: previews, repetitions that can be rewound, debriefs, results and plans.

mod choice;
mod debrief;
mod decision;
mod diagram;
mod log;
mod movement;
mod occasion;
mod options;
mod outcome;
mod page;
mod plan;
mod preview;
mod progress;
mod repetition;
mod sight;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use debrief::{Debrief, Moment};
pub(crate) use diagram::{Diagram, Look};
pub(crate) use log::{Entry, Log};
pub(crate) use page::{Page, Sign};
pub(crate) use plan::write_plan;
pub(crate) use preview::{Preview, USUAL_REPETITIONS};
pub(crate) use progress::Progress;
pub(crate) use repetition::{Repetition, Steering};
pub(crate) use sight::{FIELD_OF_VIEW_DEG, team_mates};
