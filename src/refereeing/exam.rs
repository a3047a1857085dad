//! A test in progress: each clip is shown once, answered once, and then open to review.

use std::path::PathBuf;

use super::{
    Answer, ClipMaker, Evidence, Question, Sitting, clip_maker::Unstageable, sitting::Marked,
    test_plan::Order,
};
use crate::{files::FileError, pitch::TICK_S, results::ResultsFile, scenario::Setup};

/// The pace of a replay, against real time.
const SLOW_MOTION: f32 = 0.4;
/// A replay starts this long before the pass or the foul.
const RUN_UP_S: f32 = 1.2;

/// Where the trainee is in one question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The clip waits at its first frame.
    Ready,
    Showing,
    /// The clip is over and the picture is hidden.
    Asking,
    /// He has answered, and the picture stands still.
    Frozen,
    /// He has answered, and the clip runs slowly up to the pass or the foul.
    Replaying,
}

/// One trainee at one paper. Every answer is saved as it is given.
pub(crate) struct Exam {
    studio: ClipMaker,
    orders: Vec<Order>,
    folder: PathBuf,
    /// Which of the orders `question` is.
    index: usize,
    question: Question,
    phase: Phase,
    /// The moment on the screen, in ticks from the start of the clip.
    position: f32,
    /// The frames drawn while the clip was showing, and the seconds that they took.
    drawn: (u32, f32),
    pub sitting: Sitting,
    /// Why the last save failed. The next one writes all of the answers again.
    pub unsaved: Option<FileError>,
}

impl Exam {
    /// The first question of `sitting`, whose answers go into `folder`.
    pub(crate) fn begin(
        studio: ClipMaker,
        sitting: Sitting,
        folder: PathBuf,
    ) -> Result<Self, Unstageable> {
        let orders = sitting.paper.orders();
        let question = studio.make(*orders.first().ok_or(Unstageable)?)?;
        Ok(Self {
            studio,
            orders,
            folder,
            index: 0,
            question,
            phase: Phase::Ready,
            position: 0.0,
            drawn: (0, 0.0),
            sitting,
            unsaved: None,
        })
    }

    /// The teams and conditions of every clip.
    pub(crate) fn setup(&self) -> &Setup {
        &self.studio.setup
    }

    pub(crate) fn question(&self) -> &Question {
        &self.question
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    /// The moment to draw, in ticks from the start of the clip.
    pub(crate) fn position(&self) -> f32 {
        self.position
    }

    /// The question's number, from 1, and how many there are.
    pub(crate) fn progress(&self) -> (usize, usize) {
        (self.index + 1, self.orders.len())
    }

    /// His answer to this question, once he has given it.
    pub(crate) fn marked(&self) -> Option<&Marked> {
        self.sitting.answers.get(self.index)
    }

    /// What shows the ruling, once he has answered and the picture stands at the deciding moment.
    pub(crate) fn evidence(&self) -> Option<Evidence> {
        let is_due = self.phase == Phase::Frozen && self.position == self.question.key as f32;
        is_due.then_some(self.question.evidence)
    }

    /// Starts the one showing.
    pub(crate) fn show(&mut self) {
        if self.phase == Phase::Ready {
            self.phase = Phase::Showing;
        }
    }

    /// One drawn frame, `real_s` after the last. A clip keeps real time at any frame rate.
    pub(crate) fn advance(&mut self, real_s: f32) {
        let (pace, end, then) = match self.phase {
            Phase::Showing => {
                self.drawn = (self.drawn.0 + 1, self.drawn.1 + real_s);
                (1.0, self.last(), Phase::Asking)
            }
            Phase::Replaying => (SLOW_MOTION, self.question.key as f32, Phase::Frozen),
            Phase::Ready | Phase::Asking | Phase::Frozen => return,
        };
        self.position = (self.position + pace * real_s / TICK_S).min(end);
        if self.position == end {
            self.phase = then;
        }
    }

    /// Marks and saves an answer. It counts from the pass or the foul on, and only the first does.
    pub(crate) fn answer(&mut self, given: Answer) {
        let Question { ruling, particulars: clip, key, .. } = self.question;
        let seen = self.position >= key as f32;
        if seen && self.marked().is_none() && given.kind() == ruling.kind() {
            let frames_a_second = (self.drawn.0 as f32 / self.drawn.1).round() as u16;
            self.sitting.answers.push(Marked { ruling, given, clip, frames_a_second });
            self.unsaved = self.sitting.save(&self.folder).err();
            (self.phase, self.position) = (Phase::Frozen, key as f32);
        }
    }

    /// Runs an answered clip again, slowly.
    pub(crate) fn replay(&mut self) {
        if self.marked().is_some() {
            self.phase = Phase::Replaying;
            self.position = (self.question.key as f32 - RUN_UP_S / TICK_S).max(0.0);
        }
    }

    /// Moves an answered clip by whole ticks.
    pub(crate) fn step(&mut self, ticks: i8) {
        if self.marked().is_some() {
            self.phase = Phase::Frozen;
            self.position = (self.position.round() + f32::from(ticks)).clamp(0.0, self.last());
        }
    }

    /// Whether the last question has its answer.
    pub(crate) fn is_finished(&self) -> bool {
        self.sitting.answers.len() == self.orders.len()
    }

    /// Makes the next clip, if this one is answered and another follows.
    pub(crate) fn go_on(&mut self) -> Result<(), Unstageable> {
        if let Some(&order) = self.marked().and(self.orders.get(self.index + 1)) {
            self.question = self.studio.make(order)?;
            self.index += 1;
            (self.phase, self.position, self.drawn) = (Phase::Ready, 0.0, (0, 0.0));
        }
        Ok(())
    }

    fn last(&self) -> f32 {
        (self.question.frames.len() - 1) as f32
    }
}
