//! The coach's practice: previews, repetitions that can be rewound, debriefs, lessons, results,
//! sessions and plans.

mod choice;
mod debrief;
mod decision;
mod defending;
mod diagram;
pub(crate) mod groups;
pub(crate) mod highlights;
pub(crate) mod lessons;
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
pub(crate) mod session;
mod sight;
mod summary;
#[cfg(test)]
mod tests;
mod unit;
mod weeks;
mod words;

pub(crate) use debrief::{Debrief, Moment};
pub(crate) use diagram::{Diagram, Look};
pub(crate) use log::{Entry, Log};
pub(crate) use page::{Page, Sign};
pub(crate) use plan::Plan;
pub(crate) use preview::{Preview, USUAL_REPETITIONS};
pub(crate) use progress::Progress;
pub(crate) use repetition::{Repetition, Steering};
pub(crate) use session::Session;
pub(crate) use sight::{FIELD_OF_VIEW_DEG, team_mates};
pub(crate) use summary::Summary;
pub(crate) use unit::{Remark, UnitDebrief};
pub(crate) use weeks::Week;
