//! One player's deciding: review the plan, search for a case in slices, adopt the best.

use bevy::ecs::component::Component;

use super::{
    Beliefs, Briefing, Choice, Explanation, Felt, Stop,
    config::MAX_WATCHED,
    context::{
        Reader, View,
        vocabulary::{ME, OBJECTS},
    },
    decision::{Decision, Grounds},
    intention::{Intention, Progress},
    network::{Duty, Sensing, Standing},
};
use crate::{
    cbr::{Label, Labels, Perception, Search, Situation, Term, Work},
    pitch::{Controls, PlayerId, Tick},
};

/// The work between two looks at the frame's clock: a few microseconds.
const SLICE: u32 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Job {
    #[default]
    Idle,
    Review,
    /// Searching from work `began`, until work `limit`, and not before `resumes`.
    Search {
        began: Work,
        limit: Work,
        resumes: Tick,
    },
}

/// What a slice of thought came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Thought {
    /// He is done for this tick with no new decision.
    Nothing,
    /// He wants another slice.
    Searching,
    Decided {
        from_case: bool,
    },
}

#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Mind {
    job: Job,
    /// Whether there has been news since the search in progress began.
    behind: bool,
    /// Ticks for which the frame budget has kept his job waiting.
    pub(super) kept_waiting: u32,
    intention: Option<Intention>,
    plan_ended: bool,
    pub plans_adopted: u32,
    /// How many of those had him start on something else.
    pub plan_changes: u32,
    /// The watched answers when he last decided. `None` asks for them to be taken afresh.
    watched: Option<[Option<Label>; MAX_WATCHED]>,
    allowed: u32,
    view: View,
    situation: Situation,
    search: Search,
    decision: Option<Decision>,
}

impl Mind {
    /// Asks him to look at his plan again.
    pub(crate) fn prompt(&mut self) {
        match self.job {
            Job::Idle => self.job = Job::Review,
            _ => self.behind = true,
        }
    }

    /// Forgets the plan and any search, as when a person takes over.
    pub(crate) fn stand_down(&mut self) {
        (self.job, self.intention, self.decision, self.kept_waiting) = (Job::Idle, None, None, 0);
    }

    /// Decides afresh, since his search and last decision name cases that have been replaced.
    pub(crate) fn relearn(&mut self) {
        (self.job, self.decision, self.plan_ended) = (Job::Review, None, true);
    }

    #[inline]
    pub(super) fn wants_to_think(&self, now: Tick) -> bool {
        match self.job {
            Job::Idle => false,
            Job::Review => true,
            Job::Search { resumes, .. } => now >= resumes,
        }
    }

    pub(super) fn is_searching(&self) -> bool {
        matches!(self.job, Job::Search { .. })
    }

    /// Whether he has yet to decide anything, as at the start or when a person has let him go.
    pub(crate) fn lacks_a_plan(&self) -> bool {
        self.intention.is_none() && self.job == Job::Idle
    }

    /// Whether his plan needs steering in every tick.
    #[inline]
    pub(crate) fn is_on_the_ball(&self) -> bool {
        self.intention.as_ref().is_some_and(|intention| intention.is_on_the_ball)
    }

    /// One slice of thought. When `hurried`, he takes the first answer that he has.
    pub(super) fn think(
        &mut self,
        now: Tick,
        beliefs: &Beliefs,
        briefing: &Briefing,
        hurried: bool,
    ) -> Thought {
        let Job::Search { began, limit, resumes } = self.job else {
            return self.review(now, beliefs, briefing);
        };
        let mut reader = Reader { view: &mut self.view, beliefs, briefing };
        let until = limit.min(Work(self.situation.work().0 + SLICE));
        self.search.advance(&briefing.playbook, &mut self.situation, &mut reader, until);
        let out_of_thought = self.situation.work() >= limit;
        let stop = match self.search.best() {
            _ if self.search.is_finished() => Stop::Finished,
            Some(_) if out_of_thought => Stop::OutOfThought,
            Some(_) if hurried => Stop::FrameCut,
            None if out_of_thought => {
                // No answer yet, so he thinks on and will be late.
                let limit = Work(limit.0 + self.allowed);
                let resumes = now.max(resumes).after(briefing.mind.senses.glance_s);
                self.job = Job::Search { began, limit, resumes };
                return Thought::Nothing;
            }
            _ => return Thought::Searching,
        };
        let work = self.situation.work().0 - began.0;
        let grounds = Grounds::weigh(&self.search, &mut reader, &mut self.situation);
        self.adopt(grounds, (now, stop, work), beliefs, briefing)
    }

