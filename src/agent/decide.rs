//! One player's deciding: review the plan, search for a case in slices, adopt the best.

use bevy::ecs::component::Component;
use smallvec::SmallVec;

use super::{
    Beliefs, Briefing, Candidate, Explanation, Stop, Weighed,
    cases::{Claim, Family, letter},
    config::MAX_WATCHED,
    context::{
        Reader, View,
        vocabulary::{ME, OBJECTS},
    },
    intention::{Intention, Progress},
};
use crate::{
    cbr::{
        Agent, CaseId, Found, Label, Labels, MAX_AGENTS, Perception, Search, Situation, Term, Work,
    },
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

/// The case that a player chose, and the player for each of its agents.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub case: CaseId,
    pub bound: [Option<PlayerId>; MAX_AGENTS],
}

/// The last decision, kept so that it can be explained.
#[derive(Clone, Debug)]
struct Decision {
    tick: Tick,
    ranking: SmallVec<[(Found, [Option<PlayerId>; MAX_AGENTS]); 4]>,
    context: SmallVec<[Perception; 32]>,
    work: u32,
    stop: Stop,
    upper_bound: f32,
    allowed: u32,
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

    /// Whether his plan needs steering in every tick.
    pub(crate) fn is_on_the_ball(&self) -> bool {
        use Family::{Cover, Mark, Run, SetPiece, Shape, Support};
        let family = self.intention.as_ref().map(|intention| intention.skill().family());
        !matches!(
            family,
            None | Some(Shape | Support | Run | Cover | Mark | SetPiece | Family::Keep)
        )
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
        self.adopt(now, (stop, self.situation.work().0 - began.0), beliefs, briefing)
    }

    /// Keeps the plan unless it has ended or enough of what he watches has changed.
    fn review(&mut self, now: Tick, beliefs: &Beliefs, briefing: &Briefing) -> Thought {
        let config = &briefing.mind;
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
        self.search.start(&reader, config.retrieval.rival_margin);
        let thinking = &config.thinking;
        let pressure = (1.0 - self.view.room() / thinking.pressure_range_m).max(0.0);
        let share = (1.0 - thinking.pressure_cost * pressure)
            * (1.0 - thinking.fatigue_cost * (1.0 - beliefs.own.stamina));
        self.allowed = ((briefing.thinking_budget as f32 * share) as u32).max(1);
        let began = self.situation.work();
        self.job = Job::Search { began, limit: Work(began.0 + self.allowed), resumes: now };
        Thought::Searching
    }

    fn adopt(
        &mut self,
        now: Tick,
        (stop, work): (Stop, u32),
        beliefs: &Beliefs,
        briefing: &Briefing,
    ) -> Thought {
        let players = |found: &Found| found.binding.map(|slot| self.view.player(slot?));
        self.intention = Some(match self.search.best() {
            Some(best) => {
                Intention::new(&briefing.playbook[best.case].solution.plan, players(best), beliefs)
            }
            None => Intention::at_a_loss(beliefs),
        });
        let objects = OBJECTS.iter().fold(ME.mask(), |all, (_, slot)| all | slot.mask());
        let context = self.situation.known(objects).map(|(predicate, slots, label)| Perception {
            predicate,
            terms: slots.map(Term::Fixed),
            labels: Labels::only(label),
        });
        self.decision = Some(Decision {
            tick: now,
            ranking: self.search.ranking().take(4).map(|found| (*found, players(found))).collect(),
            context: context.collect(),
            work,
            stop,
            upper_bound: self.search.upper_bound(),
            allowed: self.allowed,
        });
        self.plan_ended = false;
        self.job = if self.behind { Job::Review } else { Job::Idle };
        Thought::Decided { from_case: self.search.best().is_some() }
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
        let &(found, bound) = self.decision.as_ref()?.ranking.first()?;
        Some(Choice { case: found.case, bound })
    }

    /// His last decision in words.
    pub(crate) fn explain(&self, player: PlayerId, briefing: &Briefing) -> Option<Explanation> {
        let decision = self.decision.as_ref()?;
        let words = |perception: &Perception| Claim(*perception).to_string();
        let ranking = decision.ranking.iter().map(|(found, bound)| {
            let solution = &briefing.playbook[found.case].solution;
            let steps: Vec<_> = solution.plan.iter().map(ToString::to_string).collect();
            let bound = bound
                .iter()
                .zip(0..)
                .filter_map(|(player, agent)| Some((letter(Agent(agent)), (*player)?)));
            Candidate {
                case: solution.name.clone(),
                plan: steps.join(", then "),
                score: found.score,
                bound: bound.collect(),
            }
        });
        let winner =
            decision.ranking.first().map(|(found, _)| (found, &briefing.playbook[found.case]));
        let perceptions = winner.iter().flat_map(|(found, case)| {
            case.perceptions.iter().zip(found.degrees).map(|((perception, weight), degree)| {
                Weighed { claim: words(perception), weight: *weight, degree: degree.share() }
            })
        });
        Some(Explanation {
            tick: decision.tick,
            player,
            ranking: ranking.collect(),
            guards: winner.iter().flat_map(|(_, case)| &case.guards).map(words).collect(),
            perceptions: perceptions.collect(),
            context: decision.context.iter().map(words).collect(),
            work: decision.work,
            allowed: decision.allowed,
            stop: decision.stop,
            upper_bound: decision.upper_bound,
        })
    }
}
