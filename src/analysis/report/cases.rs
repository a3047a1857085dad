//! Which of a team's cases were chosen, and which never were.

use std::collections::BTreeMap;

use super::sheet::{CaseList, CaseUse};
use crate::{
    agent::{Briefing, Explanation, network::Duty},
    analysis::average::add_each,
    files::counted,
};

const MOST_USED: usize = 8;
/// A learned base can leave many thousands unused.
const MOST_UNUSED: usize = 80;
const ON_THE_BALL: &str = "hasBall(me)";

/// How well the cases that a team could choose from are known, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Base {
    /// Its decisions were not recorded, so there is nothing to know.
    #[default]
    Unrecorded,
    AsPlayed,
    /// Read from files of which some have been edited since.
    Changed,
    Lost,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Usage {
    /// By name, how often it was chosen off the ball and on it.
    chosen: BTreeMap<String, [u64; 2]>,
    /// Decisions at which no case applied.
    at_a_loss: u64,
    pub base: Base,
}

impl Usage {
    pub(super) fn note(&mut self, decision: &Explanation<impl AsRef<str>>) {
        let Some(winner) = decision.ranking.first() else { return self.at_a_loss += 1 };
        let mut known = decision.guards.iter().chain(&decision.context);
        let on_the_ball = known.any(|claim| claim.as_ref() == ON_THE_BALL);
        self.counts(winner.case.as_ref())[usize::from(on_the_ball)] += 1;
    }

    fn counts(&mut self, name: &str) -> &mut [u64; 2] {
        if !self.chosen.contains_key(name) {
            self.chosen.insert(name.to_owned(), [0; 2]);
        }
        self.chosen.get_mut(name).expect("it has just been put in")
    }

    /// Takes in the cases that the team could have chosen. One that plays by rules has none.
    pub(super) fn out_of(&mut self, briefing: &Briefing, base: Base) {
        self.base = base;
        for case in briefing.playbook.ids().filter(|_| briefing.network(Duty::Brain).is_none()) {
            self.counts(&briefing.playbook[case].solution.name);
        }
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        for (name, more) in &other.chosen {
            add_each(self.counts(name), more);
        }
        self.at_a_loss += other.at_a_loss;
        self.base = self.base.max(other.base);
    }

    fn most_used(&self, title: &'static str, on_the_ball: bool) -> CaseList {
        let counts =
            self.chosen.iter().map(|(name, counts)| (name, counts[usize::from(on_the_ball)]));
        let mut used: Vec<_> = counts.filter(|&(_, count)| count > 0).collect();
        let total: u64 = used.iter().map(|(_, count)| count).sum();
        used.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let rows = used.into_iter().take(MOST_USED);
        let rows = rows.map(|(name, count)| (name.clone(), count, count as f32 / total as f32));
        CaseList { title, rows: rows.collect() }
    }

    pub(super) fn in_words(&self) -> CaseUse {
        let unused = self.chosen.iter().filter(|(_, counts)| **counts == [0; 2]);
        let unused_count = unused.clone().count();
        let decisions = self.at_a_loss + self.chosen.values().flatten().sum::<u64>();
        let mut summary = format!("{}.", counted(decisions, "decision"));
        if self.at_a_loss > 0 {
            summary += &format!(" At {} of them no case applied.", self.at_a_loss);
        }
        let mut unused_note = match (self.base, unused_count) {
            (Base::Lost, 0) => "Unknown, because the cases' files can no longer be read.",
            (Base::Lost, _) => "There may be more, because some files can no longer be read.",
            (Base::Changed, _) => {
                "Cases or settings have been edited since; this goes by the cases as they are now."
            }
            (Base::AsPlayed, 0) => "None.",
            (Base::AsPlayed | Base::Unrecorded, _) => "",
        }
        .to_owned();
        if unused_count > MOST_UNUSED {
            unused_note = format!("The first {MOST_UNUSED} of {unused_count}. {unused_note}");
        }
        CaseUse {
            summary,
            most_used: [
                self.most_used("Most used on the ball", true),
                self.most_used("Most used off the ball", false),
            ],
            unused: unused.take(MOST_UNUSED).map(|(name, _)| name.clone()).collect(),
            unused_note,
        }
    }
}
