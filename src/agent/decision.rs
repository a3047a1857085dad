//! A decision that has been made: the candidates, what feelings made of them, and its explanation.

use smallvec::SmallVec;

use super::{
    Briefing, Candidate, Explanation, Placed, Stop, Weighed,
    cases::{Claim, Step, letter},
    context::{Reader, vocabulary::ME},
    explanation::Felt,
    feelings::Sway,
    imitation::Verdict,
    network::{Duty, Effects},
    places::{LineAndSide, Occasion, Phase},
};
use crate::{
    cbr::{
        Agent, CaseId, Context, Degree, Found, MAX_AGENTS, MAX_PERCEPTIONS, Perception, Search,
        Situation, Slot, scan,
    },
    pitch::{PlayerId, Tick, Vec2},
};

/// The player for each agent.
pub(crate) type Cast = [Option<PlayerId>; MAX_AGENTS];

/// The case that a player chose, and the player for each of its agents.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub case: CaseId,
    pub bound: Cast,
    /// How well each of its weighted perceptions held.
    pub degrees: [Degree; MAX_PERCEPTIONS],
    /// Whether feelings preferred it to the most similar case and binding.
    pub overturned: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Contender {
    pub found: Found,
    pub bound: Cast,
    sway: Sway,
}

/// How a decision was reached.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate at every decision")]
pub(super) enum Grounds {
    /// The winner, then its rivals by similarity.
    Cases {
        ranking: SmallVec<[Contender; 5]>,
        overturned: bool,
    },
    Rules(Effects),
    Tree(Verdict),
}

/// The last decision, kept so that it can be explained.
#[derive(Clone, Debug)]
pub(super) struct Decision {
    pub tick: Tick,
    pub grounds: Grounds,
    pub context: SmallVec<[Perception; 32]>,
    pub felt: Felt,
    pub work: u32,
    pub stop: Stop,
    pub upper_bound: f32,
    pub allowed: u32,
    pub place: Option<(PlaceSource, Vec2)>,
}

/// What gave a player his place.
#[derive(Clone, Copy, Debug)]
pub(super) enum PlaceSource {
    Case((Phase, Vec2, LineAndSide)),
    /// By its place in the briefing's list.
    Routine(usize),
}

fn weighed(found: Found, reader: &Reader) -> Contender {
    let Reader { beliefs, briefing, .. } = *reader;
    let bound = found.binding.map(|slot| reader.view.player(slot?));
    let step = briefing.playbook[found.case].solution.plan[0];
    let plan = (step.skill.family(), step.agent.and_then(|agent| bound[usize::from(agent.0)]));
    Contender { found, bound, sway: beliefs.outlook.sway(beliefs.me, plan, &briefing.feelings) }
}

/// The same pass to the team-mate whom he likes best for it. A search binds only the most similar.
fn to_a_trusted_receiver(
    pass: &Contender,
    reader: &mut Reader,
    situation: &mut Situation,
) -> Option<Contender> {
    let (playbook, me) = (&*reader.briefing.playbook, reader.beliefs.me);
    let step = playbook[pass.found.case].solution.plan[0];
    let agent = step.agent.filter(|_| step.skill.family().is_a_pass())?;
    let trust = |player: Option<PlayerId>| {
        player
            .filter(|player| player.side() == me.side())
            .map(|player| reader.beliefs.outlook.morale.trust[player.place()])
    };
    let current = trust(pass.bound[usize::from(agent.0)]);
    let better = Slot::each(reader.individuals() & !ME.mask())
        .filter(|&slot| trust(reader.view.player(slot)) > current);
    let better: SmallVec<[_; 10]> = better.collect();
    let others = better.into_iter().filter_map(|slot| {
        let found = scan::score_with(playbook, pass.found.case, (agent, slot), situation, reader)?;
        Some(weighed(found, reader))
    });
    others.max_by(|a, b| a.appeal().total_cmp(&b.appeal()))
}

impl Contender {
    fn appeal(&self) -> f32 {
        self.found.score + self.sway.total
    }
}

impl Grounds {
    /// Lets feelings choose among a search's answers. Only a player with time to spare thinks of
    /// other receivers.
    pub(super) fn weigh(search: &Search, reader: &mut Reader, situation: &mut Situation) -> Self {
        let mut ranking: SmallVec<[_; 5]> =
            search.ranking().take(4).map(|found| weighed(*found, reader)).collect();
        let briefing = reader.briefing;
        let Some(&most_similar) = ranking.first().filter(|_| briefing.has_feelings) else {
            return Self::Cases { ranking, overturned: false };
        };
        let floor = most_similar.found.score - briefing.mind.retrieval.rival_margin;
        let mut to_beat = most_similar.appeal() + briefing.feelings.limits.least_sway;
        let mut winner = None;
        for option in ranking.iter().filter(|option| option.found.score >= floor) {
            let rebound = search
                .is_finished()
                .then(|| to_a_trusted_receiver(option, reader, situation))
                .flatten();
            for option in [*option].into_iter().chain(rebound) {
                if option.appeal() > to_beat {
                    (to_beat, winner) = (option.appeal(), Some(option));
                }
            }
        }
        if let Some(winner) = winner {
            ranking.retain(|option| option.found != winner.found);
            ranking.insert(0, winner);
        }
        Self::Cases { ranking, overturned: winner.is_some() }
    }

