//! Training people. The referee's test has clips made to order by the simulation, a trainee's
//! answers, and reports. The coach's drills are in [`practice`].

#![cfg_attr(not(feature = "app"), allow(unused, reason = "only the window trains a person"))]

mod exam;
mod foul;
mod kept;
mod mix;
mod offside;
mod paper;
mod plot;
pub(crate) mod practice;
mod question;
mod report;
mod results;
mod scene;
mod studio;
mod table;
#[cfg(test)]
mod tests;
mod through_ball;

pub(crate) use exam::{Exam, Phase};
pub(crate) use kept::Kept;
pub(crate) use mix::{Defender, Flank, Margins, Mix};
pub(crate) use paper::{Kind, MOST_QUESTIONS, Paper, USUAL_QUESTIONS};
pub(crate) use question::{Answer, Evidence, Question, Viewpoint};
pub(crate) use report::{Report, export_csv};
pub(crate) use results::{Name, Sitting, gather};
pub(crate) use studio::Studio;
