//! The plan that a player is carrying out, and when he gives it up.

use smallvec::SmallVec;

use super::{
    Beliefs, Briefing,
    cases::{Family, Skill, Step},
    skills::{Doing, Status},
};
use crate::{
    cbr::{Agent, MAX_AGENTS},
    pitch::{Controls, PlayerId, Side, Tick},
};

/// A retrieved plan with its agents bound.
#[derive(Clone, Debug)]
pub(super) struct Intention {
    /// The steps still to do, the current one first.
    steps: SmallVec<[Step; 4]>,
    bound: [Option<PlayerId>; MAX_AGENTS],
    step_began: Tick,
    /// Who had the ball when he decided. A turnover cancels any plan.
    possession: Side,
    /// Whether it comes from a case.
    retrieved: bool,
    /// Whether the current step needs steering in every tick.
    pub is_on_the_ball: bool,
}

/// How a plan stands after a tick of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Going,
    /// One step is done and the next begins. The context has changed as planned.
    NextStep,
    /// It succeeded, failed or was cancelled: he needs another.
    Ended,
}

impl Intention {
    pub(super) fn new(
        plan: &[Step],
        bound: [Option<PlayerId>; MAX_AGENTS],
        beliefs: &Beliefs,
    ) -> Self {
        Self {
            steps: plan.into(),
            bound,
            step_began: beliefs.now,
            possession: beliefs.ball.possession.0,
            retrieved: true,
            is_on_the_ball: plan[0].skill.family().is_on_the_ball(),
        }
    }

    /// With no case to follow he keeps his place in the formation, and leaves the ball alone.
    pub(super) fn at_a_loss(beliefs: &Beliefs) -> Self {
        let step = Step { skill: Skill::KeepShape, agent: None, call: None, watch: None };
        Self { retrieved: false, ..Self::new(&[step], [None; MAX_AGENTS], beliefs) }
    }

    pub(super) fn skill(&self) -> Skill {
        self.steps[0].skill
    }

    /// What he is doing now, and to or about whom.
    pub(super) fn aim(&self) -> (Skill, Option<PlayerId>) {
        (self.skill(), self.player(self.steps[0].agent))
    }

    fn player(&self, agent: Option<Agent>) -> Option<PlayerId> {
        self.bound[usize::from(agent?.0)]
    }

    /// Goes on to the next step if this one is done, and says whether it did.
    pub(super) fn moves_on(&mut self, beliefs: &Beliefs, briefing: &Briefing) -> bool {
        self.steps.len() > 1 && self.pursue(beliefs, briefing).1 == Progress::NextStep
    }

    /// One tick of the current step. After the end the last step goes on until he has a new plan.
    pub(super) fn pursue(
        &mut self,
        beliefs: &Beliefs,
        briefing: &Briefing,
    ) -> (Controls, Progress) {
        let step = self.steps[0];
        let (other, watched) = (self.player(step.agent), self.player(step.watch));
        let doing = Doing { beliefs, briefing, other, watched, began: self.step_began };
        let (mut controls, status) = doing.perform(step.skill);
        controls.call = step.call;
        if let Some(stance) = &briefing.stance
            && !matches!(step.skill.family(), Family::GoToBall | Family::Keep)
        {
            controls.run = stance.carrying_on(controls.run, beliefs);
        }
        if !self.retrieved {
            controls.act = Default::default();
        }
        let progress = match status {
            _ if beliefs.ball.possession.0 != self.possession => Progress::Ended,
            Status::Going => Progress::Going,
            Status::Succeeded if self.steps.len() > 1 => {
                self.steps.remove(0);
                self.step_began = beliefs.now;
                self.is_on_the_ball = self.skill().family().is_on_the_ball();
                Progress::NextStep
            }
            Status::Succeeded | Status::Failed => Progress::Ended,
        };
        (controls, progress)
    }
}