    pub(super) fn choice(&self) -> Option<Choice> {
        let Self::Cases { ranking, overturned } = self else { return None };
        let Contender { found, bound, .. } = *ranking.first()?;
        Some(Choice { case: found.case, bound, degrees: found.degrees, overturned: *overturned })
    }

    /// What he is to do, and with whom. `None` if nothing applied.
    pub(super) fn plan<'a>(&'a self, briefing: &'a Briefing) -> Option<(&'a [Step], Cast)> {
        match self {
            Self::Rules(effects) if effects.plan.is_empty() => None,
            Self::Rules(effects) => Some((&effects.plan, [effects.target, None, None, None])),
            Self::Tree(verdict) => Some((&verdict.plan, [verdict.target, None, None, None])),
            Self::Cases { .. } => self
                .choice()
                .map(|choice| (&briefing.playbook[choice.case].solution.plan[..], choice.bound)),
        }
    }
}

fn candidate(case: String, (plan, cast): (&[Step], Cast), score: f32, sway: f32) -> Candidate {
    let steps: Vec<_> = plan.iter().map(ToString::to_string).collect();
    let bound =
        cast.iter().zip(0..).filter_map(|(player, agent)| Some((letter(Agent(agent)), (*player)?)));
    Candidate { case, plan: steps.join(", then "), score, sway, bound: bound.collect() }
}

impl Decision {
    pub(super) fn explain(&self, player: PlayerId, briefing: &Briefing) -> Explanation {
        let words = |perception: &Perception| Claim(*perception).to_string();
        let mut told = Explanation {
            tick: self.tick,
            player,
            ranking: Vec::new(),
            overturned_because: None,
            guards: Vec::new(),
            perceptions: Vec::new(),
            context: self.context.iter().map(words).collect(),
            felt: self.felt,
            work: self.work,
            allowed: self.allowed,
            stop: self.stop,
            upper_bound: self.upper_bound,
            place: self.place.map(|(source, at)| Placed {
                case: match source {
                    PlaceSource::Case(situation) => Occasion::nearest(situation).to_string(),
                    PlaceSource::Routine(index) => briefing.routines[index].name.clone(),
                },
                at: player.side().turn(at).to_array().map(|metres| metres.round() as i8),
            }),
        };
        match &self.grounds {
            Grounds::Cases { ranking, overturned } => {
                told.ranking.extend(ranking.iter().map(|Contender { found, bound, sway }| {
                    let solution = &briefing.playbook[found.case].solution;
                    candidate(
                        solution.name.clone(),
                        (&solution.plan, *bound),
                        found.score,
                        sway.total,
                    )
                }));
                if let (true, [winner, most_similar, ..]) = (*overturned, &ranking[..]) {
                    told.overturned_because =
                        Some(winner.sway.reason_over(&most_similar.sway).to_owned());
                }
                if let Some(Contender { found, .. }) = ranking.first() {
                    let case = &briefing.playbook[found.case];
                    told.guards.extend(case.guards.iter().map(words));
                    told.perceptions.extend(case.perceptions.iter().zip(found.degrees).map(
                        |((perception, weight), degree)| Weighed {
                            claim: words(perception),
                            weight: *weight,
                            degree: degree.share(),
                        },
                    ));
                }
            }
            Grounds::Tree(verdict) => {
                if let (Some(tree), Some(plan)) = (&briefing.imitator, self.grounds.plan(briefing))
                {
                    let rule = &tree.rules[verdict.rule];
                    let name = format!("Tree: {}", rule.then);
                    told.ranking.push(candidate(name, plan, rule.sureness(), 0.0));
                    told.perceptions.extend(rule.when.iter().map(|test| Weighed {
                        claim: test.to_string(),
                        weight: 1.0,
                        degree: f32::from(verdict.percepts[test.sense()].degree) / 100.0,
                    }));
                }
            }
            Grounds::Rules(effects) => {
                let (Some(network), Some(plan)) =
                    (briefing.network(Duty::Brain), self.grounds.plan(briefing))
                else {
                    return told;
                };
                let design = &network.design;
                let states: Vec<_> = effects
                    .path
                    .iter()
                    .map(|hop| design.states[usize::from(hop.0)].name.as_str())
                    .collect();
                told.ranking.push(candidate(
                    format!("Rules: {}", states.join(" > ")),
                    plan,
                    1.0,
                    0.0,
                ));
                told.perceptions.extend(effects.path.iter().filter_map(|hop| hop.1).map(
                    |(percept, degree)| Weighed {
                        claim: design.percepts[usize::from(percept)].name.clone(),
                        weight: 1.0,
                        degree,
                    },
                ));
            }
        }
        told
    }

    /// The states of the brain's network that it went through, from the first.
    pub(super) fn route(&self) -> Option<Vec<usize>> {
        let Grounds::Rules(effects) = &self.grounds else { return None };
        Some([0].into_iter().chain(effects.path.iter().map(|hop| hop.0.into())).collect())
    }
}
