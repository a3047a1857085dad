//! Keeps a drill's points: how far each team has got through each way to score.

use smallvec::SmallVec;

use super::drill_rules::{DrillRules, Seen, Since};
use crate::{
    pitch::{Happening, PlayerId, Side},
    scenario::drill::{Drill, Scoring},
};

/// One team on its way through one way to score.
#[derive(Clone, Debug)]
struct Attempt {
    side: Side,
    rule: Scoring,
    /// The conditions that it has met, and when it last met one or scored.
    met: usize,
    passes_since: Option<Since>,
    place_since: Option<Since>,
    /// Who had the ball when it last met one. He cannot meet the same again by staying there.
    spent_by: Option<PlayerId>,
}

#[derive(Clone, Debug)]
pub(super) struct Points {
    attempts: Vec<Attempt>,
    pub tally: [u16; 2],
}

impl Attempt {
    /// Returns whether it has just been completed.
    fn follow(&mut self, rules: &DrillRules, sight @ (_, seen): (&Drill, &Seen)) -> bool {
        self.spent_by.take_if(|player| Some(*player) != rules.last_toucher());
        let steps = &self.rule.after;
        while let Some(step) = steps.get(self.met) {
            let before = &steps[self.met.checked_sub(1).unwrap_or(steps.len() - 1)];
            let since = if step.counts_passes() { self.passes_since } else { self.place_since };
            let is_spent = self.spent_by.is_some() && (self.met == 0 || before == step);
            if is_spent || !rules.holds_since(since.unwrap_or(rules.began), step, sight) {
                break;
            }
            (self.met, self.passes_since) = (self.met + 1, Some(rules.now(seen)));
            self.spent_by = rules.last_toucher().or(Some(PlayerId::new(self.side, 0)));
        }
        let is_done = self.met == steps.len();
        if is_done {
            (self.met, self.place_since) = (0, Some(rules.now(seen)));
        }
        let is_stopped = seen.events.iter().any(|it| matches!(it.what, Happening::Awarded { .. }));
        if is_stopped || rules.possession != self.side {
            (self.met, self.passes_since, self.place_since) = (0, None, None);
        }
        is_done
    }
}

impl Points {
    pub(super) fn new(rules: &[Scoring]) -> Self {
        let attempt = |(side, rule)| Attempt {
            side,
            rule,
            met: 0,
            passes_since: None,
            place_since: None,
            spent_by: None,
        };
        Self {
            attempts: rules.iter().flat_map(Scoring::for_each_team).map(attempt).collect(),
            tally: [0; 2],
        }
    }

    /// Takes in one tick, and gives what has been scored in it.
    pub(super) fn watch(
        &mut self,
        rules: &DrillRules,
        sight: (&Drill, &Seen),
    ) -> SmallVec<[(Side, u8); 2]> {
        let done = self
            .attempts
            .iter_mut()
            .filter_map(|it| it.follow(rules, sight).then_some((it.side, it.rule.worth)));
        let scored = SmallVec::from_iter(done);
        for &(side, worth) in &scored {
            self.tally[side as usize] = self.tally[side as usize].saturating_add(u16::from(worth));
        }
        scored
    }
}
