//! Acquisition: each action becomes a case, or widens one that it nearly duplicates.

use super::{describe::describe, watch::Action};
use crate::{
    agent::{
        Briefing, Glance, Playbook,
        cases::{FootballCase, same_name},
        context::Predicate,
    },
    cbr::{Labels, Measure, Perception},
    pitch::Layout,
};

/// Near-duplicates agree at least this well on what they weigh.
const LEAST_LIKENESS: f32 = 0.5;
/// A perception that takes in another label matters this much less.
const VARIED: f32 = 0.8;
/// Each of the first repetitions adds this share to a case's score, so a habit beats a slip.
const REPETITION: f32 = 0.02;
const REPETITIONS: u32 = 6;

/// What became of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Acquired {
    /// The case's place among the others.
    pub place: usize,
    pub is_new: bool,
}

/// What a case's precedence must be multiplied by for it to win this moment by the share `lead`.
/// `None` if it does so already, or does not apply.
pub(crate) fn shortfall(
    glance: &mut Glance,
    playbook: &Playbook,
    name: &str,
    lead: f32,
) -> Option<f32> {
    let ranking = glance.ranking(playbook);
    let (own, rivals): (Vec<_>, Vec<_>) =
        ranking.into_iter().partition(|it| playbook[it.case].solution.name == name);
    Some(lead * rivals.first()?.score / own.first()?.score).filter(|&factor| factor > 1.0)
}

impl Action {
    pub(crate) fn glance<'a>(&self, layout: &Layout, briefings: &'a [Briefing; 2]) -> Glance<'a> {
        let briefing = &briefings[self.player.side() as usize];
        Glance::at(self.player, (&self.frame, &self.story), layout, briefing)
    }

    /// The generic case for it. `None` if no skill does anything like it.
    pub(crate) fn case(&self, layout: &Layout, briefings: &[Briefing; 2]) -> Option<FootballCase> {
        let mut glance = self.glance(layout, briefings);
        let (step, receiver) = self.recognise(&glance)?;
        Some(describe(&mut glance, step, receiver))
    }
}

/// The labels of both, and on a scale all that lie between.
pub(super) fn joined(old: &Perception, new: &Perception) -> Labels {
    let both = Labels(old.labels.0 | new.labels.0);
    if Predicate::from(old.predicate).is_ordered() { both.spread(0) } else { both }
}

fn counterpart<'a>(
    claim: &Perception,
    mut among: impl Iterator<Item = &'a Perception>,
) -> Option<&'a Perception> {
    among.find(|other| other.question() == claim.question())
}

fn weighted(case: &FootballCase) -> impl Iterator<Item = &Perception> {
    case.perceptions.iter().map(|(claim, _)| claim)
}

/// Whether one guard can serve for both. On a scale it may grow, to about three quarters of it.
fn can_join(old: &Perception, new: &Perception) -> bool {
    let (predicate, both) = (Predicate::from(old.predicate), joined(old, new));
    let widest = (3 * predicate.labels().len() + 2) as u32 / 4;
    let is_beside = old.labels.spread(1).0 & new.labels.0 != 0;
    both == old.labels || (predicate.is_ordered() && is_beside && both.0.count_ones() <= widest)
}

/// How nearly `new` duplicates `old`, from 0 to 1, if they can be one case at all.
fn likeness(old: &FootballCase, new: &FootballCase, measure: &Measure) -> Option<f32> {
    let joins =
        |guard| counterpart(guard, new.guards.iter()).is_some_and(|new| can_join(guard, new));
    let is_taught = old.solution.shown > 0 && old.solution.plan[0] == new.solution.plan[0];
    if !is_taught || !old.guards.iter().all(joins) {
        return None;
    }
    let held = old.perceptions.iter().map(|(claim, weight)| {
        let seen = counterpart(claim, weighted(new)).and_then(|seen| seen.labels.each().next());
        weight * seen.map_or(0.0, |label| measure.degrees(claim)[usize::from(label.0)].share())
    });
    let total: f32 = old.perceptions.iter().map(|(_, weight)| weight).sum();
    Some(held.sum::<f32>() / total).filter(|&likeness| likeness >= LEAST_LIKENESS)
}

/// What varies from one showing to the next matters less, and what can be anything is dropped.
fn widen(old: &mut FootballCase, new: &FootballCase, measure: &Measure) {
    for guard in &mut old.guards {
        guard.labels =
            counterpart(guard, new.guards.iter()).map_or(guard.labels, |new| joined(guard, new));
    }
    for (claim, weight) in &mut old.perceptions {
        let labels = counterpart(claim, weighted(new)).map(|new| joined(claim, new));
        if labels != Some(claim.labels) {
            claim.labels = labels.unwrap_or(claim.labels);
            *weight = ((*weight * VARIED * 100.0).round() / 100.0).max(0.01);
        }
    }
    let before = measure.at_best(old.perceptions.len());
    let says_something = |(claim, _): &(Perception, f32)| {
        claim.labels != Predicate::from(claim.predicate).all_labels()
    };
    if old.perceptions.iter().any(says_something) {
        old.perceptions.retain(says_something);
    }
    let habit = if old.solution.shown < REPETITIONS { 1.0 + REPETITION } else { 1.0 };
    old.solution.shown = old.solution.shown.saturating_add(1);
    old.set_precedence(
        old.solution.precedence * habit * before / measure.at_best(old.perceptions.len()),
    );
}

/// A name that none of these cases has.
pub(super) fn unused_name<'a>(
    name: &str,
    cases: impl Iterator<Item = &'a FootballCase> + Clone,
) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| !cases.clone().any(|case| same_name(case, name))).unwrap_or_default()
}

/// Adds a shown case to these, or merges it into the one that it most nearly duplicates.
pub(crate) fn acquire(
    cases: &mut Vec<FootballCase>,
    mut new: FootballCase,
    measure: &Measure,
) -> Acquired {
    let alike = cases
        .iter()
        .enumerate()
        .filter_map(|(place, old)| Some((place, likeness(old, &new, measure)?)));
    match alike.max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((place, _)) => {
            widen(&mut cases[place], &new, measure);
            Acquired { place, is_new: false }
        }
        None => {
            new.solution.name = unused_name(&new.solution.name, cases.iter());
            cases.push(new);
            Acquired { place: cases.len() - 1, is_new: true }
        }
    }
}
