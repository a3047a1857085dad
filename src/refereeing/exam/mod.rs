//! A test in progress: each clip is shown once, answered once, and then open to review.

mod foul_sets;
mod foul_stories;
mod involvement;
pub(super) mod offside;
pub(super) mod offside_mix;
pub(super) mod question;
pub(super) mod test_plan;
mod through_ball;

use std::path::PathBuf;

pub(crate) use offside_mix::{Defender, Flank, Margins, Mix};
pub(crate) use question::{Evidence, Question, Viewpoint};
pub(crate) use test_plan::{MOST_QUESTIONS, TestPlan, USUAL_QUESTIONS};

use self::test_plan::Order;
use super::{Answer, ClipMaker, Sitting, marks::Marked, staging::Unstageable};
use crate::{files::FileError, pitch::TICK_S, platform::background::Job, results::ResultsFile};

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

type Set = Result<Vec<Question>, Unstageable>;

/// One trainee at one paper. Every answer is saved as it is given.
pub(crate) struct Exam {
    pub studio: ClipMaker,
    orders: Vec<Order>,
    folder: PathBuf,
    /// Which of the orders the set is for.
    index: usize,
    /// The question first, and then the clips to compare it with.
    set: Vec<Question>,
    /// Which of them is on the screen.
    shown: usize,
    /// The next set, which is made while he looks at this one.
    coming: Job<Set>,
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
        let (orders, phase) = (sitting.paper.orders(), Phase::Ready);
        let (index, set, shown, coming, position, drawn, unsaved) = Default::default();
        let mut exam = Self {
            studio,
            orders,
            folder,
            index,
            set,
            shown,
            coming,
            phase,
            position,
            drawn,
            sitting,
            unsaved,
        };
        exam.turn_to(0).map(|()| exam)
    }

    fn turn_to(&mut self, index: usize) -> Result<(), Unstageable> {
        let order = *self.orders.get(index).ok_or(Unstageable)?;
        self.set = self.coming.wait().unwrap_or_else(|| order.make(&self.studio))?;
        if let Some(&next) = self.orders.get(index + 1) {
            let studio = self.studio.clone();
            self.coming = Job::start(move || next.make(&studio));
        }
        (self.index, self.shown, self.drawn) = (index, 0, (0, 0.0));
        (self.phase, self.position) = match self.marked() {
            Some(_) => (Phase::Frozen, self.key()),
            None => (Phase::Ready, 0.0),
        };
        Ok(())
    }

    /// The clip on the screen.
    pub(crate) fn question(&self) -> &Question {
        &self.set[self.shown]
    }

    /// Whether that is another of the set than the one that he was asked about.
    pub(crate) fn is_comparing(&self) -> bool {
        self.shown > 0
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
        let is_due = self.phase == Phase::Frozen && self.position == self.key();
        is_due.then_some(self.question().evidence)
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
            // A position is settled at the pass, and anything else by what follows.
            Phase::Replaying if self.question().ruling.kind().is_of_offside() => {
                (SLOW_MOTION, self.key(), Phase::Frozen)
            }
            Phase::Replaying => (SLOW_MOTION, self.last(), Phase::Frozen),
            Phase::Ready | Phase::Asking | Phase::Frozen => return,
        };
        self.position = (self.position + pace * real_s / TICK_S).min(end);
        if self.position == end {
            self.phase = then;
            self.position = if then == Phase::Frozen { self.key() } else { end };
        }
    }

    /// Marks and saves an answer. It counts from the pass or the foul on, and only the first does.
    /// If feedback waits, the next clip follows at once, and after the last he goes through them all.
    pub(crate) fn answer(&mut self, given: Answer) -> Result<(), Unstageable> {
        let Question { ruling, particulars: clip, .. } = *self.question();
        if self.position < self.key()
            || self.marked().is_some()
            || !self.question().kind().allows(given)
        {
            return Ok(());
        }
        let frames_a_second = Some((self.drawn.0 as f32 / self.drawn.1).round() as u16);
        self.sitting.answers.push(Marked {
            ruling,
            given,
            clip,
            frames_a_second,
            is_reversed: false,
        });
        self.unsaved = self.sitting.save(&self.folder).err();
        (self.phase, self.position) = (Phase::Frozen, self.key());
        match self.sitting.paper.feedback_waits {
            true => self.turn_to((self.index + 1) % self.orders.len()),
            false => Ok(()),
        }
    }

    /// Runs an answered clip again, slowly.
    pub(crate) fn replay(&mut self) {
        if self.marked().is_some() {
            self.phase = Phase::Replaying;
            self.position = (self.key() - RUN_UP_S / TICK_S).max(0.0);
        }
    }

    /// Once he has answered, runs the next clip of the set in its place.
    pub(crate) fn compare(&mut self) {
        if self.marked().is_some() {
            self.shown = (self.shown + 1) % self.set.len();
            self.replay();
        }
    }

    /// Moves an answered clip by whole ticks.
    pub(crate) fn step(&mut self, ticks: i8) {
        if self.marked().is_some() {
            self.phase = Phase::Frozen;
            self.position = (self.position.round() + f32::from(ticks)).clamp(0.0, self.last());
        }
    }

    /// Whether this is the last question, and has its answer.
    pub(crate) fn is_finished(&self) -> bool {
        self.marked().is_some() && self.index + 1 == self.orders.len()
    }

    /// Turns to the next clip, if this one is answered and another follows.
    pub(crate) fn go_on(&mut self) -> Result<(), Unstageable> {
        if self.marked().is_none() || self.is_finished() {
            Ok(())
        } else {
            self.turn_to(self.index + 1)
        }
    }

    fn key(&self) -> f32 {
        self.question().key.0 as f32
    }

    fn last(&self) -> f32 {
        (self.question().views.len() - 1) as f32
    }
}
