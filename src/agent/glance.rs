//! One moment as a player reads it outside his own deciding: for teaching, predicting and editing.
//!
//! It has the predicates and the search that he has in a match, with all the time in the world.

use super::{
    Beliefs, Briefing, Playbook, Surroundings,
    cases::Skill,
    context::{Predicate, Reader, View, vocabulary::ME},
    decision::Cast,
    skills::Doing,
};
use crate::{
    body::{Ability, Ball, Forecast},
    cbr::{
        Binding, Context, Found, Label, Labels, Mask, Perception, PredicateId, Search, Situation,
        Slot, Term, Work,
    },
    pitch::{Controls, Layout, PLAYERS, PlayerId, Side, Snapshot, Tick, Touch},
};

/// A frame is read as if it were this far into a match, so that anything can have gone before.
const NOW: Tick = Tick(1 << 20);
/// A skill is asked what it would do this long after it began, when he has shaped up.
const SHAPED_S: f32 = 0.7;
/// A ball higher than this that somebody has is in his hands.
const HELD_HEIGHT_M: f32 = 1.0;

/// What led up to a frame, which the frame does not show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backstory {
    pub last_touch: Option<Touch>,
    /// Who struck the ball last.
    pub came_from: Option<PlayerId>,
    /// The time since the ball last left a player or came to a new one.
    pub unchanged: Tick,
    /// The team that has it, and for how long.
    pub possession: (Side, Tick),
}

impl Backstory {
    /// For a lone still: the team has had the ball for a while, and the passer has settled on it.
    pub(crate) fn of_a_still(side: Side) -> Self {
        let [unchanged, spell] = [2.0, 10.0].map(Tick::from_seconds);
        Self { last_touch: None, came_from: None, unchanged, possession: (side, spell) }
    }
}

/// A player's reading of one moment.
pub(crate) struct Glance<'a> {
    beliefs: Beliefs,
    pub briefing: &'a Briefing,
    view: View,
}

/// His situation without some of the players.
struct Without<'a>(Reader<'a>, Mask);

impl Context for Without<'_> {
    fn individuals(&self) -> Mask {
        self.0.individuals() & !self.1
    }

    fn label(&mut self, predicate: PredicateId, first: Slot, second: Slot) -> Option<Label> {
        self.0.label(predicate, first, second)
    }
}

impl<'a> Glance<'a> {
    /// From what he believes in a running match.
    pub(crate) fn of(beliefs: Beliefs, briefing: &'a Briefing) -> Self {
        let mut view = View::default();
        view.refresh(&beliefs, briefing);
        Self { beliefs, briefing, view }
    }

    /// From a frame in which he sees everybody, as a spectator does.
    pub(crate) fn at(
        me: PlayerId,
        (frame, story): (&Snapshot, &Backstory),
        layout: &Layout,
        briefing: &'a Briefing,
    ) -> Self {
        let ago = |time: Tick| Tick(NOW.0.saturating_sub(time.0));
        let ball = Ball {
            state: frame.ball,
            holder: frame.holder,
            in_hands: frame.holder.is_some_and(PlayerId::is_keeper)
                && frame.ball.position.z > HELD_HEIGHT_M,
            last_touch: story.last_touch,
            possession: (story.possession.0, ago(story.possession.1)),
            forecast: Forecast::new(frame.ball, NOW, &briefing.air),
            ..Ball::placed(frame.ball.position.truncate(), me.side(), ago(story.unchanged))
        };
        let ready = |ready: Tick| ago(Tick(frame.tick.0.saturating_sub(ready.0)));
        let world = Surroundings {
            now: NOW,
            figures: &frame.players.each_ref(),
            ball: &ball,
            restart: frame.restart.map(|restart| crate::pitch::Restart {
                ready: restart.ready.map(ready),
                ..restart
            }),
            barred: None,
            barred_from_hands: None,
            cautioned: [false; PLAYERS],
            score: frame.score,
            stoppages: 0,
            abilities: &[Ability::AVERAGE; PLAYERS],
            layout,
            offside: true,
            // Nobody moves in a glance.
            braking_mps2: f32::INFINITY,
        };
        let mut beliefs = Beliefs::lined_up(me, &world, briefing);
        (beliefs.ball.came_from, beliefs.orders.strategy) =
            (story.came_from, briefing.tactics.strategy);
        Self::of(beliefs, briefing)
    }