    /// Keeps the plan unless it has ended or enough of what he watches has changed.
    fn review(&mut self, now: Tick, beliefs: &Beliefs, briefing: &Briefing) -> Thought {
        let config = &briefing.mind;
        // What his own plan has just changed, such as who has the ball, is no reason to drop it.
        if self.intention.as_mut().is_some_and(|intention| intention.moves_on(beliefs, briefing)) {
            self.watched = None;
        }
        self.view.refresh(beliefs, briefing);
        self.situation.clear();
        self.behind = false;
        let mut reader = Reader { view: &mut self.view, beliefs, briefing };
        let mut answers = [None; MAX_WATCHED];
        for (answer, (question, _)) in answers.iter_mut().zip(&config.watched.0) {
            *answer = self.situation.label(&mut reader, question.0, question.1);
        }
        let before = self.watched.get_or_insert(answers);
        let changed = config.watched.0.iter().enumerate().filter(|&(i, _)| before[i] != answers[i]);
        let change: f32 = changed.map(|(_, (_, weight))| weight).sum();
        if self.intention.is_some() && !self.plan_ended && change < config.thinking.reconsider_at {
            self.job = Job::Idle;
            return Thought::Nothing;
        }
        *before = answers;
        let without_a_search = match (briefing.network(Duty::Brain), &briefing.imitator) {
            (Some(rules), _) => {
                let mut sensing = Sensing::new(&mut reader, &mut self.situation);
                Some(Grounds::Rules(rules.walk(&mut Standing::default(), &mut sensing)))
            }
            (_, Some(tree)) => tree.decide(&mut reader, &mut self.situation).map(Grounds::Tree),
            (None, None) => None,
        };
        if let Some(grounds) = without_a_search {
            self.allowed = briefing.thinking_budget;
            return self.adopt(
                grounds,
                (now, Stop::Finished, self.situation.work().0),
                beliefs,
                briefing,
            );
        }
        self.search.start(&reader, config.retrieval.rival_margin);
        let share = reader.share_of_thought();
        self.allowed = ((briefing.thinking_budget as f32 * share) as u32).max(1);
        let began = self.situation.work();
        self.job = Job::Search { began, limit: Work(began.0 + self.allowed), resumes: now };
        Thought::Searching
    }

    fn adopt(
        &mut self,
        grounds: Grounds,
        (tick, stop, work): (Tick, Stop, u32),
        beliefs: &Beliefs,
        briefing: &Briefing,
    ) -> Thought {
        let intention = match grounds.plan(briefing) {
            Some((plan, cast)) => Intention::new(plan, cast, beliefs),
            None => Intention::at_a_loss(beliefs),
        };
        self.plans_adopted += 1;
        self.plan_changes +=
            u32::from(self.intention.as_ref().is_some_and(|old| old.aim() != intention.aim()));
        self.intention = Some(intention);
        let from_case = grounds.choice().is_some();
        let objects = OBJECTS.iter().fold(ME.mask(), |all, (_, slot)| all | slot.mask());
        let context = self.situation.known(objects).map(|(predicate, slots, label)| Perception {
            predicate,
            terms: slots.map(Term::Fixed),
            labels: Labels::only(label),
        });
        self.decision = Some(Decision {
            tick,
            grounds,
            felt: Felt::of(beliefs.me, &beliefs.outlook.morale),
            context: context.collect(),
            work,
            stop,
            upper_bound: self.search.upper_bound(),
            allowed: self.allowed,
            place: beliefs.place_and_source(briefing),
        });
        self.plan_ended = false;
        self.job = if self.behind { Job::Review } else { Job::Idle };
        Thought::Decided { from_case }
    }

    /// What he asks of his body now.
    pub(crate) fn act(&mut self, beliefs: &Beliefs, briefing: &Briefing) -> Controls {
        let Some(intention) = &mut self.intention else { return Controls::default() };
        let (controls, progress) = intention.pursue(beliefs, briefing);
        match progress {
            Progress::Going => {}
            Progress::NextStep => {
                self.watched = None;
                self.prompt();
            }
            Progress::Ended if self.plan_ended => {}
            Progress::Ended => {
                self.plan_ended = true;
                self.prompt();
            }
        }
        controls
    }

    /// When he last decided.
    pub(crate) fn decided_at(&self) -> Option<Tick> {
        self.decision.as_ref().map(|decision| decision.tick)
    }

    /// His last decision, if a case applied.
    pub(crate) fn choice(&self) -> Option<Choice> {
        self.decision.as_ref()?.grounds.choice()
    }

    /// The states of the brain's network that his last decision went through.
    pub(crate) fn route(&self) -> Option<Vec<usize>> {
        self.decision.as_ref()?.route()
    }

    /// His last decision in words.
    pub(crate) fn explain(&self, player: PlayerId, briefing: &Briefing) -> Option<Explanation> {
        Some(self.decision.as_ref()?.explain(player, briefing))
    }
}

impl Reader<'_> {
    /// The share of his team's thinking budget that pressure and fatigue leave him.
    pub(crate) fn share_of_thought(&self) -> f32 {
        let (beliefs, thinking) = (self.beliefs, &self.briefing.mind.thinking);
        let pressure = (1.0 - self.view.room() / thinking.pressure_range_m).max(0.0);
        beliefs.post.thinking
            * (1.0 - thinking.pressure_cost * pressure)
            * (1.0 - thinking.fatigue_cost * (1.0 - beliefs.own.stamina))
    }
}
