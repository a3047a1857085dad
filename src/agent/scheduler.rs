//! Shares a frame's milliseconds among the players who want to think, the most urgent first.

use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Beliefs, Briefing, Mind, decide::Thought};
use crate::pitch::{PLAYERS, Tick};

/// A tick of waiting counts as much as being this much nearer the ball.
const WAITING_WORTH_M: f32 = 6.0;

/// A tick in which the frame budget ran out. Replaying the cuts reproduces the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cut {
    /// When.
    pub tick: Tick,
    /// The slices of thought that were granted first.
    pub slices: u32,
}

/// How much thought one tick may hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Allowance {
    #[default]
    Unlimited,
    /// This much in each frame.
    Time(Duration),
    /// Exactly this many slices, as a recorded cut says.
    Slices(u32),
}

/// What deciding has cost so far. Only the counts are the same on every run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effort {
    /// Retrievals, on and off the ball.
    pub decisions: u64,
    /// Those in which a case applied.
    pub decisions_from_cases: u64,
    /// The longest that the frame budget has kept anybody waiting.
    pub longest_wait: Tick,
    retrieval_ns: Histogram<u32>,
    frame_ns: Histogram<u32>,
}

fn microseconds(nanoseconds: &Histogram<u32>, quantile: f64) -> f64 {
    nanoseconds.value_at_quantile(quantile) as f64 / 1000.0
}

impl Effort {
    /// The time of one retrieval, with the predicates that it asks for, at a quantile from 0 to 1.
    pub(crate) fn retrieval_us(&self, quantile: f64) -> f64 {
        microseconds(&self.retrieval_ns, quantile)
    }

    /// The time spent on all decisions in one frame, at a quantile from 0 to 1.
    pub(crate) fn frame_us(&self, quantile: f64) -> f64 {
        microseconds(&self.frame_ns, quantile)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scheduler {
    pub allowance: Allowance,
    /// The cut in the last tick, if there was one.
    pub cut: Option<Cut>,
    pub frame_spent: Duration,
    pub effort: Effort,
    /// For each player, the time of his search in progress.
    searching: [Duration; PLAYERS],
}

impl Default for Scheduler {
    fn default() -> Self {
        let histogram =
            || Histogram::new_with_max(60_000_000_000, 2).expect("the bounds are valid");
        Self {
            allowance: Allowance::Unlimited,
            cut: None,
            frame_spent: Duration::ZERO,
            effort: Effort {
                decisions: 0,
                decisions_from_cases: 0,
                longest_wait: Tick(0),
                retrieval_ns: histogram(),
                frame_ns: histogram(),
            },
            searching: [Duration::ZERO; PLAYERS],
        }
    }
}

impl Scheduler {
    pub(crate) fn begin_frame(&mut self) {
        let spent = std::mem::take(&mut self.frame_spent);
        self.effort.frame_ns.saturating_record(spent.as_nanos() as u64);
    }

    /// Lets players think until all are done or the allowance is spent. Anybody who has waited
    /// too long goes first, whatever the allowance, and takes the first answer that he finds.
    pub(crate) fn run<'a>(
        &mut self,
        now: Tick,
        players: impl Iterator<Item = (&'a mut Mind, &'a Beliefs)>,
        briefings: &[Briefing; 2],
    ) {
        self.cut = None;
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
        let (mut clock, mut slices) = (Instant::now(), 0);
        for ((can_wait, _, player), mind, beliefs) in queue {
            let mut is_searching = mind.is_searching();
            let thought = loop {
                if can_wait && !self.grants(slices) {
                    self.cut = Some(Cut { tick: now, slices });
                    break Thought::Searching;
                }
                slices += u32::from(can_wait);
                let thought =
                    mind.think(now, beliefs, &briefings[player.side() as usize], !can_wait);
                let began = std::mem::replace(&mut clock, Instant::now());
                let spent = clock - began;
                self.frame_spent += spent;
                if std::mem::replace(&mut is_searching, true) {
                    self.searching[player.index()] += spent;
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
                let spent = std::mem::take(&mut self.searching[player.index()]);
                effort.retrieval_ns.saturating_record(spent.as_nanos() as u64);
            }
        }
    }

    fn grants(&self, slices_so_far: u32) -> bool {
        match self.allowance {
            Allowance::Unlimited => true,
            Allowance::Time(budget) => self.frame_spent < budget,
            Allowance::Slices(slices) => slices_so_far < slices,
        }
    }
}
