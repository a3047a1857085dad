//! Finds on the tape what a trainee did each time that he had the ball.

use super::{
    Repetition,
    choice::Choice,
    outcome::{Outcome, Watch},
};
use crate::pitch::{Act, Happening, Tick, Touch, TouchKind, Vec2};

/// A strike is judged from when he asked for it, but from no longer ago than this.
const LONGEST_WIND_UP_S: f32 = 1.0;
/// Holding the ball is looked at in stretches of this length.
const STRETCH_S: f32 = 1.5;
/// Anything shorter is only the time that it takes to play it.
const SHORTEST_STRETCH_S: f32 = 0.7;
/// He dribbles if he asks to run one way for this share of a stretch.
const DRIBBLING: f32 = 0.3;
/// He has not taken a restart if it has been ready for this long.
const OVERDUE_S: f32 = 2.0;

/// A decision that is still to be judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Occasion {
    pub tick: Tick,
    /// When the ball came to him, unless he began with it.
    pub received: Option<Tick>,
    /// From getting the ball to asking for the kick, unless he ran with it meanwhile.
    pub decided_s: Option<f32>,
    pub choice: Choice,
    pub outcome: Outcome,
}

/// One time that the ball was his.
struct Spell {
    /// `None` if he played it first time, or at a restart.
    since: Option<Tick>,
    until: Tick,
}

impl Repetition {
    fn spells(&self) -> Vec<Spell> {
        let (me, end, mut spells) = (self.trainee, self.end(), Vec::new());
        let opening = self.frame(Tick(0));
        let mut since = (opening.holder == Some(me)).then_some(opening.tick);
        for (until, what) in self.happenings().filter(|&(tick, _)| tick < end) {
            let is_over = match what {
                Happening::Touch { touch: Touch { by, kind, .. }, .. } if by == me => {
                    match kind {
                        TouchKind::Strike(_) => spells.push(Spell { since: since.take(), until }),
                        TouchKind::Control | TouchKind::Catch => since = since.or(Some(until)),
                        _ => {}
                    }
                    false
                }
                Happening::Touch { touch, .. } => touch.kind.gives_possession(),
                what => matches!(what, Happening::Awarded { .. }),
            };
            if is_over && since.is_some() {
                spells.push(Spell { since: since.take(), until });
            }
        }
        spells.extend(since.map(|_| Spell { since, until: end }));
        spells
    }

    /// What became of the ball after `tick`. `keeps_until` is for a choice to keep it.
    fn outcome(&self, tick: Tick, keeps_until: Option<Tick>) -> Outcome {
        let mut watch = Watch::new(self.trainee, keeps_until);
        let outcome = (tick.0 + 1..=self.last_tick().0).map(Tick).find_map(|now| {
            watch.see(now, &self.beat(now).events, self.verdict());
            watch.outcome
        });
        outcome.unwrap_or(Outcome::Unfinished)
    }

    /// The last tick up to `tick` at which somebody else played the ball.
    pub(super) fn played_to_him(&self, tick: Tick) -> Tick {
        let is_anothers =
            |what| matches!(what, Happening::Touch { touch, .. } if touch.by != self.trainee);
        let touches = self.happenings().filter(|&(when, what)| when <= tick && is_anothers(what));
        touches.last().map_or(Tick(0), |(when, _)| when)
    }

    /// Whether he ran after the ball that he struck at `tick`, and was the next to play it.
    fn gets_it_back(&self, tick: Tick) -> bool {
        let mut later = self.happenings().filter(|&(when, _)| when > tick);
        later.next().is_some_and(|(when, what)| {
            matches!(what, Happening::Touch { touch, .. } if touch.by == self.trainee)
                && self.dribble(tick, when).is_some()
        })
    }