    pub(crate) fn reader(&mut self) -> Reader<'_> {
        Reader { view: &mut self.view, beliefs: &self.beliefs, briefing: self.briefing }
    }

    /// The team-mates whom he knows of, nearest first.
    pub(crate) fn mates(&self) -> impl Iterator<Item = Slot> + use<> {
        Slot::each(self.view.teams(ME).0 & !ME.mask())
    }

    /// The opponents whom he knows of, nearest first.
    pub(crate) fn opponents(&self) -> impl Iterator<Item = Slot> + use<> {
        Slot::each(self.view.teams(ME).1)
    }

    pub(crate) fn half_length(&self) -> f32 {
        self.beliefs.field.half_length
    }

    pub(crate) fn player(&self, slot: Slot) -> Option<PlayerId> {
        self.view.player(slot)
    }

    /// `None` if he does not know where that player is.
    pub(crate) fn slot(&self, player: PlayerId) -> Option<Slot> {
        self.mates().chain(self.opponents()).find(|&slot| self.player(slot) == Some(player))
    }

    pub(crate) fn cast(&self, binding: &Binding) -> Cast {
        binding.map(|slot| self.player(slot?))
    }

    /// What is so, if he can tell.
    pub(crate) fn label(
        &mut self,
        predicate: Predicate,
        terms: [Term; 2],
        binding: &Binding,
    ) -> Option<Label> {
        self.reader().observe(predicate, terms, binding)?.labels.each().next()
    }

    pub(crate) fn holds(&mut self, claim: &Perception, binding: &Binding) -> bool {
        self.reader().holds(claim, binding)
    }

    /// What a skill would ask of his body now, in the pitch's axes.
    pub(crate) fn would(&self, skill: Skill, other: Option<PlayerId>) -> Controls {
        let began = Tick(self.beliefs.now.0.saturating_sub(Tick::from_seconds(SHAPED_S).0));
        let mut beliefs = self.beliefs.clone();
        beliefs.last_action = None;
        Doing { beliefs: &beliefs, briefing: self.briefing, other, watched: None, began }
            .perform(skill)
            .0
    }

    /// The team-mates to whom the cases would pass, best first, each with the case that finds him.
    /// He searches for his best pass, then searches again as if its receiver were not there.
    pub(crate) fn passes(&mut self, playbook: &Playbook) -> Vec<(PlayerId, Found)> {
        let (mut search, mut situation) = (Search::default(), Situation::default());
        let (mut context, mut passes) = (Without(self.reader(), 0), Vec::new());
        loop {
            search.start(&context, crate::cbr::MOST_MERIT);
            search.advance(playbook, &mut situation, &mut context, Work(u32::MAX));
            let best = search.ranking().find_map(|found| {
                let step = playbook[found.case].solution.plan[0];
                let agent = step.agent.filter(|_| step.skill.family().is_a_pass())?;
                Some((found.binding[usize::from(agent.0)]?, *found))
            });
            let Some((slot, found)) = best else { return passes };
            context.1 |= slot.mask();
            passes.extend(context.0.view.player(slot).map(|player| (player, found)));
        }
    }

    /// The case that he would choose, feelings aside.
    pub(crate) fn best(&mut self, playbook: &Playbook) -> Option<Found> {
        let (mut search, mut reader) = (Search::default(), self.reader());
        search.start(&reader, 0.0);
        search.advance(playbook, &mut Situation::default(), &mut reader, Work(u32::MAX));
        search.best().copied()
    }

    /// Every case whose guards hold, at its best binding, best first.
    pub(crate) fn ranking(&mut self, playbook: &Playbook) -> Vec<Found> {
        let (mut reader, mut situation) = (self.reader(), Situation::default());
        let score = |case| crate::cbr::scan::score(playbook, case, &mut situation, &mut reader);
        let mut ranking: Vec<_> = playbook.ids().filter_map(score).collect();
        ranking.sort_by(|a, b| b.score.total_cmp(&a.score));
        ranking
    }
}

impl Reader<'_> {
    pub(crate) fn holds(&mut self, claim: &Perception, binding: &Binding) -> bool {
        let seen = self.observe(claim.predicate.into(), claim.terms, binding);
        seen.is_some_and(|seen| seen.labels.0 & claim.labels.0 != 0)
    }

    /// The perception that truly answers a question, if he can tell.
    pub(crate) fn observe(
        &mut self,
        predicate: Predicate,
        terms: [Term; 2],
        binding: &Binding,
    ) -> Option<Perception> {
        let [first, second] = terms.map(|term| term.under(binding));
        let label = self.label(predicate.into(), first?, second?)?;
        Some(Perception { predicate: predicate.into(), terms, labels: Labels::only(label) })
    }
}
