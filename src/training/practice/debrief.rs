//! Finds a trainee's decisions on the tape, and judges each apart from how it came off.

use super::{
    Noticed, Tape,
    options::{Choice, Played},
};
use crate::{
    agent::Candidate,
    analysis::average::mean,
    pitch::{Act, Happening, PlayerId, Tick, Touch, TouchKind},
};

/// The last so many of each kind are judged.
const MOST_ON_THE_BALL: usize = 8;
const MOST_OFF_THE_BALL: usize = 3;
/// A strike is judged from when he asked for it, but from no longer ago than this.
const LONGEST_WIND_UP_S: f32 = 1.0;
/// Keeping the ball is judged this long before it ended.
const BEFORE_THE_END_S: f32 = 0.8;
/// Options that are worth nearly the same are not told apart: see [`Moment::score`].
const LEAST_SPREAD: f32 = 0.25;
/// A later movement off the ball is judged only if its options differ by this much.
const LEAST_STAKE: f32 = 0.1;
/// The cases have this many ticks to make up their mind.
const ADVICE_TICKS: u32 = 25;
const BETWEEN_MOVEMENTS_S: f32 = 1.5;

/// What became of the ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    Reached(PlayerId),
    Lost,
    Goal,
    Dead,
    /// The repetition ended first, or he did not have the ball.
    None,
}

/// A decision that is still to be judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Occasion {
    tick: Tick,
    /// When the ball came to him, unless he began with it or had none.
    received: Option<Tick>,
    /// Since when he had it.
    since: Option<Tick>,
    choice: Choice,
    outcome: Outcome,
}

/// A decision, judged.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moment {
    /// Just before he acted.
    pub tick: Tick,
    pub others: Vec<Noticed>,
    /// Looks away from the ball before it came.
    pub looks: Option<u8>,
    /// From getting the ball to asking for the kick.
    pub decided_s: Option<f32>,
    pub choice: Choice,
    /// The best first. His own is among them.
    pub options: Vec<Played>,
    /// What the case base does in his place, having seen everybody.
    pub advice: Option<Candidate>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Debrief {
    pub moments: Vec<Moment>,
}

fn worth(played: Option<&Played>) -> f32 {
    played.map_or(0.0, |played| played.worth)
}

impl Moment {
    pub(crate) fn is_on_the_ball(&self) -> bool {
        self.choice != Choice::OwnMovement
    }

    /// From the worst option's worth to the best's.
    fn stake(&self) -> f32 {
        worth(self.options.first()) - worth(self.options.last())
    }

    /// 100 for the best option, and 0 for the worst if that is clearly worse.
    pub(crate) fn score(&self) -> u8 {
        let best = worth(self.options.first());
        let own = worth(self.options.iter().find(|played| played.choice == self.choice));
        (100.0 * (1.0 - (best - own) / self.stake().max(LEAST_SPREAD))).round() as u8
    }
}

impl Debrief {
    pub(crate) fn of(tape: &Tape) -> Self {
        let all = tape.occasions().into_iter().map(|it| tape.judge(it)).enumerate();
        // Otherwise standing by while nothing could be changed would earn full marks.
        let counts = |(place, it): &(usize, Moment)| {
            *place == 0 || it.is_on_the_ball() || it.stake() >= LEAST_STAKE
        };
        Self { moments: all.filter(counts).map(|(_, moment)| moment).collect() }
    }

    pub(crate) fn score(&self) -> Option<u8> {
        mean(self.moments.iter().map(Moment::score)).map(|it| it.round() as u8)
    }

    pub(crate) fn looks(&self) -> Option<f32> {
        mean(self.moments.iter().filter_map(|moment| moment.looks)).map(|it| it as f32)
    }

    pub(crate) fn decided_s(&self) -> Option<f32> {
        mean(self.moments.iter().filter_map(|moment| moment.decided_s)).map(|it| it as f32)
    }

    /// How many team-mates were open when he had the ball, and how many of those he had seen.
    pub(crate) fn open_and_seen(&self) -> [u16; 2] {
        let on_the_ball = self.moments.iter().filter(|moment| moment.is_on_the_ball());
        let open = on_the_ball.flat_map(|moment| &moment.others).filter(|other| other.was_open);
        [open.clone().count() as u16, open.filter(|other| other.was_seen).count() as u16]
    }
}

impl Tape {
    fn end(&self) -> Tick {
        self.verdict.as_ref().map_or(self.last_tick(), |verdict| verdict.tick)
    }