    /// The strike that he was asking for as a spell ended, whether or not he got it away.
    fn strike(&self, spell: &Spell) -> Option<Occasion> {
        let asked = self.frame(Tick(spell.until.0.saturating_sub(1)));
        let Act::Strike(strike) = self.beat(spell.until).controls.act else { return None };
        let wound_up = Tick(spell.until.0.saturating_sub(Tick::from_seconds(LONGEST_WIND_UP_S).0));
        let earliest = wound_up.max(spell.since.unwrap_or(self.played_to_him(spell.until)));
        let is_unasked =
            |&tick: &u32| !matches!(self.beat(Tick(tick)).controls.act, Act::Strike(_));
        let tick = (earliest.0..spell.until.0).rfind(is_unasked).map_or(earliest, Tick);
        let in_play = asked.restart.is_none();
        let (choice, outcome) = match self.choice_of(asked, strike) {
            Choice::Kick { way, .. } if self.gets_it_back(spell.until) => {
                (Choice::Dribble(way), Outcome::Kept)
            }
            choice => (choice, self.outcome(tick, None)),
        };
        Some(Occasion {
            tick,
            received: Some(spell.since.unwrap_or(spell.until)).filter(|it| it.0 > 0 && in_play),
            decided_s: in_play.then(|| tick.since(spell.since.unwrap_or(tick))),
            choice,
            outcome,
        })
    }

    /// The way that he asked to run between two ticks, if he did.
    fn dribble(&self, from: Tick, to: Tick) -> Option<Vec2> {
        let ways = (from.0 + 1..=to.0).map(|tick| self.beat(Tick(tick)).own_way());
        let mean = ways.sum::<Vec2>() / (to.0 - from.0).max(1) as f32;
        (mean.length() >= DRIBBLING).then(|| mean.normalize())
    }

    /// His dribbles and waits up to `until`, when he either asked to strike it or had it no more.
    fn holding(&self, since: Tick, until: Tick, then_strikes: bool) -> Vec<Occasion> {
        let step = Tick::from_seconds(STRETCH_S);
        let mut starts: Vec<_> = (since.0..until.0).step_by(step.0 as usize).map(Tick).collect();
        // However soon it was taken from him, he could have played it first time.
        let was_robbed = !then_strikes && !self.succeeded_at(until);
        starts.retain(|&at| until.since(at) >= SHORTEST_STRETCH_S || was_robbed && at == since);
        let mut stretches: Vec<_> =
            starts.into_iter().map(|at| (at, self.dribble(at, until.min(at + step)))).collect();
        stretches.dedup_by(|later, earlier| later.1.is_none() && earlier.1.is_none());
        let occasion = |(index, &(tick, way)): (usize, &(Tick, Option<Vec2>))| {
            let next =
                stretches.get(index + 1).map(|&(at, _)| at).or(then_strikes.then_some(until));
            let waits = next.map_or(Choice::Nothing, |next| Choice::Wait(next.since(tick)));
            Occasion {
                tick,
                received: (since.0 > 0).then_some(since),
                decided_s: None,
                choice: way.map_or(waits, Choice::Dribble),
                outcome: self.outcome(tick, Some(next.unwrap_or(until + Tick(1)))),
            }
        };
        stretches.iter().enumerate().map(occasion).collect()
    }

    fn succeeded_at(&self, tick: Tick) -> bool {
        self.verdict().is_some_and(|verdict| verdict.is_success && verdict.tick <= tick)
    }

    /// A restart that was his to take, and that still waited for him at the end.
    fn untaken_restart(&self) -> Option<Occasion> {
        let ready = self.pilot_at(Tick(0)).restart_to_take(self.frame(self.end()))?.ready?;
        (self.end().since(ready) >= OVERDUE_S).then_some(Occasion {
            tick: ready,
            received: None,
            decided_s: None,
            choice: Choice::Nothing,
            outcome: Outcome::Unfinished,
        })
    }

    /// In order of time.
    pub(super) fn occasions(&self) -> Vec<Occasion> {
        let mut all = Vec::new();
        for spell in self.spells() {
            let strike = self.strike(&spell);
            let until = strike.map_or(spell.until, |strike| strike.tick);
            let held = spell.since.map(|since| self.holding(since, until, strike.is_some()));
            let ran = held.iter().flatten().any(|it| !it.choice.is_standing());
            all.extend(held.into_iter().flatten());
            all.extend(
                strike.map(|it| Occasion { decided_s: it.decided_s.filter(|_| !ran), ..it }),
            );
        }
        all.extend(self.untaken_restart());
        all
    }
}
