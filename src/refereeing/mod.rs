//! The referee's test: clips made to order by the simulation, a trainee's answers, and reports.

#![cfg_attr(not(feature = "app"), allow(unused, reason = "only the window trains a person"))]

mod clip_cast;
mod clip_maker;
mod exam;
mod foul;
mod foul_script;
mod offside;
mod offside_mix;
mod question;
mod report;
mod sitting;
mod test_plan;
#[cfg(test)]
mod tests;
mod through_ball;

pub(crate) use clip_maker::ClipMaker;
pub(crate) use exam::{Exam, Phase};
pub(crate) use offside_mix::{Defender, Flank, Margins, Mix};
pub(crate) use question::{Answer, Evidence, Question, Viewpoint};
pub(crate) use report::{Report, export_csv};
pub(crate) use sitting::{Sitting, gather};
pub(crate) use test_plan::{Kind, MOST_QUESTIONS, TestPlan, USUAL_QUESTIONS};
