//! A person takes the whistle or a flag, for a whole match or for short passages of one.

mod assessor;
mod call;

use std::time::SystemTime;

pub(super) use assessor::Assessor;
pub(crate) use call::{Call, Given, Marks};
use rand::{RngExt, SeedableRng};

use super::{Kind, Sitting};
use crate::{
    body::Dice,
    laws::IN_TIME_S,
    pitch::{Controls, Official, Signal, Tick},
    results::Name,
    sim::{Instruction, Intervention, Match},
    timeline::Timeline,
};

/// How long before its incident a passage begins.
const LEAD_S: std::ops::Range<f32> = 6.0..10.0;
/// It goes on this long after the last thing that he gives.
const AFTER_S: f32 = 2.5;
/// The chance that a passage is made of a fair challenge. There are many more of those than fouls.
const FAIR_CHANCE: f32 = 0.15;

/// One person's turn as an official.
pub(crate) struct Appointment {
    timeline: Timeline,
    pub official: Official,
    assessor: Assessor,
    /// Those that have begun, and how many there are to be. `None` for the whole match.
    pub passages: Option<[usize; 2]>,
    /// When this passage ends, if play is not then waiting for him.
    until: Tick,
    dice: Dice,
    has_run_out: bool,
}

impl Appointment {
    /// `game` has not yet been stepped.
    pub(crate) fn new(game: Match, official: Official, passages: Option<usize>) -> Self {
        let (dice, mut timeline) = (Dice::seed_from_u64(game.seed()), Timeline::new(game));
        // That one is never refused.
        _ = timeline.intervene(Intervention::Instruction(Instruction::Brisk));
        let until = if passages.is_some() { Tick(0) } else { Tick(u32::MAX) };
        let passages = passages.map(|count| [0, count]);
        Self {
            timeline,
            official,
            assessor: Assessor::default(),
            passages,
            until,
            dice,
            has_run_out: false,
        }
    }

    pub(crate) fn game(&self) -> &Match {
        self.timeline.game()
    }

    /// Whether he is to be taken on to the next passage, if there is one.
    pub(crate) fn is_between_passages(&self) -> bool {
        self.game().tick() >= self.until && !self.game().awaits_a_restart()
    }

    pub(crate) fn is_over(&self) -> bool {
        let is_the_last = self.passages.is_some_and(|[begun, count]| begun == count);
        self.game().is_over() || self.has_run_out || is_the_last && self.is_between_passages()
    }

    /// When the next thing that is worth a passage is over, if the simulated officials carry on.
    fn next_incident(&mut self) -> Option<[Tick; 2]> {
        let (mut game, mut assessor) = (Match::resume(&self.game().save()), Assessor::default());
        let (earliest, mut seen) = (game.tick().after(LEAD_S.end), 0);
        while !game.is_over() {
            game.step();
            assessor.watch(&game);
            // A call is judged once its tussle is over.
            let Some(call) = assessor.calls.get(seen).filter(|it| game.tick() > it.over.after(1.5))
            else {
                continue;
            };
            seen += 1;
            let is_a_referee = self.official == Official::Referee;
            let is_worth_it =
                call.given.is_some() || !is_a_referee || self.dice.random::<f32>() < FAIR_CHANCE;
            if call.official == self.official && call.key >= earliest && is_worth_it {
                return Some([call.key, call.over]);
            }
        }
        None
    }

    /// Plays on without him to the start of the next passage. `see` is shown every tick.
    pub(crate) fn skip(&mut self, mut see: impl FnMut(&Match)) {
        self.timeline.officiate(self.official, None);
        let Some([key, over]) = self.next_incident() else { return self.has_run_out = true };
        let start = key.0 - Tick::from_seconds(self.dice.random_range(LEAD_S)).0;
        while self.game().tick().0 < start {
            self.timeline.step();
            see(self.timeline.game());
        }
        self.assessor = Assessor::after(std::mem::take(&mut self.assessor.calls));
        self.passages.iter_mut().for_each(|[begun, _]| *begun += 1);
        self.until = over.after(IN_TIME_S + 0.5);
    }

    /// One tick, with him in his seat.
    pub(crate) fn step(&mut self, controls: Controls) {
        self.timeline.officiate(self.official, Some(controls));
        self.timeline.step();
        self.assessor.watch(self.timeline.game());
        // He is given time for whatever has just happened.
        let own =
            self.assessor.calls.iter().rfind(|it| it.official == self.official && it.due.is_some());
        self.until = self.until.max(own.map_or(Tick(0), |it| it.over.after(IN_TIME_S)));
    }

    pub(crate) fn signal(&mut self, signal: Signal) {
        self.timeline.signal(signal);
        self.until = self.until.max(self.game().tick().after(AFTER_S));
    }

    /// His own, in order.
    pub(crate) fn calls(&self) -> Vec<Call> {
        let is_his = |it: &&Call| it.official == self.official && !it.was_given_for_him();
        self.assessor.calls.iter().filter(is_his).cloned().collect()
    }

    /// His decisions, as results are kept.
    pub(crate) fn sitting(&self, name: Name, started: SystemTime) -> Sitting {
        let answers =
            Vec::from_iter(self.calls().iter().filter(|it| it.is_a_decision()).map(Call::marked));
        let mut sitting =
            Sitting::other(name, Kind::Whistle, (self.game().seed(), answers.len()), started);
        (sitting.answers, sitting.mark) =
            (answers, Marks::of(&self.calls()).map(|it| it.overall.round() as u8));
        sitting
    }
}
