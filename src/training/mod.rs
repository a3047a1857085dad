//! The referee's test: clips made to order by the simulation, a trainee's answers, and reports.

#![cfg_attr(not(feature = "app"), allow(unused, reason = "only the window sets a test"))]

mod exam;
mod foul;
mod mix;
mod offside;
mod paper;
mod plot;
mod question;
mod report;
mod results;
mod scene;
mod studio;
#[cfg(test)]
mod tests;
mod through_ball;

pub(crate) use exam::{Exam, Phase};
pub(crate) use mix::{Defender, Flank, Margins, Mix};
pub(crate) use paper::{Kind, MOST_QUESTIONS, Paper, USUAL_QUESTIONS};
pub(crate) use question::{Answer, Evidence, Question, Viewpoint};
pub(crate) use report::{Report, export_csv};
pub(crate) use results::{Name, Sitting, gather};
pub(crate) use studio::Studio;