    fn happenings(&self) -> impl Iterator<Item = (Tick, Happening)> + '_ {
        self.beats.iter().flat_map(|beat| &beat.events).map(|event| (event.tick, event.what))
    }

    fn outcome_after(&self, tick: Tick) -> Outcome {
        let mut later = self.happenings().filter(|&(when, _)| when > tick);
        let outcome = later.find_map(|(_, what)| match what {
            Happening::Touch { touch: Touch { by, kind, .. }, .. } if by != self.trainee => {
                let is_ours = by.side() == self.trainee.side();
                let outcome = if is_ours { Outcome::Reached(by) } else { Outcome::Lost };
                (is_ours || kind.gives_possession()).then_some(outcome)
            }
            Happening::Goal { side, .. } if side == self.trainee.side() => Some(Outcome::Goal),
            Happening::Awarded { .. } => Some(Outcome::Dead),
            _ => None,
        });
        outcome.unwrap_or(Outcome::None)
    }

    /// A strike at `tick`, by a trainee who had the ball `since`.
    fn struck(&self, tick: Tick, since: Option<Tick>) -> Option<Occasion> {
        let Act::Strike(strike) = self.beat(tick).controls.act else { return None };
        let earliest = tick.0.saturating_sub(Tick::from_seconds(LONGEST_WIND_UP_S).0);
        let earliest = earliest.max(since.unwrap_or_default().0);
        let asks = |&tick: &u32| matches!(self.beat(Tick(tick)).controls.act, Act::Strike(_));
        let before = Tick((earliest..tick.0).rfind(|tick| !asks(tick)).unwrap_or(earliest));
        let is_a_restart = self.frame(before).restart.is_some();
        Some(Occasion {
            tick: before,
            received: Some(since.unwrap_or(tick)).filter(|&it| it > Tick(0) && !is_a_restart),
            since: Some(since.unwrap_or(before)).filter(|_| !is_a_restart),
            choice: self.choice_of(before, strike),
            outcome: self.outcome_after(tick),
        })
    }

    /// He had the ball `since`, and had not struck it when it was taken or play ended.
    fn kept(&self, since: Tick, until: Tick) -> Occasion {
        let tick = Tick(until.0.saturating_sub(Tick::from_seconds(BEFORE_THE_END_S).0)).max(since);
        Occasion {
            tick,
            received: (since > Tick(0)).then_some(since),
            since: None,
            choice: self.keeping_it(tick),
            outcome: self.outcome_after(tick),
        }
    }

    fn on_the_ball(&self) -> Vec<Occasion> {
        let (me, end, mut occasions) = (self.trainee, self.end(), Vec::new());
        let mut since = (self.frame(Tick(0)).holder == Some(me)).then_some(Tick(0));
        for (tick, what) in self.happenings().filter(|&(tick, _)| tick < end) {
            let is_over = match what {
                Happening::Touch { touch: Touch { by, kind, .. }, .. } if by == me => {
                    match kind {
                        TouchKind::Strike(_) => occasions.extend(self.struck(tick, since.take())),
                        TouchKind::Control | TouchKind::Catch => since = since.or(Some(tick)),
                        _ => {}
                    }
                    false
                }
                Happening::Touch { touch, .. } => touch.kind.gives_possession(),
                what => matches!(what, Happening::Awarded { .. }),
            };
            occasions.extend(since.take_if(|_| is_over).map(|since| self.kept(since, tick)));
        }
        occasions.extend(since.map(|since| self.kept(since, end)));
        occasions
    }

    /// The start, and each time that somebody else plays the ball.
    fn off_the_ball(&self) -> Vec<Occasion> {
        let played = self.happenings().filter_map(|(tick, what)| match what {
            Happening::Touch { touch, .. } => (touch.kind != TouchKind::Carry).then_some(tick),
            _ => None,
        });
        let mut ticks: Vec<_> = [Tick(0)].into_iter().chain(played).collect();
        ticks.retain(|&tick| tick.after(0.5) < self.end() && self.frame(tick).restart.is_none());
        ticks.dedup_by(|later, earlier| later.since(*earlier) < BETWEEN_MOVEMENTS_S);
        let (choice, outcome) = (Choice::OwnMovement, Outcome::None);
        let occasion = |tick| Occasion { tick, received: None, since: None, choice, outcome };
        ticks.into_iter().map(occasion).collect()
    }

    /// His decisions with the ball or, if he never had it, without.
    pub(crate) fn occasions(&self) -> Vec<Occasion> {
        let (mut all, most) = match self.on_the_ball() {
            none if none.is_empty() => (self.off_the_ball(), MOST_OFF_THE_BALL),
            some => (some, MOST_ON_THE_BALL),
        };
        all.split_off(all.len().saturating_sub(most))
    }

    fn advice(&self, tick: Tick) -> Option<Candidate> {
        let mut game = self.at(tick);
        game.set_free(self.trainee);
        let explanation = (0..ADVICE_TICKS).find_map(|_| {
            game.step();
            game.explain(self.trainee)
        });
        explanation?.ranking.into_iter().next()
    }

    /// It plays every option out, which takes a moment.
    pub(crate) fn judge(&self, occasion: Occasion) -> Moment {
        let Occasion { tick, received, since, choice, outcome } = occasion;
        let mut choices = match choice {
            Choice::OwnMovement => {
                self.options_off_the_ball(tick, self.at(tick).possession() == self.trainee.side())
            }
            Choice::Skill(..) => self.options_on_the_ball(tick),
        };
        // First, so that it wins a tie.
        choices.retain(|&other| other != choice);
        choices.insert(0, choice);
        Moment {
            tick,
            others: self.noticed(tick),
            looks: received.map(|received| self.looks_before(received)),
            decided_s: since.map(|since| tick.since(since)),
            choice,
            options: self.play_out(tick, &choices),
            advice: self.advice(tick),
            outcome,
        }
    }
}
