//! Shares a frame's milliseconds among the players who want to think, the most urgent first.

use std::time::Duration;

use hdrhistogram::Histogram;
use smallvec::SmallVec;

use super::{Beliefs, Briefing, Mind, decide::Thought};
use crate::{
    pitch::{PLAYERS, Tick},
    platform::clock::Stopwatch,
};

/// A tick of waiting counts as much as being this much nearer the ball.
const WAITING_WORTH_M: f32 = 6.0;

/// What deciding has cost so far.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Effort {
    /// Retrievals, on and off the ball.
    pub decisions: u64,
    /// Those in which a case applied.
    pub decisions_from_cases: u64,
    /// The longest that the frame budget has kept anybody waiting.
    pub longest_wait: Tick,
}

/// How long deciding has taken.
#[derive(Clone, Debug)]
pub(crate) struct Timings {
    /// Of one retrieval, with the predicates that it asks for.
    pub retrieval_ns: Histogram<u32>,
    /// Of all decisions in one frame.
    pub frame_ns: Histogram<u32>,
    /// For each player, the time of his search in progress.
    searching: [Duration; PLAYERS],
}

impl Default for Timings {
    fn default() -> Self {
        let histogram =
            || Histogram::new_with_max(60_000_000_000, 2).expect("the bounds are valid");
        Self { retrieval_ns: histogram(), frame_ns: histogram(), searching: Default::default() }
    }
}

/// It reads the clock only if it has a budget or keeps timings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scheduler {
    /// For each frame.
    pub budget: Option<Duration>,
    pub timings: Option<Box<Timings>>,
    /// The slices of thought that the coming tick gets, when a cut is played again.
    pub next_cut: Option<u32>,
    /// The slices that were granted in the last tick, if the budget then ran out.
    pub cut: Option<u32>,
    pub frame_spent: Duration,
    pub effort: Effort,
}

impl Scheduler {
    pub(crate) fn begin_frame(&mut self) {
        let spent = std::mem::take(&mut self.frame_spent);
        if let Some(timings) = &mut self.timings {
            timings.frame_ns.saturating_record(spent.as_nanos() as u64);
        }
    }

    /// Lets players think until all are done or the budget is spent. Anybody who has waited
    /// too long goes first, whatever the budget, and takes the first answer that he finds.
    pub(crate) fn run<'a>(
        &mut self,
        now: Tick,
        players: impl Iterator<Item = (&'a mut Mind, &'a Beliefs)>,
        briefings: &[Briefing; 2],
    ) {
        self.cut = None;
        let replayed = self.next_cut.take();
        let longest_wait = Tick::from_seconds(briefings[0].mind.thinking.longest_wait_s).0;
        let mut queue = SmallVec::<[_; PLAYERS]>::new();
        for (mind, beliefs) in players.filter(|(mind, _)| mind.wants_to_think(now)) {
            let from_ball = beliefs.own.position.distance(beliefs.ball_spot());
            let priority = (from_ball - WAITING_WORTH_M * mind.kept_waiting as f32) * 100.0;
            queue.push((
                (mind.kept_waiting < longest_wait, priority as i32, beliefs.me),
                mind,
                beliefs,
            ));
        }
        if queue.is_empty() {
            return;
        }
        queue.sort_unstable_by_key(|(key, ..)| *key);
        let is_timed = self.budget.is_some() || self.timings.is_some();
        let (mut stopwatch, mut slices) = (is_timed.then(Stopwatch::start), 0);
        for ((can_wait, _, player), mind, beliefs) in queue {
            let mut is_searching = mind.is_searching();
            let thought = loop {
                let is_spent = self.budget.is_some_and(|budget| self.frame_spent >= budget);
                if can_wait && replayed.map_or(is_spent, |granted| slices >= granted) {
                    self.cut = Some(slices);
                    break Thought::Searching;
                }
                slices += u32::from(can_wait);
                let thought =
                    mind.think(now, beliefs, &briefings[player.side() as usize], !can_wait);
                let spent = stopwatch.as_mut().map_or(Duration::ZERO, Stopwatch::lap);
                self.frame_spent += spent;
                let was_searching = std::mem::replace(&mut is_searching, true);
                if let Some(timings) = self.timings.as_mut().filter(|_| was_searching) {
                    timings.searching[player.index()] += spent;
                }
                if thought != Thought::Searching {
                    break thought;
                }
            };
            mind.kept_waiting =
                if thought == Thought::Searching { mind.kept_waiting + 1 } else { 0 };
            let effort = &mut self.effort;
            effort.longest_wait = effort.longest_wait.max(Tick(mind.kept_waiting));
            if let Thought::Decided { from_case } = thought {
                effort.decisions += 1;
                effort.decisions_from_cases += u64::from(from_case);
                if let Some(timings) = &mut self.timings {
                    let spent = std::mem::take(&mut timings.searching[player.index()]);
                    timings.retrieval_ns.saturating_record(spent.as_nanos() as u64);
                }
            }
        }
    }
}
