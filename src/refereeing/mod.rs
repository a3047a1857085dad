//! Training referees: staged incidents, lessons, the test, taking the whistle, and their marks.
#![cfg_attr(not(feature = "app"), allow(unused, reason = "only the window trains a person"))]

mod answer;
mod exam;
mod excerpt;
pub(crate) mod lesson;
mod marks;
mod ruling;
mod staging;
#[cfg(test)]
mod tests;
pub(crate) mod video;
pub(crate) mod whistle;

pub(crate) use answer::{Answer, Kind, Recommendation};
pub(crate) use exam::{
    Defender, Evidence, Exam, Flank, MOST_QUESTIONS, Margins, Mix, Phase, Question, TestPlan,
    USUAL_QUESTIONS, Viewpoint,
};
pub(crate) use excerpt::Excerpt;
pub(crate) use marks::{AnswerFile, Key, Report, Sitting, export_csv, gather};
pub(crate) use ruling::{Decision, Resumption, Ruling, Sanction};
pub(crate) use staging::{ArmPosition, ClipMaker, SHOT_M, incident};
