//! Turns the outcomes of decisions into each case's record, and into new cases.

use std::{collections::BTreeMap, fmt, io};

use crate::{
    agent::{
        Briefing, Tactics,
        cases::{self, Claim, FootballCase, Heading, Record},
        context::Predicate,
    },
    cbr::CaseId,
};

/// In a place's standard no case counts for more tries than this, so that a bad habit which
/// crowds out the rest is not measured against itself.
const MOST_VOICE: u32 = 30;

/// A case, the perceptions of it that did not hold, one bit each, and the kind of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trial {
    pub place: u8,
    pub case: CaseId,
    pub unmatched: u16,
}

/// What decisions came to, over any number of matches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Experience(BTreeMap<Trial, Record>);

/// A revised base. It prints as a summary.
pub(crate) struct Lessons {
    pub cases: Vec<FootballCase>,
    tactics: Tactics,
    added: usize,
}

fn pool<K: Ord>(records: &mut BTreeMap<K, Record>, key: K, more: Record) {
    let record = records.entry(key).or_default();
    *record = record.and(more);
}

impl Experience {
    pub(super) fn note(&mut self, trial: Trial, gain: f32) {
        pool(&mut self.0, trial, Record { tried: 1, gain, spread: 0.0 });
    }

    /// Add matches in the order of their seeds, and the result is the same however they were played.
    pub(crate) fn add(&mut self, more: Self) {
        more.0.into_iter().for_each(|(trial, record)| pool(&mut self.0, trial, record));
    }

    /// For each kind of place, what the cases that were tried there gained.
    fn standards(&self) -> BTreeMap<u8, Record> {
        let (mut by_case, mut standards) = (BTreeMap::new(), BTreeMap::new());
        for (trial, &record) in &self.0 {
            pool(&mut by_case, (trial.place, trial.case), record);
        }
        for ((place, _), record) in by_case {
            pool(&mut standards, place, Record { tried: record.tried.min(MOST_VOICE), ..record });
        }
        standards
    }

    /// The base that these decisions came from, with their outcomes added to its records. Where a
    /// case did clearly well although it matched only in part, that situation becomes a case too.
    pub(crate) fn lessons(&self, briefing: &Briefing) -> Lessons {
        let (playbook, standards) = (&briefing.playbook, self.standards());
        let mut variants = BTreeMap::new();
        for (trial, record) in &self.0 {
            let beyond_standard =
                Record { gain: record.gain - standards[&trial.place].gain, ..*record };
            pool(&mut variants, (trial.case, trial.unmatched), beyond_standard);
        }
        let mut cases: Vec<_> = playbook.ids().map(|id| playbook[id].clone()).collect();
        for (&(id, unmatched), &record) in &variants {
            let case = &mut cases[id.0 as usize];
            case.solution.record = case.solution.record.and(record);
            case.merit = case.solution.precedence * case.solution.record.merit();
            if unmatched != 0 && record.likely_gain().is_some_and(|[least, _]| least > 0.0) {
                let new = variant(&playbook[id], unmatched, record);
                cases.extend(
                    new.filter(|new| {
                        cases.iter().all(|old| old.solution.name != new.solution.name)
                    }),
                );
            }
        }
        Lessons { added: cases.len() - playbook.len(), cases, tactics: briefing.tactics }
    }
}

/// The case with the opposite of each perception that did not hold.
fn variant(case: &FootballCase, unmatched: u16, record: Record) -> Option<FootballCase> {
    let (mut new, mut differences) = (case.clone(), Vec::new());
    for ((perception, _), _) in
        new.perceptions.iter_mut().zip(0..).filter(|(_, bit)| unmatched >> bit & 1 == 1)
    {
        perception.labels.0 ^=
            u8::MAX >> (8 - Predicate::from(perception.predicate).labels().len());
        differences.push((perception.labels.0 != 0).then(|| Claim(*perception).to_string())?);
    }
    let is_repeat = |place: usize| {
        new.perceptions[..place].iter().any(|earlier| earlier.0 == new.perceptions[place].0)
    };
    if (0..new.perceptions.len()).any(is_repeat) {
        return None;
    }
    new.solution.name = format!("{}, when {}", case.solution.name, differences.join(" and "));
    (new.solution.record, new.merit) = (record, new.solution.precedence);
    Some(new)
}

impl Lessons {
    pub(crate) fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let about = "Cases with the record of how they worked out in simulated matches.";
        let heading = Heading { tactics: Some(self.tactics), ..Heading::default() };
        cases::write(out, (about, &heading), self.cases.iter())
    }
}

impl fmt::Display for Lessons {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let demoted =
            self.cases.iter().filter(|case| case.merit < case.solution.precedence).count();
        write!(
            f,
            "retained {} cases: {} are new, and {demoted} count for less than their similarity",
            self.cases.len(),
            self.added
        )
    }
}
