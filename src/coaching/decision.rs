//! Judges one decision on the ball against the other options, apart from how it came off.

use super::{
    Repetition,
    choice::Choice,
    occasion::Occasion,
    options::{Played, SEEDS, open_among},
    outcome::Outcome,
};
use crate::pitch::{PlayerId, Tick};

/// Worths this close are the same, for all that the runs can tell.
const LUCK: f32 = 0.05;
/// The options are told apart if the best is worth this much more than the worst,
const LEAST_SPREAD: f32 = 0.12;
/// and one of them comes off this often.
const LEAST_HOPE: f32 = 0.25;
/// An option scores nothing if it gives up this share of the best one's worth.
const ALL_GIVEN_UP: f32 = 0.5;
/// The least scores of a good choice and of a fair one. An open pass is never less than fair.
pub(super) const GOOD: u8 = 80;
pub(super) const FAIR: u8 = 50;
/// If it was too late once he had the ball, he is judged this long before it came.
const ON_ITS_WAY_S: f32 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decision {
    /// When he could still have chosen otherwise.
    pub tick: Tick,
    pub choice: Choice,
    /// The best first. His own is among them.
    pub options: Vec<Played>,
    pub outcome: Outcome,
    /// Those who had not been in his picture of late.
    pub unseen: Vec<PlayerId>,
    /// His looks away from the ball before it came.
    pub looks: Option<u8>,
    /// From getting the ball to asking for the kick.
    pub decided_s: Option<f32>,
    /// What the cases would have chosen, as a sentence.
    pub cases_choice: Option<String>,
}

impl Decision {
    pub(super) fn best(&self) -> &Played {
        &self.options[0]
    }

    pub(super) fn own(&self) -> &Played {
        self.options.iter().find(|it| it.choice == self.choice).expect("his own is played out")
    }

    pub(super) fn is_hopeless(&self) -> bool {
        self.options.iter().all(|it| it.comes_off < LEAST_HOPE || it.worth < LUCK)
    }

    /// From 0 to 100, unless nothing tells the options apart.
    pub(super) fn score_of(&self, option: &Played) -> Option<u8> {
        let best = self.best().worth;
        let spread = best - self.options.last()?.worth;
        let given_up = (best - option.worth - LUCK) / (ALL_GIVEN_UP * best - LUCK).max(LUCK);
        let score = (100.0 * (1.0 - given_up.clamp(0.0, 1.0))).round() as u8;
        let least = if option.is_open() { FAIR } else { 0 };
        (spread >= LEAST_SPREAD && !self.is_hopeless()).then_some(score.max(least))
    }

    /// Standing on the ball can cost points, and can never earn them.
    pub(crate) fn score(&self) -> Option<u8> {
        self.score_of(self.own()).filter(|&score| score < FAIR || !self.choice.is_standing())
    }

    pub(crate) fn open(&self) -> Vec<PlayerId> {
        open_among(&self.options)
    }
}

impl Repetition {
    fn judge_at(&self, tick: Tick, occasion: &Occasion) -> Decision {
        let choice = match occasion.choice {
            Choice::Wait(seconds) => Choice::Wait(seconds + occasion.tick.since(tick)),
            choice => choice,
        };
        Decision {
            tick,
            choice,
            options: self.start(tick).options(Some(choice), SEEDS),
            outcome: occasion.outcome,
            unseen: self.unseen(tick),
            looks: occasion.received.and_then(|received| self.looks_before(received)),
            decided_s: occasion.decided_s,
            cases_choice: self.cases_choice(tick),
        }
    }

    /// It plays every option out, which takes a moment.
    pub(super) fn judge(&self, occasion: &Occasion) -> Decision {
        let decision = self.judge_at(occasion.tick, occasion);
        let is_late = |received: &Tick| {
            decision.is_hopeless() && occasion.tick.since(*received) < 2.0 * ON_ITS_WAY_S
        };
        let earlier = occasion.received.filter(is_late).map(|received| {
            let on_its_way = received.0.saturating_sub(Tick::from_seconds(ON_ITS_WAY_S).0);
            Tick(on_its_way).max(self.played_to_him(received))
        });
        let Some(earlier) = earlier.filter(|&earlier| earlier < occasion.tick) else {
            return decision;
        };
        // Seen from there, what he chose was to stop it first.
        let choice = if occasion.choice.is_standing() { occasion.choice } else { Choice::Control };
        Some(self.judge_at(earlier, &Occasion { choice, ..*occasion }))
            .filter(|it| it.score().is_some() && !it.outcome.came_off(occasion.choice))
            .unwrap_or(decision)
    }
}
